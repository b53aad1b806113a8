"""Phrases that stand side by side, joined into a line."""

import re
from collections.abc import Iterable
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

BULLET = r"[•◦▪▫■□●○◆◇►▶▸‣⁃➢➤✓✔·]"
NUMBERING = (
    r"(?:[-–*]|\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)])(?= |$)|[（(][\d一二三四五六七八九十]{1,2}）|\d{1,2}、"
)
CELL_BREAK = " | "

_LABEL = re.compile(rf"{BULLET}|{NUMBERING}|o|(?:Chapter |Appendix )?(?:\d+|[A-Z]|[IVX]+)(?:\.\d+)*\.?")
_ABSTRACT = re.compile(r"(Abstract|ABSTRACT|摘要) ?[.:：—–] ?")


class Line(NamedTuple):
    """A line of a column, or a phrase of one."""

    text: str
    page: int
    left: float
    right: float
    baseline: float
    # The baseline as a share of the page's height.
    depth: float
    size: float
    bold: bool
    fixed_width: bool
    cells: int = 1
    # A heading on the first line of its paragraph.
    run_in: bool = False

    @property
    def width(self) -> float:
        return self.right - self.left


def rows_of(phrases: Iterable[Line]) -> list[list[Line]]:
    """From top to bottom, each from left to right."""
    rows: list[list[Line]] = []
    for phrase in sorted(phrases, key=attrgetter("baseline")):
        if rows and phrase.baseline - rows[-1][0].baseline < max(phrase.size, rows[-1][0].size) / 2:
            rows[-1].append(phrase)
        else:
            rows.append([phrase])
    return [sorted(row, key=attrgetter("left")) for row in rows]


def lines_of(phrases: Iterable[Line]) -> list[Line]:
    lines = []
    for first, *rest in rows_of(phrases):
        # Within a line, this is a symbol that has no character.
        row = [first, *(phrase for phrase in rest if phrase.text != "•")]
        if _opens_with_heading(row):
            lines.append(row.pop(0)._replace(run_in=True))
        line = _joined(row)
        if label := _ABSTRACT.match(line.text):
            lines.append(line._replace(text=label[1], run_in=True))
            line = line._replace(text=line.text[label.end() :])
        lines.append(line)
    # The tall brackets of a formula stand on lines of their own.
    return [line for line in lines if any(map(str.isalnum, line.text))]


def _opens_with_heading(row: list[Line]) -> bool:
    if len(row) < 2 or not row[0].bold or _LABEL.fullmatch(row[0].text):
        return False
    head, rest = row[0], _joined(row[1:])
    is_near = head.size / 2 < rest.left - head.right < 2 * head.size
    return is_near and not rest.bold and rest.cells == 1 and rest.text[0].isupper()


def _joined(row: list[Line]) -> Line:
    if len(row) == 1:
        return row[0]
    main = max(row, key=lambda phrase: len(phrase.text))
    gaps = [(after.left - before.right) / main.size for before, after in pairwise(row)]
    # Justifying a narrow column can pull all its words far apart, but equally.
    are_words = len(row) > 2 and all(re.fullmatch(r"\D\S*", phrase.text) for phrase in row)
    is_justified = are_words and max(gaps) - min(gaps) < 0.05
    text, cells = row[0].text, 1
    for (before, after), gap in zip(pairwise(row), gaps, strict=True):
        if gap < 0 and after.text == before.text:
            continue  # Printed twice, for boldness or a shadow.
        is_label = before is row[0] and gap < 6 and _LABEL.fullmatch(before.text)
        is_cell = gap > (3 if before.text[-1] in ".,:;?!" else 1.4) and not (is_label or is_justified)
        text += (CELL_BREAK if is_cell else " " * (gap > 0.15)) + after.text
        cells += is_cell
    return main._replace(
        text=text,
        left=row[0].left,
        right=max(phrase.right for phrase in row),
        bold=all(phrase.bold for phrase in row if len(phrase.text) > 3) and main.bold,
        cells=cells,
    )
