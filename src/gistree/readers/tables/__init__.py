"""CSV and JSON Lines: a row is a document."""

import datetime
from dataclasses import replace

from gistree.document import Document
from gistree.document.blocks import Mark
from gistree.document.dates import day_comes_first, in_full, parse_date
from gistree.errors import InputError
from gistree.readers.file import File
from gistree.readers.tables.cells import is_empty, without_html
from gistree.readers.tables.columns import DATE_NAMES, TITLE_NAMES, named_column, text_column, usual_column
from gistree.readers.tables.delimited import from_delimited
from gistree.readers.tables.table import Table, from_json_lines


def read(file: File) -> list[Document]:
    if file.text.lstrip().startswith("{") or file.source.name.lower().endswith(("jsonl", "json")):
        return documents(from_json_lines(file.text), file)
    return documents(from_delimited(file), file)


def documents(table: Table, file: File) -> list[Document]:
    if not table.rows:
        raise InputError("the table has no rows")
    options = file.options
    text = named_column(table, options.text_field) if options.text_field else text_column(table)
    name, group, date = (
        named_column(table, field) if field else ""
        for field in (options.id_field, options.group_field, options.date_field)
    )
    title = usual_column(table, TITLE_NAMES)
    dates = _dates(table, date or usual_column(table, DATE_NAMES), file)
    found = []
    for number, (line, cells) in enumerate(table.rows, 1):
        if not is_empty(words := without_html(cells.get(text, ""))):
            document = Document(
                words,
                id=cells.get(name) or f"{file.source.name}#{number}",
                title=cells.get(title or "") or None,
                date=dates[number - 1],
                group=cells.get(group) or None,
            )
            # A line means nothing beside an id that names no file.
            found.append(replace(document, marks=(Mark(0, None if cells.get(name) else line),)))
    if not found:
        raise InputError(f"the column {table.columns[text]!r} is empty")
    return found


def _dates(table: Table, column: str | None, file: File) -> list[datetime.date | None]:
    """One 25/03 shows how every 03/04 of its column is meant."""
    cells = [in_full(row.cells.get(column or "", "")) for row in table.rows]
    spellings = [cell for cell in dict.fromkeys(cells) if not is_empty(cell)]
    day_first, dates, errors = day_comes_first(spellings), {}, []
    for spelling in spellings:
        try:
            dates[spelling] = parse_date(spelling, day_first)
        except InputError as error:
            errors.append(str(error))
    if errors:
        file.note("unread-date", errors[0] + (f" (and {len(errors) - 1:,} more)" if errors[1:] else ""))
    return list(map(dates.get, cells))
