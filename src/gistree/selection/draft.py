"""A summary in the making. The budget, the tiers and repetition are handled here, for every method."""

from bisect import bisect_right
from dataclasses import dataclass

import numpy as np

from gistree.analysis.collection import Collection
from gistree.analysis.sparse import Floats, Ints, Mask
from gistree.budget import Budget
from gistree.errors import Notice
from gistree.languages.words import word_ends
from gistree.selection.candidates import NEAR_REPEAT, NEVER

# Work that compares a pick with the whole input is done for this many picks; no one reads more closely.
CAREFUL_PICKS = 100
_NEAR_REPEAT_OVERLAP = 0.5


@dataclass(frozen=True)
class Pick:
    sentence: int
    score: float
    # How many characters are kept, when the sentence is cut to fit.
    cut: int | None = None


class Draft:
    """A method asks for the `best` sentence by its own scores and `add`s it, until there is none."""

    def __init__(self, collection: Collection, budget: Budget, tiers: Ints, *, fill: bool) -> None:
        self.picks: list[Pick] = []
        self.notices: list[Notice] = []
        self._collection = collection
        self._budget = budget
        self._fill = fill
        self._tiers = tiers.copy()
        sized = zip(collection.texts, collection.lengths.tolist(), strict=True)
        self.costs = np.array([budget.cost(*size) + budget.separator for size in sized], np.intp)
        self._highest_cost = self.costs.max()
        self._room = int(budget.limit) + budget.separator
        self._open_tier()

    @property
    def candidates(self) -> Mask:
        """The sentences that could be picked next."""
        return np.isfinite(self._barriers)

    def best(self, scores: Floats) -> int | None:
        """The candidate with the highest score, and of equals the earliest."""
        sentence = int(np.argmax(scores + self._barriers))
        return None if self._barriers[sentence] else sentence

    def add(self, sentence: int, score: float) -> None:
        if self.costs[sentence] > self._room:
            self.add_cut(sentence, score)
            return
        self.picks.append(Pick(sentence, float(score)))
        self._room -= int(self.costs[sentence])
        self._tiers[sentence] = NEVER
        self._barriers[sentence] = -np.inf
        self._left_in_tier -= 1
        careful = len(self.picks) <= CAREFUL_PICKS
        if careful:
            near = self._near_repeats(sentence)
            self._tiers[near] = np.maximum(self._tiers[near], NEAR_REPEAT)
        if careful or not self._left_in_tier or self._room < self._highest_cost:
            self._open_tier()

    def add_cut(self, sentence: int, score: float) -> None:
        """Add as many of the sentence's words as fit, and end the draft."""
        text = self._collection.texts[sentence]
        ends = word_ends(text, self._collection.language_of(sentence).code)
        room = self._room - self._budget.separator
        words = bisect_right(range(len(ends)), room, key=lambda i: self._budget.cost(text[: ends[i]], i + 1))
        if words:
            self.picks.append(Pick(sentence, float(score), ends[words - 1]))
        self._room = 0
        self._open_tier()

    def add_by(self, scores: Floats) -> None:
        """Fill the rest of the draft by scores that no pick changes."""
        while (sentence := self.best(scores)) is not None:
            self.add(sentence, scores[sentence])

    def _open_tier(self) -> None:
        """Make candidates of the best tier left. Room that it cannot use is not padded from a worse one."""
        fits = self.costs <= self._room if not self._fill else np.full(len(self.costs), self._room > 0)
        tier = (self._tiers if self.picks else self._tiers[fits]).min(initial=NEVER)
        in_tier = (self._tiers == tier) & (tier != NEVER)
        self._left_in_tier = np.count_nonzero(in_tier)
        self._barriers = np.where(in_tier & fits, 0, -np.inf)

    def _near_repeats(self, sentence: int) -> Mask:
        incidence = self._collection.incidence
        concepts = incidence.row(sentence)
        shared = incidence.transposed.take_rows(concepts).column_sizes()
        smaller = np.minimum(np.diff(incidence.starts), len(concepts))
        return (shared >= 4) & (shared >= _NEAR_REPEAT_OVERLAP * smaller)
