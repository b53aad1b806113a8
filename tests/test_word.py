import datetime
import io
import zipfile

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

import gistree

PROSE = "Engineers closed the old bridge at dawn."


def saved(word):
    stream = io.BytesIO()
    word.save(stream)
    return stream.getvalue()


def run(text, settings=""):
    return f'<w:r><w:rPr>{settings}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def with_xml(xml):
    word = docx.Document()
    word.element.body[:0] = list(parse_xml(f"<w:body {nsdecls('w')}>{xml}</w:body>"))
    return word


def with_paragraphs(*texts):
    word = docx.Document()
    for text in texts:
        word.add_paragraph(text)
    return word


def zipped(parts):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return stream.getvalue()


def blocks(document):
    return [(block.kind, document.text[block.start : block.end]) for block in document.blocks]


@pytest.fixture
def read(folder):
    def read_word(word, name="a.docx", **options):
        folder({name: word if isinstance(word, bytes) else saved(word)})
        (document,) = gistree.read(name, **options)
        return document

    return read_word


def test_structure_is_kept_and_furniture_left_out(read):
    word = docx.Document()
    word.sections[0].header.paragraphs[0].text = "Draft for the council"
    word.add_heading("Bridge report", 0)
    word.add_paragraph("Damage\t2", word.styles.add_style("toc 1", WD_STYLE_TYPE.PARAGRAPH))
    word.add_heading("Damage", 1)
    word.add_paragraph(PROSE)
    word.add_paragraph("The eastern pier", "Caption")
    word.add_paragraph("Buses run", "List Bullet")
    word.add_paragraph().add_run("Next steps").bold = True
    document = read(word)
    assert document.title == "Bridge report"
    assert blocks(document)[1:] == [
        ("heading", "Damage"),
        ("paragraph", PROSE),
        ("item", "Buses run"),
        ("heading", "Next steps"),
    ]


def test_a_style_with_an_outline_level_makes_headings_whatever_its_name(read):
    word = docx.Document()
    own = word.styles.add_style("Kapitel", WD_STYLE_TYPE.PARAGRAPH)
    own.element.get_or_add_pPr().append(parse_xml(f'<w:outlineLvl {nsdecls("w")} w:val="0"/>'))
    derived = word.styles.add_style("Anhang", WD_STYLE_TYPE.PARAGRAPH)
    derived.base_style = own
    word.add_paragraph("Kosten", own)
    word.add_paragraph("Zahlen", derived)
    assert blocks(read(word)) == [("heading", "Kosten"), ("heading", "Zahlen")]


def test_data_rows_are_tables_and_prose_in_cells_is_prose(read):
    word = docx.Document()
    for row, texts in zip(word.add_table(2, 2).rows, [("Pier", "2"), ("Finding", PROSE)], strict=True):
        row.cells[0].text, row.cells[1].text = texts
    assert blocks(read(word)) == [("table", "Pier | 2"), ("table", "Finding"), ("paragraph", PROSE)]


def test_text_reads_as_with_all_changes_accepted(read):
    word = with_xml(
        f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('It cost ')}</w:p>"
        f"<w:p><w:del><w:r><w:delText>two</w:delText></w:r></w:del><w:ins>{run('three')}</w:ins>"
        f"<w:moveFrom>{run(' moved')}</w:moveFrom>{run(' hidden', '<w:vanish/>')}"
        f"<w:hyperlink>{run(' million')}</w:hyperlink>{run('.')}</w:p>"
    )
    assert read(word).text == "It cost three million."


def test_content_controls_are_read_but_not_a_table_of_contents(read):
    contents = '<w:docPartObj><w:docPartGallery w:val="Table of Contents"/></w:docPartObj>'
    word = with_xml(
        f"<w:sdt><w:sdtPr>{contents}</w:sdtPr><w:sdtContent><w:p>{run('Damage')}</w:p></w:sdtContent></w:sdt>"
        f"<w:sdt><w:sdtContent><w:p>{run(PROSE)}</w:p></w:sdtContent></w:sdt>"
    )
    assert read(word).text == PROSE


def test_the_date_comes_from_the_text_then_the_name_then_the_properties(read):
    word = with_paragraphs(PROSE)
    assert read(word).date is None
    word.core_properties.created = datetime.datetime(2024, 1, 1)
    assert read(word).date == datetime.date(2024, 1, 1)
    assert read(word, "2024-02-02.docx").date == datetime.date(2024, 2, 2)
    word.paragraphs[0].insert_paragraph_before("3 March 2024")
    assert read(word, "2024-02-02.docx").date == datetime.date(2024, 3, 3)


@pytest.mark.parametrize(
    "paragraphs",
    [
        ["0:0:3.0 --> 0:0:4.2\nAnn Lee\nWe open the gate.", "0:1:5.0 --> 0:1:7.5\nBo Chen\nI will be there."],
        [
            "Weekly meeting",
            "Ann Lee started transcription",
            "\nAnn Lee   0:03\nWe open the gate.",
            "\nBo Chen   1:05\nI will be there.",
            "Ann Lee stopped transcription",
        ],
    ],
    ids=["cues", "labels"],
)
def test_a_teams_transcript_has_speakers_and_times(read, paragraphs):
    document = read(with_paragraphs(*paragraphs))
    assert document.text == "We open the gate.\n\nI will be there."
    assert [block.speaker for block in document.blocks] == ["Ann Lee", "Bo Chen"]
    assert [(mark.time, mark.line) for mark in document.marks] == [(3, None), (65, None)]


@pytest.mark.parametrize(("name", "size"), [("word/document.xml", 200_000), ("word/media/a.png", 2_000_000)])
def test_a_file_that_unpacks_past_the_limit_is_refused(read, name, size):
    with pytest.raises(gistree.InputError, match="unpacked document is over the limit"):
        read(zipped({name: bytes(size)}), max_size=0.1)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (saved(with_paragraphs(PROSE))[:5000], "damaged or cut off"),
        (zipped({"word/document.xml": "<broken"}), "damaged or cut off"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        (b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"), r"\.doc; save it as \.docx"),
        (zipped({"xl/workbook.xml": "<workbook/>"}), "a spreadsheet"),
        (PROSE.encode(), "not a Word document"),
        (saved(docx.Document()), "no text"),
    ],
    ids=range(7),
)
def test_an_unreadable_file_says_why(read, content, cause):
    with pytest.raises(gistree.InputError, match=cause):
        read(content)
