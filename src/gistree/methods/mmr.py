"""Maximal marginal relevance (Carbonell and Goldstein)."""

from dataclasses import dataclass
from typing import Literal

from gistree.analysis.collection import Collection
from gistree.analysis.query import Query
from gistree.analysis.sparse import of_highest
from gistree.methods.method import Method
from gistree.methods.settings import setting
from gistree.saliency.frequency import importance
from gistree.saliency.vectors import centrality, unit_vectors
from gistree.selection.damping import log_gain
from gistree.selection.draft import Draft
from gistree.selection.mmr import select_by_mmr


@dataclass(frozen=True)
class Settings:
    balance: float = setting(0.7, "The weight of relevance against novelty (λ).", between=(0, 1))
    relevance: Literal["centroid", "frequency"] = setting(
        "centroid", "The cosine with the whole input, or the thesis's log frequency per word."
    )


def select(collection: Collection, query: Query | None, draft: Draft, settings: Settings) -> None:
    vectors = unit_vectors(collection.incidence)
    if settings.relevance == "centroid":
        relevance = centrality(vectors, collection, query)
    else:
        gains = log_gain(importance(collection, query))[collection.incidence.columns]
        relevance = collection.incidence.sum_rows(gains) / collection.lengths
    select_by_mmr(draft, of_highest(relevance), vectors, settings.balance)


METHOD = Method("mmr", "Sentences like the whole input and unlike those already picked.", select, Settings)
