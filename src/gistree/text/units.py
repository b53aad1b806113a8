"""A document's sentences, each with its place: offsets, line, page or time, and the headings above it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, pairwise
from operator import attrgetter
from typing import NamedTuple

from gistree.document import Document
from gistree.document.blocks import Block, Mark
from gistree.text.languages.divisions import NOT_A_SECTION
from gistree.text.languages.language import Language
from gistree.text.languages.newswire import is_furniture, story_start
from gistree.text.layout import find_blocks
from gistree.text.matter import with_roles
from gistree.text.sentences import split_sentences

Span = tuple[int, int]

_ALPHANUMERIC = re.compile(r"[^\W_]")
_VISIBLE = re.compile(r"\S")
_TYPESET_SPACE = re.compile("[\xa0\u2000-\u200a\u202f]")
_READY_CUT = ("sentence", "utterance")
_NEVER_FURNITURE = (*_READY_CUT, "turn")
_LINE = re.compile(r"\S(?:.*\S)?")
# A few words or a year. A first row with other figures is no header.
_COLUMN_NAME = re.compile(r"|[^\W\d].{0,40}|[(%#$€£]\D{0,40}|(?:19|20)\d\d")
_COLUMN_GAP = re.compile(r"\t+| {2,}")
# In characters. Speech without punctuation could otherwise resume one sentence for ever.
_LONGEST_RESUMED = 1000
# In characters. Front or back matter up to this long, such as a reference, is not cut into sentences.
_LONGEST_ENTRY = 400


class Heading(NamedTuple):
    """`level` is 1 for the outermost, and 0 where the source does not say."""

    text: str
    level: int
    start: int


class Place(NamedTuple):
    """A sentence's page or time, and how it sounded."""

    line: int | None = None
    page: int | None = None
    time: float | None = None
    time_end: float | None = None
    confidence: float | None = None
    acoustics: Mapping[str, float] | None = None


class Unit(NamedTuple):
    """A sentence where it stands."""

    document: int
    start: int
    end: int
    line: int | None
    section: str | None
    # The block in which it starts.
    block: Block
    place: Place
    # Those above it, outermost first. The sentences of a section share one tuple.
    headings: tuple[Heading, ...] = ()
    # Its pieces, if something interrupts it; otherwise empty.
    spans: tuple[Span, ...] = ()
    # For a row under a table's header, each column's name with the row's value in it.
    cells: tuple[tuple[str, str], ...] = ()

    @property
    def listed(self) -> bool:
        """A list item, or a unit that came ready cut, which needs no full stop."""
        return self.block.kind in ("item", "sentence", "utterance")

    @property
    def pieces(self) -> tuple[Span, ...]:
        """Its one span, or its several."""
        return self.spans or ((self.start, self.end),)


def is_aside(block: Block) -> bool:
    """Whether it is no part of a general summary, though it may answer a question."""
    return block.role != "body" or block.kind in ("code", "table", "caption", "heading")


def find_units(
    document: Document, number: int, language: Language, asides: bool = False
) -> list[tuple[str, Unit]]:
    """Each sentence's text, its whitespace collapsed, and its place in the document of that number.

    With `asides`, table rows, lines of code, captions, and front and back matter count too.
    """
    text = plain_spaces(document.text)
    found: list[tuple[str, Unit]] = []
    section: str | None = None
    headings: tuple[Heading, ...] = ()
    blocks = find_blocks(text, language) if document.blocks is None else document.blocks
    for block in with_roles(blocks, text):
        # Such as "Ingredients:". It opens no section, but a question may need it.
        is_lead_in = asides and not block.level and text.endswith((":", "："), block.start, block.end)
        if block.kind == "heading" and not is_lead_in:
            title = " ".join(text[block.start : block.end].split()).removesuffix(".")
            is_section = not is_furniture(title) and not NOT_A_SECTION.search(title)
            if is_section:
                section = title
            if is_section or block.level:
                headings = _nest(headings, Heading(title, block.level, block.start))
        elif asides or not is_aside(block):
            place, line, counted = _NOWHERE, block.line, block.start
            for sentence, start, end in _sentences(text, block, language):
                if document.marks:
                    place = _place_of(document, [(start, end)])
                    line = place.line
                elif line and start > counted:
                    line += text.count("\n", counted, start)
                    counted = start
                found.append((sentence, Unit(number, start, end, line, section, block, place, headings)))
    if document.blocks and any(block.resumes is not None for block in blocks):
        found = _join_resumed(found, document)
    if asides:
        _name_cells(found, text)
    return [
        (sentence, unit)
        for sentence, unit in found
        if _ALPHANUMERIC.search(sentence)
        and (not is_furniture(sentence) or unit.block.kind in _NEVER_FURNITURE)
    ]


def _join_resumed(found: list[tuple[str, Unit]], document: Document) -> list[tuple[str, Unit]]:
    """With the first sentence of each block that resumes another added to that one's last."""
    joined: list[tuple[str, Unit]] = []
    # By where each block starts, the index in `joined` of the last sentence of it or of its continuation.
    last_sentences: dict[int | None, int] = {}
    for sentence, unit in found:
        block = unit.block
        index = None if block.start in last_sentences else last_sentences.get(block.resumes)
        if index is not None and len(joined[index][0]) + len(sentence) < _LONGEST_RESUMED:
            opening, first = joined[index]
            spans = (*first.pieces, (unit.start, unit.end))
            joined[index] = f"{opening} {sentence}", _with_spans(first, spans, document)
        else:
            index = len(joined)
            joined.append((sentence, unit))
        last_sentences[block.start] = index
        if block.resumes is not None:
            last_sentences[block.resumes] = index
    return joined


