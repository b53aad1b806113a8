"""The layout of pages: running heads and numbers in the margins, and columns in reading order."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import groupby, pairwise, product
from typing import NamedTuple

from gistree.readers.pdf.lines import Line, lines_of, rows_of, usual_size

_MARGIN = 0.2
_MOST_ROWS = 4
_FEWEST_LINE_NUMBERS = 8
_PAGE_NUMBER = re.compile(
    r"[-–—\[( ]*(?:(?:[Pp]age|PAGE|p\.|Seite|第) ?)?(?:\d{1,4}|[ivx]{1,6})"
    r"(?: ?(?:of|von|de|/) ?\d+)?(?: ?[页頁].{0,8})?[-–—\]) ]*"
)
_OUTER_NUMBER = re.compile(r"^\d{1,4}\b|\b\d{1,4}$")

# In ems. Narrower phrases are cells or labels, and no evidence of a column.
_NARROWEST_COLUMN = 9
# In points. Quotation marks may hang this far into a gutter.
_OVERHANG = 7
_EDGES_TRIED = 6
_DEEPEST_NESTING = 5

Row = list[Line]


class Page(NamedTuple):
    number: int
    phrases: list[Line]
    # Whether its text, if it has any, is in a picture.
    is_scan: bool = False


def without_margins(pages: list[Page]) -> list[Page]:
    pages = [_without_line_numbers(page) for page in pages]
    running = _running(pages)
    bare = [page._replace(phrases=[each for each in page.phrases if each not in running]) for page in pages]
    # Pages that are all alike, such as certificates, have no text but what recurs.
    return bare if any(page.phrases or page.is_scan for page in bare) else pages


def _without_line_numbers(page: Page) -> Page:
    """Numbers that count up beside the text, one for most lines, as in a manuscript or a court paper."""
    words = [phrase for phrase in page.phrases if not _is_number(phrase)]
    left = min((phrase.left for phrase in words if _MARGIN < phrase.depth < 1 - _MARGIN), default=0)
    numbers = [phrase for phrase in page.phrases if _is_number(phrase) and phrase.right < left]
    steps = sum(int(row[0].text) - int(above[0].text) == 1 for above, row in pairwise(rows_of(numbers)))
    if steps < max(_FEWEST_LINE_NUMBERS, len(words) / 3):
        return page
    return page._replace(
        phrases=[each for each in page.phrases if not _is_number(each) or each.right >= left]
    )


def _is_number(phrase: Line) -> bool:
    return phrase.text.isdecimal() and len(phrase.text) < 6


def _running(pages: list[Page]) -> set[Line]:
    """What recurs at one height, set off from the text."""
    size = usual_size(phrase for page in pages for phrase in page.phrases)
    # Larger type is a chapter's heading, however often it recurs.
    rows = [row for page in pages for row in _outer_rows(page) if row[0].size < 1.25 * size]
    counts = Counter(pair for row in rows for pair in set(product(_heights(row), _signs(row))))
    enough = 3 if len(pages) > 4 else 2

    def recurs(row: Row) -> bool:
        return any(counts[round(row[0].baseline), sign] >= enough for sign in _signs(row))

    def is_running(row: Row) -> bool:
        # A head that names the section may be seen only once, but where the other pages have theirs.
        is_in_line = taken[round(row[0].baseline)] >= max(enough, len(pages) / 2)
        return recurs(row) or is_in_line or bool(_PAGE_NUMBER.fullmatch(_text(row)))

    taken = Counter(height for row in rows if recurs(row) for height in _heights(row))
    return {phrase for row in rows if is_running(row) for phrase in row}


def _outer_rows(page: Page) -> Iterator[Row]:
    rows = rows_of(page.phrases)
    yield from (row for row in _set_off(rows) if row[0].depth < _MARGIN)
    yield from (row for row in _set_off(rows[::-1]) if row[0].depth > 1 - _MARGIN)


def _set_off(rows: list[Row]) -> list[Row]:
    """The first few rows, up to a gap that is wider than the spacing of the lines beyond it."""
    gaps = [abs(after[0].baseline - row[0].baseline) for row, after in pairwise(rows[: _MOST_ROWS + 4])]
    # A page number may stand apart from the head or foot beside it.
    number = 1 if rows and _PAGE_NUMBER.fullmatch(_text(rows[0])) else 0
    for count, gap in enumerate(gaps[number:_MOST_ROWS], number + 1):
        size = rows[count - 1][0].size
        if gap > 3 * size or gap > max(1.6 * size, 1.2 * min(gaps[count:], default=0)):
            return rows[:count]
    return rows if len(rows) == number + 1 else rows[:number]


def _heights(row: Row) -> range:
    height = round(row[0].baseline)
    return range(height - 2, height + 3)


def _signs(row: Row) -> list[Hashable]:
    """What may stay the same from page to page: the words, or a number's distance from the page's own."""
    text = _text(row)
    is_heading = all(phrase.bold for phrase in row) and row[-1].left - row[0].right < 3 * row[0].size
    numbers = [] if is_heading else _OUTER_NUMBER.findall(text)
    return [re.sub(r"[\d\s]|\b[ivx]+\b", "", text), *(int(number) - row[0].page for number in numbers)]


def _text(row: Row) -> str:
    return " ".join(phrase.text for phrase in row)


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
    # A title above a table does not make a column of the short cells below it.
    if before[-1].baseline < right[0].baseline - right[0].size:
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
