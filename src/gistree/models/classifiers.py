"""Sentence classifiers: Bayes, mixtures, a CRF and four networks. Each gives log odds."""

from collections.abc import Mapping
from types import ModuleType
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray

from gistree.models.file import Model
from gistree.models.network import Checksums, shaped
from gistree.text.sparse import Floats, Ints, Mask, find_sorted

Network = Literal["dnn", "cnn", "rnn", "cnn-rnn"]
NETWORKS: tuple[Network, ...] = get_args(Network)
# How many words a convolution sees.
WINDOW = 3
_AT_ONCE = 2000


def bins_of(table: NDArray[np.float32], edges: Floats) -> Ints:
    """For each value, how many of its feature's edges lie below it."""
    return np.column_stack([np.searchsorted(*each) for each in zip(edges, table.T, strict=True)])


def naive_bayes(model: Model, table: NDArray[np.float32]) -> Floats:
    """The prior, plus the evidence of the bin that each feature falls in. The last bin has no upper edge."""
    edges, evidence, prior = shaped(model, {"edges": "FB", "weights": "FB", "biases": "I"}, I=1)
    odds: Floats = evidence[np.arange(len(edges)), bins_of(table, edges[:, :-1])].sum(axis=1) + prior
    return odds


def mixture_ratio(model: Model, table: NDArray[np.float32]) -> Floats:
    """The log likelihood ratio of two Gaussian mixtures, of which the second is for summary sentences.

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
    """The log odds of each sentence in a linear-chain CRF. Two summary sentences in a row earn `bond`."""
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


def shapes(network: Network) -> dict[str, str]:
    """V is the vocabulary, E a word vector, W the window, H the hidden layer, F the features."""
    own = {"sentence": "EH", "document": "EH", "table": "FH", "biases": "H", "output": "H", "offset": "I"}
    if "cnn" in network:
        own |= {"filters": "WEE", "thresholds": "E"}
    if "rnn" in network:
        own |= {"input": "EE", "recurrence": "EE"}
    return {"vectors": "VE"} | {f"{part}-{network}": axes for part, axes in own.items()}


def forward(
    xp: ModuleType, arrays: Mapping[str, Any], network: Network, words: Any, documents: Any, table: Any
) -> Any:
    """The log odds of each sentence, from its words' numbers, its document's vector and its features.

    `xp` is numpy or, in training, torch.
    """

    def own(part: str) -> Any:
        return arrays[f"{part}-{network}"]

    # The first axis is the place in the sentence. Word 0, a rare one or none, has no vector.
    known = (words.T > 0)[:, :, None]
    steps = arrays["vectors"][words.T] * known
    if "cnn" in network:
        padded = xp.concatenate([steps, xp.zeros_like(steps[: WINDOW - 1])])
        windows = sum(padded[shift : shift + len(steps)] @ own("filters")[shift] for shift in range(WINDOW))
        steps = (windows + own("thresholds")).clip(min=0)
    if "rnn" in network:
        states = [xp.zeros_like(steps[0])]
        for step in steps @ own("input"):
            states.append(xp.tanh(step + states[-1] @ own("recurrence")))
        steps = xp.stack(states[1:])
    if network == "cnn":
        sentences = xp.amax(steps * known, 0)
    else:
        sentences = (steps * known).sum(0) / known.sum(0).clip(min=1)
    hidden = sentences @ own("sentence") + documents @ own("document") + table @ own("table") + own("biases")
    return hidden.clip(min=0) @ own("output") + own("offset")


def word_numbers(vocabulary: NDArray[Any], terms: Checksums) -> Ints:
    """The vocabulary is sorted, and starts with 0, which stands for all that it lacks."""
    numbers, found = find_sorted(vocabulary, terms)
    return np.where(found, numbers, 0)


def network_odds(
    model: Model, network: Network, terms: Checksums, documents: Ints, table: NDArray[np.float32]
) -> Floats:
    """`documents` has the number of each sentence's. A document's vector is the mean of its words'."""
    wanted = shapes(network) | {"terms": "V"}
    arrays = dict(zip(wanted, shaped(model, wanted, W=WINDOW, I=1), strict=True))
    words = word_numbers(arrays["terms"], terms)
    owners, known, size = documents[np.nonzero(words)[0]], words[words > 0], documents.max() + 1
    totals = np.column_stack([np.bincount(owners, axis[known], size) for axis in arrays["vectors"].T])
    means = totals / np.bincount(owners, minlength=size).clip(min=1)[:, None]
    parts = np.split(np.arange(len(words)), range(_AT_ONCE, len(words), _AT_ONCE))
    return np.concatenate(
        [forward(np, arrays, network, words[part], means[documents[part]], table[part]) for part in parts]
    )
