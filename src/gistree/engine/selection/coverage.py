"""Selection by the weight of the n-grams that the summary does not yet cover."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from gistree.engine.concepts.ngrams import Ngrams
from gistree.engine.scoring.vectors import cosines, unit_vectors
from gistree.engine.selection.context import Context, Reading
from gistree.engine.selection.draft import CAREFUL_PICKS, Bias, Draft
from gistree.text.collection import Collection
from gistree.text.sparse import Floats, Ints, largest

# Only so many sentences are scored again after each pick.
_POOL = 3000
# The power of 1 − likeness. The same fact in other words shares few pairs, so damping alone lets it in.
_NOVELTY = 1.5
# In one document a passage reads better than scattered lines: a pick's neighbour gains so much, and the gain
# fades over so many sentences.
_NEIGHBOUR, _REACH = 0.5, 3
# Each line costs a reader this share of the budget, up to so many words, or a long summary fills with scraps.
_OVERHEAD, _MOST_OVERHEAD = 0.035, 14
# With room for about so many picks left, so many candidates are each tried to the end.
_LAST_PICKS, _TRIES = 3, 6
# A pick is swapped only for one with this share of its score.
_LEAST_SWAP = 0.55
# The last pick needs this ease, and this share of the usual score of those before.
_LEAST_EASE, _LEAST_SCORE = 0.55, 0.4


@dataclass(frozen=True)
class Coverage:
    """A selector. A sentence scores the weight of its n-grams, times its factor."""

    collection: Collection
    ngrams: Ngrams
    weights: Floats
    factors: Floats
    # Each multiplies the factors for one of the first picks, in turn; from 0 to 1.
    openings: Sequence[Floats]
    # What an n-gram's weight is multiplied by each time that it is covered.
    damping: float

    def __call__(self, draft: Draft) -> None:
        select_by_coverage(draft, self.collection, self._biased(draft.bias))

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
    sentence: int
    score: float
    reading: Reading


class _Plan(NamedTuple):
    draft: Draft
    weights: Floats
    # For each sentence of the pool, its highest cosine with a pick.
    likeness: Floats
    total: float = 0


def select_by_coverage(draft: Draft, collection: Collection, worth: Coverage) -> None:
    """Each pick has the most worth for its size, counting how easily it reads and how new it is."""
    incidence = worth.ngrams.incidence
    sizes = draft.sizes + min(_OVERHEAD * draft.words_left, _MOST_OVERHEAD)

    def scores(weights: Floats) -> Floats:
        return incidence.sum_rows(weights[incidence.columns]) * worth.factors / sizes

    pool = draft.shortlist(scores(worth.weights) * (1 + worth.openings[0]), _POOL)
    search = _Search(collection, replace(worth, factors=draft.boosted(worth.factors)), sizes, pool)
    plan = search.finished(_Plan(draft.copy(), worth.weights, np.zeros(len(pool))), _TRIES)
    for pick in plan.draft.picks:
        draft.add(pick.sentence, pick.score, pick.anchor, pick.reasons)
    if not draft.is_ending(1):
        draft.add_by(scores(plan.weights))


class _Search:
    def __init__(self, collection: Collection, worth: Coverage, sizes: Floats, pool: Ints) -> None:
        self._worth, self._sizes, self._pool = worth, sizes, pool
        self._context = Context(collection)
        self._is_one_document = len(collection.documents) == 1
        self._incidence = worth.ngrams.incidence.take_rows(pool)
        self._vectors = unit_vectors(collection.incidence).take_rows(pool)

    def finished(self, plan: _Plan, tries: int) -> _Plan:
        """When room runs short, a pick is swapped for a lesser one if that leads to a fuller ending."""
        while len(plan.draft.picks) < CAREFUL_PICKS:
            choices = self._choices(plan, tries if plan.draft.is_ending(_LAST_PICKS) else 1)
            plans = [
                self._after(plan, choice)
                for choice in choices
                if choice.score >= _LEAST_SWAP * choices[0].score
            ]
            if not plans:
                break
            plan = max(plans, key=lambda each: self.finished(each, 1).total) if plans[1:] else plans[0]
        return plan

    def _after(self, plan: _Plan, choice: _Choice) -> _Plan:
        (sentence, score, reading), ngrams = choice, self._worth.ngrams
        draft, weights, held = plan.draft.copy(), plan.weights.copy(), ngrams.incidence.row(choice.sentence)
        draft.add(sentence, score, reading.anchor, ngrams.weightiest(held, weights))
        weights[held] *= self._worth.damping
        likeness = cosines(self._vectors, int(np.searchsorted(self._pool, sentence)))
        total = plan.total + score * self._sizes[sentence]
        return _Plan(draft, weights, np.maximum(plan.likeness, likeness), total)

    def _choices(self, plan: _Plan, count: int) -> list[_Choice]:
        """The best, in order. Ease only lowers a score, so it is worked out only where it could matter."""
        draft, pool = plan.draft, self._pool
        picks = [pick.sentence for pick in draft.picks]
        ceilings = self._incidence.sum_rows(plan.weights[self._incidence.columns])
        ceilings *= self._worth.factors[pool] / self._sizes[pool]
        ceilings *= (1 - plan.likeness.clip(max=1)) ** _NOVELTY
        if picks and self._is_one_document:
            gaps = abs(pool[:, None] - picks).min(axis=1) - 1
            ceilings *= 1 + _NEIGHBOUR * np.exp(-gaps / _REACH)
        if len(picks) < len(self._worth.openings):
            ceilings *= self._worth.openings[len(picks)][pool]
        # Room that only a scrap would fit is left empty.
        least_ease, least = (
            (_LEAST_EASE, _LEAST_SCORE * _usual_score(draft)) if draft.is_ending(1) else (0, 0)
        )
        choices: list[_Choice] = []
        for row in largest(ceilings, draft.candidates[pool] & (ceilings >= least), len(pool)).tolist():
            if len(choices) == count and ceilings[row] <= choices[-1].score:
                break
            reading = self._context.reading(int(pool[row]), picks)
            choice = _Choice(int(pool[row]), ceilings[row] * reading.ease, reading)
            if reading.ease >= least_ease and choice.score >= least:
                choices = sorted([*choices, choice], key=lambda each: -each.score)[:count]
        return choices


def _usual_score(draft: Draft) -> float:
    return sorted(pick.score for pick in draft.picks)[(len(draft.picks) - 1) // 2]
