"""Contrastive, critical and indicative summaries."""

import datetime
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from texts import CHINESE, REPORTS, codes

import gistree
from gistree import Document, compare, opinions, overview
from gistree.reports.report import FORMS, render

NORTH = [
    "The staff were friendly. The pool was warm and clean. A free shuttle runs to the airport.",
    "The shuttle to the airport was on time. The rooms were spacious. The staff were very friendly.",
]
SOUTH = [
    "The staff were friendly! The pool was dirty and cold. Breakfast is served in a rose garden.",
    "The garden breakfast was delicious. The rooms were tiny, but the staff were great.",
]
GROUPED = [
    {"text": text, "group": group} for group, texts in [("North", NORTH), ("South", SOUTH)] for text in texts
]


def test_each_side_gets_what_is_its_own_and_the_rest_is_common():
    result = compare(NORTH, SOUTH, sentences=1)
    assert "shuttle" in result.a.text
    assert "garden" in result.b.text
    assert result.common.text == "The staff were friendly."


def test_sentences_on_one_aspect_are_paired():
    pairs = {pair.aspect: (pair.a.text, pair.b.text) for pair in compare(NORTH, SOUTH).pairs}
    assert pairs["pool"] == ("The pool was warm and clean.", "The pool was dirty and cold.")


def test_a_sentence_that_both_sides_have_is_only_common():
    result = compare(
        "Rent is due monthly. Pets are allowed.", "Rent is due monthly. Smoking is banned.", ratio=1
    )
    assert (result.a.text, result.b.text, result.common.text) == (
        "Pets are allowed.",
        "Smoking is banned.",
        "Rent is due monthly.",
    )


@pytest.mark.parametrize("other", ["The rent is 900 pounds a month.", "The rent is not 700 pounds a month."])
def test_another_figure_or_a_denial_is_no_common_ground(other):
    result = compare(
        "The rent is 700 pounds a month. Pets are welcome.", f"{other} Smoking is banned.", sentences=1
    )
    assert result.common.text == ""


def test_the_subject_of_every_review_does_not_swallow_its_aspects():
    reviews = [
        f"The {word} of this battery is {quality}."
        for word in ("charger", "price")
        for quality in ("great", "good")
    ]
    assert {"charger", "price"} <= {aspect.label for aspect in opinions(reviews).aspects}


def test_a_speakers_share_is_of_all_the_words():
    talk = "Ann: The dam leaks badly.\nBob: Seal the dam.\nAnn: Crews will come.\nBob: Good news."
    assert "Ann 35%, Bob 25%" in str(overview([talk, "The old dam stands above the little town."]))


def test_groups_are_sides_however_they_are_typed():
    groups = ["North", "north ", "South", "SOUTH"]
    result = compare([Document(text, group=group) for text, group in zip(NORTH + SOUTH, groups, strict=True)])
    assert result.names == ("North", "South")
    assert result.a.text == compare(NORTH, SOUTH).a.text


@pytest.mark.parametrize(
    ("sides", "message"),
    [
        ((NORTH, []), "side 'b' has no sentences"),
        (("...", SOUTH), "side 'a' has no sentences"),
        ((NORTH,), "document 0 has no group"),
        (([Document("Hi.", group=name) for name in "xyz"],), "have 3: 'x', 'y', 'z'"),
    ],
)
def test_a_missing_side_is_named(sides, message):
    with pytest.raises(gistree.InputError, match=message):
        compare(*sides)


def test_the_command_compares_files_or_the_groups_of_a_table(run, folder):
    rows = "".join(f'{entry["group"]},"{entry["text"]}"\n' for entry in GROUPED)
    folder({"n.txt": " ".join(NORTH), "s.txt": " ".join(SOUTH), "all.csv": f"hotel,review\n{rows}"})
    assert run("compare", "n.txt", "s.txt").stdout.startswith("Particular to n.txt\n1  ")
    data = json.loads(run("compare", "all.csv", "--group-field", "hotel", "--format", "json").stdout)
    assert list(data) == ["names", "notices", "a", "b", "common", "pairs"]
    assert "only one side" in run("compare", "n.txt").stderr


