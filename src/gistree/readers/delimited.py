"""CSV as spreadsheets and people save it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Container, Iterator
from itertools import islice

from gistree.document import Document, document_of
from gistree.document.transcripts import speech_in
from gistree.errors import InputError
from gistree.readers import json_files
from gistree.readers.file import File
from gistree.readers.grid import VALUES, Record, find_header, split_header, table_of, text_column_names
from gistree.readers.tables import Kind, Table, key, kind, table_documents

_DELIMITERS = "\t;|,"
_SAMPLE_RECORDS = 200
# Excel's own note of the delimiter.
_DELIMITER_NOTE = re.compile(r'\A"?sep=."?[\t;,|]*(?=[\r\n])', re.IGNORECASE)


def read(file: File) -> list[Document]:
    if file.text.lstrip().startswith("{"):
        return json_files.read(file)
    table = delimited_table(file)
    # Without a header, only timed lines of speech are surely a transcript.
    if "\t" in file.text and all(map(str.isdigit, table.columns.values())) and not file.options.text_field:
        speech = speech_in(file.text)
        if speech and any(mark.time is not None for mark in speech.marks):
            return [document_of(speech)]
    return table_documents(table, file)


def delimited_table(file: File) -> Table:
    text = _DELIMITER_NOTE.sub("", file.text)
    delimiter, width = find_delimiter(text, text_column_names(file))
    names, records = split_header(list(_records(text, delimiter, file)), width, file)
    _check_widths(records, len(names), delimiter)
    if shifted := _shifted_lines(records, len(names), delimiter):
        more = f" (and {len(shifted) - 1:,} more)" if shifted[1:] else ""
        file.note(
            "uneven-rows",
            f"line {shifted[0]}{more} has words in a column of numbers, so its text may be cut; "
            f"put text that holds {delimiter!r} or a line break in quotes",
        )
    return table_of(names, records)


def find_delimiter(text: str, text_names: Container[str]) -> tuple[str, int]:
    """The delimiter and the usual number of fields; "" and 1 for a single column.

    No library does this as well: `csv.Sniffer` and CleverCSV both cut prose at its commas, and are misled by
    a title. `test_the_delimiter_is_found_where_the_sniffers_fail` compares the three.
    """
    best, found = 0.0, ("", 1)
    for delimiter in _DELIMITERS:
        if delimiter not in text:
            continue
        sample = list(islice(_records(text, delimiter), _SAMPLE_RECORDS))
        widths = Counter(len(record.cells) for record in sample if record.cells[1:])
        if widths:
            width = widths.most_common(1)[0][0]
            if (fit := _fit(sample, delimiter, width, text_names)) > best:
                best, found = fit, (delimiter, width)
    return found


def _fit(sample: list[Record], delimiter: str, width: int, text_names: Container[str]) -> float:
    """The share of rows that have the usual width; 0 where the delimiter is only the text's punctuation."""
    header = find_header(sample, width, text_names)
    signs = header.signs if header else 0
    rows = sample[header.place :] if header and signs else sample
    even = [record for record in rows if len(record.cells) == width]
    share = len(even) / len(rows)
    # A writer puts a space after a comma, and a program does not.
    tight = re.compile(re.escape(delimiter) + '(?! +[^" ])')
    is_spaced = delimiter != "\t" and 2 * sum(bool(tight.search(each.raw)) for each in even) <= len(even)
    first, *others = sample[0].cells
    signs_needed = 2 if is_spaced and not others else 1
    if signs >= signs_needed:
        # A header counts for more than commas that happen to fall evenly.
        return share + 1
    if not others and key(first) in text_names and delimiter != "\t":
        return 0
    has_numbers = any(
        all(kind(record.cells[column]) is Kind.NUMBER for record in even) for column in range(width)
    )
    return share if share >= 1 / 2 and (has_numbers or not is_spaced) else 0


