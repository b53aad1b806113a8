"""Each sentence as a unigram model, and how likely it makes a document."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gistree.engine.scoring.relevance_models import Relevance, passages_of, with_feedback
from gistree.models.background import look_up
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Floats, Ints, Sparse

SMOOTHING = 0.5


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
