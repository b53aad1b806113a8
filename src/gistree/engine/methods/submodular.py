"""Coverage and diversity, by lazy greedy selection (Lin and Bilmes)."""

import math
from dataclasses import dataclass

import numpy as np

from gistree.engine.concepts.ngrams import find_ngrams
from gistree.engine.methods.method import Method
from gistree.engine.methods.settings import setting
from gistree.engine.scoring.frequency import sentence_factors
from gistree.engine.scoring.graph import products
from gistree.engine.scoring.vectors import centrality, sentence_weights, unit_vectors
from gistree.engine.selection.draft import Draft, Selector
from gistree.engine.selection.selectors import Gain, most_central, once_per_pool, select_lazily
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Floats, Ints

_K_MEANS_ROUNDS = 10
_SENTENCES_PER_CLUSTER = 5
# How much a close match to the query counts, as in `sequential`.
_FOCUS = 2.5


@dataclass(frozen=True)
class Settings:
    saturation: float = setting(
        6.0, "How many average sentences it takes to cover a sentence (α × N).", between=(0, 10_000)
    )
    diversity: float = setting(15.0, "The weight of diversity against coverage (λ).", between=(0, 1000))
    position: bool = setting(True, "Reward sentences early in their document, unless there is a query.")
    max_sentences: int = setting(2000, "How many sentences are compared.", between=(1, 5000))


def score(collection: Collection, query: Query | None, settings: Settings) -> Selector:
    vectors = unit_vectors(find_ngrams(collection, query).incidence)
    closeness = centrality(vectors, collection, query)
    preference = sentence_factors(collection, query, settings.position, _FOCUS) * collection.lengths

    @once_per_pool
    def compare(pool: Ints) -> tuple[Floats, Ints]:
        similarity = products(vectors.take_rows(pool), with_self=True)
        return similarity, find_clusters(similarity, math.ceil(len(pool) / _SENTENCES_PER_CLUSTER))

    def select(draft: Draft) -> None:
        pool, bounds = most_central(draft, closeness, settings.max_sentences)
        places = {sentence: place for place, sentence in enumerate(pool.tolist())}
        similarity, clusters = compare(pool)
        weights = sentence_weights(collection, query)[pool]
        caps = settings.saturation * similarity.mean(axis=1)
        rewards = similarity @ weights / (weights.sum() or 1) * preference[pool]

        def gain_after(picks: list[int]) -> Gain:
            own = [places[sentence] for sentence in picks if sentence in places]
            uncovered = (caps - similarity[own].sum(axis=0)).clip(min=0)
            taken = np.bincount(clusters[own], rewards[own], clusters.max() + 1)

            def gain(sentence: int) -> float:
                if (place := places.get(sentence)) is None:
                    return float(bounds[sentence])
                before = taken[clusters[place]]
                diversity = np.sqrt(before + rewards[place]) - np.sqrt(before)
                return float(
                    weights @ np.minimum(similarity[place], uncovered) + settings.diversity * diversity
                )

            return gain

        bounds[pool] = list(map(gain_after([]), places))
        select_lazily(draft, bounds, gain_after)

    return select


SUBMODULAR = Method(
    "submodular", "Sentences that cover the others and come from many clusters.", score, Settings
)


def find_clusters(cosines: Floats, count: int) -> Ints:
    """Each sentence's cluster, by spherical k-means. The seeds are central and unlike each other."""
    totals = cosines.sum(axis=1)
    nearest_seed = np.zeros(len(cosines))
    seeds = []
    for _ in range(count):
        seeds.append(int(np.argmax(totals * (1 - nearest_seed) ** 2)))
        nearest_seed = np.maximum(nearest_seed, cosines[seeds[-1]])
    clusters: Ints = cosines[seeds].argmax(axis=0)
    for _ in range(_K_MEANS_ROUNDS):
        members = (clusters == np.arange(count)[:, None]).astype(float)
        sums = members @ cosines
        norms = np.sqrt((sums * members).sum(axis=1, keepdims=True))
        previous, clusters = clusters, (sums / norms.clip(min=1e-12)).argmax(axis=0)
        if (clusters == previous).all():
            break
    return clusters
