"""Tidying deletes fillers, stutters and citation marks, and nothing that means anything."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gistree
from gistree.reports.rendering import FORMATS
from gistree.text.languages import get_language
from gistree.text.tidy import tidy

PAPER = "One (Lee, 2019). Two (Wu and Kim, 2020). Three (Okoro, 2001)."
MEETING = (
    "Chair: Okay, um, let's start with the the venue.\n"
    "Treasurer: So, uh, the hall is nine hundred and the barn is, you know, six hundred.\n"
    "Chair: The barn has no parking.\nTreasurer: The hall has plenty.\n"
)


def spoken(text, code="en"):
    return tidy(text, get_language(code), spoken=True)


def written(text, document=""):
    return tidy(text, get_language("en"), spoken=False, document=document)


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("Um we we'll take the the the hall uh.", "We'll take the hall."),
        ("If it rains, uh, we stay in.", "If it rains, we stay in."),
        ("Make it oval maybe uh, not round.", "Make it oval maybe, not round."),
        ("No, um, keep it.", "No, keep it."),
        ("I think I think it's, uh, maybe too late.", "I think it's maybe too late."),
        ("W what about the multi- multilingual one?", "What about the multilingual one?"),
        ("I don't, I don't agree.", "I don't agree."),
        ("Uh, iPhones are dear.", "iPhones are dear."),
    ],
)
def test_speech_is_tidied(said, meant):
    assert spoken(said) == meant


@pytest.mark.parametrize(
    "said",
    [
        "She had had enough.",
        "It is very very slow.",
        "No no, not that.",
        "It's sort of cheap, I think, maybe.",
        "Do you know, by now, what it costs?",
        "Dial five five five one two one two.",
        "The gap is 5 mm and the battery holds 40 Ah.",
        "He went to the ER.",
        "Ask Mr Um about it.",
        "Uh huh, that's it.",
        "If you drop it it breaks.",
        "Will will send it.",
        "We can can't we.",
        "It went on and on and on.",
        "We need n nodes and plan B before pre- and post-processing.",
        "On Tuesday, I mean, Wednesday.",
        "Um.",
    ],
)
def test_what_is_meant_stays(said):
    assert spoken(said) == said


@pytest.mark.parametrize(
    ("code", "said", "meant"),
    [
        ("zh", "呃，我我觉得这个这个方案，嗯，不太好。", "我觉得这个方案，不太好。"),
        (
            "zh",
            "他告诉我我错了，我们再研究研究金额，好不好？",
            "他告诉我我错了，我们再研究研究金额，好不好？",
        ),
        ("de", "Ähm, er kommt äh um acht.", "Er kommt um acht."),
        ("fr", "Nous nous voyons euh demain.", "Nous nous voyons demain."),
        ("pt", "Ele tem um carro.", "Ele tem um carro."),
    ],
)
def test_each_language_has_its_own_fillers(code, said, meant):
    assert spoken(said, code) == meant


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Parsers are slow [3], and taggers fast [4, 7-9].", "Parsers are slow, and taggers fast."),
        ("It helps (Lee et al., 2019; Wu and Kim, 2020a).", "It helps."),
        ("It helps (Lee, 2019) a little.", "It helps a little."),
        ("The town grew.[12][13]", "The town grew."),
    ],
)
def test_citation_marks_are_dropped(text, meant):
    assert written(text, PAPER) == meant


@pytest.mark.parametrize(
    "text",
    [
        "As shown in [3], it helps.",
        "However, [3] found none.",
        "Lee et al. (2019) found none.",
        "According to (Lee et al., 2019), it helps.",
        "Read row[3] and scale it to the range [1, 5].",
        "It was signed (March 2019) in Rome.",
        'He said "um, I I forget" and left.',
    ],
)
def test_marks_that_the_sentence_needs_and_quotations_stay(text):
    assert written(text, PAPER) == text


def test_a_name_and_a_year_are_a_citation_only_in_a_paper():
    assert written("She won gold (London, 2012).") == "She won gold (London, 2012)."


def test_speech_without_speakers_is_known_by_its_fillers():
    assert written("So we uh took the the train.") == "So we took the train."
    assert written("Some er rors stem from the parser.") == "Some er rors stem from the parser."


WORDS = st.sampled_from(
    "uh um, the the I we we'll not never five 5 maybe So, you know, w what - . had".split()
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(WORDS, min_size=1, max_size=12).map(" ".join))
def test_words_are_only_deleted_and_no_denial_hedge_or_number_is_lost(text):
    before, after = (re.findall(r"[\w']+", each.lower()) for each in (text, spoken(text)))
    remaining = iter(before)
    assert all(word in remaining for word in after)
    assert {"not", "never", "maybe"} & set(before) <= set(after)
    assert all(before.count(number) == after.count(number) for number in ("five", "5"))


def test_people_see_the_tidy_line_and_programs_the_true_one():
    document = gistree.Document(MEETING)
    summary = gistree.summarize(document, query="hundred", sentences=1)
    (line,) = summary.sentences
    assert line.tidy == "The hall is nine hundred and the barn is six hundred."
    assert line.text == document.text[line.start : line.end] == FORMATS["text"](summary, width=0)
    assert summary.to_dict()["sentences"][0]["tidy"] == line.tidy
    for shown in str(summary), FORMATS["outline"](summary, width=0), FORMATS["markdown"](summary, width=0):
        assert line.tidy in shown


def test_a_line_with_nothing_to_drop_has_no_tidy():
    assert "tidy" not in gistree.summarize("The dam leaks.").to_dict()["sentences"][0]


@pytest.mark.parametrize("command", [["summarize"], ["summarize", "--format", "html"], ["overview"]])
def test_verbatim_shows_the_words_as_said(run, command):
    talk = "Ann: We took the the uh early train home.\nBob: Yes.\nAnn: Right.\nBob: Okay.\n"
    assert "We took the early train" in run(*command, "-", stdin=talk).stdout
    assert "We took the early train" not in run(*command, "-", "--verbatim", stdin=talk).stdout
