"""A grid of cells, from CSV or a spreadsheet: finding its header among titles, notes and rows."""

import re
from collections.abc import Container
from itertools import zip_longest
from typing import NamedTuple

from gistree.document.punctuation import ends_sentence
from gistree.readers.file import File
from gistree.readers.tables import DATE_NAMES, TEXT_NAMES, Kind, Row, Table, column_keys, key, kind


class Record(NamedTuple):
    """A row of the grid, which may also be a title or the header."""

    line: int
    cells: list[str]
    # As it stands in a delimited file.
    raw: str = ""


class Header(NamedTuple):
    # Its place among the records, and that of the first row.
    place: int
    first_row: int
    # How many signs show that it is no row; 0 for a guess.
    signs: int


class _Candidate(NamedTuple):
    """How a record that may be the header compares with those below it."""

    place: int
    # Up to three: a name for text above text, another usual name, and a word right above a run of values.
    signs: int
    has_value: bool
    has_prose: bool
    is_row: bool
    fills_width: bool

    @property
    def rank(self) -> tuple[int, bool]:
        return self.signs - 2 if self.has_value else self.signs, self.fills_width


_USUAL_NAME = re.compile(
    "|".join(DATE_NAMES) + r"|id|name|author|user|speaker|stars|rating|score|timestamp|(?:q|col|column)\d+"
)
# In records: how far down the header may be, and how many below it are compared with it.
_DEEPEST_HEADER, _RECORDS_COMPARED = 30, 30
VALUES = (Kind.NUMBER, Kind.CODE)
# The share of a column's cells that are values when it is a run of them.
_RUN_OF_VALUES = 0.8


def split_header(records: list[Record], width: int, file: File) -> tuple[list[str], list[Record]]:
    """The columns' names, which are blank if there is no header, and the rows."""
    header = find_header(records, width, text_column_names(file))
    if header is None:
        return [""] * width, records
    line, names, _ = records[header.place]
    if not header.signs:
        file.note("guessed-header", f"line {line} is taken as the header; if it is a row, add a header above")
    # Joined files repeat their header.
    folded = [name.casefold() for name in names]
    return names, [row for row in records[header.first_row :] if list(map(str.casefold, row.cells)) != folded]


def table_of(names: list[str], records: list[Record]) -> Table:
    """A column with no name, or with another's, gets its number."""
    distinct: dict[str, None] = {}
    for column, name in enumerate(names, 1):
        while not name or name in distinct:
            name = f"{name} {column}".strip()
        distinct[name] = None
    columns = {column: name for name, column in column_keys([distinct]).items()}
    return Table(columns, [Row(row.line, dict(zip(columns, row.cells, strict=False))) for row in records])


def text_column_names(file: File) -> frozenset[str]:
    return TEXT_NAMES | {key(file.options.text_field or "text")}


def find_header(records: list[Record], width: int, text_names: Container[str]) -> Header | None:
    """Of the records above the first that is plainly a row, the one most unlike those below it."""
    top = [record.cells for record in records[: _DEEPEST_HEADER + _RECORDS_COMPARED]]
    for place, cells in enumerate(top[1:], 1):
        # Qualtrics writes names, then questions, then this.
        if cells[0].startswith('{"ImportId"'):
            return Header(max(place - 2, 0), place + 1, signs=3)
    candidates = []
    for place, cells in enumerate(top[:_DEEPEST_HEADER]):
        is_title = width > 1 and not any(cells[1:])
        if not is_title:
            if (candidate := _candidate(top, place, width, text_names)).is_row:
                break
            candidates.append(candidate)
    if not candidates:
        return None
    # A header may hold a value, such as a year, but then needs more to show for it.
    if likely := [each for each in candidates if each.signs >= (2 if each.has_value else 1)]:
        best = max(likely, key=lambda each: each.rank)
        is_tied = any(other.rank == best.rank and top[other.place] != top[best.place] for other in likely)
        may_be_row = best.has_prose and best.signs == 1 and best is not candidates[0]
        return Header(best.place, best.place + 1, 0 if is_tied or may_be_row else best.signs)
    first = next((each for each in candidates if each.fills_width), candidates[0])
    return None if first.has_value or first.has_prose else Header(first.place, first.place + 1, signs=0)


def _candidate(top: list[list[str]], place: int, width: int, text_names: Container[str]) -> _Candidate:
    cells = top[place]
    below = [row for row in top[place + 1 :][:_RECORDS_COMPARED] if row != cells]
    prose_below = any(kind(cell) is Kind.PROSE for row in below for cell in row)
    names_text = has_usual_name = heads_values = has_value = has_prose = has_word_over_values = False
    for cell, *column in zip_longest(cells, *below, fillvalue=""):
        if (own := kind(cell)) is Kind.EMPTY:
            continue
        kinds = [each for each in map(kind, column) if each is not Kind.EMPTY]
        if cell not in column and _USUAL_NAME.fullmatch(key(cell)):
            has_usual_name = True
        elif own is Kind.NUMBER or (own is Kind.CODE and Kind.CODE in kinds):
            has_value = True
            continue
        share_of_values = sum(each in VALUES for each in kinds) / max(len(kinds), 1)
        if share_of_values >= 1 / 2:
            has_word_over_values = True
            heads_values |= share_of_values >= _RUN_OF_VALUES and kinds[0] in VALUES
        # Beside prose, a column of labels holds no text: "Feedback" there is one of the labels.
        holds_text = Kind.PROSE in kinds or not kinds or not prose_below
        names_text |= key(cell) in text_names and cell not in column and holds_text
        has_prose |= own is Kind.PROSE and not cell.endswith(("?", "？", ":"))
    signs = sum((names_text, has_usual_name, heads_values))
    # The very first line may be a long title, unless it reads as a sentence.
    may_be_title = place == 0 and not any(map(ends_sentence, cells))
    is_like_rows = (signs == 0 and not may_be_title) or (has_value and signs < 2)
    is_row = has_prose and is_like_rows and not has_word_over_values
    fills_width = len(cells) >= width and bool(cells[width - 1])
    return _Candidate(place, signs, has_value, has_prose, is_row, fills_width)
