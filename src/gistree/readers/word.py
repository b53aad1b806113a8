"""Word documents, read as if all tracked changes were accepted.

The XML is read directly. python-docx skips insertions, content controls and equations, and refuses a file
with a link to a missing part.
"""

import datetime
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from gistree.document import Document
from gistree.errors import InputError
from gistree.readers.archives import DAMAGED, Archive, Element, part_name
from gistree.readers.decoding import decode
from gistree.readers.file import File
from gistree.readers.html.page import all_passages
from gistree.readers.notation import Script, Span, formula, in_font
from gistree.readers.office import (
    BACK_MATTER,
    CONTENTS,
    ITEM,
    PARAGRAPH,
    TITLE,
    named_form,
    office_document,
    styled_passages,
)
from gistree.readers.passages import Passage, plain_date, row_passages

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_EQUATION = "{http://schemas.openxmlformats.org/officeDocument/2006/math}oMath"
_LINK_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
# A fallback repeats what stands beside it, for older programs.
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_LEFT_OUT = {_W + "del", _W + "moveFrom", _W + "rt", _W + "pPr", _W + "rPr", _FALLBACK}

_BLOCKS = frozenset(_W + name for name in ("p", "tr", "sdt", "altChunk"))
_CELLS, _TEXT_BOXES = frozenset([_W + "tc"]), frozenset([_W + "txbxContent"])
_RUNS = frozenset([_W + "r", _EQUATION])
_CHARACTERS = {
    _W + "tab": "\t",
    _W + "ptab": "\t",
    _W + "br": "\n",
    _W + "cr": "\n",
    _W + "noBreakHyphen": "-",
}
_RUN_CONTENT = frozenset([_W + "t", _W + "sym", _W + "object", *_TEXT_BOXES, *_CHARACTERS])
_GENERATED = {"Table of Contents": CONTENTS, "Bibliographies": BACK_MATTER}
_SCRIPTS: dict[str | None, Script] = {"superscript": "raised", "subscript": "lowered"}
_ON = ("1", "true", "on")
_BODY_LEVEL, _NO_LIST = "9", "0"
_LONGEST_CHAIN = 20
_PAGE_NUMBER = re.compile(r"\t\d{1,4}$")
# Every file that python-docx or python-pptx generates claims to be from one of these moments.
_TEMPLATE_CREATED = ("2013-12-23T23:15:00Z", "2013-01-27T09:14:16Z")


def read(file: File) -> list[Document]:
    archive = Archive(file, "a Word document")
    return [office_document(_Content(archive, file).passages, file, *core_properties(archive))]


def core_properties(archive: Archive) -> tuple[str | None, datetime.date | None]:
    """The title and date of creation of any Office file."""
    name = _part_of_type(_links(archive, ""), "core-properties")
    if not name:
        return None, None
    properties = archive.xml(name)
    created = properties.findtext("{*}created") or ""
    return properties.findtext("{*}title"), None if created in _TEMPLATE_CREATED else plain_date(created)


class _Link(NamedTuple):
    type: str
    part: str


def _links(archive: Archive, part: str) -> dict[str, _Link]:
    """A part's links by their ids, but only those to other parts that the archive holds."""
    folder, _, name = part.rpartition("/")
    listing = f"{folder}/_rels/{name}.rels".lstrip("/")
    links = {
        each.get("Id", ""): _Link(each.get("Type", ""), part_name(part, each.get("Target", "")))
        for each in (archive.xml(listing) if listing in archive else ())
    }
    return {key: link for key, link in links.items() if link.part in archive}


def _part_of_type(links: dict[str, _Link], name: str) -> str | None:
    return next((link.part for link in links.values() if link.type.endswith(f"/{name}")), None)


def _setting(element: Element, path: str) -> str | None:
    """The value at a path such as `pPr/pStyle`; "1" for a switch that is merely present."""
    found = element.find(_qualified(path))
    return None if found is None else str(found.get(_W + "val", "1"))


@cache
def _qualified(path: str) -> str:
    return "/".join(_W + step for step in path.split("/"))


def _find(parent: Element, tags: frozenset[str]) -> Iterator[Element]:
    """The outermost elements with these tags, through whatever wraps them."""
    for child in parent:
        if child.tag == _W + "sdt" and _setting(child, "sdtPr/showingPlcHdr") in _ON:
            continue  # The prompt in a content control that nobody filled in.
        if child.tag in tags:
            yield child
        elif len(child) and child.tag not in _LEFT_OUT:
            yield from _find(child, tags)


class _Style(NamedTuple):
    form: Passage
    # The settings of its text, such as `b` and `vanish`, by their tags.
    settings: dict[str, str]


class _Styles:
    def __init__(self, styles: Element | None) -> None:
        elements = () if styles is None else styles.iter(_W + "style")
        self._elements = {style.get(_W + "styleId"): style for style in elements}
        self._known: dict[str | None, _Style] = {None: _Style(PARAGRAPH, {})}

    def get(self, style_id: str | None, steps: int = _LONGEST_CHAIN) -> _Style:
        if style_id not in self._known:
            element = self._elements.get(style_id)
            if element is None or not steps:
                style = _Style(named_form(style_id or "") or PARAGRAPH, {})
            else:
                base = self.get(_setting(element, "basedOn"), steps - 1)
                form = named_form(_setting(element, "name") or "") or _adjusted(base.form, element)
                style = _Style(form, base.settings | _text_settings(element))
            self._known[style_id] = style
        return self._known[style_id]


