"""Coverage and diversity, by lazy greedy selection (Lin and Bilmes)."""

from dataclasses import dataclass

import numpy as np

from gistree.analysis.collection import Collection
from gistree.analysis.query import Query
from gistree.methods.method import Method
from gistree.methods.settings import setting
from gistree.saliency.clusters import find_clusters
from gistree.saliency.graph import products
from gistree.saliency.vectors import centrality, sentence_weights, unit_vectors
from gistree.selection.draft import Draft
from gistree.selection.greedy import select_lazily
from gistree.selection.pool import most_central

_SENTENCES_A_CLUSTER = 5


@dataclass(frozen=True)
class Settings:
    saturation: float = setting(
        6.0, "How many average sentences it takes to cover a sentence (α × N).", between=(0, 10_000)
    )
    diversity: float = setting(6.0, "The weight of diversity against coverage (λ).", between=(0, 1000))
    scaling: float = setting(0.3, "The power of its size that divides a sentence's gain (r).", between=(0, 2))
    max_sentences: int = setting(2000, "How many sentences are compared.", between=(1, 5000))


def select(collection: Collection, query: Query | None, draft: Draft, settings: Settings) -> None:
    vectors = unit_vectors(collection.incidence)
    pool, bounds = most_central(draft, centrality(vectors, collection, query), settings.max_sentences)
    places = {sentence: place for place, sentence in enumerate(pool.tolist())}
    similarity = products(vectors.take_rows(pool), with_self=True)
    clusters = find_clusters(similarity, -(-len(pool) // _SENTENCES_A_CLUSTER))
    weights = sentence_weights(collection, query)[pool]
    caps = settings.saturation * similarity.mean(axis=1)
    rewards = similarity @ weights / (weights.sum() or 1)
    sizes = draft.sizes**settings.scaling

    def worth(summary: list[int]) -> float:
        own = [places[sentence] for sentence in summary if sentence in places]
        coverage = weights @ np.minimum(similarity[own].sum(axis=0), caps)
        return float(coverage + settings.diversity * np.sqrt(np.bincount(clusters[own], rewards[own])).sum())

    def gain(sentence: int, picks: list[int]) -> float:
        if sentence not in places:
            return float(bounds[sentence])
        return (worth([*picks, sentence]) - worth(picks)) / float(sizes[sentence])

    bounds[pool] = [gain(sentence, []) for sentence in places]
    select_lazily(draft, bounds, gain)


METHOD = Method(
    "submodular", "Sentences that cover the others and come from many clusters.", select, Settings
)
