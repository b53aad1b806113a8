"""Trains the default method: a perceptron for the share of the references that hold an n-gram."""

import warnings
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from sklearn.neural_network import MLPRegressor

from gistree.analysis.sparse import Floats
from gistree.concepts.ngrams import find_ngrams
from gistree.models.network import Layer, as_table
from gistree.saliency.ngram_features import ngram_features
from gistree.saliency.signals import Signals
from gistree.training.samples import Example, Samples, stacked

# Shares of the tasks that go without, so that the model works where there is none.
_WITHOUT_BACKGROUND, _WITHOUT_TITLES = 0.15, 0.3
_LAYERS, _PENALTY, _BATCH = (64, 32), 0.02, 512
# The learning rate and the passes over the samples, stage by stage.
_STAGES = ((2e-3, 6), (7e-4, 3), (2e-4, 3))
# Few samples are taken in smaller batches, so that a pass still has so many steps.
_FEWEST_STEPS = 200


def sample(example: Example, settings: object, count: int, chance: np.random.Generator) -> Samples:
    collection, query, references = example
    if chance.random() < _WITHOUT_TITLES:
        collection = replace(
            collection, documents=[replace(each, title=None) for each in collection.documents]
        )
    ngrams = find_ngrams(collection, query)
    features = ngram_features(ngrams, Signals(collection, query, chance.random() >= _WITHOUT_BACKGROUND))
    # Most n-grams occur once, in passing; those that could decide a pick are drawn more often.
    odds = np.exp(features["sentences with it"]) + 3 * (
        features["best relevance"] + features["best earliness"]
    )
    rows = chance.choice(len(ngrams), min(count, len(ngrams)), replace=False, p=odds / odds.sum())
    labels = np.mean([ngrams.held_by(terms) for terms in references], axis=0)
    return Samples(tuple(features), as_table(features, list(features), len(ngrams))[rows], labels[rows])


def fit(samples: Sequence[Samples], seed: int) -> list[Layer]:
    table, labels = stacked(samples)
    means, spreads = table.mean(axis=0, dtype=float), table.std(axis=0, dtype=float)
    # A feature that never varied has taught nothing, and gets no weight.
    scales = np.divide(1, spreads, out=np.zeros_like(spreads), where=spreads > 1e-6)
    table -= means
    table *= scales
    (weights, biases), *others = _descend(table, labels, seed)
    weights = weights * scales[:, None]
    return [(weights, biases - means @ weights), *others]


def _descend(table: NDArray[np.float32], labels: Floats, seed: int) -> list[Layer]:
    network = MLPRegressor(
        hidden_layer_sizes=_LAYERS,
        loss="poisson",
        alpha=_PENALTY,
        batch_size=int(np.clip(len(table) // _FEWEST_STEPS, 1, _BATCH)),
        random_state=seed,
        warm_start=True,
    )
    with warnings.catch_warnings():
        # scikit-learn turns Ctrl-C into a warning, and would go on with half a model.
        warnings.filterwarnings("error", "Training interrupted")
        try:
            for rate, passes in _STAGES:
                network.set_params(learning_rate_init=rate, max_iter=passes).fit(
                    table, labels.astype(table.dtype)
                )
        except UserWarning:
            raise KeyboardInterrupt from None
    return list(zip(network.coefs_, network.intercepts_, strict=True))
