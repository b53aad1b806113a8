"""The structure of plain text, and sentences that something interrupts."""

import random
import textwrap

import pytest
from texts import collect, split

import gistree
from gistree.document import document_of
from gistree.document.blocks import Body, Mark
from gistree.text import layout
from gistree.text.languages import get_language

PROSE = "The river fell overnight."


def outline(*headings):
    """The headings above a sentence that stands under each of these, as `level text`."""
    text = "".join(f"{heading}\n\nGauge {n} fell overnight.\n\n" for n, heading in enumerate(headings))
    return [" > ".join(f"{each.level} {each.text}" for each in unit.headings) for unit in collect(text).units]


@pytest.mark.parametrize(
    ("outer", "inner", "next_outer"),
    [
        ("# Dams", "## Gates", "# Weirs"),
        ("Dams\n====", "Gates\n-----", "Weirs\n====="),
        ("Dams\n----", "Gates\n~~~~~", "Weirs\n-----"),
        ("1 Dams", "1.1 Gates", "2 Weirs"),
        ("1. Dams", "1.1. Gates", "2. Weirs"),
        ("1. DAMS", "1.1 GATES", "OUTLOOK"),
        ("II. Dams", "A. Gates", "III. Weirs"),
        ("PART ONE", "CHAPTER 1", "PART TWO"),
        ("Chapter 1: Dams", "Article 1", "Chapter 2: Weirs"),
        ("Article I", "Section 1", "Article II"),
        ("Section 1", "Article 1", "Section 2"),
        ("DAMS", "1. Gates", "WEIRS"),
        ("9 Dams", "9.1 Gates", "Appendix A"),
        ("第三章 水坝", "第一节 闸门", "第四章 水堰"),
        ("一、水坝", "（一）闸门", "二、水堰"),
    ],
)
def test_headings_nest_by_how_they_are_set(outer, inner, next_outer):
    paths = outline(outer, inner, next_outer)
    assert [[each[0] for each in path.split(" > ")] for path in paths] == [["1"], ["1", "2"], ["1"]]


def test_a_heading_of_unknown_level_nests_under_the_last_that_has_one():
    assert outline("Foreword", "# Dams", "Gates", "Spillways", "## Cost") == [
        "0 Foreword",
        "1 Dams",
        "1 Dams > 0 Gates",
        "1 Dams > 0 Spillways",
        "1 Dams > 2 Cost",
    ]


@pytest.mark.parametrize(
    "headings",
    ["2. Dams\n\n2.1. Gates", "2 Dams\n\n2.1 Gates", "Part II\n\nChapter 4", "一、水坝\n（一）闸门"],
)
def test_a_heading_may_stand_right_above_its_first_subheading(headings):
    (unit,) = collect(f"{headings}\n\n{PROSE}").units
    assert [heading.level for heading in unit.headings] == [1, 2]


def test_the_sentences_of_a_section_share_its_headings():
    text = "# Dams\n\nThe dam leaks. Crews came.\n\nThey sealed it."
    first, _, last = collect(text).units
    assert first.headings == (("Dams", 1, text.index("Dams")),)
    assert first.headings is last.headings


@pytest.mark.parametrize(
    "caption",
    [
        "Figure 3: The weir in flood",
        "Table 2.",
        "Fig. 4. Levels rose.",
        "TABLE IV",
        "Table 1 Gauges",
        "图3 水位",
    ],
)
def test_a_caption_is_neither_heading_nor_sentence(caption):
    collection = collect(f"# Levels\n\n{caption}\n\n{PROSE}")
    assert (collection.texts, collection.units[0].section) == ([PROSE], "Levels")


@pytest.mark.parametrize(
    "text",
    ["Table 2 shows the levels.", "Figure 3.5 gives them too.", "表2显示，水位下降。", "Table Bay flooded."],
)
def test_prose_about_a_figure_is_kept(text):
    assert split(text) == [text]


def interrupted(*pieces):
    """The foreman says the pieces, a second each, and the planner breaks in between them."""
    body, resumes = Body(), None
    for number, piece in enumerate(pieces):
        mark = Mark(0, line=2 * number + 1, time=2 * number, time_end=2 * number + 1)
        body.add("turn", piece, mark, speaker="Foreman", resumes=resumes)
        resumes = body.blocks[-1].start
        body.add("turn", f"Aye {number}.", Mark(0, line=2 * number + 2), speaker="Planner")
    return document_of(body)


