"""A column's lines, grouped by spacing, indents and type."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from gistree.document.blocks import BlockKind
from gistree.document.punctuation import STOPS, final_mark
from gistree.readers.pdf.characters import UNSPACED
from gistree.readers.pdf.lines import BULLET, CELL_BREAK, NUMBERING, Line
from gistree.readers.pdf.norms import Norms, is_same_size

ITEM = re.compile(f"{BULLET}|{NUMBERING}")

_FIRST_WORD = re.compile(rf"[^\s{UNSPACED}]+")
_INNER_STOP = re.compile(r"[^\W\d]{2}[)”\"]?[.?!] |[。？！]")


@dataclass(frozen=True, eq=False)
class Passage:
    """A block, or as much of one as lies in one column."""

    lines: list[Line]
    kind: BlockKind = "paragraph"

    @cached_property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @cached_property
    def width(self) -> float:
        return max(line.width for line in self.lines)

    @cached_property
    def is_punctuated(self) -> bool:
        return ends_clause(self.text) or bool(_INNER_STOP.search(self.text))

    @property
    def first(self) -> Line:
        return self.lines[0]

    @property
    def last(self) -> Line:
        return self.lines[-1]

    @property
    def is_prose(self) -> bool:
        return self.kind in ("paragraph", "item")


def ends_clause(text: str) -> bool:
    return final_mark(text) in STOPS + ":："


def passages_of(column: list[Line], norms: Norms) -> Iterator[Passage]:
    lines, edge = [column[0]], column[0].right
    for line in column[1:]:
        if _goes_on(lines, line, max(edge, line.right), norms):
            lines.append(line)
            edge = max(edge, line.right)
        else:
            yield from _without_side_label(lines)
            lines, edge = [line], line.right
    yield from _without_side_label(lines)


def _goes_on(lines: list[Line], line: Line, edge: float, norms: Norms) -> bool:
    """Whether the line belongs with those above it, which reach as far right as `edge`."""
    last = lines[-1]
    if last.run_in or line.run_in or re.match(BULLET, line.text):
        return False
    step = (line.baseline - last.baseline) / max(line.size, last.size)
    if step > max(norms.leading, 1.2) + 0.3 or line.left > last.right:
        return last.cells > 1 and step < 1.5
    if ends_clause(last.text):
        return is_same_size(last.size, line.size) and not _starts_afresh(lines, line, edge)
    # The text that OCR lays over a scan wavers in size.
    is_alike = last.bold == line.bold and last.width > 0.85 * norms.measure
    if not is_same_size(last.size, line.size, 0.2 if is_alike else 0.07):
        return False
    if ITEM.match(line.text):
        return not (last.text.endswith(";") or ITEM.match(lines[0].text) or _is_short(last, line, edge))
    if line.text[0].islower():
        return True
    if (last.bold and line.bold) or line.size > 1.25 * norms.size:
        return not line.text[0].isdigit()
    if _is_short(last, line, edge):
        return last.cells > 1 and line.left > last.left + line.size
    is_listing = last.fixed_width != line.fixed_width and last.width < 0.6 * norms.measure
    return not (is_listing or (last.bold and len(lines) == 1))


def _starts_afresh(lines: list[Line], line: Line, edge: float) -> bool:
    """After a sentence's end, any small sign is enough."""
    last = lines[-1]
    is_indented = line.left > last.left + 0.7 * line.size and len(lines) > 1
    is_restyled = (last.bold, last.fixed_width) != (line.bold, line.fixed_width) or line.cells > last.cells
    return (
        is_indented or is_restyled or bool(ITEM.match(line.text)) or _room(last, line, edge) > 2 * line.size
    )


def _is_short(last: Line, line: Line, edge: float) -> bool:
    return _room(last, line, edge) > 0.3 * (edge - last.left)


def _room(last: Line, line: Line, edge: float) -> float:
    """What would be left of the last line if it had taken the next word."""
    word = _FIRST_WORD.match(line.text)
    return edge - last.right - line.width * (word.end() if word else 1) / len(line.text)


def _without_side_label(lines: list[Line]) -> Iterator[Passage]:
    """A term or heading in the margin makes a paragraph's first line look like a table's row."""
    first, *rest = lines
    if first.cells == 2 and len(rest) > 1 and all(line.cells == 1 for line in rest):
        label, _, text = first.text.partition(CELL_BREAK)
        if rest[0].left > first.left + first.size:
            yield Passage([first._replace(text=label, right=rest[0].left)])
            first = first._replace(text=text, left=rest[0].left, cells=1)
    yield Passage([first, *rest])
