"""The classic methods of counts, vectors and graphs, worked out apart from the code."""

from math import log

import numpy as np
import pytest
from texts import codes, picked

from gistree import summarize

LINES = ["Dam leaks oil.", "Dam leaks.", "Dam gate rusts.", "Oil gate oil pump.", "Cats purr."]
TEXT = " ".join(LINES)
WORDS = [line.lower().rstrip(".").split() for line in LINES]
COUNTS = np.array([[words.count(word) for word in sorted(set().union(*WORDS))] for words in WORDS])
TF_IDF = COUNTS * np.log(6 / (COUNTS > 0).sum(axis=0))
UNITS = TF_IDF / np.linalg.norm(TF_IDF, axis=1, keepdims=True)


def scores(text, **options):
    lines = summarize(text, ratio=1, **options).sentences
    return {line.text: pytest.approx(line.score, abs=1e-5) for line in lines}


def solved_walk(weights, restarts):
    """The solution of p = 0.15 × restarts + 0.85 × the weighted shares of its neighbours' p."""
    np.fill_diagonal(weights, 0)
    steps = weights / weights.sum(axis=0).clip(min=1e-9)
    shares = np.linalg.solve(np.eye(5) - 0.85 * steps, 0.15 * np.array(restarts) / sum(restarts))
    return dict(zip(LINES, shares, strict=True))


def test_luhn_squares_the_significant_words_of_the_best_cluster_over_its_span():
    # Dam and gate are the commonest two words of seven.
    expected = {
        "Dam gate.": 2**2 / 2,
        "The dam of a gate by the dam leaks.": 3**2 / 7,
        "Gate rust is on all of the dam gate.": 2**2 / 2,
        "Dam oil is on the gate.": 2**2 / 6,
        "Cats purr.": 0,
    }
    assert scores(" ".join(expected), method="luhn", settings={"significant": 0.25}) == expected


def test_sumbasic_squares_the_probability_of_a_word_once_it_is_picked():
    # Of 7 words, dam is 3 and leak is 2.
    summary = summarize("Dam leaks. Dam leaks oil. Dam rusts.", ratio=1, method="sumbasic")
    assert picked(summary) == ["Dam leaks.", "Dam rusts.", "Dam leaks oil."]
    assert sorted((line.score for line in summary.sentences), reverse=True) == pytest.approx(
        [(3 / 7 + 2 / 7) / 2, ((3 / 7) ** 2 + 1 / 7) / 2, ((3 / 7) ** 4 + (2 / 7) ** 2 + 1 / 7) / 3],
        abs=1e-5,
    )


def test_vsm_is_the_cosine_with_the_whole_input():
    whole = TF_IDF.sum(axis=0)
    assert scores(TEXT, method="vsm") == dict(zip(LINES, UNITS @ whole / np.linalg.norm(whole), strict=True))


def test_lsa_takes_the_heaviest_sentence_of_each_singular_vector():
    expected = {}
    for vector in np.abs(np.linalg.svd((COUNTS[:4] > 0).T.astype(float))[2]):
        best = max((each for each in range(4) if LINES[each] not in expected), key=vector.__getitem__)
        expected[LINES[best]] = vector[best]
    # The cats are a topic of their own, but share no word with the rest and so must wait.
    found = scores(TEXT, method="lsa")
    assert {line: found[line] for line in LINES[:4]} == expected


def test_textrank_weighs_shared_words_over_log_lengths():
    weights = [[len({*a} & {*b}) / (log(len(a)) + log(len(b))) for a in WORDS] for b in WORDS]
    assert scores(TEXT, method="textrank") == solved_walk(np.array(weights), [1] * 5)


def test_mrw_walks_by_every_cosine():
    assert scores(TEXT, method="mrw") == solved_walk(UNITS @ UNITS.T, [1] * 5)


def test_mrw_restarts_at_the_matches_of_a_query():
    assert scores(TEXT, method="mrw", query="gate") == solved_walk(UNITS @ UNITS.T, [0, 0, 1, 1, 0])


@pytest.mark.parametrize("method", ["textrank", "lsa", "submodular", "ilp", "ilp-concepts"])
def test_a_bounded_method_says_so_and_can_still_pick_every_sentence(method):
    summary = summarize(TEXT, sentences=5, method=method, settings={"max_sentences": 2})
    assert codes(summary) == ["candidates-limited"]
    assert len(summary.sentences) == 5
