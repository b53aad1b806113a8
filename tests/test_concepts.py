"""Phrases, synonym sets, chains and topics."""

import sys

import numpy as np
import pytest
from texts import CHINESE, codes, collect, incidence, picked

import gistree
from gistree.budget import Budget
from gistree.engine.concepts.chains import chain_leaders, chain_strengths, disambiguate, noun_senses
from gistree.engine.concepts.groups import (
    absorbers,
    find_collocations,
    regrouped,
    synonym_leaders,
    word_senses,
)
from gistree.engine.concepts.topics import Topics, find_topics
from gistree.engine.methods import get_method
from gistree.engine.methods.hlda import select_by_topics
from gistree.engine.scoring.frequency import importance
from gistree.engine.selection.draft import Draft

PLACES = "north south east west coast hills docks park".split()


def said(pattern, times):
    return " ".join(pattern.format(place) for place in PLACES[:times])


def groups(collection, leaders):
    """Those of several words, each with its leader first."""
    names = collection.term_names
    found = [
        [names[leader], *(names[each] for each in np.flatnonzero(leaders == leader) if each != leader)]
        for leader in np.unique(leaders)
    ]
    return [group for group in found if group[1:]]


def phrases(text):
    collection = collect(text)
    frequency = importance(collection, None)
    return groups(collection, absorbers(find_collocations(collection, frequency), len(frequency)))


def test_the_lesser_word_of_a_collocation_is_absorbed():
    assert phrases(said("The prime minister is in the {}.", 3) + " The minister left.") == [
        ["minist", "prime"]
    ]


@pytest.mark.parametrize(("fixed", "found"), [(4, False), (5, True)])
def test_a_collocation_needs_over_four_fifths_of_the_lesser_words_sentences(fixed, found):
    text = (
        said("The prime minister is in the {}.", fixed) + " It is a prime. A minister left. No minister came."
    )
    assert bool(phrases(text)) == found


def test_the_distance_must_be_the_same_but_need_not_be_one():
    assert phrases(said("The harbour {} authority is.", 3)) == [["harbour", "author"]]
    assert not phrases(said("The harbour {} authority is.", 2) + " The harbour authority is.")


def test_a_word_follows_its_absorber_into_a_longer_phrase():
    assert phrases(said("The Corn Street bridge is in the {}.", 3)) == [["corn", "street", "bridg"]]


@pytest.mark.parametrize("pattern", ["In Leeds, England is in the {}.", "The cats and dogs are in the {}."])
def test_a_phrase_has_no_punctuation_or_function_word(pattern):
    assert not phrases(said(pattern, 4))


def test_a_chinese_phrase_ends_with_a_noun():
    assert ["数字", "货币"] in phrases("数字货币很贵。他买了数字货币。数字货币在涨。")
    assert not phrases("价格迅速上涨。工资迅速上涨。房租迅速上涨。")


def test_a_sentence_has_a_group_as_often_as_its_commonest_word():
    collection = regrouped(collect("Dams leak and leak. Cats leak."), np.array([0, 0, 2]))
    assert collection.incidence.columns.tolist() == [0, 0, 2]
    assert collection.incidence.values.tolist() == [2, 1, 1]


def senses_in(collection):
    return word_senses(collection, importance(collection, None), [])


def synsets(text, *most_senses):
    collection = collect(text)
    return groups(
        collection, synonym_leaders(senses_in(collection), len(collection.concept_ids), *most_senses)
    )


def test_synonyms_join_the_set_of_the_commonest():
    assert synsets("The automobile is red. The cars and the car are by a physician or doctor.") == [
        ["car", "automobil"],
        ["physician", "doctor"],
    ]


def test_a_word_joins_by_a_rarer_sense_only_if_allowed():
    text = "The grocery is by the grocery and the market."
    assert synsets(text) == []
    assert synsets(text, 6) == [["groceri", "market"]]


def test_a_name_has_no_synonyms():
    assert synsets("It is by a bush and by a shrub.") == [["bush", "shrub"]]
    assert synsets("It is by Bush and by a shrub.") == []


