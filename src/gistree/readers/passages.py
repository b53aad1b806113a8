"""Passages, which the reader of every document format gives, and how they become a document."""

import datetime
import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from gistree.document import Document, document_of
from gistree.document.blocks import BlockKind, Body, Mark, Role
from gistree.document.dates import find_date
from gistree.document.punctuation import STOPS, ends_sentence
from gistree.document.transcripts.cues import Cue, spoken_body
from gistree.document.transcripts.dialogue import labelled_cues
from gistree.document.transcripts.labels import opening_of
from gistree.errors import InputError

CELL_BREAK = " | "
PROSE = ("paragraph", "item", "quotation")

_BULLET = re.compile(r"[•◦▪‣●■]\s*|[-–*·]\s+")
_BARE_NAME = re.compile(r"[^\W\d]+(?:[ -][^\W\d]+){0,2}")
_INVISIBLE = re.compile("[\xad\u200b\u2060\ufeff]")
_STOP = re.compile(rf"[{STOPS}] ")
_BEFORE_DATE = re.compile(
    r"(?i)\W*(?:\d|(?:published|posted|dated?|(?:last )?updated|by)\b|\w+[.,]? (?:\w+ )?\d)"
)
_DEADLINE = re.compile(r"(?i)\W*(?:due|deadline|until|before|after|since|from|expires|born|by \d)")
# In UTF-8 bytes, which compare better across scripts than characters do.
_SHORTEST_PROSE, _SHORTEST_WRAPPED_LINE, _LONGEST_DATE_LINE = 30, 55, 70


class Passage(NamedTuple):
    """A block to be.

    With a `line`, its line feeds are those of the source. Without one, they are breaks that the author made.
    """

    kind: BlockKind
    text: str
    # A heading's level, or how deep an item stands in its list.
    level: int = 0
    role: Role = "body"
    line: int | None = None
    page: int | None = None
    # How sure the recognizer was, in a scan.
    confidence: float | None = None
    # The rest is known for HTML only: the share of the text that is links, how many quotations it
    # is inside, and the number by which its place in the page is found again.
    linked: float = 0
    quoted: int = 0
    place: int = 0


def tidy(text: str) -> str:
    """With single spaces and nothing invisible. Line breaks stay."""
    return "\n".join(" ".join(line.split()) for line in _INVISIBLE.sub("", text).split("\n")).strip()


def is_prose(text: str) -> bool:
    size = len(text.encode())
    return size >= _SHORTEST_PROSE and (ends_sentence(text) or (size > 150 and bool(_STOP.search(text))))


def date_line(text: str) -> datetime.date | None:
    """The date of a line that says little else, like the one under a title."""
    if len(text.encode()) > _LONGEST_DATE_LINE or ends_sentence(text) or _DEADLINE.match(text):
        return None
    return plain_date(text) if _BEFORE_DATE.match(text) else None


def plain_date(text: str) -> datetime.date | None:
    """None too where day and month could be swapped."""
    try:
        return find_date(text[:200])
    except InputError:
        return None


def row_passages(cells: list[list[Passage]]) -> list[Passage]:
    """A row of data is one passage. Cells that hold prose, or that only lay out a page, keep their own."""
    filled = [cell for cell in cells if cell]
    if not filled:
        return []
    if len(filled) == 1 and (_is_layout(filled[0]) or ends_sentence(filled[0][-1].text)):
        return filled[0]
    if any(map(_is_layout, filled)):
        return [each for cell in filled for each in (cell if _is_layout(cell) else [_data_row([cell])])]
    return [_data_row(cells)]


def _is_layout(cell: list[Passage]) -> bool:
    has_structure = len(cell) > 1 and any(each.kind != "paragraph" for each in cell)
    return has_structure or any(is_prose(each.text) for each in cell)


def _data_row(cells: list[list[Passage]]) -> Passage:
    """An empty cell keeps its place, so that the others stay under their headers."""
    passages = [each for cell in cells for each in cell]
    text = CELL_BREAK.join(" ".join(each.text for each in cell) for cell in cells).replace("\n", " ")
    linked = sum(each.linked * len(each.text) for each in passages) / sum(len(each.text) for each in passages)
    longest = max(passages, key=lambda each: len(each.text))
    return longest._replace(kind="table", text=text, level=0, line=passages[0].line, linked=linked)


