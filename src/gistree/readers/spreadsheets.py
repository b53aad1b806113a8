"""Excel and OpenDocument spreadsheets: each sheet is a table."""

import datetime
import re
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from zipfile import ZipFile

from lxml import etree
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from gistree.document import Document, check_size
from gistree.errors import InputError
from gistree.readers.archives import DAMAGED, Archive, Element
from gistree.readers.file import File
from gistree.readers.grid import Record, split_header, table_of
from gistree.readers.tables import table_documents

# Calamine holds every cell of the rectangle around a sheet's values, so an empty one counts as this much.
_BYTES_A_CELL = 10
_CELL_NAME = re.compile(r"\$?([A-Za-z]*)\$?(\d*)")


def read(file: File) -> list[Document]:
    is_open_document = file.source.name.lower().endswith(".ods")
    packed = Archive(file, "an OpenDocument file" if is_open_document else "a spreadsheet").without_pictures()
    try:
        check_size(_size_in_memory(packed), file.options.max_size, "the unpacked spreadsheet")
        packed.seek(0)
        sheets = _sheets(CalamineWorkbook.from_filelike(packed), file)
    except (CalamineError, etree.LxmlError, ValueError, OverflowError):
        raise InputError(DAMAGED) from None
    if not sheets:
        raise InputError("the spreadsheet has no rows")
    if len(sheets) == 1:
        return _documents(*sheets.values(), file=file, name=None)
    documents, failures = [], []
    for name, records in sheets.items():
        try:
            documents += _documents(records, file, f"{file.source.name}#{name}")
        except InputError as error:
            failures.append(f"sheet {name!r}: {error}")
    if not documents:
        raise InputError(failures[0])
    for failure in failures:
        file.note("skipped-sheet", f"skipped {failure}")
    return documents


def _documents(records: list[Record], file: File, name: str | None) -> list[Document]:
    filled = Counter(max(column for column, cell in enumerate(each.cells, 1) if cell) for each in records)
    usual_width = max(filled, key=lambda width: (width > 1, filled[width]))
    names, rows = split_header(records, usual_width, file)
    return table_documents(table_of(names + [""] * (max(filled) - len(names)), rows), file, name)


def _sheets(book: CalamineWorkbook, file: File) -> dict[str, list[Record]]:
    """The records of each sheet that shows any."""
    sheets = {}
    for sheet in book.sheets_metadata:
        if sheet.typ != SheetTypeEnum.WorkSheet:
            continue
        if sheet.visible != SheetVisibleEnum.Visible:
            file.note("skipped-sheet", f"skipped sheet {sheet.name!r}: hidden")
        elif records := list(_records(book.get_sheet_by_name(sheet.name))):
            sheets[sheet.name] = records
    return sheets


def _records(sheet: CalamineSheet) -> Iterator[Record]:
    """A record's line is the number of its row."""
    top = sheet.start[0] if sheet.start else 0
    for number, values in enumerate(sheet.to_python(), top + 1):
        if values.count("") < len(values) and any(cells := list(map(_cell_text, values))):
            yield Record(number, cells)


def _cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.timedelta):
        return str(value.total_seconds())
    return str(value).strip()


def _size_in_memory(packed: BytesIO) -> int:
    """About how many bytes the sheets will take. A few bytes of XML can place, repeat or share a great many.

    Calamine would end the whole process where it cannot have the memory.
    """
    size = 0
    shared_lengths: list[int] = []
    with ZipFile(packed) as archive:
        # The shared strings come first, as the sheets refer to them.
        for name in sorted(archive.namelist(), key=lambda name: "sharedstrings" not in name.lower()):
            if not archive.getinfo(name).file_size or name == "mimetype":
                continue
            row = height = width = 0
            tags = "{*}si", "{*}row", "{*}table-row"
            for _, element in etree.iterparse(archive.open(name), tag=tags, resolve_entities=False):
                if element.tag.endswith("si"):
                    shared_lengths.append(_length(element))
                else:
                    repeats = _repeats(element, "number-rows-repeated")
                    row = int(element.get("r", row + repeats))
                    last_row, last_column, length = _extent(element, row, shared_lengths)
                    height, width = max(height, last_row), max(width, last_column)
                    size += length * repeats
                element.clear()
            size += height * width * _BYTES_A_CELL
    return size


def _extent(cells: Element, row: int, shared_lengths: list[int]) -> tuple[int, int, int]:
    """The last row and column in which these cells put a value, and the length of their text."""
    column = last_row = last_column = length = 0
    for cell in cells.iterchildren("{*}*"):
        repeats = _repeats(cell, "number-columns-repeated")
        letters, digits = _CELL_NAME.match(cell.get("r", "")[:20]).groups()  # type: ignore[union-attr]
        column = _column_number(letters) or column + repeats
        if len(cell) or any(name.endswith("value") for name in cell.attrib):
            last_row, last_column = max(last_row, int(digits or row)), max(last_column, column)
            is_shared = cell.get("t") == "s"
            number = int(cell.findtext("{*}v") or 0) if is_shared else 0
            length += repeats * (sum(shared_lengths[number : number + 1]) if is_shared else _length(cell))
    return last_row, last_column, length


def _repeats(element: Element, attribute: str) -> int:
    return next((abs(int(value)) for name, value in element.items() if name.endswith(attribute)), 1)


def _length(element: Element) -> int:
    """OpenDocument may keep a text in an attribute, and writes a run of spaces as its count."""
    spaces = sum(_repeats(run, "}c") for run in element.iter("{*}s"))
    return sum(map(len, element.itertext())) + max(map(len, element.values()), default=0) + spaces


def _column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters.upper())))
