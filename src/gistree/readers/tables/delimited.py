"""CSV as spreadsheets and people save it."""

import re

from gistree.errors import InputError
from gistree.readers.file import File
from gistree.readers.tables.cells import Kind, kind
from gistree.readers.tables.columns import TEXT_NAMES
from gistree.readers.tables.delimiter import find_delimiter
from gistree.readers.tables.header import find_header
from gistree.readers.tables.records import Record, records
from gistree.readers.tables.table import Row, Table, column_keys, key

_SAMPLE = 200


def from_delimited(file: File) -> Table:
    # Excel's own note of the delimiter.
    text = re.sub(r'\A"?sep=."?[\t;,|]*(?=[\r\n])', "", file.text)
    text_names = TEXT_NAMES | {key(file.options.text_field or "text")}
    delimiter, width = find_delimiter(text, text_names)
    rows = list(records(text, delimiter))
    names = [""] * width
    if header := find_header(rows, width, text_names):
        line, names, _ = rows[header.number]
        if not header.signs:
            file.note(
                "guessed-header", f"line {line} is taken as the header; if it is a row, add a header above"
            )
        heading = list(map(str.casefold, names))
        rows = [row for row in rows[header.start :] if list(map(str.casefold, row.cells)) != heading]
    _check_widths(rows, len(names), delimiter)
    if shifted := _shifted_lines(rows, len(names), delimiter):
        more = f" (and {len(shifted) - 1:,} more)" if shifted[1:] else ""
        file.note(
            "uneven-rows",
            f"line {shifted[0]}{more} has words in a column of numbers, so its text may be cut; "
            f"put text that holds {delimiter!r} or a line break in quotes",
        )
    names = _distinct(names)
    keys = column_keys([names])
    columns = {keys[name]: name for name in names}
    return Table(columns, [Row(row.line, dict(zip(columns, row.cells, strict=False))) for row in rows])


def _distinct(names: list[str]) -> list[str]:
    """A column with no name, or with another's, gets its number."""
    found: dict[str, None] = {}
    for column, name in enumerate(names, 1):
        while not name or name in found:
            name = f"{name} {column}".strip()
        found[name] = None
    return list(found)


def _check_widths(rows: list[Record], width: int, delimiter: str) -> None:
    for row in rows:
        if any(row.cells[width:]):
            advice = f"put text that holds {delimiter!r} in quotes"
            raise InputError(f"line {row.line} has more fields than the header; {advice}")
    # Some programs leave out empty cells at the end of a row, but then other rows are short too.
    short = [row for row in rows if len(row.cells) < width]
    if len(rows) > 1 and short == rows[-1:] and not short[0].raw.endswith(("\n", "\r")):
        raise InputError(f"line {short[0].line} stops in the middle of a row; the file may be cut short")


def _shifted_lines(rows: list[Record], width: int, delimiter: str) -> list[int]:
    """Where an unquoted delimiter or line break seems to have pushed text into a column of numbers."""
    numeric = set()
    for column in range(width if delimiter else 0):
        kinds = [kind(row.cells[column]) for row in rows[:_SAMPLE] if column < len(row.cells)]
        if Kind.NUMBER in kinds and 2 * kinds.count(Kind.NUMBER) >= len(kinds) - kinds.count(Kind.EMPTY):
            numeric.add(column)
    return [
        row.line
        for row in rows
        if any(_is_stray(cell, row, delimiter) for at, cell in enumerate(row.cells) if at in numeric)
    ]


def _is_stray(cell: str, row: Record, delimiter: str) -> bool:
    if cell.isdigit() or (own := kind(cell)) not in (Kind.LABEL, Kind.PROSE):
        return False
    return f"{delimiter} {cell}" in row.raw or (own is Kind.PROSE and f'"{cell}"' not in row.raw)