def opening_heading(passages: list[Passage]) -> str | None:
    """The title of a document that states none."""
    return " ".join(passages[0].text.split()) if passages and passages[0].kind == "heading" else None


def with_ranked_levels(passages: list[Passage]) -> list[Passage]:
    """With the levels that the headings use numbered from 1, as in a paper with sections and no chapters."""
    used = sorted({each.level for each in passages if each.kind == "heading"})
    return [
        each._replace(level=used.index(each.level) + 1) if each.kind == "heading" else each
        for each in passages
    ]


class SourceText:
    """Collects a passage from markup, with a line feed for each line of the source that it passes."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._first_line = self._last_line = 0

    @property
    def ending(self) -> str:
        return "".join(self._parts[-4:]).rstrip()

    def add(self, text: str, line: int) -> None:
        """`text` starts on `line`. A line feed waits for the next space, so that it parts no word."""
        for piece in re.findall(r"\s+|\S+", text):
            if piece.isspace():
                line += piece.count("\n")
                if self._parts and not self._parts[-1].isspace():
                    self._parts.append(" ")
                continue
            if not self._parts:
                self._first_line = self._last_line = line
            elif line > self._last_line and self._parts[-1] == " ":
                self._parts[-1] = "\n" * (line - self._last_line)
                self._last_line = line
            self._parts.append(piece)

    def passage(self, form: Passage) -> Passage:
        text = "".join(self._parts).rstrip()
        is_one_line = form.kind in ("heading", "table")
        return form._replace(text=" ".join(text.split()) if is_one_line else text, line=self._first_line)


def document_from(passages: list[Passage], **metadata: Any) -> Document:
    """A transcript if the passages are one, and otherwise prose."""
    return document_of(transcript_body(_with_rows_as_turns(passages)) or prose_body(passages), **metadata)


def _with_rows_as_turns(passages: list[Passage]) -> list[Passage]:
    """If they are mostly a table of who said what, with each row as a line whose cells are parted by tabs."""
    lines: list[Passage] = []
    for above, passage in pairwise([Passage("heading", ""), *passages]):
        # Beside a cell of prose, each short cell is a passage of its own.
        is_same_row = above.kind == "table" and CELL_BREAK not in above.text + passage.text
        if is_same_row and passage.kind in ("table", "paragraph") and lines[-1].text.count("\t") < 3:
            lines[-1] = lines[-1]._replace(text=f"{lines[-1].text}\t{passage.text}")
        elif passage.kind == "table":
            lines.append(passage._replace(kind="paragraph", text=passage.text.replace(CELL_BREAK, "\t")))
        else:
            lines.append(passage)
    openings = (opening_of(each.text) for each in lines if "\t" in each.text)
    speakers = [each.label for each in openings if each.label and ends_sentence(each.rest)]
    is_talk = 2 * len(speakers) > len(lines) and len(speakers) >= 2 * len(set(speakers))
    return lines if is_talk else passages


def prose_body(passages: list[Passage]) -> Body:
    body = Body()
    for passage in passages:
        _add(body, passage, Mark(0, page=passage.page) if passage.page else None)
    return body


def _add(body: Body, passage: Passage, mark: Mark | None) -> None:
    def add(kind: BlockKind, text: str) -> None:
        level = passage.level if kind == "heading" else 0
        body.add(kind, text, mark, line=passage.line, level=level, role=passage.role)

    if passage.line or passage.kind in ("code", "table"):
        add(passage.kind, passage.text)
    elif passage.kind in PROSE:
        for piece in _unwrapped(passage.text):
            bullet = _BULLET.match(piece)
            add("item" if bullet else passage.kind, piece[bullet.end() :] if bullet else piece)
    else:
        add(passage.kind, " ".join(passage.text.split()))


def _unwrapped(text: str) -> Iterator[str]:
    """A line break ends a block, unless the sentence plainly goes on."""
    lines: list[str] = []
    for line, following in pairwise([*text.split("\n"), ""]):
        lines.append(line)
        is_full = len(line.encode()) >= _SHORTEST_WRAPPED_LINE and not ends_sentence(line) and line[-1] != ":"
        goes_on = is_full or line.endswith((",", "，")) or following[:1].islower()
        if not (line and following and goes_on) or _BULLET.match(following):
            yield " ".join(lines)
            lines.clear()


def transcript_body(passages: list[Passage]) -> Body | None:
    """None unless the prose is lines of `Speaker: text`. A heading ends a turn, and stays a heading."""
    lines, origins = _spoken_lines(passages)
    cues = labelled_cues("\n".join(lines))
    if not cues:
        return None
    if (labelled := _with_bare_names_labelled(passages)) != passages:
        return transcript_body(labelled)
    speakers = {cue.speaker for cue in cues if cue.speaker}
    cues_of: dict[int, list[Cue]] = {}
    for cue in cues:
        cues_of.setdefault(origins[(cue.line or 1) - 1][0], []).append(cue)

    def cited(mark: Mark) -> Mark:
        """A cue's line is one of `lines`, and not of the source."""
        index, offset = origins[(mark.line or 1) - 1]
        passage = passages[index]
        line = passage.line + offset if passage.line else None
        return mark._replace(line=line, page=passage.page, confidence=passage.confidence)

    body = Body()
    for is_spoken, group in groupby(_with_speech(passages, speakers), lambda each: each[1]):
        indices = [index for index, _ in group]
        if is_spoken:
            speech = spoken_body(cue for index in indices for cue in cues_of.get(index, []))
            speech.marks = [cited(mark) for mark in speech.marks]
            body.append(speech)
            continue
        for index in indices:
            passage = passages[index]
            # Prose that gave no cue is a title or a field above the first turn.
            is_header = passage.kind in PROSE and passage.role == "body" and index not in cues_of
            _add_with_marks(body, passage._replace(role="front") if is_header else passage)
    return body


