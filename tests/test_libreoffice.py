"""Files that LibreOffice wrote read like the Word file that it was given.

With LibreOffice's Writer, Math and Impress installed, `python tests/test_libreoffice.py` writes them again.
"""

import datetime
import subprocess
import tempfile
from pathlib import Path

import docx
import pptx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

import gistree

WRITTEN = Path(__file__).parent / "data" / "libreoffice"
FORMATS = ["docx", "odt", "rtf"]


def run(text, settings="", tag="t"):
    return f'<w:r><w:rPr>{settings}</w:rPr><w:{tag} xml:space="preserve">{text}</w:{tag}></w:r>'


def report():
    word = docx.Document()

    def add_xml(*parts):
        word.add_paragraph()._p.extend(parse_xml(f"<w:p {nsdecls('w', 'm')}>{''.join(parts)}</w:p>"))

    word.sections[0].header.paragraphs[0].text = "This is a draft for the board."
    word.add_heading("Tank report", 0)
    word.add_paragraph("14 March 2031")
    word.add_heading("Capacity", 1)
    raised = '<w:vertAlign w:val="superscript"/>'
    add_xml(run("The tank holds 10"), run("6", raised), run(" litres, and cost €4,000 — “a bargain”."))
    fraction = "<m:f><m:num><m:r><m:t>V</m:t></m:r></m:num><m:den><m:r><m:t>t</m:t></m:r></m:den></m:f>"
    add_xml(run("The flow is "), f"<m:oMath><m:r><m:t>Q=</m:t></m:r>{fraction}</m:oMath>", run(" at noon."))
    add_xml(run("It works at "), '<w:r><w:sym w:font="Symbol" w:char="F02D"/></w:r>', run("20 degrees."))
    change = 'w:id="1" w:author="Clerk" w:date="2031-03-14T00:00:00Z"'
    deleted, inserted = run("500", tag="delText"), run("300")
    add_xml(
        run("The fee is "),
        f"<w:del {change}>{deleted}</w:del><w:ins {change}>{inserted}</w:ins>",
        run(" or less", "<w:vanish/>"),
        run(" or more", "<w:strike/>"),
        run(" a year."),
    )
    word.add_heading("Repairs", 2)
    word.add_comment(word.add_paragraph("The café’s pipe leaks.").runs, "Ask the plumber about this.")
    word.add_paragraph("Replace the valve", "List Bullet")
    word.add_paragraph("Paint the lid", "List Number")
    word.add_paragraph("The lid seen from above.", "Caption")
    cells = word.add_table(2, 2)._cells
    for cell, text in zip(cells, ["Part", "Price", "Valve", "40"], strict=True):
        cell.text = text
    word.add_paragraph().add_run("Other towns").bold = True
    word.add_paragraph("Склад откроется в понедельник. 水箱已经修好了。")
    word.add_paragraph("The work is done 👍 at last.", "Quote")
    return word


def deck():
    slides = pptx.Presentation()
    for title, points in {"Sales": "Sales rose 12%\nTwo shops opened", "Plans": "A third shop opens"}.items():
        slide = slides.slides.add_slide(slides.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = title, points
        slide.notes_slide.notes_text_frame.text = f"Say more of the {title.lower()}."
    return slides


def reading(path):
    (document,) = gistree.read(path)
    blocks = [
        (block.kind, block.level, block.role, document.text[block.start : block.end])
        for block in document.blocks
    ]
    return document.title, blocks, [mark.page for mark in document.marks]


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_text_reads_like_its_word_original(tmp_path, suffix):
    report().save(tmp_path / "a.docx")
    assert reading(WRITTEN / f"report.{suffix}") == reading(tmp_path / "a.docx")
    assert gistree.read(WRITTEN / f"report.{suffix}")[0].date == datetime.date(2031, 3, 14)


def test_slides_read_like_their_original(tmp_path):
    deck().save(tmp_path / "a.pptx")
    assert reading(WRITTEN / "deck.pptx") == reading(tmp_path / "a.pptx")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        report().save(f"{folder}/report.docx")
        deck().save(f"{folder}/deck.pptx")
        for name, suffix in [*(("report.docx", suffix) for suffix in FORMATS), ("deck.pptx", "pptx")]:
            subprocess.run(
                ["soffice", "--convert-to", suffix, "--outdir", WRITTEN, f"{folder}/{name}"], check=True
            )
