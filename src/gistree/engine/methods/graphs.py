"""Methods that rank sentences by a random walk over a graph of them."""

from dataclasses import dataclass

import numpy as np

from gistree.engine.methods.method import Method
from gistree.engine.methods.settings import setting
from gistree.engine.scoring.graph import products, random_walk, similar_pairs, weighted_walk
from gistree.engine.scoring.vectors import centrality, sentence_weights, unit_vectors
from gistree.engine.selection.draft import Selector, by_scores
from gistree.engine.selection.selectors import by_pool_scores
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Floats, Ints


@dataclass(frozen=True)
class LexRankSettings:
    threshold: float = setting(0.1, "The cosine above which two sentences are linked.", between=(0, 1))
    restart: float = setting(0.15, "The chance of a jump, to a match if there is a query.", between=(0.01, 1))
    max_sentences: int = setting(2000, "How many sentences the graph may hold.", between=(1, 10_000))


def score_lexrank(collection: Collection, query: Query | None, settings: LexRankSettings) -> Selector:
    """LexRank (Erkan and Radev)."""
    vectors = unit_vectors(collection.incidence)

    def walk(nodes: Ints) -> Floats:
        sources, targets = similar_pairs(vectors.take_rows(nodes), settings.threshold)
        return random_walk(sources, targets, _restarts(collection, query)[nodes], settings.restart)

    return by_pool_scores(centrality(vectors, collection, query), settings.max_sentences, walk)


LEXRANK = Method(
    "lexrank", "Sentences central in a graph of similar sentences.", score_lexrank, LexRankSettings
)


@dataclass(frozen=True)
class TextRankSettings:
    restart: float = setting(0.15, "The chance of a jump, to a match if there is a query.", between=(0.01, 1))
    max_sentences: int = setting(2000, "How many sentences the graph may hold.", between=(1, 10_000))


def score_textrank(collection: Collection, query: Query | None, settings: TextRankSettings) -> Selector:
    """TextRank (Mihalcea and Tarau)."""

    def walk(nodes: Ints) -> Floats:
        words = collection.incidence.take_rows(nodes)
        weights = products(words.with_values(np.ones(len(words.values))), with_self=False)
        # Two sentences of one word would otherwise divide by 0.
        logarithms = np.log(collection.lengths[nodes].clip(min=2))
        weights /= logarithms[:, None] + logarithms
        return weighted_walk(weights.dot, _restarts(collection, query)[nodes], settings.restart)

    closeness = centrality(unit_vectors(collection.incidence), collection, query)
    return by_pool_scores(closeness, settings.max_sentences, walk)


TEXTRANK = Method(
    "textrank", "Sentences central in a graph of shared words.", score_textrank, TextRankSettings
)


@dataclass(frozen=True)
class MrwSettings:
    restart: float = setting(0.15, "The chance of a jump, to a match if there is a query.", between=(0.01, 1))


def score_mrw(collection: Collection, query: Query | None, settings: MrwSettings) -> Selector:
    """A Markov random walk over the cosines of all sentences."""
    vectors = unit_vectors(collection.incidence)

    def spread(sent: Floats) -> Floats:
        """Multiplies by the cosine matrix without building it: from sentences to words, and back."""
        given = vectors.values * sent[vectors.rows]
        return vectors.sum_rows(vectors.values * (vectors.sum_columns(given)[vectors.columns] - given))

    return by_scores(weighted_walk(spread, _restarts(collection, query), settings.restart))


MRW = Method(
    "mrw", "Where a random walk stays, stepping between sentences by cosine.", score_mrw, MrwSettings
)


def _restarts(collection: Collection, query: Query | None) -> Floats:
    """The weight of each sentence as the target of a jump. Their sum is never 0."""
    return sentence_weights(collection, query) + 1e-12
