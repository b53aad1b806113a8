"""Trains a ranker: a classifier of the difference between a summary sentence and another of its task."""

import math
from collections.abc import Sequence

import numpy as np
from sklearn.svm import LinearSVC

from gistree.models.file import Arrays
from gistree.training.samples import Samples
from gistree.training.sentences import pooled, sample

__all__ = ["fit", "sample"]

_PAIRS_A_SENTENCE, _MOST_PAIRS = 10, 100_000


def fit(samples: Sequence[Samples], seed: int) -> Arrays:
    pool, chance = pooled(samples), np.random.default_rng(seed)
    pairs = min(_PAIRS_A_SENTENCE * len(pool.table), _MOST_PAIRS)
    differences = []
    for rows in pool.spans:
        table, labels = pool.table[rows], pool.labels[rows]
        count = math.ceil(pairs * pool.weights[rows].sum() / len(pool.table))
        differences.append(chance.choice(table[labels], count) - chance.choice(table[~labels], count))
    table = np.concatenate(differences)
    # The machine needs two classes, so every other pair is taken the other way round.
    signs = (-1) ** np.arange(len(table))
    return pool.linear(
        LinearSVC(C=0.1, dual=False, fit_intercept=False).fit(table * signs[:, None], signs).coef_
    )
