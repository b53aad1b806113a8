"""Concepts of several words: phrases, synonym sets and chains. The most important word leads each group."""

from dataclasses import replace

from gistree.text.collection import Collection
from gistree.text.sparse import Ints, Sparse


def regrouped(collection: Collection, leaders: Ints) -> Collection:
    """Each word's leader stands in for it. A sentence has a group as often as the word that it has most."""
    words = collection.incidence
    groups = Sparse.highest(words.rows, leaders[words.columns], words.values, words.shape)
    return replace(collection, incidence=groups)
