"""Excel and OpenDocument spreadsheets."""

import datetime
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from texts import codes

from gistree import InputError, read, summarize

A, B = "The café is quiet, and clean.", "Breakfast arrived cold."
DATES = [datetime.date(2031, 3, 4), datetime.date(2031, 3, 5)]
REVIEWS = [["Date", "Review", "Stars"], [DATES[0], A, 5], [datetime.datetime(2031, 3, 5, 9, 30), B, 2.5]]


def excel(hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def open_document(rows, doctype="", manifest="<manifest/>"):
    names = "".join(
        f' xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = (
        f"{doctype}<office:document-content{names}><office:body><office:spreadsheet>"
        f'<table:table table:name="A">{rows}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", manifest)
        archive.writestr("content.xml", content)
    return saved.getvalue()


def open_row(text, rows=1, columns=1):
    value = f' office:value-type="string"><text:p>{text}</text:p></table:table-cell>' if text else "/>"
    return (
        f'<table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}"{value}</table:table-row>'
    )


@pytest.mark.parametrize(
    ("rows", "first_line"),
    [
        (REVIEWS, 2),
        ([["Reviews of March"], [], *REVIEWS], 4),
        ([[], *([None, None, *row] for row in REVIEWS)], 3),
        ([*REVIEWS, ["Total", None, 7.5]], 2),
        ([REVIEWS[0], [47911, A, 5], ["5 March 2031", B, "#N/A"]], 2),
    ],
)
def test_a_row_is_a_document_that_cites_its_number_in_the_sheet(folder, rows, first_line):
    folder({"t.XLSX": excel(Reviews=rows)})
    documents = read("t.XLSX")
    assert [(each.id, each.text, each.date) for each in documents] == [
        ("t.XLSX#1", A, DATES[0]),
        ("t.XLSX#2", B, DATES[1]),
    ]
    summary = summarize(documents, ratio=1, order="source")
    assert ([each.line for each in summary.sentences], codes(summary)) == ([first_line, first_line + 1], [])


def test_each_sheet_is_a_table_and_those_left_out_get_a_notice(folder):
    sheets = {"North": REVIEWS[:2], "Rain": [["year", "mm"], [2031, 5]], "Old": REVIEWS, "Blank": []}
    folder({"t.xlsx": excel(hidden=["Old"], **sheets, South=REVIEWS[::2])})
    documents = read("t.xlsx")
    assert [(each.id, each.text) for each in documents] == [("t.xlsx#North#1", A), ("t.xlsx#South#1", B)]
    assert codes(documents) == ["skipped-sheet"] * 2


def test_columns_can_be_named(folder):
    folder({"t.xlsx": excel(Reviews=REVIEWS)})
    assert [each.group for each in read("t.xlsx", text_field="review", group_field="stars")] == ["5", "2.5"]


def test_a_sheet_of_turns_is_a_transcript(folder):
    rows = [
        ["Start", "Speaker", "Text"],
        [datetime.time(0, 0, 2), "Ann", A],
        [datetime.timedelta(0, 65), "Bob", B],
    ]
    folder({"t.xlsx": excel(Talk=rows)})
    lines = summarize(read("t.xlsx"), ratio=1, order="source").sentences
    assert [(each.time, each.speaker, each.text) for each in lines] == [(2, "Ann", A), (65, "Bob", B)]


def test_formats_in_a_cell_keep_their_meaning(folder):
    raised, struck = InlineFont(vertAlign="superscript"), InlineFont(strike=True)
    pieces = ["Its 1", TextBlock(raised, "st"), " tank holds 10", TextBlock(raised, "6"), " litres for "]
    cell = CellRichText(*pieces, TextBlock(struck, "450 "), "400 euros.")
    folder({"t.xlsx": excel(Tanks=[["text"], [cell]])})
    assert read("t.xlsx")[0].text == "Its 1st tank holds 10⁶ litres for 400 euros."


def test_tabs_and_line_breaks_part_words(folder):
    folder({"t.ods": open_document(open_row("It<text:tab/>is<text:line-break/>very<text:s/>quiet."))})
    assert read("t.ods")[0].text == "It is very quiet."


@pytest.mark.parametrize("name", ["libreoffice.ods", "libreoffice.xlsx"])
def test_sheets_that_libreoffice_wrote(name):
    """They also have a comment, a link and a hidden sheet."""
    documents = read(Path(__file__).parent / "data" / name)
    assert [(each.text, each.date) for each in documents] == [
        ("It holds 10⁶ litres for 400 euros.", DATES[0]),
        ("See the page.\nIt is new & good.", DATES[1]),
    ]
    assert codes(documents) == ["skipped-sheet"]


def test_the_empty_cells_that_fill_an_open_document_sheet_cost_nothing(folder):
    rows = open_row("Review") + open_row(A) + open_row(B) + open_row("", rows=1_048_000, columns=16_384)
    folder({"t.ods": open_document(rows)})
    assert [each.text for each in read("t.ods")] == [A, B]


def test_an_entity_is_not_read(folder, tmp_path):
    doctype = f'<!DOCTYPE a [<!ENTITY other SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    folder({"other.txt": B, "t.ods": open_document(open_row("Review") + open_row(f"{A} &other;"), doctype)})
    with pytest.raises(InputError, match="damaged"):
        read("t.ods")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("t.ods", open_document(open_row(A, rows=1_000_000, columns=1000)), "over the limit"),
        ("t.ods", open_document(open_row('a<text:s text:c="2000000000"/>')), "over the limit"),
        ("t.xlsx", excel(Far=[["text"], *[[]] * 9000, {"XFD": A}]), "over the limit"),
        ("t.xlsx", excel(Reviews=REVIEWS)[:-99], "damaged or cut off"),
        ("t.ods", open_document("", manifest="<encryption-data/>"), "password"),
        ("t.xlsx", excel(Blank=[]), "no rows"),
        ("t.xlsx", excel(Rain=[["year", "mm"], [2031, 5]]), "--text-field"),
        ("t.xlsx", "id,text\n", "not a spreadsheet"),
        ("t.xls", "", "save it as .xlsx"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_spreadsheet_that_cannot_be_read_says_why(folder, name, content, cause):
    folder({name: content})
    with pytest.raises(InputError, match=cause):
        read(name)
