"""Trains naive Bayes: how often each class has a feature in each of its bins."""

from collections.abc import Sequence

import numpy as np

from gistree.models.classifiers import bins_of
from gistree.models.file import Arrays
from gistree.training.samples import Samples, stacked
from gistree.training.sentences import pooled, sample

__all__ = ["fit", "sample"]

_BINS = 16


def fit(samples: Sequence[Samples], seed: int) -> Arrays:
    pool = pooled(samples)
    table, _ = stacked(pool.tasks)
    # The edges follow the summary sentences, since it is among such that the ranking matters.
    edges = np.quantile(table[pool.labels], np.arange(1, _BINS + 1) / _BINS, axis=0, method="lower").T
    bins = bins_of(table, edges[:, :-1].astype(float))
    # One more sentence in every bin of each class, so that no bin is decisive.
    others, summary = (
        1 + np.array([np.bincount(column, pool.weights * members, _BINS) for column in bins.T])
        for members in (~pool.labels, pool.labels)
    )
    share = np.mean([task.labels.mean() for task in pool.tasks])
    # The classes weigh the same, so the ratio of their counts is that of their likelihoods.
    evidence = np.log(summary / others).astype(np.float32)
    return {"edges": edges, "weights": evidence, "biases": np.log([share / (1 - share)])}
