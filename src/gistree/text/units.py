"""A document's sentences, each with its place: offsets, line, page or time, and the headings above it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from gistree.document import Document
from gistree.document.blocks import Block, Mark
from gistree.text.languages.language import Language
from gistree.text.languages.newswire import is_furniture, story_start
from gistree.text.layout import find_blocks
from gistree.text.sentences import split_sentences


class Place(NamedTuple):
    line: int | None = None
    page: int | None = None
    time: float | None = None
    time_end: float | None = None
    confidence: float | None = None
    acoustics: Mapping[str, float] | None = None


_NOWHERE = Place()
_START = attrgetter("start")


def place_of(document: Document, start: int, end: int) -> Place:
    """Times are those of the words or cues that hold its two ends."""
    marks = document.marks
    if not marks:
        return _NOWHERE
    low, high = max(bisect_right(marks, start, key=_START) - 1, 0), bisect_left(marks, end, key=_START)
    own = marks[low : max(high, low + 1)]
    time, time_end = own[0].time, own[-1].time_end
    known = [mark.confidence for mark in own if mark.confidence is not None]
    acoustics = None
    if document.recording and time is not None and time_end is not None:
        acoustics = document.recording.measure(time, time_end) | {
            "duration": round(time_end - time, 3),
            "pause_before": _silence(marks[max(low - 1, 0) : low + 1]),
            "pause_within": _silence(own),
            "pause_after": _silence(marks[high - 1 : high + 1]),
        }
    confidence = round(sum(known) / len(known), 3) if known else None
    return Place(own[0].line, own[0].page, time, time_end, confidence, acoustics)


def _silence(marks: Sequence[Mark]) -> float:
    gaps = ((after.time or 0) - (before.time_end or 0) for before, after in pairwise(marks))
    return round(sum((max(gap, 0.0) for gap in gaps), 0.0), 3)


_ALPHANUMERIC = re.compile(r"[^\W_]")
_TYPESET_SPACE = re.compile("[\xa0\u2000-\u200a\u202f]")
_NOT_A_SECTION = re.compile(r"[:：]$|://|\bCopyright [(©[]")


class Unit(NamedTuple):
    """A sentence where it stands."""

    document: int
    start: int
    end: int
    line: int | None
    section: str | None
    block: Block
    place: Place

    @property
    def listed(self) -> bool:
        """A list item, or a unit that came ready cut, which needs no full stop."""
        return self.block.kind in ("item", "sentence", "utterance")


def find_units(document: Document, number: int, language: Language) -> Iterator[tuple[str, Unit]]:
    """Each sentence's text, its whitespace collapsed, and its place in the document of that number."""
    # The same length as the original, so offsets carry over.
    text = document.text.replace("\r\n", " \n").replace("\r", "\n")
    if not text.isascii():
        text = _TYPESET_SPACE.sub(" ", text)
    section = None
    for block in find_blocks(text, language) if document.blocks is None else document.blocks:
        if block.kind == "heading":
            heading = " ".join(text[block.start : block.end].split()).removesuffix(".")
            section = section if is_furniture(heading) or _NOT_A_SECTION.search(heading) else heading
        elif block.kind not in ("code", "table", "caption"):
            line, counted = block.line, block.start
            for sentence, start, end in _sentences(text, block, language):
                place = place_of(document, start, end)
                line = place.line if document.marks else line and line + text.count("\n", counted, start)
                counted = start
                yield sentence, Unit(number, start, end, line, section, block, place)


def _sentences(text: str, block: Block, language: Language) -> Iterator[tuple[str, int, int]]:
    given = block.kind in ("sentence", "utterance")
    is_prose = block.kind in ("paragraph", "quotation")
    start = story_start(text, block.start, block.end) if is_prose else block.start
    body = text[start : block.end]
    for piece in [body] if given else split_sentences(body, language):
        sentence = " ".join(text[start : start + len(piece)].split())
        if _ALPHANUMERIC.search(sentence) and (given or not is_furniture(sentence)):
            yield sentence, start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())
        start += len(piece)
