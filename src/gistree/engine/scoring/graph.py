"""Centrality in a graph of similar sentences."""

from collections.abc import Callable

import numpy as np

from gistree.text.sparse import Floats, Ints, Sparse


def _products_below_diagonal(vectors: Sparse) -> Floats:
    size = vectors.shape[0]
    holders = vectors.transposed
    table = np.zeros((size, size))
    # Listing every pair of a common concept's sentences would take too much memory, so those go one by one.
    common = np.diff(holders.starts) > 100
    for concept in np.flatnonzero(common):
        own = slice(holders.starts[concept], holders.starts[concept + 1])
        rows, values = holders.columns[own], holders.values[own]
        table[np.ix_(rows, rows)] += np.tril(np.outer(values, values), -1)
    rare = holders.take_rows(np.flatnonzero(~common))
    later, earlier = rare.pairs()
    cells = rare.columns[later] * size + rare.columns[earlier]
    np.add.at(table.reshape(-1), cells, rare.values[later] * rare.values[earlier])
    return table


def products(vectors: Sparse, *, with_self: bool) -> Floats:
    """The table of every row's dot product with every other. It is for a bounded number of rows."""
    table = _products_below_diagonal(vectors)
    table += table.T
    if with_self:
        np.fill_diagonal(table, vectors.sum_rows(vectors.values**2))
    return table


def similar_pairs(vectors: Sparse, threshold: float) -> tuple[Ints, Ints]:
    """Both directions of every pair of rows with a cosine above `threshold`, and each row with itself."""
    first, second = np.nonzero(_products_below_diagonal(vectors) > threshold)
    every = np.arange(vectors.shape[0])
    return np.concatenate([first, second, every]), np.concatenate([second, first, every])


def random_walk(sources: Ints, targets: Ints, restarts: Floats, restart: float) -> Floats:
    """A `weighted_walk` along links of equal weight."""

    def spread(sent: Floats) -> Floats:
        return np.bincount(targets, sent[sources], len(restarts)).astype(float, copy=False)

    return weighted_walk(spread, restarts, restart)


def weighted_walk(spread: Callable[[Floats], Floats], restarts: Floats, restart: float) -> Floats:
    """Where a walker spends its time if, at each step, it starts afresh with probability `restart`.

    `spread` multiplies a vector by the symmetric matrix of weights, so that the matrix need not be built.
    """
    restarts = restarts / restarts.sum()
    degrees = spread(np.ones(len(restarts)))
    degrees[degrees == 0] = 1
    shares: Floats = restarts
    for _ in range(200):
        previous = shares
        shares = restart * restarts + (1 - restart) * spread(shares / degrees)
        if np.abs(shares - previous).sum() < 1e-6:
            break
    return shares
