"""OpenDocument text, read as if all tracked changes were accepted.

The XML is read directly, like Word's. odfdo's text has footnotes and hidden words in it, and 106 for 10⁶.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gistree.document import Document
from gistree.errors import InputError
from gistree.readers.archives import DAMAGED, LOCKED, Archive, Element, part_name
from gistree.readers.file import File
from gistree.readers.notation import Script, Span, formula, in_font, local_name
from gistree.readers.office import (
    BACK_MATTER,
    CONTENTS,
    ITEM,
    PARAGRAPH,
    named_form,
    office_document,
    styled_passages,
)
from gistree.readers.passages import Passage, plain_date, row_passages

_LEFT_OUT = frozenset(
    "tracked-changes annotation note number ruby-text hidden-text placeholder script forms title desc"
    " binary-data image index-title-template".split()
)
_GENERATED = {
    **dict.fromkeys(["table-of-content", "illustration-index", "table-index"], CONTENTS),
    **dict.fromkeys(["alphabetical-index", "bibliography"], BACK_MATTER),
}
_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_MANIFEST = "META-INF/manifest.xml"
_LONGEST_CHAIN = 20


def read(file: File) -> list[Document]:
    archive = Archive(file, "an OpenDocument file")
    if _MANIFEST in archive and b"encryption-data" in archive.read(_MANIFEST):
        raise InputError(LOCKED)
    content = archive.xml("content.xml")
    body = content.find("{*}body/{*}text")
    if body is None:
        is_other_kind = content.find("{*}body/*") is not None
        raise InputError("a spreadsheet, slide deck or drawing, not a text" if is_other_kind else DAMAGED)
    styles = _Styles([archive.xml("styles.xml"), content] if "styles.xml" in archive else [content])
    passages = list(_Content(archive, styles).passages(body))
    title = created = None
    if "meta.xml" in archive:
        meta = archive.xml("meta.xml")
        title, created = meta.findtext(".//{*}title"), plain_date(meta.findtext(".//{*}creation-date") or "")
    return [office_document(passages, file, title, created)]


def _attributes(element: Element | None) -> dict[str, str]:
    """By their names alone, without namespaces."""
    return {} if element is None else {name.rpartition("}")[2]: value for name, value in element.items()}


class _Style(NamedTuple):
    form: Passage
    # The settings of its text, such as `font-weight`.
    settings: dict[str, str]


class _Styles:
    def __init__(self, parts: list[Element]) -> None:
        styles = (style for part in parts for style in part.iter("{*}style"))
        self._elements = {_attributes(style).get("name"): style for style in styles}
        self._known: dict[str | None, _Style] = {None: _Style(PARAGRAPH, {})}

    def get(self, name: str | None, steps: int = _LONGEST_CHAIN) -> _Style:
        if name not in self._known:
            element = self._elements.get(name) if steps else None
            base = self.get(_attributes(element).get("parent-style-name"), steps - 1)
            own = {} if element is None else _attributes(element.find("{*}text-properties"))
            form = named_form((name or "").replace("_20_", " ")) or base.form
            self._known[name] = _Style(form, base.settings | own)
        return self._known[name]


class _Content:
    def __init__(self, archive: Archive, styles: _Styles) -> None:
        self._archive, self._styles = archive, styles

    def passages(self, parent: Element, *, in_list: bool = False, in_cell: bool = False) -> Iterator[Passage]:
        for child in parent:
            name = local_name(child)
            if name in _LEFT_OUT or not (len(child) or child.text):
                continue
            if name in ("p", "h"):
                yield from self._paragraph(child, in_list, in_cell)
            elif name == "table-row":
                cells = child.iterchildren("{*}table-cell")
                yield from row_passages([list(self.passages(cell, in_cell=True)) for cell in cells])
            elif _attributes(child).get("display") != "none":
                inner = self.passages(child, in_list=in_list or name == "list", in_cell=in_cell)
                for passage in inner:
                    yield passage._replace(role=_GENERATED[name].role) if name in _GENERATED else passage

    def _paragraph(self, paragraph: Element, in_list: bool, in_cell: bool) -> Iterator[Passage]:
        attributes = _attributes(paragraph)
        form, settings = self._styles.get(attributes.get("style-name"))
        if local_name(paragraph) == "h" and form.role == "body" and form.level >= 0:
            level = attributes.get("outline-level", "")
            form = Passage("heading", "", level=int(level) if re.fullmatch("[1-9]|10", level) else 1)
        elif in_list and form == PARAGRAPH:
            form = ITEM
        boxes: list[Element] = []
        spans = list(self._spans(paragraph, settings, boxes))
        yield from styled_passages(form, spans, in_cell=in_cell)
        for box in boxes:
            yield from self.passages(box, in_cell=in_cell)

    def _spans(self, element: Element, settings: dict[str, str], boxes: list[Element]) -> Iterator[Span]:
        """Text boxes and shapes within the paragraph are added to `boxes`, to be read after it."""
        yield from _shown(element.text, settings)
        for child in element:
            name = local_name(child)
            if name in _CHARACTERS:
                yield Span(_CHARACTERS[name])
            elif name == "frame" and (equation := self._equation(child)):
                yield Span(equation, "formula")
            elif "drawing:" in str(child.tag) and name != "a":
                boxes.append(child)
            elif name and (name not in _LEFT_OUT or (name == "title" and ":text:" in child.tag)):
                style = self._styles.get(_attributes(child).get("style-name"))
                yield from self._spans(child, settings | style.settings, boxes)
            yield from _shown(child.tail, settings)

    def _equation(self, frame: Element) -> str | None:
        """It is a document of its own in the archive, as a chart is."""
        link = _attributes(frame.find("{*}object")).get("href")
        part = part_name("", f"{link}/content.xml")
        root = self._archive.xml(part) if link and part in self._archive else frame.find("{*}object/{*}math")
        return formula(root) if root is not None and local_name(root) == "math" else None


def _shown(text: str | None, settings: dict[str, str]) -> Iterator[Span]:
    is_hidden = settings.get("display") == "none" or settings.get("text-line-through-style", "none") != "none"
    if text and not is_hidden:
        text = in_font(text.replace("\n", " "), settings.get("font-name", "").rstrip("0123456789"))
        yield Span(text, _script(settings.get("text-position", "0")), settings.get("font-weight") == "bold")


def _script(position: str) -> Script:
    """Such as "super 58%" or "-33% 58%": how far the text is shifted, and its size."""
    if position.startswith("0") or position.endswith("100%"):
        return "plain"
    return "lowered" if position.startswith(("sub", "-")) else "raised"
