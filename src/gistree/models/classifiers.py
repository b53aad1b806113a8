"""The sentence classifiers that are no perceptron. Each gives the log odds of being in the summary."""

import numpy as np
from numpy.typing import NDArray

from gistree.models.file import Model
from gistree.models.network import shaped
from gistree.text.sparse import Floats, Ints, Mask


def bins_of(table: NDArray[np.float32], edges: Floats) -> Ints:
    """For each value, how many of its feature's edges lie below it."""
    return np.column_stack([np.searchsorted(*each) for each in zip(edges, table.T, strict=True)])


def naive_bayes(model: Model, table: NDArray[np.float32]) -> Floats:
    """Each bin has an upper edge, but the last one takes all that is higher too."""
    edges, evidence, prior = shaped(model, {"edges": "FB", "weights": "FB", "biases": "I"}, I=1)
    odds: Floats = evidence[np.arange(len(edges)), bins_of(table, edges[:, :-1])].sum(axis=1) + prior
    return odds


def mixture_ratio(model: Model, table: NDArray[np.float32]) -> Floats:
    """Of two mixtures of Gaussians, the second is the summary's.

    A component's weights turn the features into independent standard normals, and its height is
    the logarithm of its share times its density's scale.
    """
    weights, biases, heights = shaped(model, {"weights": "CKFG", "biases": "CKG", "heights": "CK"}, C=2)
    densities = np.zeros((*heights.shape, len(table)))
    for each in np.ndindex(heights.shape):
        densities[each] = heights[each] - np.square(table @ weights[each] + biases[each]).sum(axis=1) / 2
    others, summary = np.logaddexp.reduce(densities, axis=1)
    odds: Floats = summary - others
    return odds


def chain_odds(scores: Floats, follows: Mask, bond: float) -> Floats:
    """In a linear chain, where two neighbours both in the summary earn `bond` beside their scores."""
    backward = forward_odds(scores[::-1], np.roll(follows, -1)[::-1], bond)[::-1]
    return forward_odds(scores, follows, bond) + backward - scores


def forward_odds(scores: Floats, follows: Mask, bond: float) -> Floats:
    """The odds of each sentence if its chain ended there. All the chains advance together."""
    odds, goes_on = scores.copy(), np.append(follows[1:], False)
    reached = np.flatnonzero(~follows & goes_on)
    while len(reached):
        before, reached = odds[reached], reached + 1
        odds[reached] += np.logaddexp(0, before + bond) - np.logaddexp(0, before)
        reached = reached[goes_on[reached]]
    return odds
