"""The ways of selecting that several methods share: greedy, MMR, damping, and scoring a bounded pool."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

import numpy as np

from gistree.engine.scoring.vectors import cosines
from gistree.engine.selection.draft import CAREFUL_PICKS, Draft, Selector
from gistree.errors import Notice
from gistree.text.sparse import Floats, Ints, Sparse, largest, of_highest

T = TypeVar("T")
# From the picked sentences, what each sentence would add.
Gains = Callable[[list[int]], Floats]
# What one sentence would add.
Gain = Callable[[int], float]


def picked(draft: Draft) -> list[int]:
    return [pick.sentence for pick in draft.picks]


def with_notices(selector: Selector, notices: Sequence[Notice]) -> Selector:
    """The same selector, but it first adds the scorer's notices to the draft."""

    def select(draft: Draft) -> Mapping[int, int] | None:
        draft.notices.extend(notices)
        return selector(draft)

    return select


def select_greedily(draft: Draft, gains: Gains) -> None:
    """Pick the sentence that adds most, again and again."""
    scores = gains(picked(draft))
    while len(draft.picks) < CAREFUL_PICKS and (sentence := draft.best(scores)) is not None:
        draft.add(sentence, scores[sentence])
        scores = gains(picked(draft))
    draft.add_by(scores)


def select_lazily(draft: Draft, bounds: Floats, gain_after: Callable[[list[int]], Gain]) -> None:
    """Greedy selection for gains that never grow, starting from each sentence's first gain in `bounds`.

    An old gain is an upper bound, so only that of the best sentence is worked out again.
    """
    gain, fresh = gain_after([]), set[int]()
    while len(draft.picks) < CAREFUL_PICKS and (sentence := draft.best(bounds)) is not None:
        if sentence in fresh:
            draft.add(sentence, bounds[sentence])
            gain, fresh = gain_after(picked(draft)), set()
        else:
            bounds[sentence] = gain(sentence)
            fresh.add(sentence)
    draft.add_by(bounds)


def by_mmr(relevance: Floats, vectors: Sparse, balance: float) -> Selector:
    """Each pick maximizes balance × relevance − (1 − balance) × its highest cosine with an earlier pick."""

    def select(draft: Draft) -> None:
        redundancy = np.zeros(len(relevance))
        scores = balance * relevance
        while len(draft.picks) < CAREFUL_PICKS and (sentence := draft.best(scores)) is not None:
            draft.add(sentence, scores[sentence])
            redundancy = np.maximum(redundancy, cosines(vectors, sentence))
            scores = balance * relevance - (1 - balance) * redundancy
        draft.add_by(scores)

    return select


def log_gain(weighted_frequency: Floats) -> Floats:
    return np.log(np.maximum(weighted_frequency, 1))


class DampedScores:
    """Scores that fall as a summary covers their concepts (thesis 3.5.3 and 4.3.2).

    A sentence's score is its factor times the sum of max(0, log(strength × damped frequency)).
    """

    def __init__(self, strengths: Sparse, frequency: Floats, factors: Floats, damping: float) -> None:
        self.frequency = frequency.copy()
        self.factors = factors
        self.scores = factors * strengths.sum_rows(log_gain(strengths.values * frequency[strengths.columns]))
        self._strengths = strengths
        self._damping = damping

    def damp(self, sentence: int) -> None:
        """Damp the sentence's concepts, and update only the sentences that hold one that still counts."""
        concepts = self._strengths.row(sentence)
        concepts = concepts[self.frequency[concepts] > 1]
        if len(concepts):
            holders = self._strengths.transposed.take_rows(concepts)
            before = holders.values * self.frequency[concepts][holders.rows]
            loss = log_gain(before) - log_gain(before * self._damping)
            np.subtract.at(self.scores, holders.columns, loss * self.factors[holders.columns])
            self.frequency[concepts] *= self._damping


def select_with_damping(draft: Draft, damped: DampedScores) -> None:
    while (sentence := draft.best(damped.scores)) is not None:
        draft.add(sentence, damped.scores[sentence])
        damped.damp(sentence)


def most_central(draft: Draft, closeness: Floats, count: int) -> tuple[Ints, Floats]:
    """A pool of `count` sentences, for a method that compares each with every other.

    The draft's candidates come first, and then those of the highest `closeness` (0 to 1). Also gives
    a score of at most 0 for every sentence, which ranks those outside the pool last.
    """
    total = len(closeness)
    pool = np.sort(largest(closeness + draft.candidates, np.ones(total, bool), count))
    if len(pool) < total:
        message = f"only the {len(pool):,} most central of {total:,} sentences were compared"
        draft.notices.append(Notice("candidates-limited", message))
    return pool, closeness - 1


def once_per_pool(work: Callable[[Ints], T]) -> Callable[[Ints], T]:
    """Remembers the last result, since the drafts of one input mostly have the same pool of sentences."""

    @lru_cache(maxsize=1)
    def remembered(pool: tuple[int, ...]) -> T:
        return work(np.array(pool, np.intp))

    return lambda pool: remembered(tuple(pool.tolist()))


def by_pool_scores(closeness: Floats, most: int, score: Callable[[Ints], Floats]) -> Selector:
    """`score` gives the `most` central sentences a score of 0 or more. The others follow, by `closeness`."""
    score = once_per_pool(score)

    def select(draft: Draft) -> None:
        pool, scores = most_central(draft, closeness, most)
        scores[pool] = score(pool)
        draft.add_by(scores)

    return select


def by_reranking(rough: Floats, most: int, score: Callable[[Ints], Floats]) -> Selector:
    """A costly `score` ranks the `most` best sentences by a `rough` score. The others follow them."""
    closeness, score = of_highest(rough - rough.min()) / 2, once_per_pool(score)

    def select(draft: Draft) -> None:
        pool, scores = most_central(draft, closeness, most)
        fine = score(pool)
        scores += fine.min()
        scores[pool] = fine
        draft.add_by(scores)

    return select