def test_an_interrupted_sentence_is_one_sentence_with_a_true_citation():
    document = interrupted("I checked. The crane is not", "safe in this", "wind. We wait.")
    summary = gistree.summarize(document, ratio=1.0, method="lead", order="source")
    line = summary.sentences[1]
    assert line.text == "The crane is not safe in this wind."
    assert " ".join(document.text[start:end] for start, end in line.spans) == line.text
    assert (line.start, line.end) == (line.spans[0][0], line.spans[-1][1])
    assert (line.line, line.time, line.time_end) == (1, 0, 5)
    whole, broken = summary.to_dict()["sentences"][:2]
    assert "spans" not in whole
    assert broken["spans"] == [list(span) for span in line.spans]
    assert "We wait." in split(document)


@pytest.mark.parametrize(("words", "pieces"), [(3, []), (5, ["The crane is not", "safe"])])
def test_an_interrupted_sentence_that_is_cut_cites_only_what_is_left(words, pieces):
    document = interrupted("The crane is not", "safe in this wind.")
    (line,) = gistree.summarize(document, words=words, fill=True, method="lead").sentences
    assert [document.text[start:end] for start, end in line.spans] == pieces
    assert document.text[: line.end].endswith(line.text.split()[-1])


def test_speech_cannot_resume_one_sentence_for_ever():
    texts = split(interrupted(*(f"and then valve {number}" for number in range(300))))
    assert max(map(len, texts)) <= 1000
    assert sum(text.count("valve") for text in texts) == 300


@pytest.mark.parametrize(
    "text",
    [
        "Last Tuesday the Harbour Trust and Anner Water\nLimited agreed to share the cost of a new wall.",
        "The new ferry will carry\n400 people and 60 cars.",
        "You may copy the plans, in whole or in any part, under the terms of\nSections 1 and 2, if:",
    ],
)
def test_a_wrapped_line_is_no_heading(text):
    collection = collect(f"{text}\n\n{PROSE}")
    assert collection.texts == [text.replace("\n", " "), PROSE]
    assert collection.units[1].section is None


@pytest.mark.parametrize("opening", ["The wall will cost far less than was feared.", "Work starts in May."])
def test_a_title_right_above_its_text_is_a_heading(opening):
    collection = collect(f"Harbour Trust and Anner Water Agree New Wall\n{opening}")
    assert collection.texts == [opening]


def test_the_line_that_leads_into_a_list_is_kept():
    assert split("The tenant must not do any of these:\n\n- keep pets\n- sublet")[0].endswith("these:")


@pytest.mark.parametrize("marker", ["THE PROJECT GUTENBERG EBOOK SALT", "THIS PROJECT GUTENBERG EBOOK\nSALT"])
def test_a_gutenberg_file_is_read_without_its_header_and_licence(marker):
    text = (
        f"This ebook may be shared.\n\nTitle: Salt\n\n*** START OF {marker} ***\n\n{PROSE}\n\n"
        f"*** END OF {marker} ***\n\nSection 1. Terms of Use\n\nKeep this licence with every copy."
    )
    collection = collect(text)
    (unit,) = collection.units
    assert (collection.texts, unit.section) == ([PROSE], None)
    assert text.split("\n")[unit.line - 1] == PROSE


def random_prose(chance):
    words = 'the Harbour river Trust fell, 400 NEW of a) - $5 night. "Why?" wall: U.S. I | pumps'.split()
    words += ["Engineering", "Anner"]
    paragraphs = (" ".join(chance.choices(words, k=chance.randint(2, 40))) for _ in range(8))
    return "\n\n".join(
        textwrap.fill(f"The {each}.", chance.choice([40, 58, 66, 78, 200])) for each in paragraphs
    )


def test_the_fast_path_for_plain_paragraphs_changes_nothing(monkeypatch):
    chance, english = random.Random(0), get_language("en")
    texts = [random_prose(chance) for _ in range(200)]
    assert sum(len(list(layout._plain_paragraphs(text, 0, len(text)))) for text in texts) > 100
    fast = [layout.find_blocks(text, english) for text in texts]
    monkeypatch.setattr(layout, "_plain_paragraphs", lambda *_: ())
    assert [layout.find_blocks(text, english) for text in texts] == fast