def _with_bare_names_labelled(passages: list[Passage]) -> list[Passage]:
    """In notes of a meeting, an item may be just a name, with what was said in a list below it."""
    labelled = passages.copy()
    for index, (passage, below) in enumerate(pairwise(passages)):
        heads_list = passage.kind == below.kind == "item" and below.level > passage.level
        if heads_list and _BARE_NAME.fullmatch(passage.text) and passage.text.istitle():
            labelled[index] = passage._replace(text=f"{passage.text}:")
    return labelled


def _may_be_speech(passage: Passage) -> bool:
    # A speaker on a line of its own, in bold, looks like a heading.
    is_label = passage.kind == "heading" and is_only_label(passage.text)
    return passage.role == "body" and (passage.kind in PROSE or is_label)


def is_only_label(line: str) -> bool:
    opening = opening_of(line)
    return bool(opening.label or opening.is_stamped) and not opening.rest


def _spoken_lines(passages: list[Passage]) -> tuple[list[str], list[tuple[int, int]]]:
    """The prose as lines of plain text, and for each the index of its passage and its line in that."""
    lines: list[str] = []
    origins: list[tuple[int, int]] = []
    for index, passage in enumerate(passages):
        if not _may_be_speech(passage):
            continue
        is_in_row = bool(lines) and "\t" in lines[-1] and not ends_sentence(lines[-1])
        if lines and not (passage.text[:1].islower() or is_only_label(lines[-1]) or is_in_row):
            lines.append("")
            origins.append(origins[-1])
        for offset, line in enumerate(passage.text.split("\n")):
            lines.append(line.replace("\r", " "))
            origins.append((index, offset))
    return lines, origins


def _with_speech(passages: list[Passage], speakers: set[str]) -> Iterator[tuple[int, bool]]:
    """Each passage's index, and whether it is speech, which lasts from a label or a time to a heading."""
    is_speaking = False
    for index, passage in enumerate(passages):
        if _may_be_speech(passage):
            openings = map(opening_of, passage.text.split("\n"))
            is_speaking = is_speaking or any(each.is_stamped or each.label in speakers for each in openings)
            yield index, is_speaking
        else:
            is_speaking = is_speaking and passage.kind != "heading"
            yield index, False


def _add_with_marks(body: Body, passage: Passage) -> None:
    """In a document with marks, every line needs one."""
    if not (passage.line and passage.text.strip()):
        _add(body, passage, Mark(0, page=passage.page))
        return
    lines = [
        (number, text) for number, text in enumerate(passage.text.split("\n"), passage.line) if text.strip()
    ]
    _add(body, passage._replace(text=lines[0][1]), Mark(0, lines[0][0]))
    for number, text in lines[1:]:
        body.extend("\n", text, Mark(0, number))
