"""The supervised methods' models, each against an example worked out by hand or by a plain formula."""

import math
from itertools import pairwise, product
from statistics import NormalDist

import numpy as np
import pytest

from gistree.models.classifiers import NETWORKS, chain_odds, mixture_ratio, naive_bayes, network_odds
from gistree.models.file import Model, shipped_model
from gistree.models.network import predict
from gistree.training.fitting import recipe_of
from gistree.training.samples import Samples


def fitted(method, values, labels, copies=1):
    """On copies of one document, whose sentences have the one feature x."""
    table, labels = np.array(values, np.float32)[:, None], np.array(labels, float)
    weights = 1 / np.where(labels, labels.sum(), (1 - labels).sum())
    task = Samples(("x",), table, labels, weights=weights, follows=np.arange(len(labels)) > 0)
    return Model(method, ("x",), recipe_of(method).fit([task] * copies, 0))


def scores(model, *values):
    return predict(model, {"x": np.array(values)}, len(values))[:, 0]


def column(*values):
    return np.array(values, np.float32)[:, None]


def test_bayes_multiplies_the_prior_odds_by_the_likelihood_ratio():
    # x is 1 in 3 of 4 summary sentences and in 2 of 8 others: odds of 3 to 2, and 1 to 6 where it is 0.
    model = fitted("bayes", [1, 1, 1, 0, 1, 1, *[0] * 6], [1] * 4 + [0] * 8, copies=500)
    assert np.exp(naive_bayes(model, column(1, 0))) == pytest.approx([3 / 2, 1 / 6], rel=0.01)


@pytest.mark.filterwarnings("ignore:Number of distinct clusters")
def test_gmm_fits_a_bell_to_each_class():
    # The variance is 4, and each bell's is the floor, twice that: ((x + 2)² - (x - 2)²) / 16 is x / 2.
    model = fitted("gmm", [-2, 2], [0, 1])
    assert mixture_ratio(model, column(-2, 0, 3)) == pytest.approx([-1, 0, 1.5], abs=1e-4)


def test_gmm_gives_the_ratio_of_two_mixtures():
    # The summary is a quarter at -2 and the rest at 2. The others are all at 0, and twice as spread.
    weights, biases = np.reshape([0.5, 0.5, 1, 1], (2, 2, 1, 1)), np.reshape([0, 0, 2, -2], (2, 2, 1))
    arrays = {"weights": weights, "biases": biases, "heights": np.log([[0.25, 0.25], [0.25, 0.75]])}
    expected = (NormalDist(-2).pdf(1) / 4 + NormalDist(2).pdf(1) * 3 / 4) / NormalDist(0, 2).pdf(1)
    assert np.exp(mixture_ratio(Model("gmm", ("x",), arrays), column(1))) == pytest.approx([expected])


def test_svm_puts_its_margins_on_the_nearest_sentence_of_each_class():
    model = fitted("svm", [0, 2, 4, 9], [0, 0, 1, 1], copies=5000)
    assert scores(model, 2, 3, 4) == pytest.approx([-1, 0, 1], abs=0.02)


def test_ranksvm_sets_the_closest_pair_one_apart():
    low, high = scores(fitted("ranksvm", [0, 2, 4, 9], [0, 0, 1, 1], copies=500), 2, 4)
    assert high - low == pytest.approx(1, abs=0.02)


def test_the_perceptron_stops_after_its_one_mistake():
    # In standard units the two are at -1 and 1. The first tie adds their difference, 2, which settles it.
    assert scores(fitted("perceptron", [3, 7], [0, 1]), 3, 7) == pytest.approx([-2, 2])


def test_gclm_matches_the_share_of_the_summary_that_has_a_feature():
    # x is 1 in 3 of 4 summary sentences, and in 4 of all 12: 4w / (4w + 8) = 3 / 4, so w = 6.
    model = fitted("gclm", [1, 1, 1, 0, 1, *[0] * 7], [1] * 4 + [0] * 8, copies=300)
    without, having = scores(model, 0, 1)
    assert math.exp(having - without) == pytest.approx(6, rel=0.01)


def labellings(own, follows, bond):
    """Every labelling of some sentences, how many bonds it has, and its chance."""
    labels = np.array(list(product([0, 1], repeat=len(own))))
    bonds = (labels[:, 1:] * labels[:, :-1]) @ follows[1:]
    weights = np.exp(labels @ own + bond * bonds)
    return labels, bonds, weights / weights.sum()


def test_a_chain_agrees_with_a_sum_over_every_labelling():
    own, follows = np.array([0.5, -1, 2, -0.3, 1, -2]), np.array([0, 1, 1, 0, 0, 1], bool)
    labels, _, chances = labellings(own, follows, 1.5)
    marginals = chances @ labels
    assert np.exp(chain_odds(own, follows, 1.5)) == pytest.approx(marginals / (1 - marginals))


def test_crf_expects_what_it_was_shown():
    values, shown = np.array([1, 0, 1, 1, 0, 0, 1, 0]), np.array([1, 1, 1, 0, 0, 0, 1, 0])
    model = fitted("crf", values, shown, copies=500)
    labels, bonds, chances = labellings(scores(model, *values), np.arange(8) > 0, model.arrays["bond"][0])
    expected = [chances @ labels.sum(axis=1), chances @ labels @ values, chances @ bonds]
    assert expected == pytest.approx([4, 3, sum(a * b for a, b in pairwise(shown))], abs=0.02)


@pytest.mark.parametrize("network", NETWORKS)
def test_a_network_agrees_with_a_word_by_word_reading(network):
    model = shipped_model("neural")
    own = {name.removesuffix(f"-{network}"): array.astype(float) for name, array in model.arrays.items()}
    sentences, table = [[5, 900, 17, 40], [33, 5], [700]], np.eye(3, len(model.features), dtype=np.float32)
    documents = [own["vectors"][words].mean(axis=0) for words in [sentences[0] + sentences[1]] * 2 + [[700]]]
    expected = []
    for words, document, features in zip(sentences, documents, table, strict=True):
        steps = list(own["vectors"][words])
        if "cnn" in network:
            sums = [sum(map(np.dot, steps[place:], own["filters"])) for place in range(len(steps))]
            steps = [np.maximum(each + own["thresholds"], 0) for each in sums]
        if "rnn" in network:
            state = np.zeros_like(document)
            steps = [state := np.tanh(step @ own["input"] + state @ own["recurrence"]) for step in steps]
        sentence = np.max(steps, axis=0) if network == "cnn" else np.mean(steps, axis=0)
        hidden = sentence @ own["sentence"] + document @ own["document"] + features @ own["table"]
        expected.append(np.maximum(hidden + own["biases"], 0) @ own["output"] + own["offset"][0])
    terms = model.arrays["terms"][[words + [0] * (6 - len(words)) for words in sentences]]
    assert network_odds(model, network, terms, np.array([0, 0, 1]), table) == pytest.approx(expected)
