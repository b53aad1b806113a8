import datetime
import re
import sys

import pytest
from pdfs import BOLD, CHINESE, LEFT, RIGHT, heading, pdf, picture, row, text, turned
from readings import levels
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.pdfbase.pdfmetrics import stringWidth

import gistree
from gistree.readers.pdf.phrases import mended

FERRY = "The ferry leaves the north pier at dawn and\nreturns with the mail before the tide turns."
PILOTS = "Pilots board each tanker outside the reef and\nsteer it through the channel to its berth."
CRANES = "Two cranes unload the grain into barges that\ncarry it up the river to the flour mills."
DREDGER = "A dredger clears the silt every spring so that\nthe deepest ships can still reach the quay."
OPENING = "The harbour board met in the old customs hall\nand agreed, after a long debate, to sell it to the"
ENDING = "Town Council for the price of a single rowing\nboat and a promise to keep the clock wound."


def flat(*paragraphs):
    return [paragraph.replace("\n", " ") for paragraph in paragraphs]


@pytest.fixture(autouse=True)
def without_ocr(monkeypatch):
    monkeypatch.setitem(sys.modules, "rapidocr", None)


@pytest.fixture
def read(folder):
    def documents(data, **options):
        folder({"a.pdf": data})
        return gistree.read("a.pdf", **options)

    return documents


@pytest.fixture
def blocks(read):
    """The text of the blocks of some kinds, by default those that can be picked."""

    def texts(*pages, kinds=("paragraph", "item")):
        [document] = read(pdf(*pages))
        chosen = (each for each in document.blocks if each.kind in kinds and each.role == "body")
        return [document.text[each.start : each.end] for each in chosen]

    return texts


def test_columns_are_read_in_turn_whatever_the_order_of_the_file(blocks):
    columns = [(f"{FERRY}\n\n{PILOTS}", LEFT), (f"{CRANES}\n\n{DREDGER}", RIGHT)]
    by_column = [text(lines, 200, left) for lines, left in columns]
    by_row = [text(lines.split("\n")[n], 200 + 12 * n, left) for n in range(5) for lines, left in columns]
    for page in (by_column, by_column[::-1], by_row, by_row[::-1]):
        assert blocks(page) == flat(FERRY, PILOTS, CRANES, DREDGER)


def test_full_width_text_stands_before_and_after_the_columns(blocks):
    above, below = flat(PILOTS, DREDGER)
    page = [text(below, 290), heading("Upkeep", 270), text(CRANES, 220, RIGHT), text(FERRY, 220)]
    found = blocks([*page, text(above, 190)], kinds=("paragraph", "heading"))
    assert found == flat(above, FERRY, CRANES, "Upkeep", below)


def test_three_columns(blocks):
    columns = [
        f"The {name} pier was built of oak\nand later rebuilt in granite." for name in ("old", "new", "far")
    ]
    assert blocks([text(each, 200, 50 + 180 * n) for n, each in enumerate(columns)][::-1]) == flat(*columns)


def test_a_sentence_crosses_columns_past_a_footnote_and_a_figure(blocks):
    left = [text(OPENING, 600), text("1 The hall had stood empty for some years.", 700, size=8)]
    figure = [text("Ships a year", 500, RIGHT, font=BOLD), text("Figure 1: Traffic fell.", 570, RIGHT)]
    assert blocks([*left, *figure, text(ENDING, 600, RIGHT)]) == flat(f"{OPENING}\n{ENDING}")


def test_a_sentence_crosses_pages_and_cites_the_page_it_starts_on(read):
    def page(number, *parts):
        return [text("Harbour Review", 40), *parts, text(f"Page {number + 6}", 760)]

    pages = page(1, heading("Property", 660), text(OPENING, 680)), page(2, text(f"{ENDING}\n{FERRY}", 90))
    documents = read(pdf(*pages))
    found = {(each.text, each.page, each.section) for each in gistree.summarize(documents, ratio=1).sentences}
    across, after = flat(f"{OPENING}\n{ENDING}", FERRY)
    assert found == {(across, 1, "Property"), (after, 2, "Property")}
    assert "Review" not in documents[0].text
    assert "Page" not in documents[0].text


def test_running_heads_that_name_the_section_are_left_out(read):
    heads = {"Ferries": FERRY, "Pilotage": PILOTS, "Cargo": CRANES}
    pages = [[row([head, "", str(n)], 40), text(heads[head], 90)] for n, head in enumerate(heads, 12)]
    assert read(pdf(*pages))[0].text.split("\n\n") == flat(*heads.values())


def test_numbered_headings_at_the_top_of_pages_are_not_running_heads(blocks):
    names = ["1 Ferries", "2 Pilotage", "3 Cargo"]
    pages = [[heading(name, 80, size=11), text(FERRY, 200)] for name in names]
    assert blocks(*pages, kinds=("heading",)) == names


