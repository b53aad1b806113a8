"""Each sentence as a unigram model, and how likely it makes a document.

A sentence is too short to estimate a model from, so a relevance model borrows words from the passages
that the sentence retrieves.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from gistree.models.background import look_up
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Floats, Ints, Sparse, largest

Relevance = Literal["none", "rm", "wrm", "trm"]
SMOOTHING = 0.5
_PASSAGE_SENTENCES = 3
_RETRIEVED_PASSAGES = 10
_BORROWED_SHARE = 0.5
_FEEDBACK_SMOOTHING = 0.5
_TOPICS, _TOPIC_ROUNDS = 4, 10
_MOST_WORDS = 200


@dataclass(frozen=True)
class SentenceModels:
    """P(w | S) = (1 − smoothing) × own[S, w] + smoothing × general[w], over the input's concepts."""

    # A row for each sentence of the pool. It sums to 1, or is empty if the sentence has no concept.
    own: Sparse
    general: Floats
    smoothing: float

    def log_likelihoods(self, counts: Floats) -> Floats:
        """log P(D | S) for each sentence, where D has each concept so many times. It is cheap to repeat."""
        gains = self.own.sum_rows(counts[self.own.columns] * self._gains)
        return gains + float(counts @ np.log(self._floor))

    def divergences(self, counts: Floats) -> Floats:
        """KL(D ‖ S) for each sentence."""
        shares = counts / (counts.sum() or 1)
        present = shares[shares > 0]
        return float(present @ np.log(present)) - self.log_likelihoods(shares)

    def clarity(self) -> Floats:
        """The cross entropy from the general model to each sentence's, less the sentence's own entropy."""
        floor = self._floor[self.own.columns]
        chances = floor * np.exp(self._gains)
        changes = self.own.sum_rows(chances * np.log(chances) - floor * np.log(floor))
        entropies = -changes - float(self._floor @ np.log(self._floor))
        return -self.log_likelihoods(self.general) - entropies

    @cached_property
    def _floor(self) -> Floats:
        """P(w | S) for a concept that the sentence lacks."""
        return self.smoothing * self.general

    @cached_property
    def _gains(self) -> Floats:
        return np.log1p((1 - self.smoothing) * self.own.values / self._floor[self.own.columns])


def sentence_models(
    collection: Collection,
    pool: Ints,
    relevance: Relevance = "none",
    *,
    smoothing: float = SMOOTHING,
    background: Collection | None = None,
) -> SentenceModels:
    """The models of the sentences in `pool`, in its order.

    A relevance model draws on the passages of `background`, or else of the input. It takes about
    a millisecond a sentence, so bound the pool.
    """
    counts, general = collection.incidence.take_rows(pool), general_model(collection)
    if relevance != "none":
        counts = with_feedback(counts, passages_of(background or collection, collection), general, relevance)
    return SentenceModels(counts.with_values(_row_shares(counts)), general, smoothing)


def document_likelihoods(collection: Collection, query: Query | None, smoothing: float = SMOOTHING) -> Floats:
    """log P(D | S) for every sentence, by its plain model."""
    models = sentence_models(collection, np.arange(len(collection)), smoothing=smoothing)
    return models.log_likelihoods(document_counts(collection, query))


def document_counts(collection: Collection, query: Query | None) -> Floats:
    """The concepts that a sentence should generate. With a query, each sentence counts by its relevance."""
    return collection.incidence.sum_columns(
        collection.incidence.values * sentence_weights(collection, query)[collection.incidence.rows]
    )


def sentence_weights(collection: Collection, query: Query | None) -> Floats:
    """How much each sentence counts: by its copies, a recognizer's confidence, and any query."""
    weights: Floats = (1 + np.log(collection.copies)) * collection.confidence
    return weights * query.relevance if query else weights


def general_model(collection: Collection) -> Floats:
    """The chance of each concept in the shipped table of its language, with the input added to that."""
    incidence = collection.incidence
    counts = look_up(list(collection.concept_ids), collection.main_language).counts
    counts = counts + incidence.sum_columns(incidence.values)
    shares: Floats = counts / counts.sum()
    return shares


