"""How sentences group into paragraphs, sections and chapters, and what each section is for."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple, Self

import numpy as np

from gistree.text.languages.sections import Purpose, purpose
from gistree.text.sparse import Ints, Mask
from gistree.text.units import Heading, Unit

_MOST_OF_A_DOCUMENT = 0.7
# In sentences.
_LONGEST_PREFACE = 8


@dataclass(frozen=True)
class Runs:
    """Sentences in groups of neighbours, such as paragraphs."""

    # The first sentence of each group, and how many it has.
    starts: Ints
    sizes: Ints

    @classmethod
    def of(cls, keys: Iterable[Hashable]) -> Self:
        """From a key for each sentence. Neighbours with equal keys are one group."""
        sizes = np.array([len(list(run)) for _, run in groupby(keys)], np.intp)
        return cls(np.cumsum(sizes) - sizes, sizes)

    def __len__(self) -> int:
        return len(self.starts)

    @cached_property
    def numbers(self) -> Ints:
        """The group of each sentence."""
        return np.repeat(np.arange(len(self)), self.sizes)

    @cached_property
    def places(self) -> Ints:
        """How many sentences of its group stand before each."""
        return np.arange(len(self.numbers)) - self.starts[self.numbers]


class Section(NamedTuple):
    document: int
    # Its own and those above it, outermost first, without any that stands above the whole document.
    headings: tuple[Heading, ...]

    @property
    def purpose(self) -> Purpose | None:
        """The purpose of its outermost heading that has one; but a discussion may hold a conclusion."""
        purposes = [each for heading in self.headings if (each := purpose(heading.text))]
        if purposes[:1] == ["discussion"]:
            return purposes[-1]
        return purposes[0] if purposes else None


class Structure:
    """A section runs from one heading to the next. A chapter is an outermost section with those under it."""

    def __init__(self, units: Sequence[Unit]) -> None:
        self._units = units

    @cached_property
    def has_headings(self) -> bool:
        return any(unit.headings for unit in self._units) and any(each.headings for each in self.outline)

    @property
    def is_one_with_headings(self) -> bool:
        return bool(self._units) and self._units[0].document == self._units[-1].document and self.has_headings

    @cached_property
    def paragraphs(self) -> Runs:
        return Runs.of((unit.document, unit.block.start) for unit in self._units)

    @cached_property
    def sections(self) -> Runs:
        return Runs.of((unit.document, unit.headings) for unit in self._units)

    @cached_property
    def chapters(self) -> Runs:
        keys = [(section.document, section.headings[:1]) for section in self.outline]
        return Runs.of(keys[number] for number in self.sections.numbers.tolist())

    @cached_property
    def outline(self) -> list[Section]:
        """An entry for each of `sections`."""
        openings = [self._units[start] for start in self.sections.starts.tolist()]
        found = []
        for document, run in groupby(enumerate(openings), lambda each: each[1].document):
            numbers, units = zip(*run, strict=True)
            paths = _without_titles([unit.headings for unit in units], self.sections.sizes[list(numbers)])
            found += [Section(document, path) for path in paths]
        return found

    @cached_property
    def is_entry(self) -> Mask:
        """Which sentences are in an entry of a list."""
        return np.array([unit.block.kind == "item" for unit in self._units], bool)

    @cached_property
    def leads(self) -> Mask:
        """Which sentences open a paragraph or a section, and have the next sentence in it."""
        opens: Mask = np.zeros(len(self._units), bool)
        for runs in self.paragraphs, self.sections:
            opens[runs.starts[runs.sizes > 1]] = True
        return opens

    @cached_property
    def is_preface(self) -> Mask:
        """Which sentences stand before a document's first section."""
        has_none = np.array([not section.headings for section in self.outline])
        is_preface: Mask = has_none[self.sections.numbers] & self.has_headings
        return is_preface

    @cached_property
    def is_overview(self) -> Mask:
        """Which sentences are in a document's own summary, or open its preface."""
        opens: Mask = self.is_preface & (self.sections.places < _LONGEST_PREFACE)
        return opens | self.is_for("summary")

    def is_for(self, *purposes: Purpose) -> Mask:
        """Which sentences are in a section that has one of these purposes."""
        return np.isin(self._purposes, purposes)[self.sections.numbers]

    @cached_property
    def _purposes(self) -> list[str]:
        return [section.purpose or "" for section in self.outline]


def _without_titles(paths: list[tuple[Heading, ...]], sizes: Ints) -> list[tuple[Heading, ...]]:
    """A heading above most of a document, such as its title, divides nothing: those under it do."""
    while True:
        covered: Counter[Heading] = Counter()
        for path, size in zip(paths, sizes.tolist(), strict=True):
            covered.update(dict.fromkeys(path[:1], size))
        if not covered:
            return paths
        title, size = covered.most_common(1)[0]
        subheadings = {path[1] for path in paths if path[1:] and path[0] == title}
        if len(covered) > 1 and (size < _MOST_OF_A_DOCUMENT * sizes.sum() or len(subheadings) < 2):
            return paths
        paths = [path[1:] if path[:1] == (title,) else path for path in paths]
