import datetime
import io
import zipfile

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from readings import blocks, zipped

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
    word.add_paragraph("It will stand.", "Quote")
    word.add_paragraph("Lee, A. Piers.", word.styles.add_style("Bibliography", WD_STYLE_TYPE.PARAGRAPH))
    document = read(word)
    assert document.title == "Bridge report"
    assert blocks(document)[1:] == [
        ("heading", "Damage"),
        ("paragraph", PROSE),
        ("caption", "The eastern pier"),
        ("item", "Buses run"),
        ("heading", "Next steps"),
        ("quotation", "It will stand."),
    ]
    assert [block.level for block in document.blocks if block.kind == "heading"] == [1, 1, 2]
    assert [block.role for block in document.blocks if block.role != "body"] == ["front", "back"]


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
    assert blocks(read(word)) == [("paragraph", PROSE)]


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
    lines = gistree.summarize(document, ratio=1, order="source").sentences
    assert [(line.text, line.speaker, line.time, line.line) for line in lines] == [
        ("We open the gate.", "Ann Lee", 3, None),
        ("I will be there.", "Bo Chen", 65, None),
    ]


def math(xml):
    return f"<m:oMath {nsdecls('m')}>{xml}</m:oMath>"


def term(tag, text):
    return f"<m:{tag}><m:r><m:t>{text}</m:t></m:r></m:{tag}>"


RAISED, LOWERED = '<w:vertAlign w:val="superscript"/>', '<w:vertAlign w:val="subscript"/>'
PROMPT = '<w:sdtPr><w:showingPlcHdr w:val="true"/></w:sdtPr>'


@pytest.mark.parametrize(
    ("xml", "text"),
    [
        (run("10") + run("6", RAISED), "10⁶"),
        (run("10") + run("-", RAISED) + run("6", RAISED + "<w:i/>"), "10⁻⁶"),
        (run("2") + run("n+1", RAISED), "2^(n+1)"),
        (run("1") + run("st", RAISED), "1st"),
        (run("CO") + run("2", LOWERED) + run(" or 101") + run("2", LOWERED), "CO2 or 101₂"),
        (run("shut,") + run("3", RAISED), "shut,"),
        ('<w:r><w:sym w:font="Symbol" w:char="F02D"/><w:t>20</w:t></w:r>', "−20"),
        (run("5 ") + '<w:r><w:sym w:font="Symbol" w:char="F06D"/><w:t>m</w:t></w:r>', "5 µm"),
        (run("\uf0b3", '<w:rFonts w:ascii="Symbol"/>') + run("5"), "≥5"),
        (run("500 ", "<w:dstrike/>") + run("300"), "300"),
        (f"<w:sdt>{PROMPT}<w:sdtContent>{run('Click here')}</w:sdtContent></w:sdt>{run('300')}", "300"),
        (math(f"<m:f>{term('num', 'a+b')}{term('den', 't')}</m:f>"), "(a+b)/t"),
        (math(f"<m:sSup>{term('e', 'r')}{term('sup', '2')}</m:sSup>"), "r²"),
        (math(f"<m:rad><m:deg/>{term('e', '2g')}</m:rad>"), "√(2g)"),
        (math(f'<m:d><m:dPr><m:begChr m:val="["/></m:dPr>{term("e", "0,1")}</m:d>'), "[0,1)"),
    ],
    ids=range(15),
)
def test_notation_keeps_its_meaning(read, xml, text):
    assert read(with_xml(f"<w:p>{run('It is ')}{xml}{run(' here.')}</w:p>")).text == f"It is {text} here."


@pytest.mark.parametrize("times", [["0:00", "0:07", "0:14", "0:21"], None])
def test_a_table_of_who_said_what_is_a_transcript(read, times):
    turns = [
        ("Ann Lee", "Can we open the north pier on Friday morning?"),
        ("Bob Ray", "We cannot."),
        ("Ann Lee", "Then I will tell the pilots to wait outside."),
        ("Bob Ray", "I will move the cranes."),
    ]
    word = docx.Document()
    table = word.add_table(0, 3 if times else 2)
    for number, turn in enumerate(turns):
        for cell, text in zip(table.add_row().cells, [times[number], *turn] if times else turn, strict=True):
            cell.text = text
    found = gistree.summarize(read(word), ratio=1, order="source").sentences
    assert [(each.speaker, each.text) for each in found] == turns
    assert found[1].time == (7 if times else None)


def test_text_hidden_by_its_style_is_left_out(read):
    word = docx.Document()
    secret = word.styles.add_style("Secret", WD_STYLE_TYPE.CHARACTER)
    secret.font.hidden = True
    word.add_paragraph(PROSE).add_run(" Ask the mayor.", secret)
    note = word.styles.add_style("Note", WD_STYLE_TYPE.PARAGRAPH)
    note.font.hidden = True
    word.add_paragraph("Check this.", note)
    assert read(word).text == PROSE


def with_link(word, link, parts=()):
    with zipfile.ZipFile(io.BytesIO(saved(word))) as archive:
        whole = {name: archive.read(name) for name in archive.namelist()} | dict(parts)
    links = "word/_rels/document.xml.rels"
    whole[links] = whole[links].replace(
        b"</Relationships>", f"<Relationship {link}/></Relationships>".encode()
    )
    return zipped(whole)


@pytest.mark.parametrize("target", ["../NULL", "#_top"])
def test_a_link_to_a_missing_part_is_no_damage(read, target):
    assert read(with_link(with_paragraphs(PROSE), f'Id="x" Type="a/image" Target="{target}"')).text == PROSE


def test_an_embedded_page_is_read_and_any_other_file_gets_a_notice(read):
    word = with_xml(f'<w:p>{run(PROSE)}</w:p><w:altChunk {nsdecls("r")} r:id="x"/>')
    page = with_link(word, 'Id="x" Type="a/aFChunk" Target="a.html"', {"word/a.html": "<p>Buses run.</p>"})
    assert read(page).text == f"{PROSE}\n\nBuses run."
    read(with_link(word, 'Id="x" Type="a/aFChunk" Target="a.bin"', {"word/a.bin": "?"}))
    assert [notice.code for notice in gistree.read("a.docx").notices] == ["unread-content"]


def test_an_empty_cell_keeps_the_others_under_their_headers(read):
    word = docx.Document()
    for row, texts in zip(
        word.add_table(2, 3).rows, [("Pier", "May", "June"), ("East", "", "2")], strict=True
    ):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    assert [text.split(" | ") for _, text in blocks(read(word))] == [
        ["Pier", "May", "June"],
        ["East", "", "2"],
    ]


def test_empty_paragraphs_count_towards_the_limit(read):
    body = (
        f"<w:document {nsdecls('w')}><w:body>{'<w:p/>' * 10_000}<w:p>{run(PROSE)}</w:p></w:body></w:document>"
    )
    assert read(zipped({"word/document.xml": body})).text == PROSE
    with pytest.raises(gistree.InputError, match="over the limit"):
        read(zipped({"word/document.xml": body}), max_size=0.1)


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
