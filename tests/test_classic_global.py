"""The methods that judge a summary as a whole, against a search of every set or a plain greedy loop."""

from itertools import combinations, pairwise

import highspy
import numpy as np
import pytest
from test_classic import LINES, TEXT, UNITS, WORDS
from texts import REPORTS, codes, picked

import gistree
from gistree import summarize
from gistree.engine.methods import ilp
from gistree.engine.methods.submodular import find_clusters

# Each is in three documents, so each of its pairs weighs 3: the first sentence 12, the others 9.
LONG, SHORT, OTHER = "Dam gate pump oil leak.", "Dam town river flood.", "Dam crew boat rope."
COPIES = [f"{LONG} {SHORT} {OTHER}"] * 3


@pytest.mark.parametrize("words", [3, 5, 6, 7])
def test_ilp_finds_the_set_of_most_relevance_less_redundancy(words):
    lengths, similarity = np.array([len(each) for each in WORDS[:4]]), UNITS @ UNITS.T
    relevance = (similarity.sum(axis=1) / similarity.sum(axis=1).max())[:4] * lengths / (14 / 5)

    def worth(chosen):
        return relevance[list(chosen)].sum() - sum(similarity[pair] for pair in combinations(chosen, 2))

    # The cats share no word with the rest, and so are in a worse tier.
    sets = [each for size in (1, 2, 3) for each in combinations(range(4), size)]
    best = max((each for each in sets if lengths[list(each)].sum() <= words), key=worth)
    summary = summarize(TEXT, words=words, method="ilp")
    assert set(picked(summary)) == {LINES[each] for each in best}
    assert sum(line.score for line in summary.sentences) == pytest.approx(worth(best), abs=1e-5)


def test_ilp_concepts_gives_up_the_best_sentence_for_a_better_set():
    summary = summarize(COPIES, words=8, method="ilp-concepts")
    assert {line.text: line.score for line in summary.sentences} == {SHORT: 9, OTHER: 9}
    assert codes(summary) == []


def test_ilp_concepts_counts_documents_and_counts_a_pair_once():
    texts = [
        "Dam gate rusts. Dam gate jams. Oil pump leaks.",
        "Dam gate pump.",
        "Oil pump fails.",
        "Oil pump.",
    ]
    # "oil pump" is in 3 documents, "dam gate" in 2; a pair in only one is worth a tenth.
    found = summarize(texts, sentences=3, method="ilp-concepts").sentences
    assert sorted(line.score for line in found) == pytest.approx([0.1, 2.1, 3.1])


def test_with_fill_the_best_remaining_sentence_follows_the_set():
    summary = summarize(COPIES, words=8 + 2, fill=True, method="ilp-concepts")
    assert picked(summary)[0] == LONG
    assert [len(text.split()) for text in picked(summary)] == [5, 4, 1]


def test_a_set_never_holds_a_near_repeat_while_other_sentences_remain():
    # The twins share words but no pair, so together they would cover the most.
    first = "Oil gate dam pump spill harms fish near town bridge."
    twin = "Old dam gate pump oil leak kills river fish."
    other = "Crews bring boats ropes food blankets lamps tents."
    summary = summarize([f"{first} {twin} {other}"] * 3, sentences=2, method="ilp-concepts")
    assert picked(summary) == [first, other]


@pytest.mark.parametrize("method", ["ilp", "ilp-concepts"])
def test_a_solver_out_of_time_says_so_and_still_gives_a_summary(method):
    summary = summarize(gistree.read(REPORTS), words=60, method=method, settings={"time_limit": 0})
    assert "time-limit" in codes(summary)
    assert 40 < len(summary.text.split()) <= 60


def test_submodular_is_greedy_on_capped_coverage_and_the_root_of_a_clusters_reward():
    ngrams = [[*words, *pairwise(words)] for words in WORDS]
    counts = np.array([[own.count(each) for each in set().union(*ngrams)] for own in ngrams])
    vectors = counts * np.log(6 / (counts > 0).sum(axis=0))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    similarity = vectors @ vectors.T

    def worth(chosen):
        # Five sentences make one cluster, and a saturation of 2 caps each at 2/5 of its total.
        coverage = np.minimum(similarity[chosen].sum(axis=0), 2 / 5 * similarity.sum(axis=0)).sum()
        return coverage + 3 * np.sqrt(similarity[chosen].sum() / 5)

    chosen = []
    for _ in range(3):
        chosen.append(max({0, 1, 2, 3} - {*chosen}, key=lambda each: worth([*chosen, each])))
    settings = {"saturation": 2, "diversity": 3, "position": False}
    summary = summarize(TEXT, sentences=3, method="submodular", settings=settings)
    assert picked(summary) == [LINES[each] for each in chosen]
    assert sum(line.score for line in summary.sentences) == pytest.approx(worth(chosen), abs=1e-5)


def test_clusters_gather_similar_sentences():
    angles = np.radians([0, 80, 10, 90, 20])
    first, second, *rest = find_clusters(np.cos(angles[:, None] - angles), 2)
    assert first != second
    assert rest == [first, second, first]


def test_the_solver_knows_each_of_our_options():
    solver = highspy.Highs()
    statuses = {solver.setOptionValue(option, value) for option, value in ilp._SOLVER_OPTIONS.items()}
    assert statuses == {highspy.HighsStatus.kOk}
