"""Trains the four networks together, on torch."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from gistree.errors import check_extra
from gistree.models.classifiers import NETWORKS, WINDOW, forward, shapes, word_numbers
from gistree.models.file import Arrays
from gistree.models.network import Checksums
from gistree.text.sparse import Floats, Ints, Sparse
from gistree.training.samples import Pool, Samples, pooled

# Checked on import, so that a missing torch is reported before the slow drawing of samples.
check_extra("neural", "torch")

_VOCABULARY, _VECTOR, _HIDDEN = 2000, 16, 32
_BATCH, _RATE, _DECAY = 128, 0.01, 0.1
_PASSES, _FEWEST_STEPS, _MOST_STEPS = 5, 40, 800
# This share of the words are hidden at each step, or the networks learn the topics of their tasks by heart.
_DROPOUT = 0.3


def fit(samples: Sequence[Samples], seed: int) -> Arrays:
    pool, random = pooled(samples), np.random.default_rng(seed)
    vocabulary = _vocabulary(pool.tasks)
    words = word_numbers(vocabulary, np.concatenate([task.terms for task in pool.tasks]))
    sizes = {"V": len(vocabulary), "E": _VECTOR, "H": _HIDDEN, "W": WINDOW, "F": len(pool.means), "I": 1}
    start = {
        name: random.normal(0, 0.1, [sizes[axis] for axis in axes])
        for network in NETWORKS
        for name, axes in shapes(network).items()
    }
    with _one_thread():
        arrays = _descend(start, pool, words, random)
    for table, biases in ((f"table-{network}", f"biases-{network}") for network in NETWORKS):
        arrays[table], arrays[biases] = pool.layer(arrays[table], arrays[biases])
    return {"terms": vocabulary} | {name: array.astype(np.float32) for name, array in arrays.items()}


@contextmanager
def _one_thread() -> Iterator[None]:
    """Several threads sum the gradients in any order, and then a seed does not decide the model."""
    import torch

    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def _vocabulary(tasks: Sequence[Samples]) -> Checksums:
    """The checksums of the words that most tasks use, and 0 for all other words."""
    terms, counts = np.unique(np.concatenate([np.unique(task.terms) for task in tasks]), return_counts=True)
    return np.union1d(terms[np.argsort(-counts, kind="stable")[:_VOCABULARY]], np.zeros(1, terms.dtype))


def _descend(
    start: dict[str, Floats], pool: Pool, words: Ints, random: np.random.Generator
) -> dict[str, Floats]:
    import torch

    def tensor(array: NDArray[np.generic]) -> torch.Tensor:
        return torch.tensor(array, dtype=torch.float32)

    documents = np.cumsum(~np.concatenate([task.follows for task in pool.tasks])) - 1
    bags = Sparse.counting(
        documents[np.nonzero(words)[0]], words[words > 0], (documents[-1] + 1, len(start["vectors"]))
    )
    bags = bags.with_values(bags.values / bags.sum_rows(bags.values)[bags.rows])
    arrays = {name: tensor(array).requires_grad_() for name, array in start.items()}
    optimizer = torch.optim.AdamW(arrays.values(), weight_decay=_DECAY)
    steps = int(np.clip(_PASSES * len(words) // _BATCH, _FEWEST_STEPS, _MOST_STEPS))
    for step, rows in enumerate(pool.draw(steps * _BATCH, random).reshape(steps, _BATCH)):
        optimizer.param_groups[0]["lr"] = _RATE * (1 - step / steps)
        own, shares = bags.take_rows(documents[rows]), np.zeros((_BATCH, bags.shape[1]))
        shares[own.rows, own.columns] = own.values
        seen = torch.tensor(words[rows] * (random.random(words[rows].shape) > _DROPOUT))
        inputs = seen, tensor(shares) @ arrays["vectors"], tensor(pool.table[rows])
        odds = torch.stack([forward(torch, arrays, network, *inputs) for network in NETWORKS])
        loss = torch.nn.functional.binary_cross_entropy_with_logits(
            odds, tensor(pool.labels[rows]).expand_as(odds)
        )
        optimizer.zero_grad()
        torch.autograd.backward(loss)
        optimizer.step()
    return {name: array.detach().numpy().astype(float) for name, array in arrays.items()}
