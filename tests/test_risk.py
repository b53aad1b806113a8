"""The risk framework: its formula written out, and the simpler models that it reduces to."""

import math
from collections import Counter

import numpy as np
import pytest
from texts import REPORTS, codes, collect, picked

import gistree
from gistree.budget import Budget
from gistree.engine.methods import risk as risk_method
from gistree.engine.methods.risk import Risk, select_by_risk, select_listwise
from gistree.engine.scoring.language_models import sentence_models
from gistree.engine.scoring.vectors import unit_vectors
from gistree.engine.selection.draft import Draft

LINES = ["dam leak flood", "dam leak crew", "crew pump gate", "flood town road", "dam gate", "rain town"]
PRIORS = [0.3, 0.25, 0.2, 0.1, 0.1, 0.05]
WORDS = [line.split() for line in LINES]
COLLECTION = collect(gistree.Document.from_sentences(LINES), language="en")
MODELS = sentence_models(COLLECTION, np.arange(len(LINES)))
LOSSES = ["zero-one", "similarity", "mmr"]
BALANCE, EVIDENCE = 0.7, 4


def unit(vector):
    return {word: value / math.hypot(*vector.values()) for word, value in vector.items()}


def vector(group):
    total = Counter()
    for sentence in group:
        total.update(
            unit({word: math.log(7 / sum(word in each for each in WORDS)) for word in WORDS[sentence]})
        )
    return unit(total)


def cosine(first, second):
    return sum(value * vector(second).get(word, 0) for word, value in vector(first).items())


def joint(group, document):
    """P(D | S) P(S), for a sentence or a list of them."""
    words = [word for sentence in document for word in WORDS[sentence]]
    likelihood = math.prod(
        np.mean([WORDS[each].count(word) / len(WORDS[each]) for each in group]) * (1 - MODELS.smoothing)
        + MODELS.general[COLLECTION.concept_ids[word]] * MODELS.smoothing
        for word in words
    )
    prior = math.prod(PRIORS[each] for each in group) ** (1 / len(group))
    return likelihood ** (EVIDENCE / len(words)) * prior


def least_risk(groups, document, loss, redundancy):
    def cost(own, other):
        if loss == "zero-one":
            return own != other
        similarity = cosine(own, other)
        return 1 - (
            similarity if loss == "similarity" else BALANCE * similarity - (1 - BALANCE) * redundancy(own)
        )

    return min(groups, key=lambda own: sum(cost(own, other) * joint(other, document) for other in groups))


def overlap(sentence, earlier):
    return max((cosine([sentence], [each]) for each in earlier), default=0)


def by_the_formula(loss, count, opening=()):
    picks = list(opening)
    while len(picks) < count:
        rest = [each for each in range(len(LINES)) if each not in picks]
        picks.extend(least_risk([[each] for each in rest], rest, loss, lambda own: overlap(own[0], picks)))
    return picks


def selected(select, loss, count, *opening):
    draft = Draft(COLLECTION, Budget(count, "sentences"), np.zeros(len(LINES), np.intp), fill=False)
    counts = COLLECTION.incidence
    select(
        draft, Risk(counts, unit_vectors(counts), MODELS, np.log(PRIORS), loss, BALANCE, EVIDENCE), *opening
    )
    return [pick.sentence for pick in draft.picks]


@pytest.mark.parametrize("loss", LOSSES)
def test_each_pick_has_the_least_expected_loss_over_the_residual_document(loss):
    assert selected(select_by_risk, loss, 5, []) == by_the_formula(loss, 5)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("count", [1, 2, 3])
def test_listwise_takes_the_summary_of_least_expected_loss(loss, count):
    grown = [by_the_formula(loss, count, [first]) for first in range(len(LINES))]
    lists = list({frozenset(each): each for each in reversed(grown)}.values())

    def redundancy(own):
        return np.mean([overlap(each, own[:place]) for place, each in enumerate(own)])

    assert set(selected(select_listwise, loss, count)) == set(least_risk(lists, range(6), loss, redundancy))


def ranking(method, sentences=6, **settings):
    return picked(
        gistree.summarize(gistree.read(REPORTS), sentences=sentences, method=method, settings=settings)
    )


def test_with_equal_likelihoods_the_zero_one_loss_is_the_bayesian_classifier():
    assert ranking("risk", loss="zero-one", evidence=0) == ranking("bayes") != ranking("risk", evidence=50)


@pytest.mark.parametrize(("relevance", "simpler"), [("none", "dlm"), ("rm", "klm")])
def test_with_a_uniform_prior_the_zero_one_loss_opens_as_the_language_model_does(relevance, simpler):
    """Later picks may differ, since they answer to the residual document."""
    own = {"relevance": relevance} if simpler == "klm" else {}
    assert ranking("risk", 1, loss="zero-one", prior="uniform", relevance=relevance) == ranking(
        simpler, 1, **own
    )


def test_the_mmr_loss_without_novelty_is_the_similarity_loss():
    similar = ranking("risk", loss="similarity")
    assert ranking("risk", loss="mmr", balance=1) == similar != ranking("risk", loss="mmr", balance=0.1)


def test_a_uniform_prior_is_over_the_matches_of_a_query():
    settings, query = {"prior": "uniform", "loss": "similarity", "evidence": 0}, "Where were the shelters?"
    summary = gistree.summarize(
        gistree.read(REPORTS), sentences=1, query=query, method="risk", settings=settings
    )
    assert "shelter" in summary.text


def test_relevance_models_are_built_for_a_bounded_number_of_sentences(monkeypatch):
    monkeypatch.setattr(risk_method, "_MOST_WITH_FEEDBACK", 5)
    summary = gistree.summarize(
        gistree.read(REPORTS), sentences=8, method="risk", settings={"relevance": "rm"}
    )
    assert (codes(summary), len(summary.sentences)) == (["candidates-limited"], 8)
