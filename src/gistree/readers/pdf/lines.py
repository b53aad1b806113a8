"""Phrases joined into lines, and the type in which a document sets its ordinary lines."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from operator import attrgetter
from statistics import median, mode
from typing import NamedTuple

from gistree.document.punctuation import ends_sentence
from gistree.readers.passages import CELL_BREAK

BULLET = r"[•◦▪▫■□●○◆◇►▶▸‣⁃➢➤✓✔·]"
NUMBERING = (
    r"(?:[-–*]|\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)])(?= |$)|[（(][\d一二三四五六七八九十]{1,2}）|\d{1,2}、"
)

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
    # Where it was joined from several. If the line turns out to be a table's row, these are its cells.
    phrases: tuple[str, ...] = ()
    # How sure the recognizer was, in a scan.
    confidence: float | None = None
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
            lines.append(line._replace(text=label[1], run_in=True, phrases=()))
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
    text, cells, phrases = row[0].text, 1, [row[0].text]
    for (before, after), gap in zip(pairwise(row), gaps, strict=True):
        if gap < 0 and after.text == before.text:
            continue  # Printed twice, for boldness or a shadow.
        is_label = before is row[0] and gap < 6 and _LABEL.fullmatch(before.text)
        is_cell = gap > (3 if before.text[-1] in ".,:;?!" else 1.4) and not (is_label or is_justified)
        if is_cell:
            text += CELL_BREAK
            cells += 1
        elif gap > 0.15 or after.confidence is not None:
            text += " "
        text += after.text
        phrases.append(after.text)
    return main._replace(
        text=text,
        left=row[0].left,
        right=max(phrase.right for phrase in row),
        bold=all(phrase.bold for phrase in row if len(phrase.text) > 3) and main.bold,
        cells=cells,
        phrases=tuple(phrases),
    )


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
