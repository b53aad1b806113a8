"""Importance from counts, and the factors that the thesis applies to a sentence's score."""

import numpy as np

from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Floats

# With fewer recurring concepts than this, dropping those seen once would leave too little to go on.
_ENOUGH_CONCEPTS = 20
# In a document of more sentences than this, position matters less and less.
_LONGEST_ARTICLE = 100


def importance(collection: Collection, query: Query | None) -> Floats:
    """Each concept's frequency, within the matching sentences if there is a query."""
    incidence = collection.incidence
    # Copies count for less, or a notice at the foot of every file would outweigh the files.
    weights = (1 + np.log(collection.copies)) * collection.confidence * (query.matches if query else 1)
    frequency = incidence.sum_columns(incidence.values * weights[incidence.rows])
    if np.count_nonzero(frequency >= 2) < _ENOUGH_CONCEPTS:
        frequency[frequency > 0] += 1
    return frequency


def sentence_factors(collection: Collection, query: Query | None, position: bool, focus: float) -> Floats:
    """Confidence / length, times a preference for early sentences or for those that match the query."""
    factors: Floats = collection.confidence / collection.lengths
    if query:
        # A long query lists aspects, any of which will do; a short one needs all of its words.
        return factors * query.relevance ** (focus / query.terms)
    if not position:
        return factors
    # News opens with its point. Speech and books do not, and their second half must not vanish.
    sizes = np.bincount(collection.document_numbers)[collection.document_numbers]
    weight: Floats = np.where(collection.spoken, 0, np.minimum(1, _LONGEST_ARTICLE / sizes) ** 2)
    return factors * (1 - weight * collection.positions)
