"""The set of most relevance less redundancy (McDonald)."""

from dataclasses import dataclass

import numpy as np

from gistree.engine.methods.method import Method
from gistree.engine.methods.settings import setting
from gistree.engine.scoring.graph import products
from gistree.engine.scoring.vectors import centrality, unit_vectors
from gistree.engine.selection.draft import Draft
from gistree.engine.selection.exact import EXTRA, Program, select_exactly
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Floats, Ints, Sparse, of_highest


@dataclass(frozen=True)
class Settings:
    redundancy: float = setting(1.0, "The weight of the cosine of each two picks.", between=(0, 10))
    max_sentences: int = setting(30, "How many sentences the solver chooses among.", between=(1, 500))
    time_limit: float = setting(10.0, "The seconds that the solver may take.", between=(0, 86_400))


def select(collection: Collection, query: Query | None, draft: Draft, settings: Settings) -> None:
    vectors = unit_vectors(collection.incidence)
    # By size, or many short sentences would always beat a few full ones.
    relevance: Floats = of_highest(centrality(vectors, collection, query)) * draft.sizes / draft.sizes.mean()

    def gains(picks: list[int]) -> Floats:
        summary = vectors.take_rows(np.array(picks, np.intp))
        overlap = vectors.sum_rows(vectors.values * summary.sum_columns(summary.values)[vectors.columns])
        return relevance - settings.redundancy * overlap

    def program(pool: Ints, picks: list[int]) -> Program:
        penalties = settings.redundancy * np.tril(products(vectors.take_rows(pool), with_self=False))
        pairs = np.argwhere(penalties)
        links = Sparse.counting(np.arange(len(pairs)).repeat(2), pairs.ravel(), (len(pairs), len(pool)))
        return Program(gains(picks)[pool], -penalties[penalties > 0], links)

    select_exactly(draft, gains, program, settings.max_sentences, settings.time_limit)


METHOD = Method(
    "ilp", "The set with the most relevance less redundancy, found exactly.", select, Settings, extra=EXTRA
)
