"""How much of one picked sentence is about another."""

import numpy as np

from gistree.analysis.collection import Collection
from gistree.analysis.sparse import Floats, Ints

_SAME_DOCUMENT = 1.5


def affinity_table(collection: Collection, picks: Ints) -> Floats:
    """For each two picks, the weight of the concepts they share over the geometric mean of their weights.

    A concept in n of N sentences weighs log(n) × log(N / n). That peaks for the words of a subtopic, and
    is near zero both for passing words and for the subject of the whole input, which ties no two lines.
    Picks from one document count as closer.
    """
    incidence = collection.incidence
    sizes = np.maximum(incidence.column_sizes(), 1)
    weights = np.log(sizes) * np.log((incidence.shape[0] + 1) / sizes)
    picked = incidence.take_rows(picks)
    shared = np.zeros((len(picks), len(picks)))
    for pick in range(len(picks)):
        in_both = np.isin(picked.columns, picked.row(pick))
        shared[pick] = picked.sum_rows(weights[picked.columns] * in_both)
    documents = collection.document_numbers[picks]
    norms: Floats = np.sqrt(shared.diagonal().clip(min=1e-9))
    shared[documents == documents[:, None]] *= _SAME_DOCUMENT
    return shared / norms / norms[:, None]
