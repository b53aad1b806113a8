"""Maximal marginal relevance (Carbonell and Goldstein)."""

from dataclasses import dataclass
from typing import Literal

from gistree.engine.methods.method import Method
from gistree.engine.methods.settings import setting
from gistree.engine.scoring.frequency import importance
from gistree.engine.scoring.vectors import centrality, unit_vectors
from gistree.engine.selection.damping import log_gain
from gistree.engine.selection.draft import Draft
from gistree.engine.selection.mmr import select_by_mmr
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import of_highest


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
