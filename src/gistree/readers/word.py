"""Word documents, and the transcripts that Teams saves as such."""

import datetime
import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import Any, Literal, TypeAlias

import docx
from docx.document import Document as WordFile
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.exceptions import OpcError
from lxml.etree import LxmlError

from gistree.document import Document, document_of, transcript_of
from gistree.document.blocks import BlockKind
from gistree.document.punctuation import ends_sentence
from gistree.document.transcripts.cues import Cue, seconds
from gistree.document.transcripts.dialogue import labelled_cues
from gistree.document.transcripts.labels import opening_of
from gistree.errors import InputError
from gistree.readers.archives import DAMAGED, Archive
from gistree.readers.file import File
from gistree.readers.passages import Passage, body_of, date_line, plain_date, row_passages, tidy

# lxml ships without types.
Element: TypeAlias = Any
Role = Literal["title", "heading", "item", "code", "paragraph", "furniture"]

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

# Word stores the English names of its own styles, whatever language it shows them in.
_NAMES: dict[Role, str] = {
    "furniture": r"(?:toc|index) ?(?:\d|heading)|contents (?:\d|heading)|table of \w+|(?:\w+ )?caption"
    r"|header|footer|bibliography",
    "title": "title",
    "heading": r"heading ?\d?|subtitle",
    "item": r"list(?: (?:bullet|number))?(?: \d)?",
    "code": r"(?:source )?code(?: ?block)?|html preformatted|macro(?: text)?",
}
_BODY_LEVEL, _NO_LIST = "9", "0"
_LONGEST_CHAIN = 20


def setting(element: Element, path: str) -> str | None:
    """The value at a path such as `pPr/pStyle`; "1" for a switch that is merely present."""
    found = element.find("/".join(W + step for step in path.split("/")))
    return None if found is None else str(found.get(W + "val", "1"))


class Styles:
    def __init__(self, styles: Element) -> None:
        self._styles = {style.get(W + "styleId"): style for style in styles.iter(W + "style")}
        self._roles: dict[str, Role] = {}

    def role(self, paragraph: Element) -> Role:
        style = setting(paragraph, "pPr/pStyle") or ""
        if style not in self._roles:
            self._roles[style] = self._style_role(style, _LONGEST_CHAIN)
        return _adjusted(self._roles[style], paragraph)

    def _style_role(self, style_id: str, steps: int) -> Role:
        style = self._styles.get(style_id)
        name = (style_id if style is None else setting(style, "name") or style_id).lower()
        if named := next((role for role, names in _NAMES.items() if re.fullmatch(names, name)), None):
            return named
        if style is None or not style_id or not steps:
            return "paragraph"
        return _adjusted(self._style_role(setting(style, "basedOn") or "", steps - 1), style)


def _adjusted(inherited: Role, element: Element) -> Role:
    """An outline level makes a heading, and numbering an item; either can also be switched off."""
    if inherited in ("furniture", "title"):
        return inherited
    level, numbering = setting(element, "pPr/outlineLvl"), setting(element, "pPr/numPr/numId")
    if level != _BODY_LEVEL and (level or inherited == "heading"):
        return "heading"
    if numbering:
        return "paragraph" if numbering == _NO_LIST else "item"
    return "paragraph" if inherited == "heading" else inherited


# A fallback repeats what stands beside it, for older programs.
_LEFT_OUT = {
    W + "del",
    W + "moveFrom",
    W + "rt",
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
}
_CHARACTERS = {W + "tab": "\t", W + "ptab": "\t", W + "br": "\n", W + "cr": "\n", W + "noBreakHyphen": "-"}
_CONTENTS_ENTRY = re.compile(r"(?:\t|\.{4} ?)\d{1,4}$")
_CAPTION = re.compile(r"(?:Figure|Fig\.|Table) \d[\d.-]{0,6}?(?:[:.]| [–—-]) ")
_LONGEST_HEADING = 80


class Content:
    """`title` is the first paragraph in the Title style."""

    def __init__(self, word: WordFile) -> None:
        self.title: str | None = None
        self._styles = Styles(word.styles.element)
        self.passages = list(self._passages(word.element.body, in_cell=False))

    def _passages(self, parent: Element, *, in_cell: bool) -> Iterator[Passage]:
        runs: list[Element] = []
        blocks = list(_find(parent, "p", "tr"))
        for block in blocks:
            if block.tag == W + "tr":
                yield from row_passages(
                    [list(self._passages(cell, in_cell=True)) for cell in _find(block, "tc")]
                )
                continue
            runs += [
                run
                for run in _find(block, "r")
                if not any(_is_on(run, each) for each in ("vanish", "strike"))
            ]
            # Where the end of a paragraph is deleted, it runs on into the next.
            if setting(block, "pPr/rPr/del") is None or block is blocks[-1]:
                yield from self._paragraph(block, runs, in_cell)
                for box in (box for run in runs for box in _find(run, "txbxContent")):
                    yield from self._passages(box, in_cell=in_cell)
                runs = []

    def _paragraph(self, paragraph: Element, runs: list[Element], in_cell: bool) -> Iterator[Passage]:
        role, raw = self._styles.role(paragraph), "".join(map(_text, runs))
        text = raw.rstrip() if role == "code" else tidy(raw)
        if not text or role == "furniture" or _CAPTION.match(text) or _is_contents_entry(paragraph, raw):
            return
        if role == "title":
            self.title = self.title or text
        kind: BlockKind = "heading" if role == "title" else role
        if kind == "paragraph" and not in_cell and _looks_like_heading(text, runs):
            kind = "heading"
        # Contracts and reports give whole clauses the style of a heading, for its numbering.
        is_clause = role == "heading" and len(text) > 2 * _LONGEST_HEADING and ends_sentence(text)
        yield Passage("paragraph" if is_clause else kind, text)


