"""OpenDocument text, RTF and PowerPoint. `test_libreoffice` has files that a real program wrote."""

import datetime
import io

import pptx
import pytest
from lxml import etree
from readings import blocks, levels, sentences, zipped
from striprtf.striprtf import rtf_to_text

import gistree

NAMES = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in {"office": "office", "text": "text", "style": "style", "draw": "drawing"}.items()
)


def odt(body, styles="", prologue="", **parts):
    content = f"<office:automatic-styles>{styles}</office:automatic-styles><office:body><office:text>{body}"
    content = (
        f"<office:document-content {NAMES}>{content}</office:text></office:body></office:document-content>"
    )
    return zipped({"content.xml": prologue + content, **parts})


def rtf(body):
    fonts = (
        r"{\fonttbl{\f0\froman Times;}{\f1\fcharset204 Arial;}{\f2\fcharset2 Symbol;}{\f3\fcharset134 Song;}}"
    )
    return rf"{{\rtf1\ansi\ansicpg1252\deff0{fonts}{{\colortbl;\red0;}}{{\*\generator Writer;}}\pard {body}}}"


def deck(*slides):
    """Each slide is the number of its layout, and the texts of that layout's placeholders."""
    presentation = pptx.Presentation()
    for layout, *texts in slides:
        slide = presentation.slides.add_slide(presentation.slide_layouts[layout])
        for placeholder, text in zip(slide.placeholders, texts, strict=False):
            placeholder.text = text
    return presentation


def saved(presentation):
    stream = io.BytesIO()
    presentation.save(stream)
    return stream.getvalue()


def test_odt_has_sections_and_items_but_no_comments_notes_or_contents(read_file):
    body = """
        <text:table-of-content><text:index-body><text:p>Roof and gutters</text:p></text:index-body>
        </text:table-of-content>
        <text:h text:outline-level="1">Roof</text:h>
        <text:p>The hall roof<text:s/><text:span>leaks</text:span><text:note><text:note-citation>1
        </text:note-citation><text:note-body><text:p>Since May.</text:p></text:note-body></text:note> above
        the stage.<office:annotation><text:p>Check this.</text:p></office:annotation></text:p>
        <text:section text:display="none"><text:p>The old plan.</text:p></text:section>
        <text:list><text:list-item><text:p>Replace forty slates</text:p></text:list-item></text:list>
        <text:p><draw:frame><draw:text-box><text:p>Keep out.</text:p></draw:text-box></draw:frame>Work starts.
        </text:p>"""
    expected = ["The hall roof leaks above the stage.", "Replace forty slates", "Work starts.", "Keep out."]
    assert sentences(read_file("a.odt", odt(body)), "section") == [("Roof", text) for text in expected]


def test_odt_opens_no_file_that_an_entity_names(read_file, folder):
    secret = folder({"secret.txt": "walnut"}) / "secret.txt"
    prologue = f'<!DOCTYPE d [<!ENTITY word SYSTEM "{secret.as_uri()}">]>'
    assert sentences(read_file("a.odt", odt("<text:p>Rain &word;fell.</text:p>", "", prologue))) == [
        "Rain fell."
    ]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            r"The caf\'e9 will {\b close} soon.\par Repairs cost \u8364?4,000.\par",
            ["The café will close soon.", "Repairs cost €4,000."],
        ),
        (r"{\f1 \'d1\'ea\'eb\'e0\'e4} and {\f3 \'cb\'ae\'cf\'e4} too.", ["Склад and 水箱 too."]),
        (r"It is {\uc2\u27700\'cb\'ae} and {\uc0\u8364 5}.", ["It is 水 and €5."]),
        (r"It is 5 {\f2 m}m at {\f2 \'b1}2\'b0.", ["It is 5 µm at ±2°."]),
        (r"It holds 10\super 6\nosupersub  litres.", ["It holds 10⁶ litres."]),
        (r"Rain{\chftn}{\footnote\pard Since May.} fell{\pict\bin3 }{\}.", ["Rain fell."]),
        (r'See {\field{\*\fldinst{HYPERLINK "x"}}{\fldrslt the plan}} now.', ["See the plan now."]),
        ("Rain fell.\\\nRivers rose\r\n at noon.", ["Rain fell.", "Rivers rose at noon."]),
        (r"Work {\shp{\*\shpinst{\sp{\sn x}}{\shptxt Keep out.\par}}}starts.", ["Keep out.", "Work starts."]),
    ],
)
def test_rtf_reads_as_it_is_shown(read_file, body, expected):
    assert sentences(read_file("a.rtf", rtf(body))) == expected


def test_rtf_keeps_what_striprtf_would_change(read_file):
    source = rtf(r"It holds 10{\super 6} litres for {\deleted 500}300 days.")
    assert rtf_to_text(source) == "It holds 106 litres for 500300 days."
    assert sentences(read_file("a.rtf", source)) == ["It holds 10⁶ litres for 300 days."]


