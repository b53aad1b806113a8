"""CSV as spreadsheets and people save it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Container, Iterator
from itertools import islice
from typing import NamedTuple

from gistree.errors import InputError
from gistree.punctuation import ends_sentence
from gistree.reading.tables.table import Row, Table, key

_DELIMITERS = "\t;|,"
_SAMPLE = 200
# A last record, which an unclosed quote swallows.
_END = "\ufffe"


class _Record(NamedTuple):
    line: int
    cells: list[str]


def from_delimited(text: str, likely_names: Container[str]) -> Table:
    """A row that holds one of the likely names, by its key, is the header."""
    csv.field_size_limit(max(csv.field_size_limit(), min(len(text) + 9, 2**31 - 1)))
    # Excel's own note of the delimiter.
    text = re.sub(r'\A"?sep=."?[\t;,|]*(?=[\r\n])', "", text)
    fits = {each: _fit(list(islice(_records(text, each), _SAMPLE))) for each in _DELIMITERS}
    delimiter = max(fits, key=fits.__getitem__)
    width = fits[delimiter][1]
    *records, last = _records(text, delimiter if width > 1 else _END)
    if last.cells != [_END * 2] and any(last.cells):
        raise InputError(f"a quote that opens on line {last.line} is never closed; the file may be cut short")
    names, start = _header(records, width, likely_names)
    keys = [key(name) for name in names]
    rows = []
    for line, cells in records[start:]:
        if any(cells[len(names) :]):
            raise InputError(
                f"line {line} has more fields than the header; put text that holds {delimiter!r} in quotes"
            )
        if list(map(key, cells[: len(keys)])) != keys:
            rows.append(Row(line, dict(zip(keys, cells, strict=False))))
    return Table(dict(zip(keys, names, strict=True)), rows)


def _records(text: str, delimiter: str) -> Iterator[_Record]:
    """Those that are not blank."""
    reader = csv.reader(
        io.StringIO(f'{text}\n"{_END * 2}"', newline=""), delimiter=delimiter, skipinitialspace=True
    )
    line = 1
    for cells in reader:
        if any(map(str.strip, cells)):
            yield _Record(line, [cell.strip() for cell in cells])
        line = reader.line_num + 1


def _fit(records: list[_Record]) -> tuple[float, int]:
    """The share of records that have the usual number of fields, and that number; 1 for no delimiter."""
    widths = [len(record.cells) for record in records if record.cells != [_END * 2]]
    usual = Counter(width for width in widths if width > 1).most_common(1)
    if not usual:
        return 0, 1
    width, count = usual[0]
    # Only a title may stand above the header. Commas that come and go below a lone name are part of the text.
    top = next(number for number, each in enumerate(widths) if each >= width)
    is_text = top and any(len(cell.split()) > 3 or ends_sentence(cell) for cell in records[top].cells)
    return (0, 1) if is_text or 2 * count < len(widths) - top else (count / (len(widths) - top), width)


def _header(records: list[_Record], width: int, likely_names: Container[str]) -> tuple[list[str], int]:
    """The names, and where the rows start. Without a header, the columns are numbered."""
    full = [
        (number, cells)
        for number, (_, cells) in enumerate(records[:20])
        if len(cells) >= width and (width == 1 or sum(map(bool, cells)) > 1)
    ]
    named = [(number, cells) for number, cells in full if any(key(cell) in likely_names for cell in cells)]
    number, cells = next(iter(named + full), (0, []))
    if not named and any(cell.endswith((".", "!", "。")) and len(cell) > 12 for cell in cells):
        return [str(column) for column in range(1, len(cells) + 1)], number
    names: dict[str, str] = {}
    for column, name in enumerate(cells or [""] * width, 1):
        name = f"{name} {column}".strip() if not name or key(name) in names else name
        names[key(name)] = name
    return list(names.values()), number + 1
