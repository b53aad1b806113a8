"""Trains a linear support vector machine to tell summary sentences from the others."""

from collections.abc import Sequence

from sklearn.svm import LinearSVC

from gistree.models.file import Arrays
from gistree.training.samples import Samples
from gistree.training.sentences import pooled, sample

__all__ = ["fit", "sample"]


def fit(samples: Sequence[Samples], seed: int) -> Arrays:
    pool = pooled(samples)
    machine = LinearSVC(C=0.1, dual=False).fit(pool.table, pool.labels, pool.weights)
    return pool.linear(machine.coef_, machine.intercept_.item())
