"""Runs joined into phrases, which end at any gap wide enough to be a gutter. Note marks are left out."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from gistree.readers.pdf.characters import mended
from gistree.readers.pdf.lines import Line
from gistree.readers.pdf.runs import WIDE_GAP, Run

_NOTE_MARK = re.compile(r"[\d\s,–*∗†‡§¶()\[\]-]+|[a-z]")
# What a raised figure is a power of: a number other than a year, a variable or a unit.
_BASE = re.compile(r"(?:(?<!\d)\d{1,3}|(?<![A-Za-z'’])(?:[A-Za-zα-ω]|[ckmd]m|ft))$")
_RAISED = str.maketrans("0123456789-–−+n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻⁺ⁿ")


def phrases_of(runs: list[Run], page: int) -> list[Line]:
    return [phrase for group in _groups(runs) if (phrase := _phrase(group, page)).text]


def _groups(runs: list[Run]) -> Iterator[list[Run]]:
    group: list[Run] = []
    for run in runs:
        if len(group) == 1 and _is_drop_cap(group[0], run):
            group[0] = replace(group[0], style=run.style)
            run = replace(run, after_space=False, left=group[0].right)
        elif group and not _follows(group[-1], run):
            yield group
            group = []
        group.append(run)
    if group:
        yield group


def _follows(last: Run, run: Run) -> bool:
    size = max(last.style.size, run.style.size)
    is_level = abs(run.style.baseline - last.style.baseline) < 0.7 * size
    return is_level and -2 * size < last.gap_to(run) < WIDE_GAP * size


def _is_drop_cap(cap: Run, run: Run) -> bool:
    return (
        len(cap.text) == 1
        and cap.text.isupper()
        and cap.style.size > 1.8 * run.style.size
        and 0 <= cap.style.baseline - run.style.baseline < cap.style.size
        and abs(run.left - cap.right) < run.style.size
    )


def _phrase(runs: list[Run], page: int) -> Line:
    longest = max(runs, key=lambda run: len(run.text) * run.style.size**3)
    style, text = longest.style, ""
    for before, run in pairwise([runs[0], *runs]):
        is_raised = run.style.size < 0.9 * style.size and style.baseline - run.style.baseline > style.size / 6
        gap = before.gap_to(run) / style.size
        if is_raised and _BASE.search(text[-6:]):
            text += run.text.translate(_RAISED)
        elif not (is_raised and _NOTE_MARK.fullmatch(run.text)):
            is_apart = gap > (0.05 if run.after_space and run.text[0] not in ",.;:)" else 0.2)
            text += " " * (is_apart and bool(text)) + run.text
    worded = [run.style for run in runs if any(map(str.isalpha, run.text))] or [style]
    return Line(
        text=mended(text),
        page=page,
        left=min(run.left for run in runs),
        right=max(run.right for run in runs),
        baseline=style.baseline,
        depth=style.depth,
        size=style.size,
        bold=all(each.bold for each in worded),
        fixed_width=all(each.fixed_width for each in worded),
    )