def _text_settings(element: Element) -> dict[str, str]:
    """The settings of a run or a style. The value of `rFonts` is the font of its Latin letters."""
    return {
        str(each.tag).removeprefix(_W): each.get(_W + "val") or each.get(_W + "ascii", "1")
        for settings in element.iterchildren(_W + "rPr")
        for each in settings
    }


def _adjusted(form: Passage, element: Element) -> Passage:
    """An outline level makes a heading, and numbering an item; either can also be switched off."""
    if form.role != "body" or form == TITLE or form.kind == "caption":
        return form
    level, numbering = _setting(element, "pPr/outlineLvl"), _setting(element, "pPr/numPr/numId")
    if level and level in "012345678":
        return Passage("heading", "", level=int(level[0]) + 1)
    if form.kind == "heading" and level != _BODY_LEVEL:
        return form
    if numbering:
        return PARAGRAPH if numbering == _NO_LIST else ITEM
    return PARAGRAPH if form.kind == "heading" else form


class _Content:
    def __init__(self, archive: Archive, file: File) -> None:
        main = _part_of_type(_links(archive, ""), "officeDocument") or "word/document.xml"
        body = archive.xml(main).find(_W + "body")
        if body is None:
            raise InputError(DAMAGED)
        self._archive, self._file, self._links = archive, file, _links(archive, main)
        styles = _part_of_type(self._links, "styles")
        self._styles = _Styles(archive.xml(styles) if styles else None)
        self.passages = list(self._passages(body, in_cell=False))

    def _passages(self, parent: Element, *, in_cell: bool) -> Iterator[Passage]:
        runs: list[Element] = []
        paragraph = None
        for block in _find(parent, _BLOCKS):
            if block.tag == _W + "p" and not runs and _is_empty(block):
                continue
            if block.tag == _W + "p":
                paragraph = block
                runs += _find(block, _RUNS)
                # Where the end of a paragraph is deleted, it runs on into the next.
                if runs and _setting(block, "pPr/rPr/del") is None:
                    yield from self._paragraph(block, runs, in_cell)
                    runs = []
            elif block.tag == _W + "tr":
                cells = _find(block, _CELLS)
                yield from row_passages([list(self._passages(cell, in_cell=True)) for cell in cells])
            elif block.tag == _W + "sdt":
                generated = _GENERATED.get(_setting(block, "sdtPr/docPartObj/docPartGallery") or "")
                for passage in self._passages(block, in_cell=in_cell):
                    yield passage._replace(role=generated.role) if generated else passage
            else:
                yield from self._embedded(block)
        if runs:
            yield from self._paragraph(paragraph, runs, in_cell)

    def _paragraph(self, paragraph: Element, runs: list[Element], in_cell: bool) -> Iterator[Passage]:
        style = self._styles.get(_setting(paragraph, "pPr/pStyle"))
        spans = [span for run in runs if (span := self._span(run, style))]
        if spans:
            form = CONTENTS if _is_contents_entry(paragraph, spans) else _adjusted(style.form, paragraph)
            yield from styled_passages(form, spans, in_cell=in_cell)
        for box in (box for run in runs for box in _find(run, _TEXT_BOXES)):
            yield from self._passages(box, in_cell=in_cell)

    def _span(self, run: Element, paragraph_style: _Style) -> Span | None:
        """None for a run that shows nothing."""
        if run.tag == _EQUATION:
            return Span(formula(run), "formula")
        own = _text_settings(run)
        settings = paragraph_style.settings | self._styles.get(own.get("rStyle")).settings | own
        if any(settings.get(switch) in _ON for switch in ("vanish", "strike", "dstrike")):
            return None
        text = "".join(
            self._characters(each, settings.get("rFonts", "")) for each in _find(run, _RUN_CONTENT)
        )
        script = _SCRIPTS.get(settings.get("vertAlign"), "plain")
        return Span(text, script, bold=settings.get("b") in _ON) if text else None

    def _characters(self, element: Element, font: str) -> str:
        if element.tag == _W + "t":
            return in_font(element.text or "", font)
        if element.tag == _W + "sym":
            code = element.get(_W + "char", "")
            symbol = chr(int(code, 16)) if re.fullmatch("[0-9A-Fa-f]{2,4}", code) else "\ufffd"
            symbol = in_font(symbol, element.get(_W + "font", ""))
            if symbol.isprintable():
                return symbol
            self._file.note("unread-content", "a symbol from a picture font is shown as \ufffd")
            return "\ufffd"
        if element.tag == _W + "object" and element.xpath("*[starts-with(@ProgID, 'Equation')]"):
            self._file.note(
                "unread-content", "an equation from the old Equation Editor is shown as [equation]"
            )
            return "[equation]"
        return _CHARACTERS.get(element.tag, "")

    def _embedded(self, chunk: Element) -> list[Passage]:
        """Another file that Word merges into the document on opening it."""
        link = self._links.get(chunk.get(_LINK_ID))
        if link and link.part.lower().endswith((".htm", ".html", ".xhtml")):
            return all_passages(decode(self._archive.read_markup(link.part), None, self._file.note))
        self._file.note(
            "unread-content", "an embedded document was left out; open the file in Word and save it again"
        )
        return []


def _is_empty(paragraph: Element) -> bool:
    return not len(paragraph) or next(paragraph.iter(_EQUATION, *_RUN_CONTENT), None) is None


def _is_contents_entry(paragraph: Element, spans: list[Span]) -> bool:
    if not _PAGE_NUMBER.search("".join(span.text for span in spans[-3:])[-10:]):
        return False
    links = (link.get(_W + "anchor", "") for link in paragraph.iter(_W + "hyperlink"))
    fields = (field.text or "" for field in paragraph.iter(_W + "instrText"))
    return any("_Toc" in target for target in [*links, *fields])
