"""What other sentences make of one: they say the same, give another figure, or bring it up to date."""

import datetime
import re
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from gistree.text.collection import Collection
from gistree.text.languages import facts, unspaced
from gistree.text.languages.language import Language
from gistree.text.sameness import statement
from gistree.text.sparse import largest
from gistree.text.units import Unit
from gistree.text.when import mentions

# A sentence is compared with so many others: those with the most of its words, if they have this share.
_MOST_COMPARED, _LEAST_SHARED = 8, 0.25
# Two forms of one statement share at least this much: all but such words as "3" and "three".
_LEAST_IF_SAME = 0.5
# A word that so many of the documents have is their common subject, which a report may leave unsaid.
_SUBJECT = 0.7
# One report of a figure may add so many words for each that the two share.
_MOST_ADDED = 0.34
_NAME = re.compile(r"(?<=[^.] )[A-Z]\w+")
_YEAR = re.compile(r"(?:1\d|20)\d\d")


class Conflict(NamedTuple):
    sentence: int
    # Its figure, as it is written.
    figure: str


class _Figure(NamedTuple):
    written: str
    value: float
    # Its currency or per cent, or else the word for what it counts.
    measure: str
    # The content words of its clause.
    about: frozenset[str]
    is_forecast: bool


class _Report(NamedTuple):
    """A sentence, as far as its figures go."""

    figures: list[_Figure]
    words: frozenset[str]
    names: frozenset[str]


