"""Trains a linear-chain conditional random field by maximum likelihood."""

from collections.abc import Sequence

import numpy as np

from gistree.models.classifiers import chain_odds, forward_odds
from gistree.models.file import Arrays
from gistree.text.sparse import Floats
from gistree.training.descent import minimum
from gistree.training.samples import Samples
from gistree.training.sentences import pooled, sample

__all__ = ["fit", "sample"]


def fit(samples: Sequence[Samples], seed: int) -> Arrays:
    """With two labels, a bias and a bond between summary sentences stand for the four transitions."""
    pool = pooled(samples)
    labels, follows = pool.labels, np.concatenate([task.follows for task in pool.tasks])
    together = labels & np.roll(labels, 1) & follows
    # A chain's labels have one likelihood, so all the sentences of a task weigh the same.
    weights = np.concatenate(
        [np.full(len(task.labels), task.weights[task.labels > 0][0]) for task in pool.tasks]
    )
    weights /= weights.mean()

    def loss(parameters: Floats) -> tuple[float, Floats]:
        bias, bond = parameters[-2:]
        scores = pool.table @ parameters[:-2] + bias
        forward, chances = forward_odds(scores, follows, bond), _chances(chain_odds(scores, follows, bond))
        both = chances * _chances(np.roll(forward, 1) + bond) * follows
        errors = weights * (chances - labels)
        value = weights @ (np.logaddexp(0, forward) - scores * labels - bond * together)
        return value, np.append(errors @ pool.table, [errors.sum(), weights @ (both - together)])

    parameters = minimum(loss, pool.table.shape[1] + 2)
    return {**pool.linear(parameters[:-2], parameters[-2]), "bond": parameters[-1:]}


def _chances(odds: Floats) -> Floats:
    chances: Floats = (1 + np.tanh(odds / 2)) / 2
    return chances
