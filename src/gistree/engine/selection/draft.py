"""A summary in the making. The budget, the tiers and repetition are handled here, for every method."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from gistree.budget import Budget
from gistree.engine.selection.candidates import NEAR_REPEAT, NEVER
from gistree.errors import Notice
from gistree.text.collection import Collection
from gistree.text.languages.language import word_ends
from gistree.text.sparse import Floats, Ints, Mask, Sparse

# Work that compares a pick with the whole input is done for this many picks; no one reads more closely.
CAREFUL_PICKS = 100
# A near repeat shares at least this many concepts with a pick.
_FEWEST_SHARED = 4
# The scores of a part with n lines are divided by (1 + n) to this power.
_SPREAD = 0.75
# A part that has no line yet, though its size would earn it n, has its scores multiplied by 1 + n ** _OWED.
_OWED = 2
# A heading for every line makes a list, not an outline. So there is room for _FEW_PARTS, or for one part in
# every _WORDS_A_PART words. The scores in any further part are multiplied by _ONE_PART_TOO_MANY.
_FEW_PARTS, _WORDS_A_PART, _ONE_PART_TOO_MANY = 5, 40, 0.15

Reasons = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Pick:
    sentence: int
    score: float
    # How many characters are kept, when the sentence is cut to fit.
    cut: int | None = None
    # The earlier pick that it cannot be understood without.
    anchor: int | None = None
    # What earned it its place: words and phrases, each as its terms.
    reasons: Reasons = ()


class Picked(NamedTuple):
    """What a selection gives."""

    picks: Sequence[Pick] = ()
    # The method's own tree, if it has one.
    parents: Mapping[int, int] | None = None
    notices: Sequence[Notice] = ()


@dataclass(frozen=True)
class Bias:
    """Turns any method towards some sentences, such as one side of a comparison or the details of a line."""

    allowed: Mask | bool = True
    # Multiplies each sentence's score.
    boosts: Floats | None = None
    # For a method that weighs words: from which sentences hold each word, a multiplier for its weight.
    word_boosts: Callable[[Sparse], Floats] | None = None
    # The sentences that the reader has already, to which the picks are added.
    shown: Sequence[int] = ()
    # Each sentence's part. A part that has lines already gives way to the others.
    parts: Ints | None = None
    # If the parts are shown under headings, the share of the content that each holds.
    shares: Floats | None = None
    # A sentence nearly repeats a pick if they have this share of the shorter one's concepts in common.
    overlap: float = 0.5

    def times(self, boosts: Floats) -> "Bias":
        return replace(self, boosts=boosts if self.boosts is None else self.boosts * boosts)


NO_BIAS = Bias()


class Draft:
    """A method asks for the `best` sentence by its own scores and `add`s it, until there is none."""

    def __init__(
        self, collection: Collection, budget: Budget, tiers: Ints, *, fill: bool, bias: Bias = NO_BIAS
    ) -> None:
        self.bias = bias
        self.picks: list[Pick] = []
        self.notices: list[Notice] = []
        # If so, only what other documents say can be a near repeat of a pick.
        self.trusts_own_document = False
        self._collection = collection
        self._budget = budget
        self._fill = fill
        self._tiers = tiers.copy()
        # The sentences that may be picked at all.
        self.allowed: Mask = tiers != NEVER
        self.costs = sentence_costs(collection, budget)
        self._highest_cost = self.costs.max()
        self._cost_of_a_word = float(self.costs.sum() / collection.lengths.sum())
        self._room = budget.room
        # Whether some sentence may have to give way to a shorter one.
        self._crowded = budget.unit != "sentences" and self.costs.sum() > self._room
        self._most_parts = max(_FEW_PARTS, self.words_left // _WORDS_A_PART)
        self._open_tier()

    @property
    def candidates(self) -> Mask:
        """The sentences that could be picked next."""
        return np.isfinite(self._barriers)

    @property
    def sizes(self) -> Floats:
        """Each sentence's cost in average words; under a count of lines, its own words."""
        lengths = self._collection.lengths
        return (
            lengths.astype(float) if self._budget.unit == "sentences" else self.costs / self._cost_of_a_word
        )

    @property
    def room(self) -> int:
        """What is left of the budget, in the unit of `costs`."""
        return self._room

    @property
    def words_left(self) -> float:
        return self._room / self._cost_of_a_word

    def boosted(self, scores: Floats) -> Floats:
        """The scores with the bias. Negative ones are first raised to 0, or a boost would lower them."""
        boosts, parts = self.bias.boosts, self.bias.parts
        if parts is not None and self.picks:
            boosts = self._turns(parts)[parts] * (1 if boosts is None else boosts)
        if boosts is None:
            return scores
        boosted: Floats = (scores - scores.min(initial=0, where=np.isfinite(scores))) * boosts
        return boosted

    def _turns(self, parts: Ints) -> Floats:
        """For each part, a multiplier from the lines that the parts have so far."""
        lines = np.bincount(parts[[pick.sentence for pick in self.picks]], minlength=parts[-1] + 1)
        turns: Floats = np.float_power(1 + lines, -_SPREAD)
        if self.bias.shares is not None:
            owed = self.bias.shares * len(self.picks)
            is_crowded = np.count_nonzero(lines) >= self._most_parts
            turns[lines == 0] = ((_ONE_PART_TOO_MANY if is_crowded else 1) * (1 + owed**_OWED))[lines == 0]
        return turns

    def fits(self, sentence: int) -> bool:
        """Whether it can be added, whole or else cut to fill the room."""
        return self._fill or bool(self.costs[sentence] <= self._room)

    def best(self, scores: Floats) -> int | None:
        """The candidate with the highest score, and of equals the earliest."""
        sentence = int(np.argmax(self.boosted(scores) + self._barriers))
        return None if self._barriers[sentence] else sentence

    def is_free(self, sentence: int) -> bool:
        """Whether it may be picked, in whatever tier, and is not picked yet."""
        return bool(self._tiers[sentence] != NEVER)

    def shortlist(self, scores: Floats, count: int) -> Ints:
        """That many of the best sentences that fit, by tier and then by score, in their own order."""
        barred = (self.costs > self._room) & (not self._fill)
        return np.sort(np.lexsort((-self.boosted(scores), self._tiers, barred))[:count])

    def is_ending(self, picks: int) -> bool:
        """Whether whole sentences must fit, and the room is less than that many of the longest pick."""
        costs = [self.costs[pick.sentence] for pick in self.picks]
        return bool(costs) and not self._fill and self._crowded and self._room < picks * max(costs)

    def copy(self) -> "Draft":
        """To try picks on."""
        copied = copy(self)
        copied.picks = self.picks.copy()
        copied._tiers = self._tiers.copy()
        copied._barriers = self._barriers.copy()
        return copied

    def add(self, sentence: int, score: float, anchor: int | None = None, reasons: Reasons = ()) -> None:
        pick = Pick(sentence, float(score), None, anchor, reasons)
        if self.costs[sentence] > self._room:
            self.add_cut(pick)
            return
        self.picks.append(pick)
        self._room -= int(self.costs[sentence])
        self._tiers[sentence] = NEVER
        self._barriers[sentence] = -np.inf
        self._left_in_tier -= 1
        careful = len(self.picks) <= CAREFUL_PICKS
        if careful:
            near, documents = self._near_repeats(sentence), self._collection.document_numbers
            if self.trusts_own_document:
                near &= documents != documents[sentence]
            self._tiers[near] = np.maximum(self._tiers[near], NEAR_REPEAT)
        if careful or not self._left_in_tier or self._room < self._highest_cost:
            self._open_tier()

    def add_cut(self, pick: Pick) -> None:
        """Add as many of the sentence's words as fit, and end the draft."""
        text = self._collection.texts[pick.sentence]
        ends = word_ends(text, self._collection.language_of(pick.sentence).code)
        room = self._room - self._budget.separator
        words = bisect_right(range(len(ends)), room, key=lambda i: self._budget.cost(text[: ends[i]], i + 1))
        if words:
            self.picks.append(replace(pick, cut=ends[words - 1]))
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
        # Added to the scores: 0 for a candidate, and minus infinity for any other sentence.
        self._barriers = np.where(in_tier & fits, 0, -np.inf)

    def _near_repeats(self, sentence: int) -> Mask:
        incidence = self._collection.incidence
        concepts = incidence.row(sentence)
        shared = incidence.transposed.take_rows(concepts).column_sizes()
        smaller = np.minimum(np.diff(incidence.starts), len(concepts))
        return (shared >= _FEWEST_SHARED) & (shared >= self.bias.overlap * smaller)


# Fills a draft. It may return its own tree, as each pick's parent, in place of the one that all share.
Selector = Callable[[Draft], Mapping[int, int] | None]


def by_scores(scores: Floats) -> Selector:
    """The selector for scores that no pick changes."""
    return lambda draft: draft.add_by(scores)


def sentence_costs(collection: Collection, budget: Budget) -> Ints:
    """What each sentence takes of the budget, with the gap before it."""
    if budget.unit == "words":
        return collection.lengths
    sized = zip(collection.texts, collection.lengths.tolist(), strict=True)
    return np.array([budget.cost(text, words) for text, words in sized], np.intp) + budget.separator