def test_rtf_keeps_words_symbol_fields_and_shifted_powers(read_file):
    minus = r'{\field{\*\fldinst {\fs24 SYMBOL 45 \\f "Symbol" \\s 12}}{\fldrslt\fs24}}'
    link = r'{\field{\*\fldinst HYPERLINK "a.html"}{\fldrslt tank}}'
    source = rf"{{\rtf1 The {link} holds 10\up6 6\up0  litres at {minus}20 degrees.}}"
    assert sentences(read_file("a.rtf", source)) == ["The tank holds 10⁶ litres at −20 degrees."]


def test_rtf_is_known_under_any_name_and_has_its_properties(read_file):
    source = rtf(r"{\info{\title Caf\'e9 news}{\author Clerk}{\creatim\yr2031\mo3\dy14}}Rain fell.")
    (document,) = read_file("a.txt", source)
    assert (document.text, document.title) == ("Rain fell.", "Café news")
    assert document.date == datetime.date(2031, 3, 14)


def test_slides_go_in_the_decks_order_with_their_notes(read_file):
    presentation = deck(
        (5, "Plans"), (1, "Sales", "Sales rose 12%\nTwo shops opened"), (1, "Spare", "Unused")
    )
    plans, sales, spare = presentation.slides
    plans.shapes.add_group_shape().shapes.add_textbox(0, 0, 9, 9).text = "A third shop opens"
    sales.notes_slide.notes_text_frame.text = "The rise came from repairs."
    for placeholder in sales.slide_layout.placeholders:
        if placeholder.placeholder_format.idx >= 10:
            sales.shapes.clone_placeholder(placeholder)
            sales.placeholders[placeholder.placeholder_format.idx].text = "Shop review for the board"
    spare.element.set("show", "0")
    order = presentation.element.sldIdLst
    order.insert(0, order[1])
    documents = read_file("a.pptx", saved(presentation))
    assert sentences(documents, "page", "section") == [
        (1, "Sales", "Sales rose 12%"),
        (1, "Sales", "Two shops opened"),
        (1, "Sales", "The rise came from repairs."),
        (2, "Plans", "A third shop opens"),
    ]
    assert [notice.message for notice in documents.notices] == ["a.pptx: left out 1 hidden slide"]


def test_a_cover_gives_the_title_and_date_and_a_section_holds_its_slides(read_file):
    presentation = deck(
        (0, "Shop review", "Board meeting\n14 March 2031"), (2, "North"), (1, "Sales", "They rose")
    )
    (document,) = read_file("a.pptx", saved(presentation))
    assert (document.title, document.date) == ("Shop review", datetime.date(2031, 3, 14))
    assert levels(document) == [1, 2, 3]
    assert sentences([document]) == ["They rose"]


def test_a_slides_powers_equations_and_tables_keep_their_meaning(read_file):
    presentation = deck((1, "Tanks", "It holds 10"))
    slide = presentation.slides[0]
    power = slide.placeholders[1].text_frame.paragraphs[0].add_run()
    power.text = "6"
    power.font._element.set("baseline", "30000")
    table = slide.shapes.add_table(1, 2, 0, 0, 9, 9).table
    table.cell(0, 0).text, table.cell(0, 1).text = "Valve", "40"
    box = slide.shapes.add_textbox(0, 0, 9, 9)
    box.text = "The flow is "
    box.text_frame.paragraphs[0]._p.append(etree.XML("<m><f><num><t>V</t></num><den><t>t</t></den></f></m>"))
    alternatives = etree.SubElement(slide.shapes.element, "{urn:compatibility}AlternateContent")
    etree.SubElement(alternatives, "{urn:compatibility}Choice").append(box.element)
    assert blocks(read_file("a.pptx", saved(presentation))[0])[1:] == [
        ("item", "It holds 10⁶"),
        ("table", "Valve | 40"),
        ("paragraph", "The flow is V/t"),
    ]


SLIDES = saved(deck((1, "Sales", "They rose")))
UNREADABLE = [
    ("a.odt", odt("", **{"META-INF/manifest.xml": "<m><encryption-data/></m>"}), "locked with a password"),
    ("a.odt", zipped({"encrypted-package": "x"}), "locked with a password"),
    ("a.odt", odt("<text:p/>"), "has no text"),
    ("a.odt", SLIDES, "a slide deck, not an OpenDocument file"),
    ("a.odt", odt(" " * 2_000_000), "over the limit"),
    ("a.rtf", rtf("Rain fell.")[:-3], "damaged or cut off"),
    ("a.rtf", "Rain fell.", "not an RTF document"),
    ("a.pptx", SLIDES[:-40], "damaged or cut off"),
    ("a.pptx", zipped({"ppt/a.xml": "<a/>"}), "damaged or cut off"),
    ("a.pptx", zipped({"ppt/a.xml": " " * 2_000_000}), "over the limit"),
    ("a.pptx", saved(deck((6,))), "have no text"),
    ("a.ppt", SLIDES, "save it as .pptx"),
]


@pytest.mark.parametrize(("name", "content", "cause"), UNREADABLE, ids=[each[2] for each in UNREADABLE])
def test_an_unreadable_file_says_why(read_file, name, content, cause):
    with pytest.raises(gistree.InputError, match=cause):
        read_file(name, content, max_size=1)
