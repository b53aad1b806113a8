"""The quantities that a sentence gives, each with the words that say what it is of."""

import math
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from gistree.text.languages import facts, get_language
from gistree.text.languages.language import Language

# A word's nearness to a figure is multiplied by this for each word that stands between them.
_FADING = 0.75
_YEAR = re.compile(r"(?:1\d|20)\d\d")
_NAME = re.compile(r"(?<=[^.] )[A-Z]\w+")


class Figure(NamedTuple):
    written: str
    value: float
    # Its currency or per cent, or else the word for what it counts.
    measure: str
    # "dead" or "injured", if it is a toll.
    fate: str
    # The content words of its clause.
    about: frozenset[str]
    # Each content word of the sentence with its nearness, which is 1 for the figure's neighbours.
    near: dict[str, float]
    is_forecast: bool
    is_rough: bool
    # Whether it is a running total.
    is_total: bool
    # False for a part of some other figure, a limit, or a rate.
    is_whole: bool

    @property
    def kind(self) -> tuple[str, str, bool]:
        """Only figures of one kind can be of the same thing."""
        return self.measure, self.fate, self.is_whole

    def agrees_with(self, other: "Figure") -> bool:
        """A rough figure agrees with those that round to it, as "about 53" does with 52.9."""
        return abs(self.value - other.value) <= max(self._leeway, other._leeway)

    @property
    def _leeway(self) -> float:
        return min(_last_place(self.value) / 2, self.value / 10) if self.is_rough else 0


class Account(NamedTuple):
    """A sentence, as far as its figures go."""

    figures: list[Figure]
    words: frozenset[str]
    names: frozenset[str]
    years: frozenset[str]
    hours: frozenset[str]
    # Whether it says what holds in general, and not what happened.
    is_rule: bool


def account_of(text: str, language: Language) -> Account:
    clauses = facts.CLAUSE_BREAK.split(facts.BETWEEN.sub(r"\1 to ", text))
    contents = [_content(clause, language) for clause in clauses]
    figures: list[Figure] = []
    for place, clause in enumerate(clauses):
        earlier = [word for content in contents[:place] for word in content]
        later = [word for content in contents[place + 1 :] for word in content]
        figures += _figures(clause, earlier, later, language)
    words = [word for content in contents for word in content]
    names = _content(" ".join(_NAME.findall(text)), language) if language.code == "en" else words
    return Account(
        figures,
        frozenset(words),
        frozenset(names),
        years=frozenset(_YEAR.findall(text)),
        hours=frozenset(facts.HOUR.findall(text)),
        is_rule=bool(facts.RULE.search(text)),
    )


def _figures(clause: str, earlier: list[str], later: list[str], language: Language) -> Iterator[Figure]:
    for found in facts.FIGURE.finditer(clause):
        if _is_label(found) or (value := _value(found, language)) is None:
            continue
        opening, rest = clause[: found.start()], clause[found.end() :]
        before, after = _content(opening, language), _content(rest, language)
        near: dict[str, float] = {}
        for side in (earlier + before)[::-1], after + later:
            for distance, word in enumerate(side):
                near[word] = max(near.get(word, 0), _FADING**distance)
        counted = "".join(_content(" ".join(language.words(rest)[:1]), language))
        unit = _unit(found)
        fates = [] if unit else [word for word in after[:2] + before[-2:] if word in facts.FATES]
        yield Figure(
            written=found[0],
            value=value,
            measure=unit or ("" if counted in facts.FATES else counted),
            fate=fates[0] if fates else "",
            about=frozenset(before + after),
            near=near,
            is_forecast=bool(facts.FORECAST.search(clause)),
            is_total=bool(facts.TOTAL.search(clause)),
            is_rough=bool(facts.ROUGHLY.search(opening)),
            is_whole=not (facts.BEFORE_A_PART.search(opening) or facts.AFTER_A_PART.match(rest)),
        )


def units_in(text: str) -> set[str]:
    """The currency, "%" or "" for each figure or label. It is far quicker than an account."""
    return set(map(_unit, facts.FIGURE.finditer(text)))


def _unit(found: re.Match[str]) -> str:
    return "%" if found["percent"] else (found["currency"] or "").strip()


def _is_label(found: re.Match[str]) -> bool:
    is_named = _YEAR.fullmatch(found[0]) or facts.LABEL.search(found.string[: found.start()][-30:])
    return bool(is_named) and found[0][0].isdigit()


def _value(found: re.Match[str], language: Language) -> float | None:
    number = facts.FIGURES.get(found["number"].lower(), found["number"])
    number = re.sub(r"[.,](?=\d{3}\b)" if language.code not in facts.LANGUAGES else ",", "", number)
    try:
        value = float(number.replace(",", ".")) * facts.SCALES.get(found["scale"] or found["letter"], 1)
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def _last_place(value: float) -> float:
    """The place value of its last digit that is not a zero: 100 for 2,500."""
    digits, power = f"{value:.9e}".split("e")
    return 10.0 ** (int(power) - len(digits.rstrip("0")) + len("1."))


def _content(text: str, language: Language) -> list[str]:
    """The content words less the quantities. A year or a label stays, as a word like any other."""
    text = facts.FIGURE.sub(lambda found: found[0] if _is_label(found) else " ", text)
    fates, incidental = fate_words(language.code), _incidental(language.code)
    stems = filter(None, language.concepts(language.words(text)))
    return [fates.get(stem, stem) for stem in stems if stem not in incidental]


@cache
def fate_words(code: str) -> dict[str, str]:
    """In that language, the fate for each stem that tells of one."""
    stems_of = get_language(code).concepts
    return {stem: fate for fate, words in facts.FATES.items() for stem in stems_of(words.split()) if stem}


@cache
def _incidental(code: str) -> frozenset[str | None]:
    return frozenset(get_language(code).concepts(facts.INCIDENTAL.split()))