class Retellings:
    """Each answer is worked out when it is first asked for, from the few sentences that are most alike."""

    def __init__(self, collection: Collection) -> None:
        self._collection = collection
        self._alike = cache(self._find_alike)
        self._statement = cache(
            lambda sentence: statement(collection.texts[sentence], collection.main_language)
        )
        self._report = cache(self._read)
        self.conflicts = cache(self._find_conflicts)

    def other_places(self, sentence: int) -> list[Unit]:
        """Where else the same is said, in these words or in another form."""
        collection = self._collection
        places = list(collection.repeats.get(sentence, []))
        for other in sorted(self._alike(sentence)):
            if self._alike(sentence)[other] >= _LEAST_IF_SAME and self._statement(other) == self._statement(
                sentence
            ):
                places += [collection.units[other], *collection.repeats.get(other, [])]
        return places

    def successor(self, sentence: int) -> int | None:
        """The sentence that makes this one out of date: a later figure, or the outcome of a forecast."""
        later = [each.sentence for each in self.conflicts(sentence)] + list(self._outcomes(sentence))
        if not later:
            return None
        latest = max(later, key=self._authority)
        is_dated = self._written(sentence) and self._written(latest)
        own, other = self._authority(sentence), self._authority(latest)
        return latest if other[0] > own[0] or (is_dated and other > own) else None

    def _authority(self, sentence: int) -> tuple[bool, datetime.date]:
        is_forecast = facts.FORECAST.search(self._text(sentence))
        return not is_forecast, self._written(sentence) or datetime.date.min

    def _written(self, sentence: int) -> datetime.date | None:
        """When it was last said."""
        collection = self._collection
        places = [collection.units[sentence], *collection.repeats.get(sentence, [])]
        return max(filter(None, (collection.documents[unit.document].date for unit in places)), default=None)

    def _text(self, sentence: int) -> str:
        text = self._collection.texts[sentence]
        return unspaced.simplified(text) if unspaced.occurs_in(text) else text

    def _find_alike(self, sentence: int) -> dict[int, float]:
        """Each with the share of this sentence's words that it has, the rare ones counting most."""
        incidence = self._collection.incidence
        holders = incidence.transposed.take_rows(incidence.row(sentence))
        counts = np.diff(holders.starts)
        rarity = np.log(1 + len(self._collection) / counts) * (counts > 1)
        shared = holders.sum_columns(rarity[holders.rows]) / (rarity.sum() or 1)
        shared[sentence] = 0
        alike = largest(shared, shared >= _LEAST_SHARED, _MOST_COMPARED)
        return dict(zip(alike.tolist(), shared[alike].tolist(), strict=True))

    def _elsewhere(self, sentence: int) -> list[int]:
        """Those alike that are in other documents."""
        numbers = self._collection.document_numbers
        return [other for other in self._alike(sentence) if numbers[other] != numbers[sentence]]

    def _find_conflicts(self, sentence: int) -> list[Conflict]:
        """The sentences that give another figure for the same thing, the latest first."""
        if len(self._collection.documents) == 1 or not facts.FIGURE.search(self._text(sentence)):
            return []
        conflicts = []
        for other in self._elsewhere(sentence):
            if facts.FIGURE.search(self._text(other)) and (figure := self._other_figure(sentence, other)):
                conflicts.append(Conflict(other, figure.written))
        return sorted(conflicts, key=lambda each: self._authority(each.sentence), reverse=True)

    def _other_figure(self, sentence: int, other: int) -> _Figure | None:
        own, theirs = self._report(sentence), self._report(other)
        for mine in own.figures:
            for figure in theirs.figures:
                if (
                    figure.measure == mine.measure
                    and not any(_agree(mine, each) for each in theirs.figures)
                    and not any(_agree(figure, each) for each in own.figures)
                    and self._is_one_thing(mine, own, figure, theirs)
                    and self._is_of_one_time(sentence, other)
                    and not self._is_of_what_is_to_come((mine, sentence), (figure, other))
                ):
                    return figure
        return None

    def _is_one_thing(self, first: _Figure, own: _Report, second: _Figure, theirs: _Report) -> bool:
        """One clause may say more than the other, but no name, and nothing in the place of another word."""
        only_first, only_second = first.about - theirs.words, second.about - own.words
        shared = first.about & second.about
        if len(shared) < 2 or (only_first and only_second):
            return False
        if 2 * len(own.words & theirs.words) < len(own.words | theirs.words):
            return False
        added = (only_first | only_second) - self._subject
        if len(added) > _MOST_ADDED * len(shared) or added & (own.names | theirs.names):
            return False
        # Outside the clauses, as in "In Leeds, 12 died" and "In York, 31 died".
        rest_of_own, rest_of_theirs = own.words - theirs.words, theirs.words - own.words
        return not (
            (rest_of_own & own.names) - self._subject and (rest_of_theirs & theirs.names) - self._subject
        )

    def _is_of_one_time(self, sentence: int, other: int) -> bool:
        """Not so the sales of two years, or the prices of two days. A running total spans the days."""
        collection, texts = self._collection, (self._text(sentence), self._text(other))
        own, theirs = (set(_YEAR.findall(text)) for text in texts)
        if own != theirs and own and theirs:
            return False
        own, theirs = (
            {each.date or "" for each in mentions(collection, collection.texts[at], collection.units[at])}
            for at in (sentence, other)
        )
        return not own or not theirs or bool(own & theirs) or any(map(facts.TOTAL.search, texts))

    def _is_of_what_is_to_come(self, *reports: tuple[_Figure, int]) -> bool:
        """Whether one is a forecast that was made after the other's count, and so is of something else."""
        (count, counted), (forecast, foretold) = sorted(reports, key=lambda each: each[0].is_forecast)
        then, now = self._written(counted), self._written(foretold)
        return forecast.is_forecast and not count.is_forecast and bool(then and now and then <= now)

    def _outcomes(self, sentence: int) -> Iterator[int]:
        """Later sentences that tell as a fact all that this one foretells."""
        written = self._written(sentence)
        if not written or not facts.FORECAST.search(self._text(sentence)):
            return
        for other in self._elsewhere(sentence):
            if (self._written(other) or written) > written and not facts.FORECAST.search(self._text(other)):
                foretold = self._report(sentence).words
                if len(foretold) > 1 and foretold <= self._report(other).words:
                    yield other

    def _read(self, sentence: int) -> _Report:
        text, language = self._text(sentence), self._collection.language_of(sentence)
        words = _content(facts.FIGURE.sub(_unless_label, text), language)
        names = _content(" ".join(_NAME.findall(text)), language) if language.code == "en" else words
        return _Report(list(_figures(text, language)), frozenset(words), frozenset(names))

    @cached_property
    def _subject(self) -> frozenset[str]:
        collection = self._collection
        incidence, documents = collection.incidence, len(collection.documents)
        pairs = np.unique(incidence.columns * documents + collection.document_numbers[incidence.rows])
        common = np.flatnonzero(np.bincount(pairs // documents) >= _SUBJECT * documents)
        return frozenset(collection.term_names[concept] for concept in common.tolist())


def _figures(text: str, language: Language) -> Iterator[_Figure]:
    for clause in facts.CLAUSE_BREAK.split(text):
        for found in facts.FIGURE.finditer(clause):
            if _unless_label(found).strip() or (value := _value(found, language)) is None:
                continue
            following = _content(" ".join(language.words(clause[found.end() :])[:1]), language)
            about = frozenset(_content(facts.FIGURE.sub(_unless_label, clause), language))
            counted = "".join(following) if not set(following) & set(_synonyms(language).values()) else ""
            measure = "%" if found["percent"] else (found["currency"] or counted).strip()
            yield _Figure(found[0], value, measure, about, bool(facts.FORECAST.search(clause)))


def _unless_label(found: re.Match[str]) -> str:
    """A space in the place of a quantity. A year or a label stays, as a word like any other."""
    is_label = _YEAR.fullmatch(found[0]) or facts.LABEL.search(found.string[: found.start()][-30:])
    return found[0] if is_label and found[0][0].isdigit() else " "


def _value(found: re.Match[str], language: Language) -> float | None:
    number = facts.FIGURES.get(found["number"].lower(), found["number"])
    number = re.sub(r"[.,](?=\d{3}\b)" if language.code not in facts.LANGUAGES else ",", "", number)
    try:
        return float(number.replace(",", ".")) * facts.SCALES.get(found["scale"] or found["letter"], 1)
    except ValueError:
        return None


def _agree(first: _Figure, second: _Figure) -> bool:
    return first.value == second.value


def _content(text: str, language: Language) -> list[str]:
    synonyms, incidental = _synonyms(language), _incidental(language)
    stems = filter(None, language.concepts(language.words(text)))
    return [synonyms.get(stem, stem) for stem in stems if stem not in incidental]


@cache
def _synonyms(language: Language) -> dict[str, str]:
    lines = [line.split() for line in facts.SAME_IN_A_REPORT.strip().splitlines()]
    return {stem: words[0] for words in lines for stem in language.concepts(words) if stem}


@cache
def _incidental(language: Language) -> frozenset[str | None]:
    return frozenset(language.concepts(facts.INCIDENTAL.split()))