def _records(text: str, delimiter: str, file: File | None = None) -> Iterator[Record]:
    """Those that are not blank. A quote that encloses no cell stays text. `file` hears of the faults."""
    csv.field_size_limit(max(csv.field_size_limit(), min(len(text), 2**31 - 1)))
    # No text holds this character, so with it there is one column.
    delimiter = delimiter or "\0"
    lines = io.StringIO(_in_standard_quotes(text, delimiter), newline="").readlines()
    start = 0
    while start < len(lines):
        rest = (lines[number] for number in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells = next(reader)
        except csv.Error as error:
            # Tabs need no quoting, so a lone quote among them is text, unless the file stops short.
            may_be_text = delimiter == "\t" and text.endswith(("\n", "\r"))
            if file and "end of data" in str(error) and not may_be_text:
                cause = f"a quote that opens on line {start + 1} is never closed; the file may be cut short"
                raise InputError(cause) from None
            # The line on which the reading failed may open a sound record of its own.
            taken = lines[start : start + max(reader.line_num - 1, 1)]
            groups = [(_cells_as_written(line, delimiter), [line]) for line in taken]
        else:
            taken = lines[start : start + reader.line_num]
            groups = [(cells, taken)]
            if len(taken) > 1 and _are_rows(taken, cells, delimiter):
                groups = [(_cells_as_written(line, delimiter, len(cells)), [line]) for line in taken]
                if file and delimiter != "\t":
                    cause = (
                        f"a quote on line {start + 1} would join {len(taken):,} rows, so they are read apart"
                    )
                    file.note("stray-quote", f'{cause}; write a quote inside a cell as ""')
        for cells, own_lines in groups:
            if any(stripped := [cell.strip() for cell in cells]):
                yield Record(start + 1, stripped, "".join(own_lines))
            start += len(own_lines)


def _in_standard_quotes(text: str, delimiter: str) -> str:
    """With no spaces after a closing quote, and with `""` where databases write a backslash and a quote."""
    mark = re.escape(delimiter)
    text = re.sub(rf'" ++(?=[{mark}\r\n]|\Z)', '"', text)
    # `"5\", wide"` can be read both ways; a `\"` in the middle of a cell shows which the file means.
    if re.search(rf'\\"[^"{mark}\r\n]', text):
        return re.sub(r'\\(["\\])', lambda escaped: '""' if escaped[1] == '"' else "\\", text)
    return text


def _cells_as_written(line: str, delimiter: str, width: int | None = None) -> list[str]:
    """The cells of one line with a stray quote. Past `width` cells, that quote does open a cell."""
    cells = line.split(delimiter)
    if width and len(cells) > width:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return cells


def _are_rows(lines: list[str], cells: list[str], delimiter: str) -> bool:
    """Whether the lines of one record are each a row, which two stray quotes have joined."""
    first, *later = (line.split(delimiter) for line in lines if line.strip())
    width = len(cells)
    if width < 2 or len(first) < width or any(len(row) != width for row in later):
        return False
    if delimiter == "\t":
        return len(first) == width
    # A line of prose may have as many commas by chance, but not also a value in the same place.
    # The first line has more if they stand after its quote, so it is counted from either end.
    return any(
        all(kind(cell.strip()) in VALUES for cell in column)
        for top in (first[:width], first[-width:])
        for column in zip(top, *later, strict=True)
    )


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
        kinds = [kind(row.cells[column]) for row in rows[:_SAMPLE_RECORDS] if column < len(row.cells)]
        if Kind.NUMBER in kinds and 2 * kinds.count(Kind.NUMBER) >= len(kinds) - kinds.count(Kind.EMPTY):
            numeric.add(column)
    return [
        row.line
        for row in rows
        if any(_is_stray(cell, row, delimiter) for column, cell in enumerate(row.cells) if column in numeric)
    ]


def _is_stray(cell: str, row: Record, delimiter: str) -> bool:
    """Whether a cell holds words that follow a comma and a space, or prose that has no quotes."""
    if cell.isdigit() or (own := kind(cell)) not in (Kind.LABEL, Kind.PROSE):
        return False
    return f"{delimiter} {cell}" in row.raw or (own is Kind.PROSE and f'"{cell}"' not in row.raw)
