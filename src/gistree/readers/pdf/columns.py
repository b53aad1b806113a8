"""Reading order, from positions alone: down each column, between the lines that span the columns."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from gistree.readers.pdf.lines import Line, lines_of, rows_of

# In ems. Narrower phrases are cells or labels, and no evidence of a column.
_NARROWEST_COLUMN = 9
# In points. Quotation marks may hang this far into a gutter.
_OVERHANG = 7
_EDGES_TRIED = 6
_DEEPEST_NESTING = 5


class _Band(NamedTuple):
    """Rows on the two sides of a gutter. Where there are no columns, all is on the left."""

    left: list[Line]
    right: list[Line]


def in_reading_order(phrases: list[Line], nesting: int = 0) -> list[list[Line]]:
    """The columns of a page, each a list of lines."""
    rows = rows_of(phrases)
    edges = _edges(phrases) if nesting < _DEEPEST_NESTING else []
    bands = max((list(_bands(rows, edge)) for edge in edges), key=_evidence, default=[])
    if not _evidence(bands):
        return [lines] if (lines := lines_of(phrases)) else []
    return [column for band in bands for side in band for column in in_reading_order(side, nesting + 1)]


def _prose(phrases: list[Line]) -> list[Line]:
    return [phrase for phrase in phrases if phrase.width > _NARROWEST_COLUMN * min(phrase.size, 10)]


def _edges(phrases: list[Line]) -> list[int]:
    """Where lines commonly start, with room for a column before."""
    first_end = min((phrase.right for phrase in _prose(phrases)), default=0)
    starts = Counter(round(phrase.left) for phrase in phrases if phrase.left > first_end)
    return [start for start, _ in starts.most_common(_EDGES_TRIED)]


def _evidence(bands: list[_Band]) -> int:
    return sum(len(_prose(band.left + band.right)) for band in bands if band.right)


def _bands(rows: list[list[Line]], edge: int) -> Iterator[_Band]:
    gutter = edge - _OVERHANG
    spanning: list[Line] = []
    for crosses, group in groupby(
        rows, lambda row: any(each.left < gutter and each.right > edge for each in row)
    ):
        phrases = [phrase for row in group for phrase in row]
        left = [phrase for phrase in phrases if phrase.left < gutter]
        right = [phrase for phrase in phrases if phrase.left >= gutter]
        if crosses or not _are_columns(left, right, edge):
            spanning += phrases
            continue
        yield _Band(spanning, [])
        spanning = _heading_below(left, right) if phrases[-1] is not rows[-1][-1] else []
        yield _Band(left[: len(left) - len(spanning)], right)
    yield _Band(spanning, [])


def _are_columns(left: list[Line], right: list[Line], edge: int) -> bool:
    before, after = _prose(left), _prose(right)
    if len(before) < 2 or not after or right[0].baseline > left[-1].baseline + 1:
        return False
    # One loose line also has a gap, but a column of one line stands at the top of a full one.
    is_flush = sum(abs(phrase.left - edge) < 2 for phrase in right) > 1
    is_remainder = len(before) > 5 and right[0].baseline < left[0].baseline + 2
    # A table may have a few long cells among many short ones.
    is_mostly_prose = _width(before + after) > _width(left + right) / 2
    return (is_flush or is_remainder) and is_mostly_prose


def _width(phrases: list[Line]) -> float:
    return sum(phrase.width for phrase in phrases)


def _heading_below(left: list[Line], right: list[Line]) -> list[Line]:
    """A short line under both columns, which belongs to the full-width text that follows."""
    *above, last = rows_of(left)
    end = max(right[-1].baseline, above[-1][0].baseline if above else last[0].baseline)
    return last if last[0].baseline - end > 1.5 * last[0].size else []
