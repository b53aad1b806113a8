"""Which record, if any, names the columns."""

import re
from collections.abc import Container, Sequence
from itertools import zip_longest
from typing import NamedTuple

from gistree.document.punctuation import ends_sentence
from gistree.readers.tables.cells import Kind, kind
from gistree.readers.tables.columns import DATE_NAMES
from gistree.readers.tables.records import Record
from gistree.readers.tables.table import key

_USUAL_NAME = re.compile(
    "|".join(DATE_NAMES) + r"|id|name|author|user|speaker|stars|rating|score|timestamp|(?:q|col|column)\d+"
)
_DEEPEST, _ROWS_BELOW = 30, 30
_VALUES = (Kind.NUMBER, Kind.CODE)
# The share of a column that one kind fills when the column is steady.
_STEADY = 0.8


class Header(NamedTuple):
    # Its place among the records, and that of the first row.
    number: int
    start: int
    # How many signs show that it is no row; 0 for a guess.
    signs: int


class _Look(NamedTuple):
    """How a record compares with those below it."""

    number: int
    # Of three: a text's name over text, another usual name, and words right above a run of values.
    signs: int
    has_value: bool
    has_prose: bool
    is_row: bool
    is_full: bool


def find_header(records: list[Record], width: int, text_names: Container[str]) -> Header | None:
    """Of the records above the first that is plainly a row, the one most unlike those below it."""
    top = [record.cells for record in records[: _DEEPEST + _ROWS_BELOW]]
    for number, cells in enumerate(top[1:], 1):
        # Qualtrics writes names, then questions, then this.
        if cells[0].startswith('{"ImportId"'):
            return Header(max(number - 2, 0), number + 1, 3)
    looks = []
    for number, cells in enumerate(top[:_DEEPEST]):
        # A lone first cell is a title.
        if width == 1 or any(cells[1:]):
            if (look := _look(top, number, width, text_names)).is_row:
                break
            looks.append(look)
    # A header may hold a value, such as a year, but then needs more to show for it.
    likely = sorted((look for look in looks if look.signs > look.has_value), key=_rank, reverse=True)
    if likely:
        best = likely[0]
        is_tied = any(
            _rank(other) == _rank(best) and top[other.number] != top[best.number] for other in likely
        )
        may_be_row = best.has_prose and best.signs == 1 and best is not looks[0]
        return Header(best.number, best.number + 1, 0 if is_tied or may_be_row else best.signs)
    first = next((look for look in looks if look.is_full), looks[0] if looks else None)
    if first is None or first.has_value or first.has_prose:
        return None
    return Header(first.number, first.number + 1, 0)


def _rank(look: _Look) -> tuple[int, bool]:
    return look.signs - 2 * look.has_value, look.is_full


def _look(top: list[list[str]], number: int, width: int, text_names: Container[str]) -> _Look:
    cells = top[number]
    # Joined files repeat their header.
    below = [row for row in top[number + 1 :][:_ROWS_BELOW] if row != cells]
    names_text = is_usual = heads_values = has_value = has_prose = is_misfit = False
    for cell, *column in zip_longest(cells, *below, fillvalue=""):
        if (own := kind(cell)) is Kind.EMPTY:
            continue
        kinds = [each for each in map(kind, column) if each is not Kind.EMPTY]
        values = sum(each in _VALUES for each in kinds) / max(len(kinds), 1)
        if cell not in column and _USUAL_NAME.fullmatch(key(cell)):
            is_usual = True
        elif own is Kind.NUMBER or (own is Kind.CODE and Kind.CODE in kinds):
            has_value = True
            continue
        if values >= 1 / 2:
            is_misfit = True
            heads_values |= values >= _STEADY and kinds[0] in _VALUES
        names_text |= key(cell) in text_names and cell not in column and _holds_text(kinds, below)
        has_prose |= own is Kind.PROSE and not cell.endswith(("?", "？", ":"))
    signs = names_text + is_usual + heads_values
    # The very first line may be a long title, unless it reads as a sentence.
    fits = not signs and not is_misfit and (number > 0 or any(map(ends_sentence, cells)))
    is_row = has_prose and (fits or (has_value and signs < 2 and not is_misfit))
    is_full = len(cells) >= width and bool(cells[width - 1])
    return _Look(number, signs, has_value, has_prose, is_row, is_full)


def _holds_text(kinds: Sequence[Kind], rows: list[list[str]]) -> bool:
    """Beside prose, a column of labels does not: "Feedback" there is one of the labels."""
    if Kind.PROSE in kinds or not kinds:
        return True
    return not any(kind(cell) is Kind.PROSE for row in rows for cell in row)
