"""What stands in the margins: running heads and feet, page numbers and line numbers."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import pairwise

from gistree.readers.pdf.lines import Line, rows_of
from gistree.readers.pdf.norms import usual_size
from gistree.readers.pdf.pages import Page

_MARGIN = 0.2
_MOST_ROWS = 4
_FEWEST_LINE_NUMBERS = 8
_PAGE_NUMBER = re.compile(
    r"[-–—\[( ]*(?:(?:[Pp]age|PAGE|p\.|Seite|第) ?)?(?:\d{1,4}|[ivx]{1,6})"
    r"(?: ?(?:of|von|de|/) ?\d+)?(?: ?[页頁].{0,8})?[-–—\]) ]*"
)
_OUTER_NUMBER = re.compile(r"^\d{1,4}\b|\b\d{1,4}$")

Row = list[Line]


def without_margins(pages: list[Page]) -> list[Page]:
    pages = [_without_line_numbers(page) for page in pages]
    running = _running(pages)
    bare = [page._replace(phrases=[each for each in page.phrases if each not in running]) for page in pages]
    # Pages that are all alike, such as certificates, have no text but what recurs.
    return bare if any(page.phrases or page.pictured for page in bare) else pages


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
    counts = Counter(sign for row in rows for sign in {(h, s) for h in _heights(row) for s in _signs(row)})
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
    number = int(bool(rows and _PAGE_NUMBER.fullmatch(_text(rows[0]))))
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
