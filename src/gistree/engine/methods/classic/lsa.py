"""Latent semantic analysis (Gong and Liu)."""

from dataclasses import dataclass

import numpy as np

from gistree.engine.methods.method import Method
from gistree.engine.methods.settings import setting
from gistree.engine.scoring.graph import products
from gistree.engine.scoring.vectors import centrality, sentence_weights, unit_vectors
from gistree.engine.selection.draft import Draft
from gistree.engine.selection.pool import most_central
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Floats, Sparse


@dataclass(frozen=True)
class Settings:
    max_sentences: int = setting(1000, "How many sentences the matrix may hold.", between=(1, 5000))


def select(collection: Collection, query: Query | None, draft: Draft, settings: Settings) -> None:
    words = collection.incidence
    closeness = centrality(unit_vectors(words), collection, query)
    pool, scores = most_central(draft, closeness, settings.max_sentences)
    weighted = words.with_values(sentence_weights(collection, query)[words.rows])
    for topic in _topics(weighted.take_rows(pool)):
        scores[pool] = topic
        if (sentence := draft.best(scores)) is None:
            break
        # A topic may have none of the candidates.
        if scores[sentence] > 0:
            draft.add(sentence, scores[sentence])
    draft.add_by(closeness)


def _topics(sentences: Sparse) -> Floats:
    """The right singular vectors of the term-sentence matrix A, strongest first: the eigenvectors of AᵀA."""
    squares, vectors = np.linalg.eigh(products(sentences, with_self=True))
    # A vector's sign is arbitrary, and its last digits must not break ties.
    topics: Floats = np.abs(vectors.T[squares > 1e-9][::-1]).round(9)
    return topics


METHOD = Method(
    "lsa", "The sentence that weighs most in each latent topic, strongest first.", select, Settings
)
