"""TextRank (Mihalcea and Tarau)."""

from dataclasses import dataclass

import numpy as np

from gistree.engine.methods.method import Method
from gistree.engine.methods.settings import setting
from gistree.engine.scoring.graph import products, weighted_walk
from gistree.engine.scoring.vectors import centrality, sentence_weights, unit_vectors
from gistree.engine.selection.draft import Draft
from gistree.engine.selection.pool import most_central
from gistree.text.collection import Collection
from gistree.text.query import Query


@dataclass(frozen=True)
class Settings:
    restart: float = setting(0.15, "The chance of a jump, to a match if there is a query.", between=(0.01, 1))
    max_sentences: int = setting(2000, "How many sentences the graph may hold.", between=(1, 10_000))


def select(collection: Collection, query: Query | None, draft: Draft, settings: Settings) -> None:
    closeness = centrality(unit_vectors(collection.incidence), collection, query)
    nodes, scores = most_central(draft, closeness, settings.max_sentences)
    words = collection.incidence.take_rows(nodes)
    weights = products(words.with_values(np.ones(len(words.values))), with_self=False)
    # Two sentences of one word would otherwise divide by 0.
    logarithms = np.log(collection.lengths[nodes].clip(min=2))
    weights /= logarithms[:, None] + logarithms
    restarts = sentence_weights(collection, query)[nodes] + 1e-12
    scores[nodes] = weighted_walk(weights.dot, restarts, settings.restart)
    draft.add_by(scores)


METHOD = Method("textrank", "Sentences central in a graph of shared words.", select, Settings)
