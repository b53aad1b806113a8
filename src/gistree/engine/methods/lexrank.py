"""LexRank (Erkan and Radev)."""

from dataclasses import dataclass

from gistree.engine.methods.method import Method
from gistree.engine.methods.settings import setting
from gistree.engine.scoring.graph import random_walk, similar_pairs
from gistree.engine.scoring.vectors import centrality, sentence_weights, unit_vectors
from gistree.engine.selection.draft import Draft
from gistree.engine.selection.pool import most_central
from gistree.text.collection import Collection
from gistree.text.query import Query


@dataclass(frozen=True)
class Settings:
    threshold: float = setting(0.1, "The cosine above which two sentences are linked.", between=(0, 1))
    restart: float = setting(0.15, "The chance of a jump, to a match if there is a query.", between=(0.01, 1))
    max_sentences: int = setting(2000, "How many sentences the graph may hold.", between=(1, 10_000))


def select(collection: Collection, query: Query | None, draft: Draft, settings: Settings) -> None:
    vectors = unit_vectors(collection.incidence)
    nodes, scores = most_central(draft, centrality(vectors, collection, query), settings.max_sentences)
    sources, targets = similar_pairs(vectors.take_rows(nodes), settings.threshold)
    restarts = sentence_weights(collection, query)[nodes] + 1e-12
    scores[nodes] = random_walk(sources, targets, restarts, settings.restart)
    draft.add_by(scores)


METHOD = Method("lexrank", "Sentences central in a graph of similar sentences.", select, Settings)