def test_line_numbers_are_left_out(blocks):
    paragraphs = [FERRY, PILOTS, CRANES, DREDGER]
    numbers = text("\n".join(map(str, range(1, 12))), 200, 40)
    assert blocks([numbers, text("\n\n".join(paragraphs), 200)]) == flat(*paragraphs)


def test_pages_that_are_all_alike_keep_their_text(blocks):
    lines = [f"Berth {number} was inspected in May." for number in range(3)]
    assert blocks(*([text(line, 80)] for line in lines)) == lines


def test_references_are_back_matter_and_an_appendix_is_not(blocks):
    entries = "Ada Marsh. 2011. Tides of the sound. Quay Press.\n\nBo Lind. 1998. Silt and ships. Reef Books."
    first = [text(FERRY, 200), heading("References", 250), text(entries, 270)]
    found = blocks(first, [heading("A Soundings", 200), text(DREDGER, 220)], kinds=("paragraph", "heading"))
    assert found == flat(FERRY, "A Soundings", DREDGER)


def test_prose_under_the_heading_references_stays(blocks):
    assert blocks([text(FERRY, 200), heading("References", 250), text(PILOTS, 270)]) == flat(FERRY, PILOTS)


def test_hyphens_follow_the_usage_of_the_document(blocks):
    lines = (
        "The harbour has one deep-water berth, and the har-\nbour board would like to build a second deep-\n"
        "water berth with money from the old Anglo-\nDanish fund, whose trustees remain uncon-\nvinced."
    )
    assert blocks([text(lines, 200)]) == [
        "The harbour has one deep-water berth, and the harbour board would like to build a second "
        "deep-water berth with money from the old Anglo-Danish fund, whose trustees remain unconvinced."
    ]


def test_a_word_broken_across_pages_is_mended(blocks):
    [found] = blocks(
        [text(f"{FERRY}\nIts master has asked the board for a new naviga-", 600)], [text("tor.", 200)]
    )
    assert found.endswith("a new navigator.")


@pytest.mark.parametrize(
    ("glyphs", "characters"),
    [
        ("ﬁne oﬃce", "fine office"),
        ("caf´e", "café"),
        ("\uf0b7 Rope", "• Rope"),
        ("\ud835\udc65", "\U0001d465"),
    ],
)
def test_glyphs_become_characters(glyphs, characters):
    assert mended(glyphs) == characters


def test_note_marks_go_and_powers_stay(blocks):
    lines = "The new shed^1^ covers 900 m^2^ of the quay\nand holds 10^4^ sacks of barley.^2,3^"
    assert blocks([text(lines, 200)]) == [
        "The new shed covers 900 m² of the quay and holds 10⁴ sacks of barley."
    ]


@pytest.mark.parametrize(
    ("drawn", "meant"),
    [
        ("10^-6^ metres", "10⁻⁶ metres"),
        ("2^t^ cells", "2^t cells"),
        ("x^n+1^ cells", "x^(n+1) cells"),
        ("5 m s^-1^ of wind", "5 m s⁻¹ of wind"),
        ("Ca^2+^ ions", "Ca²⁺ ions"),
        ("the ^14^C method", "the ¹⁴C method"),
        ("the 21^st^ berth", "the 21st berth"),
        ("the count of 2019^4^ too", "the count of 2019 too"),
    ],
)
def test_raised_text_keeps_its_meaning(blocks, drawn, meant):
    opening = "The survey of the harbour speaks of"
    assert blocks([text(f"{opening} {drawn} in May.", 200)]) == [f"{opening} {meant} in May."]


def test_a_stacked_fraction_is_written_in_a_line(blocks):
    opening = "The survey of the harbour shows that the tide rose by 3"
    left = LEFT + stringWidth(opening, "Helvetica", 10) + 1.2
    fraction = [text("1", 196, left + 2, size=7), text("16", 203.5, left, size=7)]
    page = [text(opening, 200), *fraction, text("inches.", 200, left + 12)]
    assert blocks(page) == [f"{opening} 1/16 inches."]


def test_signs_that_tex_prints_in_pieces_are_whole():
    assert mended("x \u0338= y at 20◦C") == "x ≠ y at 20°C"


def test_text_that_nobody_sees_is_left_out(blocks):
    def crop(canvas):
        canvas.setCropBox((0, 400, 612, 792))

    assert blocks([text(FERRY, 200), text(PILOTS, 820)]) == flat(FERRY)
    assert blocks([crop, text(FERRY, 200), text(PILOTS, 600)]) == flat(FERRY)


def test_what_was_typed_into_a_form_is_read(blocks):
    def field(canvas):
        canvas.acroForm.textfield("The berth is leased until May.", x=LEFT, y=500, width=300, fontSize=10)

    assert blocks([text(FERRY, 200), field]) == flat(FERRY, "The berth is leased until May.")


