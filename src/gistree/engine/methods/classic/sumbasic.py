"""SumBasic (Nenkova and Vanderwende)."""

from gistree.engine.methods.method import Method, NoSettings
from gistree.engine.scoring.vectors import sentence_weights
from gistree.engine.selection.draft import Draft
from gistree.engine.selection.greedy import select_greedily
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Floats


def select(collection: Collection, query: Query | None, draft: Draft, settings: NoSettings) -> None:
    words = collection.incidence
    counts = words.sum_columns(words.values * sentence_weights(collection, query)[words.rows])
    shares = words.values / words.sum_rows(words.values)[words.rows]

    def mean_probabilities(picks: list[int]) -> Floats:
        probabilities = counts / (counts.sum() or 1)
        for pick in picks:
            probabilities[words.row(pick)] **= 2
        return words.sum_rows(shares * probabilities[words.columns])

    select_greedily(draft, mean_probabilities)


METHOD = Method("sumbasic", "The mean probability of a sentence's words, squared once picked.", select)
