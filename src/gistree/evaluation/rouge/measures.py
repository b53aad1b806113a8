"""The ROUGE measures (Lin 2004). Each counts what a summary and one reference have in common."""

import re
from collections import Counter
from collections.abc import Container, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, compress
from typing import NamedTuple

from gistree.errors import InputError, OptionError
from gistree.evaluation.rouge.tokenizers import Tokens

# The most pairs of words for the measures that compare every word with every other: 5,000 by 5,000.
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
    if isinstance(names, str) or not isinstance(names, Iterable):
        names = [names]
    listed = ",".join(map(str, names))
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


def weighted_hits(summary: Tokens, reference: Tokens, weight: float) -> float:
    """The weight of the longest common subsequences. With a `weight` of 1, that is their length.

    Each line of the reference is matched with every line of the summary; no word is credited twice.
    """
    unspent = Counter(summary.words) & Counter(reference.words)
    powers = [length**weight for length in range(max(map(len, reference.lines), default=0) + 2)]
    vocabularies = list(map(set, summary.lines))
    hits = 0.0
    for line in reference.lines:
        own = set(line)
        matched: set[int] = set()
        for other, vocabulary in zip(summary.lines, vocabularies, strict=True):
            shared = own & vocabulary
            if shared:
                matched.update(_subsequence(line, other, shared, powers))
        run = 0
        for position in sorted(matched):
            if unspent[line[position]]:
                unspent[line[position]] -= 1
                run += 1
                # As in NIST's script, a run whose last word is used up joins the next run.
                if weight == 1 or position + 1 not in matched:
                    hits += powers[run]
                    run = 0
    return hits


def _subsequence(line: list[str], other: list[str], shared: set[str], powers: list[float]) -> Iterator[int]:
    """The positions in `line` of the best common subsequence. Ties break as in NIST's script."""
    rows = _essential(line, shared)
    columns = [other[position] for position in _essential(other, shared)]
    table = _table([line[position] for position in rows], columns, powers)
    row, column = len(rows), len(columns)
    while row and column:
        if line[rows[row - 1]] == columns[column - 1]:
            row, column = row - 1, column - 1
            yield rows[row]
        elif table[row - 1][column] >= table[row][column - 1]:
            row -= 1
        else:
            column -= 1


def _essential(words: list[str], shared: Container[str]) -> list[int]:
    """The shared words and the word after each. A gap of any length acts like a gap of one."""
    found = [word in shared for word in words]
    return [position for position, here in enumerate(found) if here or (position and found[position - 1])]


def _table(rows: list[str], columns: list[str], powers: list[float]) -> list[list[float]]:
    """The weight of the best subsequence of every two prefixes."""
    above = [0.0] * (len(columns) + 1)
    table = [above]
    runs_above: dict[int, int] = {}
    for word in rows:
        score = 0.0
        scores, runs = [score], {}
        for column, other in enumerate(columns, 1):
            if word == other:
                run = runs[column] = runs_above.get(column - 1, 0) + 1
                score = above[column - 1] + powers[run] - powers[run - 1]
            elif above[column] > score:
                score = above[column]
            scores.append(score)
        table.append(scores)
        above, runs_above = scores, runs
    return table
