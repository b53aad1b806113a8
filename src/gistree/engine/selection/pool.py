"""The bounded pool of a method that compares every sentence with every other."""

import numpy as np

from gistree.engine.selection.draft import Draft
from gistree.errors import Notice
from gistree.text.sparse import Floats, Ints, largest


def most_central(draft: Draft, closeness: Floats, count: int) -> tuple[Ints, Floats]:
    """That many sentences, candidates first; and scores below 0, which put all others after them."""
    total = len(closeness)
    pool = np.sort(largest(closeness + draft.candidates, np.ones(total, bool), count))
    if len(pool) < total:
        message = f"only the {len(pool):,} most central of {total:,} sentences were compared"
        draft.notices.append(Notice("candidates-limited", message))
    return pool, closeness - 1
