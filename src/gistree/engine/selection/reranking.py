"""For a method too costly to score every sentence: a cheap score decides which ones it does."""

from collections.abc import Callable

from gistree.engine.selection.draft import Draft
from gistree.engine.selection.pool import most_central
from gistree.text.sparse import Floats, Ints, of_highest


def select_by_reranking(draft: Draft, rough: Floats, most: int, score: Callable[[Ints], Floats]) -> None:
    """`score` takes the sentences of the pool. The others come after them, by their `rough` scores."""
    pool, scores = most_central(draft, of_highest(rough - rough.min()) / 2, most)
    fine = score(pool)
    scores += fine.min()
    scores[pool] = fine
    draft.add_by(scores)
