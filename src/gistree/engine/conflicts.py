"""Figures that differ: where another document gives another figure for the same thing."""

import datetime
import math
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from gistree.text.collection import Collection
from gistree.text.figures import Account, Figure, account_of, fate_words, units_in
from gistree.text.languages import unspaced
from gistree.text.sparse import largest
from gistree.text.when import mentions

# The most figures of one sentence that are checked.
_MOST_FIGURES = 6
# Each is compared with the few sentences with most of the words near it, and at least this share of them.
_MOST_COMPARED, _LEAST_SHARED = 8, 0.3
# A word that this share of the documents have is their common subject, which a report may leave unsaid.
_SUBJECT = 0.7
# Two reports count as in the same words if one adds at most this many words for each word that they share.
_MOST_ADDED = 0.34
# Smaller whole numbers count too many things to be matched in other words.
_LEAST_TELLING = 10
# The largest ratio between two figures that are reported in other words, unless a toll has risen.
_MOST_APART = 2
# Reports in other words that are further apart than this are seldom of one thing.
_NEWS_LASTS = datetime.timedelta(60)


class _Likeness(NamedTuple):
    """What two reports in other words need in common."""

    words: int
    # The cosine of the words near the figures, alone and when that of the whole sentences is added.
    near: float
    in_all: float


_OF_A_TOLL, _OF_ANY_FIGURE = _Likeness(3, 0.33, 0.52), _Likeness(4, 0.4, 0.75)


class Conflict(NamedTuple):
    sentence: int
    # Its figure, as it is written.
    figure: str


class _Report(NamedTuple):
    """A figure, with its sentence."""

    figure: Figure
    sentence: int
    account: Account
    written: datetime.date | None


