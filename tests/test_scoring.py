"""Sentence scores (thesis 3.5, 4.2.2, 4.3 and 4.4.1, MMR and LexRank), worked out apart from the code."""

from math import log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from texts import codes, collect, incidence, picked

from gistree import summarize
from gistree.engine.concepts.relations import ROOT
from gistree.engine.methods.hierarchical import Connections
from gistree.engine.scoring.frequency import importance
from gistree.engine.scoring.graph import random_walk, similar_pairs
from gistree.engine.scoring.vectors import cosines, unit_vectors
from gistree.engine.selection.selectors import DampedScores
from gistree.text.query import analyze_query

# On input this short, a word's importance is its frequency plus one: dam 4, leak 3, the others 2.
DAMS = "Dam leaks. Dam leaks oil. Dam rusts. Cats purr."
matrices = st.lists(st.sets(st.integers(0, 5), min_size=1), min_size=1, max_size=10)


def scores(text, **options):
    lines = summarize(text, ratio=1, **options).sentences
    return {line.text: pytest.approx(line.score, abs=1e-6) for line in lines}


def dense(matrix):
    table = np.zeros(matrix.shape)
    table[matrix.rows, matrix.columns] = matrix.values
    return table


def test_sequential_is_log_frequency_over_length_times_position_with_damping():
    assert scores(DAMS, method="sequential") == {
        "Dam leaks.": (log(4) + log(3)) / 2,
        "Dam leaks oil.": (log(4 / 2) + log(3 / 2) + log(2)) / 3 * (1 - 1 / 4),
        "Dam rusts.": (log(4 / 4) + log(2)) / 2 * (1 - 2 / 4),
        "Cats purr.": (log(2) + log(2)) / 2 * (1 - 3 / 4),
    }


def test_position_can_be_dropped():
    assert scores(DAMS, method="sequential", settings={"position": False})["Cats purr."] == log(2)


def test_damping_of_zero_leaves_a_covered_word_nothing():
    found = scores(DAMS, method="sequential", settings={"damping": 0, "position": False})
    assert found["Dam leaks oil."] == log(2) / 3


def test_with_a_query_only_matching_sentences_count():
    collection = collect(DAMS)
    frequency = importance(collection, analyze_query("leaks", collection))
    counts = dict(zip(collection.concept_ids, frequency, strict=True))
    assert counts == {"dam": 3, "leak": 3, "oil": 2, "rust": 0, "cat": 0, "purr": 0}


@pytest.mark.parametrize("method", ["sequential", "hierarchical"])
def test_with_a_query_position_does_not_count(method):
    assert scores(DAMS, method=method, query="cats")["Cats purr."] == log(2)


def test_a_word_connects_through_its_own_sentence_with_the_weight_of_its_last_edge():
    # root → 0 → 1 → 2 → 3
    edges = np.zeros((5, 4))
    edges[[ROOT, 0, 1, 2], [0, 1, 2, 3]] = 1, 0.9, 0.8, 0.7
    connections = Connections(incidence({1, 2}, {1, 3}, {0, 1}), edges, np.arange(4))
    assert connections.strengths(np.array([0])).tolist() == [0.9, 0.8, 0.9, 0, 0, 0.9]
    assert connections.strengths(np.array([ROOT])).tolist() == [0, 0, 0, 0, 1, 0.9]


def test_an_absorbed_word_is_reached_with_its_core_word_and_not_without_it():
    # root → 0 → 1, which absorbs 2
    edges = np.zeros((4, 3))
    edges[[ROOT, 0], [0, 1]] = 1, 0.9
    connections = Connections(incidence({1, 2}, {2}), edges, np.array([0, 1, 1]))
    assert connections.strengths(np.array([0])).tolist() == [0.9, 0.9, 0]


def test_an_absorbed_word_keeps_its_own_weight():
    text = "Prime minister left. The prime minister is here. A prime minister came. The minister sang."
    found = summarize(text, method="phrase", sentences=1, settings={"position": False})
    # In so short a text each count is raised by one.
    assert found.sentences[0].score == pytest.approx((np.log(5) + np.log(4) + np.log(2)) / 3, abs=1e-5)


