"""Trains the thesis's three linear support vector machines (3.2.4 and 3.2.5)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.svm import LinearSVC, LinearSVR

from gistree.engine.methods.word_saliency import TRAINED, Settings, scaled, word_features
from gistree.errors import InputError
from gistree.models.file import Arrays
from gistree.models.network import as_arrays, as_table
from gistree.text.sparse import Floats
from gistree.training.samples import Example, Samples, stacked

_PAIRS_PER_WORD = 4
# SVMlight's default, as in the thesis.
_SVR_EPSILON = 0.1


def sample(example: Example, settings: Settings, count: int, random: np.random.Generator) -> Samples:
    features = word_features(example.collection, example.query)
    concepts = np.arange(len(features["TF"]))
    labels = np.mean([np.isin(concepts, terms) for terms in example.references], axis=0)
    kept = concepts[(features["TF"] >= settings.min_frequency) & (features["EN"] <= settings.max_entropy)]
    rows = random.permutation(kept)[:count]
    return Samples(
        tuple(features), as_table(scaled(features), list(features), len(concepts))[rows], labels[rows]
    )


def fit(samples: Sequence[Samples], seed: int) -> Arrays:
    table, labels = stacked(samples)
    differences, preferences = _pairs(samples, np.random.default_rng(seed))
    if not len(preferences) or labels.all():
        raise InputError("too few words are left to learn from; add tasks, or --set min_frequency=1")
    machines = {
        "svc": LinearSVC(random_state=seed).fit(table, labels > 0),
        "ranksvm": LinearSVC(fit_intercept=False, random_state=seed).fit(differences, preferences),
        "svr": LinearSVR(epsilon=_SVR_EPSILON, loss="squared_epsilon_insensitive", dual=False).fit(
            table, labels
        ),
    }
    weights = np.column_stack([machines[name].coef_.ravel() for name in TRAINED])
    return as_arrays([(weights, np.hstack([machines[name].intercept_ for name in TRAINED]))])


def _pairs(samples: Sequence[Samples], random: np.random.Generator) -> tuple[NDArray[np.float32], Floats]:
    """A ranker is a classifier of the difference between two words of one task, taken both ways round."""
    pairs = []
    for features, table, labels, *_ in samples:
        first, second = random.integers(len(labels), size=(2, _PAIRS_PER_WORD * len(labels)))
        better = labels[first] > labels[second]
        differences, ones = (table[first] - table[second])[better], np.ones(np.count_nonzero(better))
        pairs += [Samples(features, differences, ones), Samples(features, -differences, -ones)]
    return stacked(pairs)
