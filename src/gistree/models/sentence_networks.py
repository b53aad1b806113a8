"""Four small networks over shared word vectors. The same code runs on numpy and, in training, on torch."""

from collections.abc import Mapping
from types import ModuleType
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray

from gistree.models.file import Model
from gistree.models.lexicon import Checksums
from gistree.models.network import shaped
from gistree.text.sparse import Floats, Ints, find_sorted

Network = Literal["dnn", "cnn", "rnn", "cnn-rnn"]
NETWORKS: tuple[Network, ...] = get_args(Network)
# How many words a convolution sees.
WINDOW = 3
_AT_ONCE = 2000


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
    """The log odds of each sentence, from its words' numbers, its document's vector and its features."""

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
    sentences = (
        xp.amax(steps * known, 0) if network == "cnn" else (steps * known).sum(0) / known.sum(0).clip(min=1)
    )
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
