"""Trains the global conditional log-linear model: a softmax over each task's sentences."""

from collections.abc import Sequence

import numpy as np

from gistree.models.file import Arrays
from gistree.text.sparse import Floats
from gistree.training.descent import minimum
from gistree.training.samples import Samples
from gistree.training.sentences import pooled, sample

__all__ = ["fit", "sample"]


def fit(samples: Sequence[Samples], seed: int) -> Arrays:
    pool = pooled(samples)
    starts, sizes = [rows.start for rows in pool.spans], [len(task.labels) for task in pool.tasks]
    wanted = pool.weights * pool.labels
    totals = np.add.reduceat(wanted, starts).repeat(sizes)

    def loss(weights: Floats) -> tuple[float, Floats]:
        scores = pool.table @ weights
        log_chances = scores - np.logaddexp.reduceat(scores, starts).repeat(sizes)
        return -float(wanted @ log_chances), (totals * np.exp(log_chances) - wanted) @ pool.table

    return pool.linear(minimum(loss, pool.table.shape[1]))
