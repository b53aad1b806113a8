"""Concepts of several words: phrases, synonym sets and chains. The most important word leads each group."""

from dataclasses import replace

import numpy as np

from gistree.analysis.collection import Collection
from gistree.analysis.sparse import Ints, Sparse


def regrouped(collection: Collection, leaders: Ints) -> Collection:
    """Each word's leader stands in for it. A sentence has a group as often as the word that it has most."""
    words = collection.incidence
    keys, entries = np.unique(words.rows * words.shape[1] + leaders[words.columns], return_inverse=True)
    counts = np.zeros(len(keys))
    np.maximum.at(counts, entries, words.values)
    rows, columns = np.divmod(keys, max(words.shape[1], 1))
    return replace(collection, incidence=Sparse(rows, columns, counts, words.shape))
