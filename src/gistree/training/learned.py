"""Trains the default method's two perceptrons.

One gives the share of the references that hold an n-gram. The other, for lone documents, gives the share of
a sentence's word pairs that the references hold.
"""

import warnings
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.linear_model import PoissonRegressor
from sklearn.neural_network import MLPRegressor

from gistree.engine.concepts.ngrams import Ngrams, find_ngrams
from gistree.engine.scoring.document_features import cue_strengths, cues, document_features, is_lone_document
from gistree.engine.scoring.ngram_features import ngram_features
from gistree.engine.scoring.signals import Signals
from gistree.models.file import Arrays
from gistree.models.network import Checksums, as_arrays, as_table, lexicon_arrays
from gistree.text.sparse import Floats, find_sorted
from gistree.training.samples import Example, Samples, stacked

# Shares of the tasks that go without, so that the model works where there is none.
_WITHOUT_BACKGROUND, _WITHOUT_TITLES = 0.15, 0.3
_LAYERS, _PENALTY, _BATCH = (64, 32), 0.02, 512
# The learning rate and the passes over the samples, stage by stage.
_STAGES = ((2e-3, 6), (7e-4, 3), (2e-4, 3))
# Few samples are taken in smaller batches, so that a pass still has this many steps.
_FEWEST_STEPS = 200
_SHRINKAGE, _ROUNDS, _AT_ONCE = 2, 8, 100_000
# A cue in fewer documents says more about their subject than about how people write.
_FEWEST_DOCUMENTS = 12
_CUE_SHRINKAGE = 0.5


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
    if is_lone_document(signals):
        # It also teaches the second network, and the first must not forget piles and questions.
        count //= 2
    rows = chance.choice(len(ngrams), min(count, len(ngrams)), replace=False, p=odds / odds.sum())
    labels = np.mean([ngrams.held_by(terms) for terms in references], axis=0)
    table = as_table(features, list(features), len(ngrams))
    terms = np.column_stack([checksums[ngrams.firsts], checksums[ngrams.lasts] * ngrams.is_pair])
    if collection.structure.is_one_with_headings:
        # Its cues learn its words. Among the corrections, a paper's "we" would promote quotations in news.
        terms[:] = 0
    others = {"sentences": _sample_sentences(ngrams, signals, labels)} if is_lone_document(signals) else {}
    return Samples(tuple(features), table[rows], labels[rows], terms[rows], others=others)


def _sample_sentences(ngrams: Ngrams, signals: Signals, held: Floats) -> Samples:
    """Every sentence. `held` is the share of the references that hold each n-gram."""
    pairs, features = ngrams.incidence, document_features(ngrams, signals)
    labels = pairs.sum_rows((held * ngrams.is_pair)[pairs.columns]) / (signals.collection.lengths + 3)
    rows, checksums = cues(signals, slice(0, len(signals.collection)))
    table = as_table(features, list(features), len(labels))
    return Samples(tuple(features), table, labels, checksums, term_rows=rows)


def fit(samples: Sequence[Samples], seed: int) -> Arrays:
    layers, predicted, labels = _fit_perceptron(samples, seed)
    arrays = {**layers, **_corrections(np.concatenate([each.terms for each in samples]), predicted, labels)}
    documents = [each.others["sentences"] for each in samples if each.others]
    if any(each.labels.any() for each in documents):
        layers, predicted, labels = _fit_perceptron(documents, seed)
        own = {**layers, **_cue_weights(documents, predicted, labels)}
        arrays |= {f"sentences/{name}": array for name, array in own.items()}
    return arrays


def _fit_perceptron(samples: Sequence[Samples], seed: int) -> tuple[Arrays, Floats, Floats]:
    """Its layers, what it predicts for the samples, and their labels."""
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
    return as_arrays([(weights, biases - means @ weights), *others]), predicted, labels


def _cue_weights(documents: Sequence[Samples], predicted: Floats, labels: Floats) -> Arrays:
    """Poisson regression of what the perceptron missed on the sentences' cues."""
    distinct, holders = np.unique(
        np.concatenate([np.unique(each.terms) for each in documents]), return_counts=True
    )
    known = np.union1d(distinct[holders >= _FEWEST_DOCUMENTS], np.zeros(1, distinct.dtype))
    firsts = np.cumsum([0, *(len(each.labels) for each in documents)])
    rows = np.concatenate([first + each.term_rows for first, each in zip(firsts, documents, strict=False)])
    columns, found = find_sorted(known, np.concatenate([each.terms for each in documents]))
    table = csr_array((cue_strengths(rows)[found], (rows[found], columns[found])), (len(labels), len(known)))
    # Weighing the ratio by the prediction is the same as having the prediction for an offset.
    predicted = predicted.astype(float).clip(min=1e-6)
    regression = PoissonRegressor(alpha=_CUE_SHRINKAGE / predicted.sum(), fit_intercept=False, tol=1e-6)
    return lexicon_arrays(known, regression.fit(table, labels / predicted, predicted).coef_)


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
