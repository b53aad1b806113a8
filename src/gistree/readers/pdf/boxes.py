"""Lines grouped into boxes by spacing, indents and type, and boxes joined across columns and pages."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from gistree.document.blocks import BlockKind, Body, Mark, Role
from gistree.document.punctuation import STOPS, final_mark
from gistree.document.transcripts.labels import opening_of
from gistree.readers.passages import CELL_BREAK, PROSE, Passage, is_only_label, transcript_body
from gistree.readers.pdf.lines import BULLET, NUMBERING, Line, Norms, is_same_size
from gistree.readers.pdf.phrases import UNSPACED

ITEM = re.compile(f"{BULLET}|{NUMBERING}")
CAPTION = re.compile(
    r"(?i:fig(?:ure|ura)?\.?|tab(?:le|la|elle|leau)|example|exhibit|chart|algorithm|listing|abb(?:ildung|\.))"
    r" ?(?:[A-Z]?[.-]?\d+|[IVX]+\b)(?:[.–-]\d+)*+[a-z]?(?:[:.]| [—–|:-]| [A-Z]|$)"
    r"|[图圖表] ?\d[\d.-]*+[ :：]?[^。，]*$|Sources?:|(?:资料|数据)来源"
)

_FIRST_WORD = re.compile(rf"[^\s{UNSPACED}]+")
_INNER_STOP = re.compile(r"[^\W\d]{2}[)”\"]?[.?!] |[。？！]")
_ITEM_MARK = re.compile(rf"^(?:{BULLET}|[-–*] |\(?(?:\d{{1,2}}|[a-z]|[ivx]{{1,4}})[.)] ) ?(?=\S)")

_WORD = re.compile(r"[^\W_]+")
_COMPOUND = re.compile(r"\b(?=(\w++-\w+))")
_BROKEN = re.compile(r"\b(\w++)-\n(\w+)")
_LAST_PART = re.compile(r"(-?)\b(\w+)-$")
_UNSPACED = re.compile(f"[{UNSPACED}]")
_OPEN_ENDED = re.compile(r"(?:\S[—–-]|\w/|://\S*[/_=?&])$")


@dataclass(frozen=True, eq=False)
class TextBox:
    """A block, or as much of one as lies in one column."""

    lines: list[Line]
    kind: BlockKind = "paragraph"
    level: int = 0
    role: Role = "body"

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
        return self.kind in PROSE and self.role == "body"


def ends_clause(text: str) -> bool:
    return final_mark(text) in STOPS + ":："


def boxes_of(column: list[Line], norms: Norms) -> Iterator[TextBox]:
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


def _without_side_label(lines: list[Line]) -> Iterator[TextBox]:
    """A term or heading in the margin makes a paragraph's first line look like a table's row."""
    first, *rest = lines
    if first.cells == 2 and len(rest) > 1 and all(line.cells == 1 for line in rest):
        label, _, text = first.text.partition(CELL_BREAK)
        if rest[0].left > first.left + first.size:
            yield TextBox([first._replace(text=label, right=rest[0].left, phrases=())])
            first = first._replace(text=text, left=rest[0].left, cells=1, phrases=())
    yield TextBox([first, *rest])


class Joints:
    """Judges each hyphen at a line's end by how the document spells the same words elsewhere."""

    def __init__(self, lines: Iterable[str]) -> None:
        text = "\n".join(lines).lower()
        whole = _BROKEN.sub(" ", text)
        self._counts = Counter(_WORD.findall(whole)) + Counter(_COMPOUND.findall(whole))
        breaks = _BROKEN.findall(text)
        mended = sum(head + tail in self._counts for head, tail in breaks)
        # Word processors mostly break a line only at a hyphen that was typed.
        self._hyphenates = mended >= sum(f"{head}-{tail}" in self._counts for head, tail in breaks) / 2

    def pieces(self, lines: list[str]) -> list[tuple[str, str]]:
        """For each line, what goes before it and the line as it should end."""
        pieces, joint = [], ""
        for line, following in pairwise(lines):
            text, next_joint = self._between(line, following)
            pieces.append((joint, text))
            joint = next_joint
        return [*pieces, (joint, lines[-1])]

    def join(self, lines: list[str]) -> str:
        return "".join(joint + text for joint, text in self.pieces(lines))

    def _between(self, line: str, following: str) -> tuple[str, str]:
        """The line as it should end, and what goes between it and the following one."""
        if line.endswith("\xad"):
            return line[:-1], ""
        head, tail = _LAST_PART.search(line[-60:]), _WORD.match(following)
        if head and tail:
            if tail[0] in ("and", "or", "und", "oder") and head[2].lower() + tail[0] not in self._counts:
                return line, " "
            is_chained = bool(head[1]) or following.startswith("-", tail.end())
            keeps_hyphen = self._is_compound(head[2], tail[0], is_chained)
            return (line if keeps_hyphen else line[:-1]), ""
        is_tight = _UNSPACED.match(line[-1]) or _UNSPACED.match(following) or _OPEN_ENDED.search(line[-80:])
        return line, "" if is_tight else " "

    def _is_compound(self, head: str, tail: str, is_chained: bool) -> bool:
        solid, hyphenated = self._counts[(head + tail).lower()], self._counts[f"{head}-{tail}".lower()]
        if solid or hyphenated:
            return hyphenated > solid
        if not (head + tail).isalpha() or head.isupper() != tail.isupper() or tail.istitle():
            return True
        are_words = all(
            part.lower() in self._counts and (is_chained or len(part) > 2) for part in (head, tail)
        )
        return are_words or not self._hyphenates


