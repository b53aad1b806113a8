"""Selection by the weight of the n-grams that the summary does not yet cover."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from statistics import median_low
from typing import NamedTuple

import numpy as np

from gistree.engine.concepts.ngrams import Ngrams
from gistree.engine.scoring.vectors import cosines, unit_vectors
from gistree.engine.selection.context import Context, Reading
from gistree.engine.selection.draft import CAREFUL_PICKS, Bias, Draft
from gistree.text.collection import Collection
from gistree.text.sparse import Floats, largest

# Only the best sentences are scored again after each pick: one a word of the budget, within these bounds.
_SMALLEST_POOL, _LARGEST_POOL = 200, 3000
# A score is multiplied by (1 − similarity to a pick) to this power. The same fact in other words shares
# few pairs, so damping alone lets it in.
_NOVELTY = 1.5
# A general line with its detail reads better than two stray lines. So in a lone document, once a
# paragraph's first or second sentence is picked, the score of the other is multiplied by this.
_PAIR = 4.0
# In words. A shorter summary needs its room for the main points, and favours details less.
_ROOM_FOR_DETAILS = 200
# Every sentence counts as longer by this share of the budget, but by _MOST_OVERHEAD words at most. Otherwise
# a long summary would fill with scraps.
_OVERHEAD, _MOST_OVERHEAD = 0.035, 14
# With room for about _LAST_PICKS more, the best _TRIES candidates are each tried to the end of the summary.
_LAST_PICKS, _TRIES = 3, 6
# Such a candidate needs this share of the best one's score.
_LEAST_SWAP = 0.55
# The last pick needs this `Reading.ease`, and this share of the median score of the earlier picks.
_LEAST_EASE, _LEAST_SCORE = 0.55, 0.15


@dataclass(frozen=True)
class Coverage:
    """A selector. A sentence scores the weight of its n-grams, times its factor, over its size."""

    collection: Collection
    ngrams: Ngrams
    weights: Floats
    factors: Floats
    # Score multipliers for the first picks, from 0 to 1: `openings[0]` favours sentences that could open.
    openings: Sequence[Floats]
    # What an n-gram's weight is multiplied by each time that it is covered.
    damping: float
    # Whether a pick draws in the lines that detail it.
    wants_details: bool = True

    def __call__(self, draft: Draft) -> None:
        _Search(self._biased(draft.bias), draft).fill()

    def _biased(self, bias: Bias) -> "Coverage":
        incidence, biased = self.ngrams.incidence, self
        if bias.word_boosts:
            biased = replace(biased, weights=biased.weights * bias.word_boosts(incidence))
        if bias.shown:
            is_said = incidence.take_rows(np.array(bias.shown)).column_sizes() > 0
            biased = replace(
                biased,
                weights=biased.weights * np.where(is_said, self.damping, 1),
                factors=np.sqrt(self.factors),
                openings=[np.ones(len(self.collection))],
            )
        return biased


class _Choice(NamedTuple):
    # Its place in the pool.
    row: int
    score: float
    reading: Reading


class _Search:
    """Each pick has the best score, counting how easily it reads and how new it is."""

    def __init__(self, coverage: Coverage, draft: Draft) -> None:
        collection = coverage.collection
        self._coverage, self._draft, self._weights = coverage, draft, coverage.weights.copy()
        self._sizes = draft.sizes + min(_OVERHEAD * draft.words_left, _MOST_OVERHEAD)
        count = int(np.clip(draft.words_left, _SMALLEST_POOL, _LARGEST_POOL))
        self._pool = draft.shortlist(self._all_scores() * (1 + coverage.openings[0]), count)
        self._context = Context(collection)
        self._ngrams = coverage.ngrams.incidence.take_rows(self._pool)
        self._cosines = cache(partial(cosines, unit_vectors(collection.incidence, self._pool)))
        # For each sentence of the pool, its highest similarity to a pick.
        self._similarity = np.zeros(len(self._pool))
        # For each, its multiplier for making a pair with a pick.
        self._pairing = np.ones(len(self._pool))
        self._pair = _PAIR ** min(1, draft.words_left / _ROOM_FOR_DETAILS) if coverage.wants_details else 1

    def fill(self) -> None:
        draft = self._draft
        while len(draft.picks) < CAREFUL_PICKS and (choice := self._next()):
            self._take(choice)
        if not draft.is_ending(1):
            draft.add_by(self._all_scores())

    def _all_scores(self) -> Floats:
        return (
            self._coverage.ngrams.incidence.row_totals(self._weights) * self._coverage.factors / self._sizes
        )

    def _take(self, choice: _Choice) -> None:
        held = self._ngrams.row(choice.row)
        reasons = self._coverage.ngrams.weightiest(held, self._weights)
        self._draft.add(int(self._pool[choice.row]), choice.score, choice.reading.anchor, reasons)
        self._weights[held] *= self._coverage.damping
        self._similarity = np.maximum(self._similarity, self._cosines(choice.row))
        sentence, leads = self._pool[choice.row], self._coverage.collection.structure.leads
        if leads[sentence]:
            self._pairing[self._pool == sentence + 1] = self._pair
        elif sentence and leads[sentence - 1]:
            self._pairing[self._pool == sentence - 1] = self._pair

    def _next(self) -> _Choice | None:
        """When room runs short, the best pick gives way to a lesser one that leads to a fuller ending."""
        draft = self._draft
        picks = [pick.sentence for pick in draft.picks]
        factors = self._factors(picks) * draft.candidates[self._pool]
        scores = self._scores(self._weights, self._similarity, factors)
        reading = cache(lambda row: self._context.reading(int(self._pool[row]), picks))
        if not draft.is_ending(_LAST_PICKS):
            return next(iter(self._best(scores, reading, 1, is_last=False)), None)
        choices = self._best(scores, reading, _TRIES, draft.is_ending(1))
        good = [choice for choice in choices if choice.score >= _LEAST_SWAP * choices[0].score]
        if len(good) == 1:
            return good[0]
        return max(good, key=lambda choice: self._ending_gain(choice, factors, reading), default=None)

    def _ending_gain(self, first: _Choice, factors: Floats, reading: Callable[[int], Reading]) -> float:
        """About what the rest of the room would gain, if it were filled starting with this choice."""
        costs, room = self._draft.costs[self._pool], self._draft.room
        longest = max(self._draft.costs[pick.sentence] for pick in self._draft.picks)
        weights, similarity = self._weights.copy(), self._similarity
        gain, choices = 0.0, [first]
        while choices:
            row, score, _ = choices[0]
            gain += score * self._sizes[self._pool[row]]
            room -= costs[row]
            weights[self._ngrams.row(row)] *= self._coverage.damping
            similarity = np.maximum(similarity, self._cosines(row))
            factors = factors * (costs <= room)
            if not factors.any():
                break
            choices = self._best(
                self._scores(weights, similarity, factors), reading, 1, is_last=room < longest
            )
        # The same picks in another order can gain the same, and rounding errors must not choose between them.
        return round(gain, 9)

    def _scores(self, weights: Floats, similarity: Floats, factors: Floats) -> Floats:
        return self._ngrams.sum_rows(weights[self._ngrams.columns]) * _novelty(similarity) * factors

    def _best(
        self, scores: Floats, reading: Callable[[int], Reading], count: int, is_last: bool
    ) -> list[_Choice]:
        """The best few, in order. Ease only lowers a score, so it is worked out only where it matters."""
        least_ease = least_score = 0.0
        if is_last:
            # Room that only a scrap would fit is left empty.
            least_ease = _LEAST_EASE
            least_score = _LEAST_SCORE * median_low(pick.score for pick in self._draft.picks)
        choices: list[_Choice] = []
        for row in largest(scores, scores > least_score, len(scores)).tolist():
            if len(choices) == count and scores[row] <= choices[-1].score:
                break
            choice = _Choice(row, scores[row] * reading(row).ease, reading(row))
            if choice.reading.ease >= least_ease and choice.score >= least_score:
                choices = sorted([*choices, choice], key=lambda each: -each.score)[:count]
        return choices

    def _factors(self, picks: list[int]) -> Floats:
        """What multiplies the weight of each sentence of the pool, for the pick after these."""
        coverage, pool = self._coverage, self._pool
        factors: Floats = self._draft.boosted(coverage.factors)[pool] / self._sizes[pool]
        factors *= self._pairing
        if len(picks) < len(coverage.openings):
            factors *= coverage.openings[len(picks)][pool]
        return factors


def _novelty(similarity: Floats) -> Floats:
    novelty: Floats = (1 - similarity.clip(max=1)) ** _NOVELTY
    return novelty
