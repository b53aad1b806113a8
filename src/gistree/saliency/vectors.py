"""Sentences as TF-IDF vectors."""

import numpy as np

from gistree.analysis.collection import Collection
from gistree.analysis.query import Query
from gistree.analysis.sparse import Floats, Sparse


def unit_vectors(incidence: Sparse) -> Sparse:
    """A row of length 1 for each sentence. Each sentence is a document for the purposes of IDF."""
    rarity = np.log((incidence.shape[0] + 1) / np.maximum(incidence.column_sizes(), 1))
    values = incidence.values * rarity[incidence.columns]
    return incidence.with_values(values / np.sqrt(incidence.sum_rows(values**2))[incidence.rows])


def cosines(vectors: Sparse, sentence: int) -> Floats:
    """The cosine of every sentence with this one, at a cost of only the entries they share."""
    own = slice(vectors.starts[sentence], vectors.starts[sentence + 1])
    sharing = vectors.transposed.take_rows(vectors.columns[own])
    return sharing.sum_columns(sharing.values * vectors.values[own][sharing.rows])


def centrality(vectors: Sparse, collection: Collection, query: Query | None) -> Floats:
    """The cosine of every sentence with the mean of all, or of those that match the query."""
    weights = query.relevance if query else 1 + np.log(collection.copies)
    centroid = vectors.sum_columns(vectors.values * weights[vectors.rows])
    return vectors.sum_rows(vectors.values * centroid[vectors.columns]) / (np.sqrt(np.sum(centroid**2)) or 1)
