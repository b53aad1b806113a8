"""How well sentences stand for the input, by their vectors or those of their words."""

import numpy as np

from gistree.engine.scoring.graph import weighted_walk
from gistree.engine.scoring.language_models import SMOOTHING
from gistree.models.encoder import ENGLISH, MULTILINGUAL
from gistree.text.collection import Collection
from gistree.text.sparse import Floats, Ints, Sparse

_RESTART = 0.15
# Vectors of length 1 are so close that, without it, each word would generate all words almost evenly.
_SHARPNESS = 10


def model_for(collection: Collection, chosen: str) -> str:
    return str(chosen or (ENGLISH if collection.main_language == "en" else MULTILINGUAL))


def words_for(concepts: Ints, collection: Collection) -> list[str]:
    """Each as it is first written, since a model does not know stems."""
    places = np.unique(collection.terms, return_index=True)[1][concepts]
    sentences = np.searchsorted(collection.term_starts, places, "right") - 1
    return [
        collection.language_of(sentence).words(collection.texts[sentence])[offset]
        for sentence, offset in zip(sentences, places - collection.term_starts[sentences], strict=True)
    ]


def cosines_with_mean(vectors: Floats, weights: Floats) -> Floats:
    mean = weights @ vectors
    cosines: Floats = vectors @ mean / (np.linalg.norm(mean) or 1)
    return cosines


def walk_shares(vectors: Floats, restarts: Floats) -> Floats:
    """Where a walker spends its time, if it steps to another sentence in proportion to their cosine."""
    links = (vectors @ vectors.T).clip(min=0)
    np.fill_diagonal(links, 0)
    return weighted_walk(links.dot, restarts + 1e-12, _RESTART)


def word_likelihoods(sentences: Sparse, words: Floats, counts: Floats, general: Floats) -> Floats:
    """log P(D | S), where each word of S generates the words whose vectors are near its own."""
    generated = np.exp(_SHARPNESS * words @ words.T)
    generated /= generated.sum(axis=1, keepdims=True)
    own = np.zeros(sentences.shape)
    own[sentences.rows, sentences.columns] = sentences.values
    own /= own.sum(axis=1, keepdims=True).clip(min=1)
    likelihoods: Floats = np.log((1 - SMOOTHING) * own @ generated + SMOOTHING * general) @ counts
    return likelihoods
