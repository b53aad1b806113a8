"""Excel and OpenDocument spreadsheets: each sheet is a table."""

import datetime
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from zipfile import ZipFile

from lxml import etree
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from gistree.document import Document, check_size
from gistree.errors import InputError
from gistree.readers.archives import DAMAGED, LOCKED, Archive, Element
from gistree.readers.file import File
from gistree.readers.grid import Record, split_header, table_of
from gistree.readers.notation import Span, joined
from gistree.readers.tables import table_documents

# Calamine holds every cell of the rectangle around a sheet's values, so an empty one counts as this much.
_BYTES_A_CELL = 10
_FORMATTED_TEXT = re.compile(rb'"superscript"|<strike|<text:(?:span|tab|line-break)')
_XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_CELL_NAME = re.compile(r"\$?([A-Za-z]*)\$?(\d*)")


def read(file: File) -> list[Document]:
    is_open_document = file.source.name.lower().endswith(".ods")
    archive = Archive(file, "an OpenDocument file" if is_open_document else "a spreadsheet")
    packed = archive.without_pictures(edit=partial(_with_plain_cells, archive))
    try:
        check_size(_size_in_memory(packed), file.options.max_size, "the unpacked spreadsheet")
        packed.seek(0)
        sheets = _sheets(CalamineWorkbook.from_filelike(packed), file)
    except (CalamineError, etree.LxmlError, ValueError, OverflowError):
        raise InputError(DAMAGED) from None
    if not sheets:
        raise InputError("the spreadsheet has no rows")
    if len(sheets) == 1:
        (records,) = sheets.values()
        return _documents(records, file, None)
    documents, failures = [], []
    for name, records in sheets.items():
        try:
            documents += _documents(records, file, f"{file.source.name}#{name}")
        except InputError as error:
            error.args = (f"sheet {name!r}: {error}",)
            failures.append(error)
    if not documents:
        raise failures[0]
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
        elif records := list(_records(book.get_sheet_by_name(sheet.name, load_merged_cells=False))):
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


def _with_plain_cells(archive: Archive, name: str, part: bytes) -> bytes:
    """Calamine ignores the formats in a cell, so it would read 10⁶ as 106, and words that are struck out."""
    if name == "META-INF/manifest.xml" and b"encryption-data" in part:
        raise InputError(LOCKED)
    if not _FORMATTED_TEXT.search(part):
        return part
    root = archive.xml(name)
    for text in root.iter("{*}si", "{*}is"):
        if runs := text.findall("{*}r"):
            written = joined(map(_excel_span, runs))
            del text[:]
            plain = etree.SubElement(text, runs[0].tag[:-1] + "t", {_XML_SPACE: "preserve"})
            plain.text = written
    styles = {
        _attribute(each.getparent(), "name"): each for each in root.iterfind(".//{*}style/{*}text-properties")
    }
    for paragraph in root.iterfind(".//{*}table-cell/{*}p"):
        paragraph.text = joined(_open_document_spans(paragraph, styles))
        del paragraph[:]
    return bytes(etree.tostring(root, encoding="utf-8"))


def _excel_span(run: Element) -> Span:
    formats = {etree.QName(each).localname: each.get("val", "1") for each in run.iterfind("{*}rPr/{*}*")}
    text = "" if formats.get("strike") in ("1", "true") else run.findtext("{*}t", "")
    return Span(text, "raised" if formats.get("vertAlign") == "superscript" else "plain")


def _open_document_spans(element: Element, styles: dict[str, Element]) -> Iterator[Span]:
    style = styles.get(_attribute(element, "style-name"), element)
    if _attribute(style, "text-line-through-type") not in ("", "none"):
        return
    is_raised = re.match("super|[1-9]", _attribute(style, "text-position"))
    is_gap = element.tag.endswith(("}s", "}tab", "}line-break"))
    yield Span(" " if is_gap else element.text or "", "raised" if is_raised else "plain")
    for child in element.iterchildren("{*}*"):
        yield from _open_document_spans(child, styles)
        yield Span(child.tail or "", "raised" if is_raised else "plain")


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


def _attribute(element: Element, name: str) -> str:
    """In whichever namespace."""
    return next((value for each, value in element.items() if each.endswith("}" + name)), "")


def _repeats(element: Element, attribute: str) -> int:
    return abs(int(_attribute(element, attribute) or 1))


def _length(element: Element) -> int:
    """OpenDocument may keep a text in an attribute, and writes a run of spaces as its count."""
    spaces = sum(_repeats(run, "c") for run in element.iter("{*}s"))
    return sum(map(len, element.itertext())) + max(map(len, element.values()), default=0) + spaces


def _column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters.upper())))