TURNS = [
    ("Ann Lee", "Can we open the north pier on Friday, or do we\nhave to wait for the dredger to finish?"),
    ("Bob Ray", "We can open it."),
    ("Ann Lee", "Then I will tell the pilots."),
    ("Bob Ray", "I will move the cranes tonight."),
]


@pytest.mark.parametrize("form", ["{}: {}\n", "{}: {}\n\n", "[00:04] {}: {}\n", "{}  0:04\n{}\n\n"])
def test_a_transcript_has_speakers_and_pages(read, form):
    turns = [form.format(*turn) for turn in TURNS]
    first = [heading("Pier meeting", 180), text("".join(turns[:2]), 220)]
    summary = gistree.summarize(read(pdf(first, [text("".join(turns[2:]), 220)])), ratio=1)
    found = {(each.speaker, each.text, each.page) for each in summary.sentences}
    assert found == {(name, *flat(said), 1 + at // 2) for at, (name, said) in enumerate(TURNS)}


def test_a_transcript_may_be_a_table_under_a_title(read):
    turns = [
        (f"0:{7 * at:02}", name, words.replace("\n", " ")[-30:]) for at, (name, words) in enumerate(TURNS)
    ]
    title = text("Meeting of the harbour board\nHeld in the old customs hall", 150)
    rows = [row(cells, 200 + 20 * at) for at, cells in enumerate(turns)]
    found = gistree.summarize(read(pdf([title, *rows])), ratio=1, order="source").sentences
    assert [(each.speaker, each.time) for each in found[-2:]] == [("Ann Lee", 14), ("Bob Ray", 21)]


@pytest.mark.parametrize(
    ("sizes", "bookmarks", "expected"),
    [
        ({"Chapter 1. Ships": 16, "1.1 Ferries": 13, "Winter": 11, "1.2 Tankers": 13}, {}, [1, 2, 3, 2]),
        ({"The Harbour": 24, "Ships": 16, "1.1 Ferries": 13, "1. Fares": 11}, {}, [1, 1, 2, 3]),
        ({"SHIPS": 13, "1.1 Ferries": 13, "Tugs": 13}, {"Ships": 0, "Ferries": 1, "Tugs": 1}, [1, 2, 2]),
        ({"Ships": 16, "Ferries": 13}, {"Scan 1": 0, "Ships": 1}, [1, 2]),
    ],
)
def test_headings_have_levels_by_their_bookmarks_numbers_or_type(read, sizes, bookmarks, expected):
    def outline(canvas):
        for title, level in bookmarks.items():
            canvas.bookmarkPage(title)
            canvas.addOutlineEntry(title, title, level)

    page = [
        part
        for at, (name, size) in enumerate(sizes.items())
        for part in (heading(name, 200 + 80 * at, size=size), text(FERRY, 225 + 80 * at))
    ]
    assert levels(read(pdf([*page, outline]))[0]) == expected


def test_a_drop_cap_joins_its_word(blocks):
    page = [text("T", 212, size=28), text(FERRY[1:], 200, LEFT + 18)]
    assert blocks(page) == flat(FERRY)


def test_indents_part_paragraphs_and_bullets_part_items(blocks):
    page = [text(f"{FERRY}\n     {PILOTS}\n• Check the ropes\n• Light the lamps\n1. Ring the bell.", 200)]
    assert blocks(page, kinds=("paragraph",)) == flat(FERRY, PILOTS)
    assert blocks(page, kinds=("item",)) == ["Check the ropes", "Light the lamps", "Ring the bell."]


def test_double_spaced_lines_make_one_paragraph(blocks):
    lines = f"{FERRY}\n{OPENING}\n{ENDING}"
    assert blocks([text(lines, 90, leading=2.4)]) == flat(lines)


def test_tables_contents_captions_and_listings_are_kept_but_not_prose(blocks):
    page = [
        text("Ferries . . . . . . . . . . . . 2\nCargo . . . . . . . . . . . . . 5", 170),
        text(FERRY, 210),
        text("Table 1. Ships by berth, as counted in May.", 250),
        row(["North", "12", "It is often full."], 270),
        row(["South", "7", "It is seldom used."], 282),
        text(f"Table 1 shows that the berths differ in their use.\n{PILOTS}", 320),
        text("count(ships) for each berth.", 380, font="Courier"),
    ]
    assert blocks(page) == flat(FERRY, f"Table 1 shows that the berths differ in their use. {PILOTS}")
    assert "North | 12 | It is often full." in "\n".join(blocks(page, kinds=("table",)))


def test_a_paper_has_a_title_and_its_authors_are_not_prose(read):
    front = [
        heading("Silt in Small\nHarbours", 90, size=18),
        text("Ada Marsh, Dept. of Tides, Quay College.", 140),
    ]
    [document] = read(
        pdf([*front, heading("Abstract", 180), text(f"{FERRY}\n{PILOTS}", 200)], title="draft7")
    )
    assert (document.title, document.date) == ("Silt in Small Harbours", datetime.date(2000, 1, 1))
    assert [block.role for block in document.blocks] == ["body", "front", "body", "body"]


@pytest.mark.parametrize(
    ("stated", "title"), [("Ferry times", "Ferry times"), ("a.docx", None), (None, None)]
)
def test_without_large_type_the_title_is_sensible_metadata(read, stated, title):
    assert read(pdf([text(FERRY, 200)], title=stated))[0].title == title


def test_the_label_of_an_abstract_is_a_heading(blocks):
    page = [text(f"Abstract—{FERRY}\n{PILOTS}", 200)]
    assert blocks(page, kinds=("heading", "paragraph"))[0] == "Abstract"
    assert blocks(page)[0].startswith("The ferry")


def test_a_turned_page_is_read_and_a_watermark_is_not(blocks):
    assert blocks([turned(90, 800, 0, text(FERRY, 200), text(PILOTS, 240))]) == flat(FERRY, PILOTS)
    stamps = [
        turned(30, 400, 0, text("Not to be copied.", 200)),
        turned(90, 620, 0, text("Filed in May.", 200)),
    ]
    assert blocks([text(FERRY, 200), *stamps]) == flat(FERRY)


def test_chinese_lines_join_without_spaces(blocks):
    first, second = (
        "渡轮每天清晨从北码头出发，在涨潮之前\n带着邮件返回港口。引航员在礁石外面登",
        "上油轮，把它驶入泊位。",
    )
    pages = [text(first, 600, font=CHINESE)], [text(second, 200, font=CHINESE)]
    assert blocks(*pages) == [first.replace("\n", "") + second]


def test_slides_without_sentences_can_still_be_summarized(read):
    documents = read(pdf([heading("Plans for the north pier", 200, size=30)]))
    assert gistree.summarize(documents, words=20).sentences


NEEDS_OCR = """scans need the 'ocr' extra: pip install "gistree[ocr]\""""
WHOLE = pdf([text(FERRY, 200)])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf([picture], [picture]), f"the PDF is a scan without text; {NEEDS_OCR}"),
        (pdf([picture, text("1", 760)]), f"the PDF is a scan without text; {NEEDS_OCR}"),
        (pdf([]), "the PDF has no text"),
        (pdf([text(FERRY, 200)], encrypt="secret"), "the PDF is locked with a password"),
        (WHOLE[: len(WHOLE) // 2], "the PDF is cut short"),
        (b"%PDF-1.4\nnothing\n%%EOF", "the PDF is damaged"),
        (FERRY.encode(), "not a PDF, despite its name"),
    ],
    ids=["scan", "numbered scan", "blank", "locked", "truncated", "damaged", "text"],
)
def test_an_unreadable_file_says_why(read, data, cause):
    with pytest.raises(gistree.InputError, match=rf"^a\.pdf: {re.escape(cause)}$"):
        read(data)


def test_scanned_pages_among_others_get_a_notice(read):
    [notice] = read(pdf([text(FERRY, 200)], [picture], [])).notices
    assert notice.code == "pages-without-text"
    assert notice.message == f"a.pdf: no text on 1 of 3 pages (2); {NEEDS_OCR}"


def test_a_picture_is_read_only_on_request_and_needs_the_extra(folder):
    folder({"scans/a.PNG": b"", "scans/b.txt": "Rain fell."})
    assert "read only if you name it" in gistree.read("scans").notices[0].message
    assert "read only if you name it" in gistree.read("scans/*").notices[0].message
    assert "'ocr' extra" in gistree.read(["scans", "scans/*.PNG"]).notices[-1].message
    with pytest.raises(gistree.InputError, match="'ocr' extra"):
        gistree.read("scans/a.PNG")


def test_the_error_of_one_file_is_not_blamed_on_the_next(read):
    with pytest.raises(gistree.InputError, match="locked"):
        read(pdf([text(FERRY, 200)], encrypt="secret"))
    with pytest.raises(gistree.InputError, match="damaged"):
        read(pdf())


def test_an_owner_password_does_not_lock_the_text(read):
    lock = StandardEncryption("", ownerPassword="secret", canCopy=0)
    assert [read(pdf([text(FERRY, 200)], encrypt=lock))[0].text] == flat(FERRY)


def test_text_past_the_size_limit_is_refused(read):
    with pytest.raises(gistree.InputError, match="the text is over the limit"):
        read(pdf([text("\n".join([FERRY] * 20), 100)]), max_size=0.001)
