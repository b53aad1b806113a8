"""Trains the default method: a perceptron for the share of the references that hold an n-gram."""

import warnings
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from sklearn.neural_network import MLPRegressor

from gistree.engine.concepts.ngrams import find_ngrams
from gistree.engine.scoring.ngram_features import ngram_features
from gistree.engine.scoring.signals import Signals
from gistree.models.file import Arrays
from gistree.models.network import Checksums, as_arrays, as_table, lexicon_arrays
from gistree.text.sparse import Floats
from gistree.training.samples import Example, Samples, stacked

# Shares of the tasks that go without, so that the model works where there is none.
_WITHOUT_BACKGROUND, _WITHOUT_TITLES = 0.15, 0.3
_LAYERS, _PENALTY, _BATCH = (64, 32), 0.02, 512
# The learning rate and the passes over the samples, stage by stage.
_STAGES = ((2e-3, 6), (7e-4, 3), (2e-4, 3))
# Few samples are taken in smaller batches, so that a pass still has so many steps.
_FEWEST_STEPS = 200
_SHRINKAGE, _ROUNDS, _AT_ONCE = 2, 8, 100_000


def sample(example: Example, settings: object, count: int, chance: np.random.Generator) -> Samples:
    collection, query, references, _ = example
    if chance.random() < _WITHOUT_TITLES:
        collection = replace(
            collection, documents=[replace(each, title=None) for each in collection.documents]
        )
    ngrams = find_ngrams(collection, query)
    signals = Signals(collection, query, uses_background=chance.random() >= _WITHOUT_BACKGROUND)
    features, checksums = ngram_features(ngrams, signals), signals.background.checksums
    # Most n-grams occur once, in passing; those that could decide a pick are drawn more often.
    odds = np.exp(features["sentences with it"]) + 3 * (
        features["best relevance"] + features["best earliness"]
    )
    rows = chance.choice(len(ngrams), min(count, len(ngrams)), replace=False, p=odds / odds.sum())
    labels = np.mean([ngrams.held_by(terms) for terms in references], axis=0)
    table = as_table(features, list(features), len(ngrams))
    terms = np.column_stack([checksums[ngrams.firsts], checksums[ngrams.lasts] * ngrams.is_pair])
    return Samples(tuple(features), table[rows], labels[rows], terms[rows])


def fit(samples: Sequence[Samples], seed: int) -> Arrays:
    table, labels = stacked(samples)
    means, spreads = table.mean(axis=0, dtype=float), table.std(axis=0, dtype=float)
    # A feature that never varied has taught nothing, and gets no weight.
    scales = np.divide(1, spreads, out=np.zeros_like(spreads), where=spreads > 1e-6)
    table -= means
    table *= scales
    network = _descend(table, labels, seed)
    (weights, biases), *others = zip(network.coefs_, network.intercepts_, strict=True)
    weights = weights * scales[:, None]
    predicted = np.concatenate(
        [network.predict(part) for part in np.split(table, range(_AT_ONCE, len(table), _AT_ONCE))]
    )
    lexicon = _corrections(np.concatenate([each.terms for each in samples]), predicted, labels)
    return {**as_arrays([(weights, biases - means @ weights), *others]), **lexicon}


def _corrections(pairs: Checksums, predicted: Floats, labels: Floats) -> Arrays:
    """Poisson regression of what the perceptron missed on the terms themselves, by half steps of Newton's."""
    terms = np.union1d(pairs, np.zeros(1, pairs.dtype))
    numbers, corrections = np.searchsorted(terms, pairs), np.zeros(len(terms))

    def by_term(values: Floats) -> Floats:
        return np.bincount(numbers.ravel(), values.repeat(2), len(terms)).astype(float)

    for _ in range(_ROUNDS):
        expected = by_term(predicted * np.exp(corrections[numbers].sum(axis=1)))
        steps = (by_term(labels) - expected - _SHRINKAGE * corrections) / (expected + _SHRINKAGE)
        corrections[1:] += steps[1:].clip(-1, 1) / 2
    return lexicon_arrays(terms, corrections)


def _descend(table: NDArray[np.float32], labels: Floats, seed: int) -> MLPRegressor:
    network = MLPRegressor(
        hidden_layer_sizes=_LAYERS,
        loss="poisson",
        alpha=_PENALTY,
        # With Adam's usual 1e-8, unused weights decay to subnormal numbers, which are very slow to multiply.
        epsilon=1e-4,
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
    return network