class Conflicts:
    """`of(sentence)` gives its conflicts. They are found on demand, since finding all would be slow."""

    def __init__(self, collection: Collection) -> None:
        self._collection = collection
        self.account = cache(lambda at: account_of(self.text(at), collection.language_of(at)))
        self._units = cache(lambda at: units_in(self.text(at)))
        self.of = cache(self._find)
        self._rarity = cache(self._find_rarity)

    def text(self, sentence: int) -> str:
        """In the script of the word lists."""
        return unspaced.simplified(self._collection.texts[sentence])

    def written(self, sentence: int) -> datetime.date | None:
        """The date of the latest document that has the sentence."""
        collection = self._collection
        places = [collection.units[sentence], *collection.repeats.get(sentence, [])]
        return max(filter(None, (collection.documents[unit.document].date for unit in places)), default=None)

    def _find(self, sentence: int) -> list[Conflict]:
        if len(self._collection.documents) == 1 or not self._has_figure(sentence):
            return []
        conflicts: dict[int, Conflict] = {}
        for own in self._reports(sentence):
            for other in self._rivals(own):
                if differing := [each.figure for each in self._reports(other) if self._differ(own, each)]:
                    closest = max(differing, key=lambda each: self._cosine(own.figure.near, each.near))
                    conflicts.setdefault(other, Conflict(other, closest.written))
        return list(conflicts.values())

    def _has_figure(self, sentence: int) -> bool:
        return bool(self._units(sentence))

    def _may_have(self, sentence: int, measure: str) -> bool:
        """Whether it might give a figure in this measure, which spares most rivals a full account."""
        if measure in self._units(sentence):
            return True
        collection = self._collection
        # Without spaces, the word after a figure may be cut otherwise than it is in the whole sentence.
        if unspaced.occurs_in(measure):
            return True
        concept = collection.concept_ids.get(measure)
        return concept is not None and concept in collection.incidence.row(sentence)

    def _reports(self, sentence: int) -> list[_Report]:
        account, written = self.account(sentence), self.written(sentence)
        return [_Report(figure, sentence, account, written) for figure in account.figures[:_MOST_FIGURES]]

    def _rivals(self, report: _Report) -> Iterator[int]:
        """The sentences of other documents that may give a figure for the same thing, the likeliest first."""
        collection, figure = self._collection, report.figure
        ids, numbers = collection.concept_ids, collection.document_numbers
        fates = fate_words(collection.language_of(report.sentence).code)
        weights = {word: nearness * self._rarity(word) for word, nearness in figure.near.items()}
        weights |= {stem: self._rarity(fate) for stem, fate in fates.items() if fate == figure.fate}
        concepts = {ids[word]: weight for word, weight in weights.items() if word in ids}
        holders = collection.incidence.transposed.take_rows(np.array(list(concepts), np.intp))
        shared = holders.sum_columns(np.array(list(concepts.values()))[holders.rows])
        is_rival = (numbers != numbers[report.sentence]) & (shared > _LEAST_SHARED * shared[report.sentence])
        if figure.measure in ids:
            counting_alike = collection.incidence.transposed.row(ids[figure.measure])
            is_rival &= np.bincount(counting_alike, minlength=len(collection)) > 0
        nearest = sorted(largest(shared, is_rival, 3 * _MOST_COMPARED).tolist(), key=lambda at: -shared[at])
        compared = islice(filter(self._has_figure, nearest), _MOST_COMPARED)
        return (other for other in compared if self._may_have(other, figure.measure))

    def _differ(self, first: _Report, second: _Report) -> bool:
        return (
            first.figure.kind == second.figure.kind
            and not any(map(first.figure.agrees_with, second.account.figures))
            and not any(map(second.figure.agrees_with, first.account.figures))
            and not self._names_tell_apart(first, second)
            and (self._is_in_the_same_words(first, second) or self._is_in_other_words(first, second))
            and self._is_of_one_time(first, second)
            and not _is_of_what_is_to_come(first, second)
        )

    def _names_tell_apart(self, first: _Report, second: _Report) -> bool:
        """Whether each has a name that the other lacks ("In Leeds", "In York"), or one has in its clause."""
        own, theirs = first.account.names - second.account.words, second.account.names - first.account.words
        in_clauses = (own & first.figure.about) | (theirs & second.figure.about)
        return bool((own and theirs) or in_clauses - self._subject)

    def _is_in_the_same_words(self, first: _Report, second: _Report) -> bool:
        """One clause may say more than the other, but nothing in the place of another word."""
        own, theirs = first.account.words, second.account.words
        only_first, only_second = first.figure.about - theirs, second.figure.about - own
        shared = (first.figure.about | second.figure.about) & own & theirs
        if len(shared) < 2 or (only_first and only_second):
            return False
        added = len((only_first | only_second) - self._subject)
        if _is_risen_toll(first, second):
            return added < len(shared)
        return added <= _MOST_ADDED * len(shared) and 2 * len(own & theirs) >= len(own | theirs)

    def _is_in_other_words(self, first: _Report, second: _Report) -> bool:
        own, theirs = first.account, second.account
        low, high = sorted([first.figure.value, second.figure.value])
        is_dated = first.written and second.written
        if not first.figure.is_whole or (is_dated and not _are_close_in_time(first, second)):
            return False
        least = _OF_A_TOLL if first.figure.fate and is_dated else _OF_ANY_FIGURE
        shared = len(own.words & theirs.words)
        near = self._cosine(first.figure.near, second.figure.near)
        whole = self._cosine(dict.fromkeys(own.words, 1), dict.fromkeys(theirs.words, 1))
        # Sentences from one mould, with a word or two swapped, list like things. Retellings differ more.
        is_from_one_mould = (
            first.figure.about - theirs.words
            and second.figure.about - own.words
            and len(own.words ^ theirs.words) <= shared
        )
        return (
            (high >= _LEAST_TELLING or high % 1 > 0)
            and (high <= _MOST_APART * low or _is_risen_toll(first, second))
            and own.years == theirs.years
            and not (own.is_rule or theirs.is_rule)
            and not is_from_one_mould
            and shared >= least.words
            and near >= least.near
            and near + whole >= least.in_all
        )

    def _is_of_one_time(self, first: _Report, second: _Report) -> bool:
        """False for the sales of two years, or the prices of two days. A running total spans the days."""
        collection = self._collection
        is_total = first.figure.is_total or second.figure.is_total
        if _clash(first.account.years, second.account.years):
            return False
        if _clash(first.account.hours, second.account.hours) and not is_total:
            return False
        own, theirs = (
            {each.date or "" for each in mentions(collection, collection.texts[at], collection.units[at])}
            for at in (first.sentence, second.sentence)
        )
        return not own or not theirs or bool(own & theirs) or is_total

    def _cosine(self, first: Mapping[str, float], second: Mapping[str, float]) -> float:
        one, other = ({word: each[word] * self._rarity(word) for word in each} for each in (first, second))
        product = sum(weight * other.get(word, 0) for word, weight in one.items())
        return product / (math.hypot(*one.values()) * math.hypot(*other.values())) if product else 0

    def _find_rarity(self, word: str) -> float:
        collection = self._collection
        fates = fate_words(collection.main_language)
        stems = [stem for stem in fates if fates[stem] == word] or [word]
        concepts = [collection.concept_ids[stem] for stem in stems if stem in collection.concept_ids]
        holders = sum(len(collection.incidence.transposed.row(concept)) for concept in concepts)
        return math.log(1 + len(collection) / max(holders, 1))

    @cached_property
    def _subject(self) -> frozenset[str]:
        """The words that most of the documents have."""
        collection = self._collection
        documents = collection.incidence.group_counts(collection.document_numbers)
        common = np.flatnonzero(documents >= _SUBJECT * len(collection.documents))
        return frozenset(collection.term_names[concept] for concept in common.tolist())


def _clash(own: frozenset[str], theirs: frozenset[str]) -> bool:
    return bool(own and theirs and own != theirs)


def _are_close_in_time(first: _Report, second: _Report) -> bool:
    return bool(first.written and second.written and abs(first.written - second.written) <= _NEWS_LASTS)


def _is_risen_toll(first: _Report, second: _Report) -> bool:
    """Whether the higher is a running total, and was written soon after the lower."""
    low, high = sorted([first, second], key=lambda report: report.figure.value)
    is_later = bool(low.written and high.written and low.written <= high.written)
    return bool(high.figure.fate) and high.figure.is_total and is_later and _are_close_in_time(low, high)


def _is_of_what_is_to_come(first: _Report, second: _Report) -> bool:
    """Whether one is a forecast that was made after the other's count, and so is of something else."""
    count, forecast = sorted([first, second], key=lambda report: report.figure.is_forecast)
    is_later = bool(count.written and forecast.written and count.written <= forecast.written)
    return forecast.figure.is_forecast and not count.figure.is_forecast and is_later
