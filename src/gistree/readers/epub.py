"""EPUB: the chapters in the order of the book's spine, each read as HTML."""

import re
from collections.abc import Iterator

from gistree.document import Document, document_of
from gistree.document.blocks import Role
from gistree.errors import InputError
from gistree.readers.archives import DAMAGED, Archive, Element, part_name
from gistree.readers.decoding import decode
from gistree.readers.file import File
from gistree.readers.html.page import all_passages, parse, styled_classes
from gistree.readers.passages import Passage, opening_heading, plain_date, prose_body

_ENCRYPTION = "META-INF/encryption.xml"
# The older books' names for whole files that are no part of the text. Newer ones mark them in the HTML.
_ROLES: dict[str, Role] = {
    **dict.fromkeys("cover title-page copyright-page dedication toc loi lot".split(), "front"),
    **dict.fromkeys("bibliography colophon index notes".split(), "back"),
}
# What converters write where the author gave nothing.
_NOT_STATED = ("", "unknown", "unknown title", "untitled")
# In characters, apart from links.
_LONGEST_FRONT_PAGE = 3000


def read(file: File) -> list[Document]:
    book = _Book(Archive(file, "an e-book"), file)
    passages = list(book.passages())
    if not passages:
        raise InputError("the book has no text")
    title = book.stated("title") or opening_heading(passages)
    date = plain_date(book.stated("date") or "")
    return [document_of(prose_body(passages), title=title, author=book.stated("creator"), date=date)]


class _Book:
    def __init__(self, archive: Archive, file: File) -> None:
        root = archive.xml("META-INF/container.xml").find(".//{*}rootfile")
        if root is None:
            raise InputError(DAMAGED)
        self._archive, self._file = archive, file
        self._package_name = root.get("full-path", "")
        self._package = archive.xml(self._package_name)
        self._items = {item.get("id"): item for item in self._package.iterfind("{*}manifest/{*}item")}

    def stated(self, name: str) -> str | None:
        value = " ".join((self._package.findtext(f"{{*}}metadata//{{*}}{name}") or "").split())
        return None if value.lower() in _NOT_STATED else value

    def passages(self) -> Iterator[Passage]:
        roles, labels = self._roles(), self._labels()
        parts = dict.fromkeys(map(self._part, self._items.values()))
        sheets = (
            self._archive.read(name) for name in parts if name.endswith(".css") and name in self._archive
        )
        tags_of_classes = styled_classes(b"".join(sheets).decode("ascii", "ignore"))
        for name in self._chapters():
            if name not in self._archive:
                self._file.note("unread-content", f"the book lacks its part {name!r}")
                continue
            passages = all_passages(self._markup(name), tags_of_classes)
            # Many books set a chapter's title as a mere paragraph, or as a picture.
            if name in labels and passages and not any(each.kind == "heading" for each in passages):
                is_repeated = passages[0].text.casefold() == labels[name].casefold()
                passages = [Passage("heading", labels[name], 1), *passages[1 if is_repeated else 0 :]]
            for passage in passages:
                yield passage._replace(role=roles.get(name, passage.role))

    def _chapters(self) -> list[str]:
        spine = (self._items.get(each.get("idref")) for each in self._package.iterfind("{*}spine/{*}itemref"))
        pages = (item for item in spine if item is not None and "html" in item.get("media-type", "html"))
        names = dict.fromkeys(self._part(item) for item in pages if not _is_contents(item))
        if _ENCRYPTION in self._archive:
            # Fonts alone may be scrambled, which does no harm.
            locked = self._archive.xml(_ENCRYPTION).iter("{*}CipherReference")
            if any(part_name("", each.get("URI", "")) in names for each in locked):
                raise InputError("the book is locked by its seller (DRM)")
        return list(names)

    def _roles(self) -> dict[str, Role]:
        guide = self._package.iterfind("{*}guide/{*}reference")
        whole_files = (
            each for each in guide if each.get("type") in _ROLES and "#" not in each.get("href", "")
        )
        roles = {self._part(each): _ROLES[each.get("type")] for each in whole_files}
        # A short book may have its contents and all its text in one file.
        return {name: role for name, role in roles.items() if role == "back" or self._is_short(name)}

    def _is_short(self, name: str) -> bool:
        passages = all_passages(self._markup(name)) if name in self._archive else []
        return sum(len(each.text) for each in passages if each.linked < 0.5) < _LONGEST_FRONT_PAGE

    def _labels(self) -> dict[str, str]:
        """By the name of its file, what the table of contents calls each chapter."""
        entries: list[tuple[str, str]] = []
        for item in self._items.values():
            name = self._part(item)
            if name in self._archive and _is_contents(item):
                links = parse(self._markup(name)).xpath("(//nav)[1]//a")
                entries += [(part_name(name, each.get("href", "")), each.text_content()) for each in links]
            elif name in self._archive and name.endswith(".ncx"):
                for point in self._archive.xml(name).iterfind(".//{*}navPoint/{*}content"):
                    label = point.getparent().findtext("{*}navLabel/{*}text") or ""
                    entries.append((part_name(name, point.get("src", "")), label))
        return {name: " ".join(label.split()) for name, label in reversed(entries) if _is_title(label)}

    def _part(self, element: Element) -> str:
        return part_name(self._package_name, element.get("href", ""))

    def _markup(self, name: str) -> str:
        data = self._archive.read_markup(name)
        return decode(data, self._file.options.encoding, self._file.note) if data else ""


def _is_title(label: str) -> bool:
    """LibreOffice numbers the files that have none."""
    return not re.fullmatch(r"(?:Section \d+)?", label.strip())


def _is_contents(item: Element) -> bool:
    return "nav" in item.get("properties", "").split()
