"""Centrality in a graph of similar sentences."""

import numpy as np

from gistree.analysis.sparse import Floats, Ints, Sparse


def similar_pairs(vectors: Sparse, threshold: float) -> tuple[Ints, Ints]:
    """Both directions of every pair of rows with a cosine above `threshold`, and each row with itself."""
    size = vectors.shape[0]
    holders = vectors.transposed
    cosines = np.zeros((size, size))
    # A concept at a time where it is common, so that repetitive text needs no more memory than the table.
    common = np.diff(holders.starts) > 100
    for concept in np.flatnonzero(common):
        own = slice(holders.starts[concept], holders.starts[concept + 1])
        rows, values = holders.columns[own], holders.values[own]
        cosines[np.ix_(rows, rows)] += np.tril(np.outer(values, values), -1)
    rare = holders.take_rows(np.flatnonzero(~common))
    later, earlier = rare.pairs()
    cells = rare.columns[later] * size + rare.columns[earlier]
    np.add.at(cosines.reshape(-1), cells, rare.values[later] * rare.values[earlier])
    first, second = np.nonzero(cosines > threshold)
    every = np.arange(size)
    return np.concatenate([first, second, every]), np.concatenate([second, first, every])


def random_walk(sources: Ints, targets: Ints, restarts: Floats, restart: float) -> Floats:
    """Where a walker spends its time if, at each step, it starts afresh with probability `restart`."""
    restarts = restarts / restarts.sum()
    degrees = np.bincount(sources, minlength=len(restarts))
    shares: Floats = restarts
    for _ in range(200):
        arriving = np.bincount(targets, (shares / degrees)[sources], len(restarts))
        previous, shares = shares, restart * restarts + (1 - restart) * arriving
        if np.abs(shares - previous).sum() < 1e-6:
            break
    return shares