def _find(parent: Element, *names: str) -> Iterator[Element]:
    """The outermost elements of these names, through whatever wraps them."""
    tags = [W + name for name in names]
    for child in parent:
        if child.tag in tags:
            yield child
        elif len(child) and child.tag not in _LEFT_OUT and not _is_generated(child):
            yield from _find(child, *names)


def _is_generated(element: Element) -> bool:
    """A table of contents, or the prompt in a content control that nobody filled in."""
    return element.tag == W + "sdt" and (
        setting(element, "sdtPr/docPartObj/docPartGallery") in ("Table of Contents", "Bibliographies")
        or setting(element, "sdtPr/showingPlcHdr") == "1"
    )


def _text(run: Element) -> str:
    parts = _find(run, "t", "tab", "ptab", "br", "cr", "noBreakHyphen", "txbxContent")
    return "".join(
        part.text or "" if part.tag == W + "t" else _CHARACTERS.get(part.tag, "") for part in parts
    )


def _is_on(run: Element, switch: str) -> bool:
    return setting(run, f"rPr/{switch}") in ("1", "true", "on")


def _is_contents_entry(paragraph: Element, text: str) -> bool:
    if not _CONTENTS_ENTRY.search(text[-10:]):
        return False
    links = (link.get(W + "anchor", "") for link in paragraph.iter(W + "hyperlink"))
    fields = (field.text or "" for field in paragraph.iter(W + "instrText"))
    return "...." in text or any("_Toc" in target for target in [*links, *fields])


def _looks_like_heading(text: str, runs: list[Element]) -> bool:
    """Many people make a line bold instead of giving it a style."""
    is_short = len(text) <= _LONGEST_HEADING and "\n" not in text and not ends_sentence(text)
    return is_short and all(_is_on(run, "b") for run in runs if _text(run).strip())


# Every file that python-docx generates claims to be from this moment.
_TEMPLATE_CREATED = datetime.datetime(2013, 12, 23, 23, 15, tzinfo=datetime.UTC)


def read(file: File) -> list[Document]:
    word = open_package(file)
    content = Content(word)
    passages = content.passages
    if not passages:
        raise InputError("the document has no text")
    stated_title, created = _properties(word)
    heading = passages[0].text if passages[0].kind == "heading" else None
    title = " ".join((content.title or stated_title or heading or "").split()) or None
    # A copy keeps its original's date of creation, so a date in the file's name is more to be trusted.
    date = _shown_date(passages) or (None if plain_date(PurePath(file.source.name).name) else created)
    if cues := spoken_cues(passages):
        return [transcript_of(cues, title=title, date=date)]
    return [document_of(body_of(passages), title=title, date=date)]


def _properties(word: WordFile) -> tuple[str | None, datetime.date | None]:
    """python-docx makes up properties for a file that has none."""
    if all(link.reltype != RELATIONSHIP_TYPE.CORE_PROPERTIES for link in word.part.package.rels.values()):
        return None, None
    try:
        title, created = word.core_properties.title, word.core_properties.created
    except (AttributeError, ValueError, OverflowError):
        return None, None
    return title.strip(), created.date() if created and created != _TEMPLATE_CREATED else None


def _shown_date(passages: list[Passage]) -> datetime.date | None:
    lines = (line for each in passages[:4] if each.kind == "paragraph" for line in each.text.split("\n")[:4])
    return next(filter(None, map(date_line, lines)), None)


def open_package(file: File) -> WordFile:
    package = Archive(file, "a Word document").without_pictures(as_trees=True)
    try:
        word = docx.Document(package)
        # Both raise if their part holds something else.
        _ = word.element.body.tag, word.styles.element.tag
    except (OpcError, LxmlError, LookupError, ValueError, AttributeError, TypeError):
        raise InputError(DAMAGED) from None
    return word


_CLOCK = r"(\d{1,3}:\d\d?:\d\d?(?:[.,]\d{1,7})?)"
_TIMING = re.compile(rf"^{_CLOCK} ?--> ?{_CLOCK}$", re.MULTILINE)
_VOICE = re.compile(r"<v ([^<>]{1,100})>")
_ANNOUNCEMENT = re.compile(r".{0,100}(?:started|stopped) transcription|.{1,100} (?:joined|left) the meeting")


def spoken_cues(passages: list[Passage]) -> list[Cue] | None:
    """None unless they are a transcript."""
    lines = [
        line
        for each in passages
        if each.kind in ("paragraph", "item") or (each.kind == "heading" and _is_label(each.text))
        for line in each.text.split("\n")
        if line and not _ANNOUNCEMENT.fullmatch(line)
    ]
    text = "\n".join(lines)
    if any(map(_TIMING.match, lines[:10])):
        return list(_timed_cues(text))
    return [cue._replace(line=None) for cue in labelled_cues(text) or []] or None


def _is_label(text: str) -> bool:
    """A speaker on a line of its own, in bold, looks like a heading."""
    opening = opening_of(text)
    return bool(opening.label) and not opening.rest


def _timed_cues(text: str) -> Iterator[Cue]:
    """Under its times a cue has its speaker, if known, and then the speech."""
    _, *fields = _TIMING.split(text)
    for start, end, content in zip(fields[::3], fields[1::3], fields[2::3], strict=True):
        lines = _VOICE.sub("\\1\n", content).replace("</v>", "").strip().split("\n")
        speaker = lines.pop(0) if len(lines) > 1 else None
        yield Cue(" ".join(lines), speaker, seconds(start), seconds(end))
