"""Sentences as TF-IDF vectors."""

import numpy as np

from gistree.models.background import background_of
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Floats, Ints, Sparse

# A word that the background lacks is rare, but no rarer than this.
_MOST_RARITY = 6.0


def rarity(collection: Collection) -> Floats:
    """Each concept's inverse document frequency in its language; all are equal where that is not known."""
    background, concepts = background_of(collection), len(collection.concept_ids)
    if not background.all_documents:
        return np.ones(concepts)
    values: Floats = np.log((background.all_documents + 1) / (background.documents[:concepts] + 0.5))
    return values.clip(max=_MOST_RARITY)


def tf_idf(incidence: Sparse, sentences: Ints | None = None) -> Sparse:
    """A row for each of these sentences, or for all. Each sentence is a document for the purposes of IDF."""
    rarity = np.log((incidence.shape[0] + 1) / np.maximum(incidence.column_sizes(), 1))
    rows = incidence if sentences is None else incidence.take_rows(sentences)
    return rows.with_values(rows.values * rarity[rows.columns])


def unit_vectors(incidence: Sparse, sentences: Ints | None = None) -> Sparse:
    """A TF-IDF row of length 1 for each of these sentences, or for all."""
    return of_length_one(tf_idf(incidence, sentences))


def of_length_one(rows: Sparse) -> Sparse:
    return rows.with_values(rows.values / np.sqrt(rows.sum_rows(rows.values**2))[rows.rows])


def cosines(vectors: Sparse, sentence: int) -> Floats:
    """The cosine of every sentence with this one, at a cost of only the entries they share."""
    own = slice(vectors.starts[sentence], vectors.starts[sentence + 1])
    sharing = vectors.transposed.take_rows(vectors.columns[own])
    return sharing.sum_columns(sharing.values * vectors.values[own][sharing.rows])


def sentence_weights(collection: Collection, query: Query | None) -> Floats:
    """How much each sentence counts towards the whole: by its match with the query, or else its copies."""
    return query.relevance if query else 1 + np.log(collection.copies)


def cosines_with_sum(vectors: Sparse, summed: Sparse, weights: Floats) -> Floats:
    """The cosine of each unit vector with a weighted sum of rows."""
    total = summed.sum_columns(summed.values * weights[summed.rows])
    return vectors.sum_rows(vectors.values * total[vectors.columns]) / (np.sqrt(np.sum(total**2)) or 1)


def centrality(vectors: Sparse, collection: Collection, query: Query | None) -> Floats:
    """The cosine of every sentence with the mean of all, or of those that match the query."""
    return cosines_with_sum(vectors, vectors, sentence_weights(collection, query))