def body_of(boxes: list[TextBox], norms: Norms) -> Body:
    joints = Joints(line.text for box in boxes for line in box.lines)
    if speech := transcript_body(list(_as_speech(boxes, joints))):
        return speech
    body = Body()
    for block in _blocks(boxes, norms):
        _write(block, joints, body)
    return body


def _blocks(boxes: list[TextBox], norms: Norms) -> Iterator[list[TextBox]]:
    """What interrupts a paragraph comes after it, so that the interrupted sentence is whole."""
    block: list[TextBox] = []
    asides: list[TextBox] = []
    for box in boxes:
        if not box.is_prose and box.kind != "heading":
            asides.append(box)
        elif block and _continues(block[-1], box, asides[-20:], norms):
            block.append(box)
        else:
            yield from _with_asides(block, asides)
            block, asides = [box], []
    yield from _with_asides(block, asides)


def _with_asides(block: list[TextBox], asides: list[TextBox]) -> Iterator[list[TextBox]]:
    if block:
        yield block
    for aside in asides:
        yield [aside]


def _continues(before: TextBox, after: TextBox, asides: list[TextBox], norms: Norms) -> bool:
    end, start = before.last, after.first
    if not (before.is_prose and after.kind == "paragraph" and is_same_size(end.size, start.size)):
        return False
    if start.page > end.page + 3:
        return False
    between = [each for each in asides if (each.first.page, each.first.baseline) > (end.page, end.baseline)]
    is_moved = start.page > end.page or start.baseline < end.baseline
    is_interrupted = is_moved or any(CAPTION.match(each.text) for each in between)
    is_full = end.width > 0.75 * (before.width if len(before.lines) > 1 else norms.measure)
    if start.text[0].islower():
        # Past a formula or a listing, the words on its two sides would make a sentence that nobody wrote.
        return (is_interrupted and is_full) or not (between or ends_clause(end.text))
    return is_interrupted and is_full and not ends_clause(end.text)


def _write(block: list[TextBox], joints: Joints, body: Body) -> None:
    box = block[0]
    lines = [line for each in block for line in each.lines]
    if box.kind == "table":
        for line, text in _rows(lines, joints):
            body.add("table", text, _mark(line), role=box.role)
        return
    if box.kind == "code":
        body.add("code", "\n".join(map(_as_prose, lines)), _mark(box.first), role=box.role)
        return
    texts = list(map(_as_prose, lines))
    if box.kind == "item":
        texts[0] = _ITEM_MARK.sub("", texts[0])
    (_, opening), *rest = joints.pieces(texts)
    body.add(box.kind, opening, _mark(box.first), level=box.level, role=box.role)
    for (above, line), (joint, text) in zip(pairwise(lines), rest, strict=True):
        body.extend(joint, text, _mark(line) if _mark(line) != _mark(above) else None)


def _rows(lines: list[Line], joints: Joints) -> Iterator[tuple[Line, str]]:
    """Each row's first line and its text. A line with one cell may go on with the last cell above it."""
    rows: list[list[Line]] = []
    for line in lines:
        is_indented = rows and line.left > rows[-1][0].left + line.size
        is_wrapped = rows and len(rows[-1][0].phrases) < 2 and line.cells == 1
        if line.cells == 1 and (is_indented or is_wrapped):
            rows[-1].append(line)
        else:
            rows.append([line])
    for first, *rest in rows:
        yield first, joints.join([CELL_BREAK.join(first.phrases) or first.text, *map(_as_prose, rest)])


def _as_prose(line: Line) -> str:
    """Within prose, a wide gap is only loose justification."""
    return line.text.replace(CELL_BREAK, " ") if line.cells > 1 else line.text


def _mark(line: Line) -> Mark:
    return Mark(0, page=line.page, confidence=line.confidence)


def _as_speech(boxes: list[TextBox], joints: Joints) -> Iterator[Passage]:
    """The passages that the boxes would be in a transcript, where a turn may start on any line."""
    for box in boxes:
        turns: list[list[Line]] = []
        for line in box.lines:
            if not turns or _opens_turn(line) or is_only_label(_as_prose(turns[-1][-1])):
                turns.append([])
            turns[-1].append(line)
        is_caption = box.kind == "caption" and CAPTION.match(box.text)
        for lines in turns:
            yield Passage(
                box.kind if box.kind == "heading" or is_caption else "paragraph",
                joints.join(list(map(_as_spoken, lines))),
                box.level,
                box.role,
                page=box.first.page,
                confidence=lines[0].confidence,
            )


def _as_spoken(line: Line) -> str:
    """A row of a time, a name and speech keeps its cells apart."""
    if line.cells == 3 and opening_of(line.phrases[0]).is_stamped:
        return line.text.replace(CELL_BREAK, "\t")
    return _as_prose(line)


def _opens_turn(line: Line) -> bool:
    opening = opening_of(_as_prose(line))
    return opening.is_stamped or bool(opening.label and not opening.label[0].islower())