def _name_cells(found: list[tuple[str, Unit]], text: str) -> None:
    """Give each row the names of its columns: the cells of its table's first row, if those are words."""
    header: list[str] = []
    end_of_last_row = 0
    for index, (row, unit) in enumerate(found):
        if unit.block.kind != "table":
            header = []
        elif _ALPHANUMERIC.search(row):
            values = _cells(text[unit.start : unit.end])
            if len(values) != len(header) or _ALPHANUMERIC.search(text, end_of_last_row, unit.start):
                header = values
            elif len(header) > 1 and all(header[1:]) and all(map(_COLUMN_NAME.fullmatch, header)):
                found[index] = row, unit._replace(cells=tuple(zip(header, values, strict=True)))
            end_of_last_row = unit.end


def _cells(row: str) -> list[str]:
    if row.startswith("|") and row.endswith("|"):
        row = row[1:-1]
    cells = row.split("|") if "|" in row else _COLUMN_GAP.split(row)
    return [" ".join(cell.split()) for cell in cells]


def cut_short(unit: Unit, opening: str, document: Document) -> Unit:
    """The place of just this opening of the unit's sentence."""
    characters = len(opening) - opening.count(" ")
    visible = (each for start, end in unit.pieces for each in _VISIBLE.finditer(document.text, start, end))
    cut = next(islice(visible, characters - 1, None)).end()
    spans = tuple((start, min(end, cut)) for start, end in unit.pieces if start < cut)
    return _with_spans(unit, spans, document)


def _with_spans(unit: Unit, spans: tuple[Span, ...], document: Document) -> Unit:
    several = spans if len(spans) > 1 else ()
    return unit._replace(end=spans[-1][1], spans=several, place=_place_of(document, spans))


def plain_spaces(text: str) -> str:
    """With only line feeds and ordinary spaces. It has the same length, so offsets carry over."""
    if "\r" in text:
        text = text.replace("\r\n", " \n").replace("\r", "\n")
    return text if text.isascii() else _TYPESET_SPACE.sub(" ", text)


def _nest(headings: tuple[Heading, ...], new: Heading) -> tuple[Heading, ...]:
    """A heading ends those of its own level or deeper. One of level 0 nests under all that have a level."""
    above = [each for each in headings if each.level and (each.level < new.level or not new.level)]
    return (*above, new)


def _sentences(text: str, block: Block, language: Language) -> Iterator[tuple[str, int, int]]:
    if block.kind in ("code", "table"):
        for line in _LINE.finditer(text, block.start, block.end):
            yield " ".join(line[0].split()), line.start(), line.end()
        return
    start = block.start
    if block.kind in ("paragraph", "quotation") and block.resumes is None:
        start = story_start(text, start, block.end)
    body = text[start : block.end]
    is_entry = block.role != "body" and len(body) <= _LONGEST_ENTRY
    for piece in [body] if block.kind in _READY_CUT or is_entry else split_sentences(body, language):
        end = start + len(piece)
        if stripped := piece.strip():
            first = start if piece[0] == stripped[0] else end - len(piece.lstrip())
            sentence = stripped.replace("  ", " ")
            # Splitting is slow, and most sentences by now have only single, ordinary spaces.
            if "  " in sentence or not sentence.isprintable():
                sentence = " ".join(sentence.split())
            yield sentence, first, first + len(stripped)
        start = end


_NOWHERE = Place()
_START = attrgetter("start")


def _place_of(document: Document, spans: Sequence[Span]) -> Place:
    """From the document's marks. Times are those of the words or cues that hold the sentence's two ends."""
    marks = document.marks
    if not marks:
        return _NOWHERE
    own: list[Mark] = []
    for start, end in spans:
        low, high = max(bisect_right(marks, start, key=_START) - 1, 0), bisect_left(marks, end, key=_START)
        if not own:
            before = marks[max(low - 1, 0) : low + 1]
        own += marks[low : max(high, low + 1)]
    time, time_end = own[0].time, own[-1].time_end
    known = [min(mark.confidence, 1.0) for mark in own if mark.confidence is not None]
    acoustics = None
    if document.recording and time is not None and time_end is not None:
        acoustics = document.recording.measure(time, time_end) | {
            "duration": round(time_end - time, 3),
            "pause_before": _silence(before),
            "pause_within": _silence(own),
            "pause_after": _silence(marks[high - 1 : high + 1]),
        }
    confidence = round(sum(known) / len(known), 3) if known else None
    return Place(own[0].line, own[0].page, time, time_end, confidence, acoustics)


def _silence(marks: Sequence[Mark]) -> float:
    gaps = ((after.time or 0) - (before.time_end or 0) for before, after in pairwise(marks))
    return round(sum((max(gap, 0.0) for gap in gaps), 0.0), 3)
