"""How a document sets its ordinary text, against which all else is judged."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from statistics import median, mode
from typing import NamedTuple

from gistree.document.punctuation import ends_sentence
from gistree.readers.pdf.lines import Line


class Norms(NamedTuple):
    size: float
    # From one baseline to the next, in ems.
    leading: float
    # The width of a line.
    measure: float
    bold: bool
    fixed_width: bool


def norms_of(columns: list[list[Line]]) -> Norms:
    lines = [line for column in columns for line in column]
    lines = [line for line in lines if line.cells == 1] or lines
    # Listings may outweigh the prose of a manual.
    prose = [line for line in lines if not line.fixed_width]
    fixed_width = len(prose) < len(lines) / 5
    lines = lines if fixed_width else prose
    size = usual_size(lines)
    ordinary = [line for line in lines if line.size == size]
    steps = [
        round((line.baseline - above.baseline) / size, 1)
        for column in columns
        for above, line in pairwise(column)
        if above.size == line.size == size and _runs_on(above, line)
    ]
    return Norms(
        size=size,
        leading=mode(steps or [1.2]),
        measure=median(line.width for line in ordinary),
        bold=mode(line.bold for line in ordinary),
        fixed_width=fixed_width,
    )


def usual_size(lines: Iterable[Line]) -> float:
    characters: Counter[float] = Counter()
    for line in lines:
        characters[line.size] += len(line.text)
    return max(characters, key=characters.__getitem__, default=0)


def is_same_size(one: float, other: float, tolerance: float = 0.07) -> bool:
    return abs(one - other) < tolerance * max(one, other)


def _runs_on(above: Line, line: Line) -> bool:
    return line.text[0].isalpha() and not line.text[0].isupper() and not ends_sentence(above.text)
