"""What the default method does with awkward input."""

import json
import os

import pytest
from texts import CHINESE, DAM, REPORTS, codes, picked

import gistree
from gistree import Document, summarize

REPAIRS = "The dam leaks. The dam is old. Repairs cost 2 million."


def test_a_tiny_input_is_its_own_summary():
    assert summarize("The pump failed.").text == "The pump failed."


@pytest.mark.parametrize("nothing", ["", " \n\t", "... !!!", []])
def test_nothing_to_summarize_gives_an_empty_summary_and_a_notice(nothing):
    summary = summarize(nothing)
    assert (summary.sentences, codes(summary)) == ((), ["empty-input"])


def test_a_repeat_is_said_once_with_its_other_places():
    text = "The pump failed at noon. " * 3 + "Crews fixed the pump. Schools shut early."
    first, _ = summarize(text, sentences=2).sentences
    assert first.text == "The pump failed at noon."
    assert [(place.start, place.end) for place in first.also] == [(25, 49), (50, 74)]


@pytest.mark.parametrize("other", ["The flood closed 9 roads.", "The flood never closed 3 roads."])
def test_another_number_or_a_negation_is_no_repeat(other):
    lines = summarize(["The flood closed 3 roads.", other], sentences=2).sentences
    assert [line.also for line in lines] == [(), ()]


def test_a_near_repeat_yields_to_news():
    texts = [
        "The old river barrier failed on Tuesday and flooded the town centre.",
        "On Tuesday the old river barrier failed, flooding the whole town centre.",
        "Rescue crews carried sixty trapped residents to shelters by boat.",
    ]
    assert texts[2] in picked(summarize(texts, sentences=2))


def test_a_count_of_sentences_is_exact():
    text = "Rain fell. Roads shut. Buses stopped."
    assert len(summarize(text, sentences=2).sentences) == 2
    assert len(summarize(text, ratio=1).sentences) == 3


def test_a_ratio_is_a_share_of_the_words():
    assert summarize("Rain fell. Roads shut. Buses stopped. Shops closed.", ratio=0.5).text.count("\n") == 1


def test_the_limit_is_hard():
    text = "The old pump failed at noon today. Crews came. Schools shut."
    assert summarize(text, words=5).text == "Crews came.\nSchools shut."
    assert codes(summarize(text, words=1)) == ["nothing-fits"]


def test_fill_cuts_the_last_pick_at_a_word():
    (line,) = summarize("The old  pump\nfailed at noon today.", words=4, fill=True).sentences
    assert (line.text, line.cut, line.start, line.end) == ("The old pump failed", True, 0, 20)


def test_speech_without_punctuation_gives_a_span_within_the_budget():
    text = (
        "so today we fix a pump first unplug it then drain the housing "
        "the seal fails most often so replace the seal"
    )
    span = summarize(text, words=12).text
    assert 0 < len(span.split()) <= 12
    assert span in text


def test_the_summary_is_not_just_the_opening():
    assert "dam" in summarize(DAM, sentences=1).text


def test_ties_go_to_the_earliest():
    assert summarize("Cats purr. Steel rusts. Rivers flood.", sentences=1).text == "Cats purr."


def test_the_hash_seed_changes_nothing(run):
    outputs = {
        run("summarize", REPORTS, "--format", "json", env=os.environ | {"PYTHONHASHSEED": seed}).stdout
        for seed in "012"
    }
    (output,) = outputs
    assert json.loads(output)["sentences"]


@pytest.mark.parametrize("opening", ["But the", "However, the", '"The', "Their"])
def test_a_sentence_that_leans_on_another_yields_to_one_that_stands_alone(opening):
    alone = "Engineers blamed a corroded pump for the barrier failure on Tuesday."
    text = f"{opening} barrier pump failure flooded barrier pump rooms on Tuesday night.\n\n{alone}"
    assert summarize(text, sentences=1).text == alone


def test_a_query_finds_its_answer():
    assert summarize(REPAIRS, query="repair cost").text == "Repairs cost 2 million."


def test_a_query_finds_irregular_forms():
    assert "Repair costs rose because" in summarize(gistree.read(REPORTS), query="Why did costs rise?").text


def test_a_query_with_no_match_gets_no_pretended_answer():
    summary = summarize(REPAIRS, query="zebra")
    assert (summary.sentences, codes(summary)) == ((), ["no-match"])


@pytest.mark.parametrize("query", ["What happened?", "Summarize the whole meeting"])
def test_a_query_without_a_subject_gives_the_general_summary(query):
    summary = summarize(DAM, query=query)
    assert (summary.text, codes(summary)) == (summarize(DAM).text, ["general-query"])


def test_an_answer_is_not_padded_with_sentences_that_share_only_a_common_word():
    answer = "A tenant who breaches the lease loses the deposit and must leave within a month."
    others = [
        f"The lease covers room {number} and the shared kitchen on the ground floor." for number in range(20)
    ]
    text = " ".join([*others, answer, answer.replace("A tenant", "Any guest or visitor or lodger")])
    assert summarize(text, query="breach of lease", words=29).text.count("\n") == 0


def test_a_chinese_query_finds_its_answer_in_either_script():
    assert summarize(CHINESE, query="通行費是多少", sentences=1).text == "居民担心大桥的通行费太高。"


def test_the_default_length_grows_with_the_input_up_to_ten_sentences():
    texts = [" ".join(f"Pump {number} failed." for number in range(size)) for size in (2, 30, 1000)]
    assert [len(summarize(text).sentences) for text in texts] == [1, 4, 10]


def test_a_source_is_the_id_or_else_the_position():
    summary = summarize([Document("Rain fell.", id="a"), "Roads shut."], ratio=1, order="source")
    assert str(summary) == "1 Rain fell. [a:1]\n2 Roads shut. [1:1]"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"words": 0}, "at least 1"),
        ({"sentences": -2}, "at least 1"),
        ({"words": 2.5}, "whole number"),
        ({"ratio": 1.5}, "at most 1"),
        ({"ratio": float("nan")}, "at most 1"),
        ({"words": 5, "sentences": 1}, "one length"),
        ({"method": "lexrnk"}, "did you mean 'lexrank'"),
        ({"settings": {"dampng": 1}}, "did you mean 'damping'"),
        ({"settings": {"damping": 7}}, "from 0 to 1"),
        ({"method": "hierarchical", "settings": {"relations": "x"}}, "one of set, cooccurrence, hal"),
        ({"order": "sorce"}, "did you mean 'source'"),
    ],
)
def test_a_wrong_option_says_what_is_right(options, message):
    with pytest.raises(gistree.OptionError, match=message):
        summarize(DAM, **options)


def test_a_path_is_not_taken_for_text():
    with pytest.raises(gistree.InputError, match=r"gistree\.read"):
        summarize(REPORTS)


def test_text_over_the_size_limit_is_refused():
    with pytest.raises(gistree.InputError, match=r"limit of 0\.001 MB"):
        summarize([DAM] * 20, max_size=0.001)


def test_a_bare_entry_of_a_list_does_not_outrank_a_line_of_prose():
    text = "- Leaves\n- Berries\n- Grain\n\nDucks like to eat leaves after a swim in the lake"
    assert gistree.summarize(text, sentences=1).text.startswith("Ducks")


def test_a_sentence_that_points_to_a_table_comes_after_one_that_stands_alone():
    text = (
        "Table 2 compares the river gauges, flood gates and pumps of five towns. "
        "Old river gauges and rusty flood gates failed in three of the towns."
    )
    assert gistree.summarize(text, sentences=1).text.startswith("Old")
