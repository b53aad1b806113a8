"""Coverage and diversity, by lazy greedy selection (Lin and Bilmes)."""

from dataclasses import dataclass

import numpy as np

from gistree.engine.concepts.ngrams import find_ngrams
from gistree.engine.methods.method import Method
from gistree.engine.methods.settings import setting
from gistree.engine.scoring.clusters import find_clusters
from gistree.engine.scoring.frequency import sentence_factors
from gistree.engine.scoring.graph import products
from gistree.engine.scoring.vectors import centrality, sentence_weights, unit_vectors
from gistree.engine.selection.draft import Draft
from gistree.engine.selection.greedy import Gain, select_lazily
from gistree.engine.selection.pool import most_central
from gistree.text.collection import Collection
from gistree.text.query import Query

_SENTENCES_A_CLUSTER = 5
# As in `sequential`.
_FOCUS = 2.5


@dataclass(frozen=True)
class Settings:
    saturation: float = setting(
        6.0, "How many average sentences it takes to cover a sentence (α × N).", between=(0, 10_000)
    )
    diversity: float = setting(15.0, "The weight of diversity against coverage (λ).", between=(0, 1000))
    position: bool = setting(True, "Reward sentences early in their document, unless there is a query.")
    max_sentences: int = setting(2000, "How many sentences are compared.", between=(1, 5000))


def select(collection: Collection, query: Query | None, draft: Draft, settings: Settings) -> None:
    vectors = unit_vectors(find_ngrams(collection, query).incidence)
    pool, bounds = most_central(draft, centrality(vectors, collection, query), settings.max_sentences)
    places = {sentence: place for place, sentence in enumerate(pool.tolist())}
    similarity = products(vectors.take_rows(pool), with_self=True)
    clusters = find_clusters(similarity, -(-len(pool) // _SENTENCES_A_CLUSTER))
    weights = sentence_weights(collection, query)[pool]
    caps = settings.saturation * similarity.mean(axis=1)
    preference = sentence_factors(collection, query, settings.position, _FOCUS) * collection.lengths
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
            return float(weights @ np.minimum(similarity[place], uncovered) + settings.diversity * diversity)

        return gain

    bounds[pool] = list(map(gain_after([]), places))
    select_lazily(draft, bounds, gain_after)


METHOD = Method(
    "submodular", "Sentences that cover the others and come from many clusters.", select, Settings
)
