"""The ROUGE measures, by name. Each counts what a summary and one reference have in common."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, compress
from typing import NamedTuple

from gistree.errors import InputError, OptionError
from gistree.evaluation.rouge.subsequences import weighted_hits
from gistree.evaluation.rouge.tokens import Tokens

# Of words, for the measures that compare every word with every other: 5,000 against 5,000.
MOST_PAIRS = 25_000_000


class Overlap(NamedTuple):
    hits: float
    reference_size: float
    summary_size: float


@dataclass(frozen=True)
class Ngrams:
    name: str
    length: int
    weight = 1.0

    def overlaps(self, summary: Tokens, references: Sequence[Tokens]) -> Iterator[Overlap]:
        return _shared(self._grams(summary.words), [self._grams(each.words) for each in references])

    def _grams(self, words: list[str]) -> "_Grams":
        grams = zip(*(words[start:] for start in range(self.length)), strict=False)
        return words if self.length == 1 else grams, max(len(words) - self.length + 1, 0)


@dataclass(frozen=True)
class SkipBigrams:
    name: str
    # The most words between the two of a pair; None for any number.
    gap: int | None
    unigrams: bool
    weight = 1.0

    def overlaps(self, summary: Tokens, references: Sequence[Tokens]) -> Iterator[Overlap]:
        own, *others = (self._grams(each.words, set(summary.words)) for each in (summary, *references))
        return _shared(own, others)

    def _grams(self, words: list[str], known: set[str]) -> "_Grams":
        """All are counted, but only those that start with a known word are listed, which halves the work."""
        distances = range(1, len(words) if self.gap is None else min(len(words), self.gap + 2))
        _check_pairs(self.name, len(words), len(distances))
        # NIST's script leaves out the last word.
        singles = words[:-1] if self.unigrams else []
        is_known = list(map(known.__contains__, words))
        firsts = list(compress(words, is_known))
        pairs = (zip(firsts, compress(words[distance:], is_known), strict=False) for distance in distances)
        size = len(singles) + len(words) * len(distances) - sum(distances)
        return chain(compress(singles, is_known), chain.from_iterable(pairs)), size


@dataclass(frozen=True)
class Subsequences:
    """Summary-level L, or W: a run of k words counts k ** weight."""

    name: str
    weight: float

    def overlaps(self, summary: Tokens, references: Sequence[Tokens]) -> Iterator[Overlap]:
        for reference in references:
            _check_pairs(self.name, sum(map(len, summary.lines)), sum(map(len, reference.lines)))
            # NIST's script weighs the reference twice, so that W's recall stays below 1 for a copy.
            size = sum(len(line) ** self.weight for line in reference.lines) ** self.weight
            hits = weighted_hits(summary, reference, self.weight)
            yield Overlap(hits, size, len(summary.words) ** self.weight)


Measure = Ngrams | SkipBigrams | Subsequences
# The items of a text, and how many there are.
_Grams = tuple[Iterable[Hashable], int]


def parse_measures(names: str | Iterable[str | int]) -> tuple[Measure, ...]:
    """From names such as `2`, `ROUGE-L` or `1,2,su4`."""
    listed = ",".join(
        map(str, names if isinstance(names, Iterable) and not isinstance(names, str) else [names])
    )
    return tuple(dict.fromkeys(map(_measure, listed.replace(",", " ").split() or [""])))


def _measure(spelling: str) -> Measure:
    name = re.sub("^R(?:OUGE)?[-_]?", "", spelling.upper())
    if re.fullmatch("[1-9]", name):
        return Ngrams(name, int(name))
    if name in ("L", "LSUM"):
        return Subsequences("L", 1.0)
    if found := re.fullmatch(r"W(?:-?([1-4](?:\.\d+)?))?", name):
        weight = float(found[1] or 1.2)
        return Subsequences(f"W-{weight:g}", weight)
    if found := re.fullmatch(r"(SU?)-?(?:(\d{1,9})|\*?)", name):
        gap = int(found[2]) if found[2] else None
        return SkipBigrams(f"{found[1]}{'*' if gap is None else gap}", gap, found[1] == "SU")
    raise OptionError(f"unknown measure {spelling!r}; some are 1, 2, 3, 4, L, W-1.2, S4, SU4 and SU*")


def _shared(summary: _Grams, references: Iterable[_Grams]) -> Iterator[Overlap]:
    counts = dict(Counter(summary[0]))
    for grams, size in references:
        unspent, hits = counts.copy(), 0
        for gram in filter(unspent.get, grams):
            unspent[gram] -= 1
            hits += 1
        yield Overlap(hits, size, summary[1])


def _check_pairs(name: str, first: int, second: int) -> None:
    if first * second > MOST_PAIRS:
        raise InputError(
            f"too long for ROUGE-{name}: {first:,} by {second:,} words is over {MOST_PAIRS:,} pairs;"
            " set a length limit, or leave this measure out"
        )