def _row_shares(counts: Sparse) -> Floats:
    return counts.values / counts.sum_rows(counts.values)[counts.rows]


def passages_of(source: Collection, collection: Collection) -> Sparse:
    """How often each run of a few sentences of `source` has each concept of `collection`."""
    documents = source.document_numbers
    opens = (np.arange(len(source)) - np.searchsorted(documents, documents)) % _PASSAGE_SENTENCES == 0
    passages = np.repeat(np.cumsum(opens) - 1, np.diff(source.term_starts))
    ids = [collection.concept_ids.get(name, -1) for name in source.concept_ids]
    concepts = np.array(ids + [-1] * len(source.function_words), np.intp)[source.terms]
    known = concepts >= 0
    return Sparse.counting(passages[known], concepts[known], (int(opens.sum()), len(collection.concept_ids)))


def with_feedback(sentences: Sparse, passages: Sparse, general: Floats, relevance: Relevance) -> Sparse:
    """Each sentence's counts, with a part of them spread as its relevance model says."""
    shares = passages.values / passages.sum_rows(passages.values)[passages.rows]
    gains = passages.with_values(_log_gains(shares, general[passages.columns])).transposed
    rows = []
    for start, end in zip(sentences.starts, sentences.starts[1:], strict=False):
        concepts, counts = sentences.columns[start:end], sentences.values[start:end]
        holders = gains.take_rows(concepts)
        fits = holders.sum_columns(holders.values * counts[holders.rows])
        retrieved = passages.take_rows(largest(fits, fits > 0, _RETRIEVED_PASSAGES))
        rows.append(_expanded(concepts, counts, retrieved, general, _SOURCES[relevance]))
    numbers = np.repeat(np.arange(len(rows)), [len(concepts) for concepts, _ in rows])
    columns, values = map(np.concatenate, zip(*rows, strict=True))
    return Sparse(numbers, columns, values, sentences.shape)


def _expanded(
    concepts: Ints, counts: Floats, retrieved: Sparse, general: Floats, find: Callable[[Floats], Floats]
) -> tuple[Ints, Floats]:
    """One sentence's concepts and counts, mixed with those of the sources that `find` sees in `retrieved`."""
    if not retrieved.shape[0]:
        return concepts, counts
    vocabulary = np.union1d(concepts, retrieved.columns)
    own = np.searchsorted(vocabulary, concepts)
    table = np.zeros((retrieved.shape[0], len(vocabulary)))
    table[retrieved.rows, np.searchsorted(vocabulary, retrieved.columns)] = retrieved.values
    sources = find(table)
    priors = sources.sum(axis=1)
    models = _shares(sources)
    fits = _log_gains(models[:, own], general[concepts]) @ counts
    mixed = _BORROWED_SHARE * counts.sum() * _shares(priors * np.exp(fits - fits.max())) @ models
    mixed[own] += (1 - _BORROWED_SHARE) * counts
    return vocabulary, mixed


# The three relevance models. Each takes the word counts of the retrieved passages, and gives a row for each
# source of words (a passage, a word or a topic): that source's unigram model times its prior.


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
        new_mixes = _shares(mixes * (ratios @ topics.T))
        topics = _shares(topics * (mixes.T @ ratios))
        mixes = new_mixes
    sources: Floats = topics * mixes.sum(axis=0)[:, None]
    return sources


_SOURCES = {"rm": _passages, "wrm": _companions, "trm": _topics}


def _log_gains(chances: Floats, general: Floats) -> Floats:
    """The log of how much likelier a smoothed model makes a word than one that lacks it."""
    return np.log1p((1 - _FEEDBACK_SMOOTHING) * chances / (_FEEDBACK_SMOOTHING * general))


def _shares(values: Floats) -> Floats:
    shares: Floats = values / values.sum(axis=-1, keepdims=True).clip(min=1e-300)
    return shares