def test_a_comparison_in_a_batch_is_scored_part_by_part(run, folder):
    made = compare(NORTH, SOUTH, sentences=1)
    references = {"north": [made.a.text], "b": [made.b.text], "common": ["Zebras."]}
    task = {"id": 1, "kind": "compare", "documents": GROUPED, "limit": {"sentences": 1}}
    folder({"tasks.jsonl": json.dumps(task | {"references_by_group": references})})
    run("batch", "tasks.jsonl", "-o", "made.jsonl")
    evaluation = gistree.evaluate("tasks.jsonl", "learned", summaries="made.jsonl")
    assert [evaluation[row].figures["rouge-1-f"].mean for row in ("learned", "made")] == [
        pytest.approx(2 / 3)
    ] * 2
    assert evaluation["learned"].figures["shared-words"].mean == 0


def test_opinions_are_counted_by_aspect_with_a_sentence_of_each_side():
    aspects = {aspect.label: aspect for aspect in opinions(NORTH + SOUTH).aspects}
    assert [(aspects[name].positive, aspects[name].negative) for name in ("staff", "rooms", "pool")] == [
        (4, 0),
        (1, 1),
        (1, 1),
    ]
    assert aspects["staff"].fault is None
    assert aspects["rooms"].fault.text == "The rooms were tiny, but the staff were great."
    assert not {"friendly", "clean"} & set(aspects)


@pytest.mark.parametrize(
    ("sentence", "counts"),
    [
        ("The battery is not good.", (2, 1)),
        ("I had no problems with the battery.", (3, 0)),
        ("It does not seem to me a good battery.", (2, 0)),
        ("I wish the battery were better.", (2, 0)),
        ("The battery is there; the weather was awful.", (2, 0)),
    ],
)
def test_an_opinion_is_read_with_its_negation_and_within_its_clause(sentence, counts):
    aspect = opinions(["The battery is great.", "An excellent battery.", sentence]).aspects[0]
    assert (aspect.positive, aspect.negative) == counts


def test_opinions_say_when_there_are_none_or_the_language_is_not_served():
    assert codes(opinions("The dam is in Leeds. The dam is grey.")) == ["no-opinions"]
    with pytest.raises(gistree.InputError, match=r"only in English.*zh"):
        opinions(CHINESE)


def test_an_overview_has_dates_length_and_a_line_for_each_document():
    documents = gistree.read(REPORTS)
    result = overview(documents)
    assert (result.first_date, result.last_date) == (datetime.date(2031, 3, 4), datetime.date(2031, 9, 2))
    assert {"flood", "barrier"} < set(result.topics)
    assert [line.document for line in result.sentences] == [0, 1, 2, 3, 4]
    assert "inquiry" in result.sentences[2].text
    assert result.reading_minutes == -(-result.words // 238)
    assert result.duplicates == ()


def test_near_duplicates_are_grouped_and_each_still_has_its_own_line():
    first, second = (document.text for document in gistree.read(REPORTS)[:2])
    texts = [first, second, first.replace("Tuesday", "Monday"), "Cats purr.", first]
    result = overview(texts)
    assert result.duplicates == ((0, 2, 4),)
    assert [" ".join(texts[line.document][line.start : line.end].split()) for line in result.sentences] == [
        line.text for line in result.sentences
    ]
    assert [line.document for line in result.sentences] == [0, 1, 2, 3, 4]


def test_speakers_and_languages_are_counted_in_words():
    result = overview(
        [
            "Ann: The dam leaks badly.\nBob: Seal the dam.\nAnn: Crews will come.\nBob: Good news.",
            "大桥明天开放。",
        ]
    )
    assert (result.speakers, result.languages) == ({"Ann": 7, "Bob": 5}, {"en": 12, "zh": 3})


@pytest.mark.parametrize("form", FORMS)
def test_every_format_cites_its_sentences_and_keeps_text_as_text(form):
    hostile = Document("The pool | <b>was</b> great \x1b[2J here.", id="x|y.txt")
    for report in (
        compare([*NORTH[1:], hostile], SOUTH, ratio=1),
        opinions([hostile, *SOUTH]),
        overview(hostile),
    ):
        text = render(report, form, 80)
        assert "y.txt" in text
        assert "\x1b" not in text
        assert form != "markdown" or "<b>" not in text


@settings(max_examples=30)
@given(text=st.text(st.characters() | st.sampled_from(".。 \n的"), max_size=60))
def test_any_text_is_accepted(text):
    reports = (
        overview([text, text]),
        compare(f"Rain fell. {text}", "Snow fell."),
        opinions(text, language="en"),
    )
    assert all(isinstance(json.loads(render(report, "json")), dict) for report in reports)