@pytest.mark.parametrize("method", ["synset", "lexical-chains"])
def test_wordnet_says_that_it_is_english_only(method):
    assert codes(gistree.summarize(CHINESE, method=method)) == ["english-only"]
    assert codes(gistree.summarize("The dam leaks.", method=method)) == []


def test_synonyms_together_outweigh_a_commoner_word():
    text = "The wheat is red. The wheat is up. The car is red. It is an automobile. It is a motorcar."
    summaries = [
        gistree.summarize(text, method=method, sentences=1, settings={"position": False}).text
        for method in ("hierarchical", "synset")
    ]
    assert summaries == ["The wheat is red.", "The car is red."]


def chains(text):
    collection = collect(text)
    chosen = disambiguate(noun_senses(senses_in(collection)), collection)
    return groups(collection, chain_leaders(chosen, len(collection.concept_ids)))


def test_a_chain_holds_kinds_and_parts():
    assert chains("The car is a car with a fender. It is no jeep or violin.") == [["car", "fender", "jeep"]]


def test_a_words_company_decides_its_sense():
    company = "The crane is by the {}, and the crane is not by the {}."
    assert chains(company.format("heron", "stork")) == [["crane", "heron", "stork"]]
    assert chains(company.format("derrick", "winch")) == [["crane", "derrick", "winch"]]


def test_a_chains_strength_is_its_length_times_its_homogeneity():
    # Seven occurrences of two words: 7 × (1 − 2/7).
    assert chain_strengths(np.array([0, 0, 2]), np.array([4.0, 3, 1])).tolist() == [5, 0, 0]


def test_each_strong_chain_gets_a_sentence_the_strongest_first():
    fillers = "anvil tulip comet walrus ledger oboe glacier pretzel turban sonnet quartz lichen igloo".split()
    text = said("The car is at the {}.", 8) + " " + said("The wheat is by the {}.", 8).replace("park", "car")
    text += "".join(f" The {word} is the {word}." for word in fillers)
    lines = picked(gistree.summarize(text, method="lexical-chains", sentences=2))
    assert "car" in lines[0]
    assert "wheat" in lines[1]


def test_topics_account_for_every_word_of_the_long_sentences():
    collection = collect(said("The dam leaks water in the {}.", 8) + " Cats purr.")
    topics = find_topics(collection, None, [], (1.0, 1.0, 1.0))
    totals = dict(zip(topics.concepts.tolist(), topics.counts.sum(axis=0), strict=True))
    assert totals[collection.concept_ids["dam"]] == 8
    assert sum(totals.values()) == 32
    assert collection.concept_ids["cat"] not in totals
    assert topics.sizes[0] == 8 == sum(topics.sizes[child] for child in topics.children(0))


@pytest.mark.parametrize(
    ("strategy", "expected"),
    [("root", [0, 1, 2]), ("topic", [0, 2, 3]), ("path", [2, 0, 1]), ("descend", [0, 2, 1])],
)
def test_the_four_strategies(strategy, expected):
    # The root has words 0 and 1; its children have words 2 and 3. Each sentence has one word.
    counts = np.array([[9.0, 8, 0, 0], [0, 0, 10, 0], [0, 0, 0, 3]])
    assert by_topics(counts, strategy) == expected


def by_topics(counts, strategy):
    draft = Draft(collect("Aa. Bb. Cc. Dd."), Budget(3, "sentences"), np.zeros(4, np.intp), fill=False)
    topics = Topics([-1, 0, 0], np.arange(4), counts, [4, 2, 2])
    select_by_topics(draft, incidence([0], [1], [2], [3]), topics, np.ones(4), strategy, 0.5)
    return [pick.sentence for pick in draft.picks]


def test_without_its_extra_a_method_says_how_to_get_it(monkeypatch):
    assert get_method("hlda").needs is None
    monkeypatch.setitem(sys.modules, "tomotopy", None)
    with pytest.raises(gistree.InputError, match=r'pip install "gistree\[topics\]"'):
        gistree.summarize("", method="hlda")
