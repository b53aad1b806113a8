"""Trains an averaged perceptron. The slides' objective has no maximum, so it learns from mistakes."""

from collections.abc import Sequence

import numpy as np

from gistree.models.file import Arrays
from gistree.training.samples import Samples
from gistree.training.sentences import pooled, sample

__all__ = ["fit", "sample"]

_PASSES = 30
# Against the best of all others, which is often as good as the marked ones, it learns nothing.
_RIVALS = 3


def fit(samples: Sequence[Samples], seed: int) -> Arrays:
    """Each summary sentence that fails to beat the best of a few others pulls the weights its way."""
    pool, chance = pooled(samples), np.random.default_rng(seed)
    spans, (weights, total) = pool.spans, np.zeros((2, pool.table.shape[1]))
    shares = np.array([pool.weights[rows].sum() for rows in spans])
    tasks = chance.choice(len(spans), _PASSES * len(spans), p=shares / shares.sum())
    for task in tasks:
        table, labels = pool.table[spans[task]], pool.labels[spans[task]]
        summary, others = table[labels], table[chance.permutation(np.flatnonzero(~labels))[:_RIVALS]]
        margins = summary - others[np.argmax(others @ weights)]
        weights += margins[margins @ weights <= 0].sum(axis=0) / len(summary)
        total += weights
    return pool.linear(total / len(tasks))
