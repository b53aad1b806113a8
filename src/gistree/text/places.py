"""A sentence's page or time, and how it sounded, from its document's marks."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from gistree.document import Document
from gistree.document.blocks import Mark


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
