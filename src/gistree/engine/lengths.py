"""The length of a summary, where the caller left it open."""

import math

from gistree.budget import Budget
from gistree.engine.selection.answers import answer_length
from gistree.text.collection import Collection
from gistree.text.query import Query

_LONGEST_DEFAULT = 10


def settle_budget(
    budget: Budget | None, collection: Collection, query: Query | None, fewest_lines: int = 1
) -> Budget:
    """A ratio becomes words. The default grows with the root of how much there is to say."""
    if budget is None and query and query.chances is not None:
        return Budget(min(_LONGEST_DEFAULT, answer_length(collection, query.chances)), "sentences")
    if budget is None:
        length = query.answer_length if query else math.ceil(math.sqrt(len(collection) / 2))
        return Budget(min(_LONGEST_DEFAULT, max(length, fewest_lines)), "sentences")
    if budget.unit == "ratio":
        words = int((collection.lengths * collection.copies).sum())
        return Budget(max(1, math.floor(budget.limit * words + 1e-9)), "words")
    return budget