def test_a_sentence_that_the_root_cannot_reach_supports_an_earlier_pick():
    # dam (5) → gate (4, covered 2/3) → hinge (2); without "dam", only a pick leads to "gate".
    text = "Dam gate. Dam gates jam. Gate hinge. Dam old. Dam tall."
    settings = {"relations": "cooccurrence", "coverage": 0.6, "position": False, "parents": "thesis"}
    options = {"method": "hierarchical", "settings": settings | {"damping": 1}}
    first, second = summarize(text, sentences=2, order="rank", **options).sentences
    assert (first.text, first.score) == ("Dam gate.", pytest.approx((log(5) + log(2 / 3 * 4)) / 2, abs=1e-6))
    assert (second.text, second.parent) == ("Dam old.", None)
    lines = summarize(text, ratio=1, order="outline", **options).sentences
    hinge = next(line for line in lines if line.text == "Gate hinge.")
    assert (hinge.parent, hinge.score) == ("1", pytest.approx((log(2 / 3 * 4) + log(2)) / 2, abs=1e-6))


@given(matrices, st.lists(st.integers(0, 9), max_size=5), st.sampled_from([0, 0.5, 1]))
def test_updated_scores_equal_scores_worked_out_afresh(rows, picks, damping):
    words = incidence(*rows, size=6)
    strengths = words.with_values(1 / (1 + words.columns % 2))
    frequency = np.array([20.0, 12, 7, 4, 2, 1])
    damped = DampedScores(strengths, frequency, np.ones(len(rows)), damping)
    for pick in picks:
        damped.damp(pick % len(rows))
        frequency[list(rows[pick % len(rows)])] *= damping
    assert damped.scores == pytest.approx(np.log(np.maximum(dense(strengths) * frequency, 1)).sum(axis=1))


def test_mmr_trades_relevance_for_novelty():
    text = "Dam gate leaks. Dam gate rusts. Dam gate jams. Cats purr. Cats nap."
    assert "Cats purr." not in picked(summarize(text, method="mmr", sentences=2, settings={"balance": 1}))
    assert "Cats purr." in picked(summarize(text, method="mmr", sentences=2, settings={"balance": 0.1}))


def test_mmr_can_rank_by_log_frequency_per_word():
    text = "Dam gate leaks. The dam is very old. Dam gate."
    settings = {"relevance": "frequency", "balance": 1}
    lines = summarize(text, method="mmr", ratio=1, order="source", settings=settings).sentences
    # In a short text each count gains 1: dam 4, gate 3, leak 2 and old 2.
    per_word = np.log([4 * 3 * 2, 4 * 2, 4 * 3]) / [3, 5, 2]
    assert [line.score for line in lines] == pytest.approx(per_word / per_word.max(), abs=1e-6)


def test_lexrank_picks_the_sentence_that_links_the_others():
    text = "Dams leak. Gates jam. Pumps rust. Dams need gates and pumps."
    assert summarize(text, method="lexrank", sentences=1).text == "Dams need gates and pumps."


def test_lexrank_says_when_it_compares_only_some_sentences():
    assert codes(summarize(DAMS, method="lexrank", settings={"max_sentences": 2})) == ["candidates-limited"]


def test_a_random_walk_ends_at_its_stationary_shares():
    # From the middle of a path of three: m = 0.5 / 3 + 0.5 × (1 − m).
    shares = random_walk(np.array([0, 1, 1, 2]), np.array([1, 0, 2, 1]), np.ones(3), restart=0.5)
    assert shares == pytest.approx([5 / 18, 4 / 9, 5 / 18], abs=1e-5)


@given(matrices, st.sampled_from([1, 30]))
def test_sparse_cosines_equal_a_matrix_product(rows, copies):
    vectors = unit_vectors(incidence(*rows * copies))
    table = dense(vectors) @ dense(vectors).T
    assert cosines(vectors, 0) == pytest.approx(table[0])
    pairs = sorted(zip(*similar_pairs(vectors, 0.3141), strict=True))
    assert pairs == list(map(tuple, np.argwhere(table > 0.3141)))


def test_lead_takes_each_documents_opening_in_turn():
    summary = summarize(["Rain fell. Roads shut.", "Dams leak. Gates jam."], method="lead", sentences=3)
    assert picked(summary) == ["Rain fell.", "Dams leak.", "Roads shut."]
