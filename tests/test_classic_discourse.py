"""The rules of `coreference` and `discourse`, on examples worked out by hand."""

from math import log

import pytest
from texts import CHINESE, codes, collect, picked

from gistree import summarize
from gistree.engine.concepts.entities import with_entities
from gistree.engine.methods.vector_space import satellite_depths


def mentions(stem, *texts):
    """How often each sentence has the concept."""
    collection = with_entities(collect(*texts, language="en"))
    counts = collection.incidence
    return counts.sum_rows(counts.values * (counts.columns == collection.concept_ids[stem])).tolist()


def test_a_full_name_a_surname_and_a_pronoun_are_one_concept():
    text = "Mayor Ada Brook spoke. She thanked her crews. Brook left."
    assert mentions("brook", text) == [1, 2, 1]
    assert mentions("ada", text) == [0, 0, 0]


def test_an_acronym_is_its_name():
    assert mentions("board", "The River Safety Board met. The RSB voted.") == [1, 1]


def test_a_pronoun_skips_places_and_bodies():
    text = "In New Harbor the Water Board hired Ada Brook. She starts soon."
    assert mentions("brook", text) == [1, 1]


def test_a_pronoun_reaches_neither_far_back_nor_into_another_document():
    assert mentions("brook", "Ada Brook spoke. Rain fell. Dams broke. She left.") == [1, 0, 0, 0]
    assert mentions("brook", "Ada Brook spoke.", "She left.") == [1, 0]


def test_a_name_does_not_swallow_an_ordinary_word():
    assert mentions("river", "Crews met the River Board. The river rose. The river fell.") == [1, 1, 1]


def test_coreference_scores_an_entity_by_all_of_its_mentions():
    # On input this short a concept weighs its count plus one: Brook 3 + 1, and sing 1 + 1.
    text = "Ada Brook sings. She paints. She rows."
    first = summarize(text, sentences=1, method="coreference").sentences[0]
    assert first.score == pytest.approx((log(4) + log(2)) / 3)


def test_coreference_says_that_its_rules_are_english():
    assert codes(summarize(CHINESE, method="coreference")) == ["english-only"]


def test_depth_follows_paragraphs_and_cue_words():
    paragraphs = [
        {"The dam leaks.": 0, "Crews found cracks.": 1, "For example, one runs deep.": 2},
        {"Repairs cost millions.": 1, "But delay costs more.": 1, '"We must act," Brook said.': 2},
        {"Rain is coming.": 1, "In short, the dam needs work.": 0},
    ]
    collection = collect("\n\n".join(map(" ".join, paragraphs)))
    assert satellite_depths(collection).tolist() == [depth for each in paragraphs for depth in each.values()]


def test_chinese_has_cue_words_too():
    collection = collect("大桥明天开放。居民很高兴。比如车程缩短了。总之大桥很重要。")
    assert satellite_depths(collection).tolist() == [1, 1, 2, 0]


def test_a_nucleus_is_picked_before_a_more_central_satellite():
    nucleus, satellite = "Crews inspect the dam.", "Dam gate pumps leak oil."
    text = f"{nucleus} {satellite} Specifically, gate pumps leak."
    assert picked(summarize(text, sentences=1, method="vsm")) == [satellite]
    assert picked(summarize(text, sentences=2, method="discourse")) == [nucleus, satellite]
