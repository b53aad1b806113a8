"""A sentence is too short to estimate a model from, so it borrows from the passages that it retrieves."""

from collections.abc import Callable
from typing import Literal

import numpy as np

from gistree.text.collection import Collection
from gistree.text.sparse import Floats, Ints, Sparse, largest

Relevance = Literal["none", "rm", "wrm", "trm"]

# In sentences.
_PASSAGE = 3
_RETRIEVED = 10
_BORROWED = 0.5
_SMOOTHING = 0.5
_TOPICS, _TOPIC_ROUNDS = 4, 10
_MOST_WORDS = 200


def passages_of(source: Collection, collection: Collection) -> Sparse:
    """How often each run of a few sentences of `source` has each concept of `collection`."""
    documents = source.document_numbers
    opens = (np.arange(len(source)) - np.searchsorted(documents, documents)) % _PASSAGE == 0
    passages = np.repeat(np.cumsum(opens) - 1, np.diff(source.term_starts))
    ids = [collection.concept_ids.get(name, -1) for name in source.concept_ids]
    concepts = np.array(ids + [-1] * len(source.function_words), np.intp)[source.terms]
    known = concepts >= 0
    return Sparse.counting(passages[known], concepts[known], (int(opens.sum()), len(collection.concept_ids)))


def with_feedback(sentences: Sparse, passages: Sparse, general: Floats, relevance: Relevance) -> Sparse:
    """Each sentence's counts, with a part of them spread as its relevance model says."""
    shares = passages.values / passages.sum_rows(passages.values)[passages.rows]
    gains = passages.with_values(_gains(shares, general[passages.columns])).transposed
    rows = []
    for start, end in zip(sentences.starts, sentences.starts[1:], strict=False):
        concepts, counts = sentences.columns[start:end], sentences.values[start:end]
        holders = gains.take_rows(concepts)
        fits = holders.sum_columns(holders.values * counts[holders.rows])
        retrieved = passages.take_rows(largest(fits, fits > 0, _RETRIEVED))
        rows.append(_expanded(concepts, counts, retrieved, general, _SOURCES[relevance]))
    numbers = np.repeat(np.arange(len(rows)), [len(concepts) for concepts, _ in rows])
    columns, values = map(np.concatenate, zip(*rows, strict=True))
    return Sparse(numbers, columns, values, sentences.shape)


def _expanded(
    concepts: Ints, counts: Floats, retrieved: Sparse, general: Floats, find: Callable[[Floats], Floats]
) -> tuple[Ints, Floats]:
    if not retrieved.shape[0]:
        return concepts, counts
    vocabulary = np.union1d(concepts, retrieved.columns)
    own = np.searchsorted(vocabulary, concepts)
    table = np.zeros((retrieved.shape[0], len(vocabulary)))
    table[retrieved.rows, np.searchsorted(vocabulary, retrieved.columns)] = retrieved.values
    sources = find(table)
    priors = sources.sum(axis=1)
    models = _shares(sources)
    fits = _gains(models[:, own], general[concepts]) @ counts
    mixed = _BORROWED * counts.sum() * _shares(priors * np.exp(fits - fits.max())) @ models
    mixed[own] += (1 - _BORROWED) * counts
    return vocabulary, mixed


# Each takes the retrieved passages' counts, and gives a row for each source of words: its model × its prior.


def _passages(counts: Floats) -> Floats:
    return _shares(counts)


def _companions(counts: Floats) -> Floats:
    """A word's model is that of the passages that hold it, and its prior is its frequency."""
    frequency = counts.sum(axis=0)
    words = largest(frequency, frequency > 0, _MOST_WORDS)
    sources: Floats = _shares((counts[:, words] > 0).T @ counts) * frequency[words, None]
    return sources


def _topics(counts: Floats) -> Floats:
    """Probabilistic latent semantic analysis, starting from the best passages so that it needs no seed."""
    passages = _shares(counts)
    topics = (passages[:_TOPICS] + passages.mean(axis=0)) / 2
    mixes = np.full((len(counts), len(topics)), 1 / len(topics))
    for _ in range(_TOPIC_ROUNDS):
        ratios = counts / (mixes @ topics).clip(min=1e-300)
        mixes, topics = _shares(mixes * (ratios @ topics.T)), _shares(topics * (mixes.T @ ratios))
    sources: Floats = topics * mixes.sum(axis=0)[:, None]
    return sources


_SOURCES = {"rm": _passages, "wrm": _companions, "trm": _topics}


def _gains(chances: Floats, general: Floats) -> Floats:
    """The log of how much likelier a smoothed model makes a word than one that lacks it."""
    return np.log1p((1 - _SMOOTHING) * chances / (_SMOOTHING * general))


def _shares(values: Floats) -> Floats:
    shares: Floats = values / values.sum(axis=-1, keepdims=True).clip(min=1e-300)
    return shares
