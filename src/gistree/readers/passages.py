"""What web pages and Word files share: paragraphs with line breaks, and tables of data or of prose."""

import datetime
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from gistree.document.blocks import BlockKind, Body
from gistree.document.dates import find_date
from gistree.document.punctuation import STOPS, ends_sentence
from gistree.errors import InputError

_BULLET = re.compile(r"[•◦▪‣●■]\s*|[-–*·]\s+")
_INVISIBLE = re.compile("[\xad\u200b\u2060\ufeff]")
_STOP = re.compile(rf"[{STOPS}] ")
_BEFORE_DATE = re.compile(
    r"(?i)\W*(?:\d|(?:published|posted|dated?|(?:last )?updated|by)\b|\w+[.,]? (?:\w+ )?\d)"
)
_DEADLINE = re.compile(r"(?i)\W*(?:due|deadline|until|before|after|since|from|expires|born|by \d)")
# In UTF-8 bytes, which compare better across scripts than characters do.
_SHORTEST_PROSE, _SHORTEST_WRAPPED_LINE, _LONGEST_DATE_LINE = 30, 55, 70


class Passage(NamedTuple):
    """A block to be. A line feed in its text is a line break that the author made."""

    kind: BlockKind
    text: str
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
    cells = [cell for cell in cells if cell]
    if not any(map(_is_layout, cells)) and (len(cells) != 1 or not ends_sentence(cells[0][-1].text)):
        return [_data_row(cells)] if cells else []
    return [
        each
        for cell in cells
        for each in (cell if len(cells) == 1 or _is_layout(cell) else [_data_row([cell])])
    ]


def _is_layout(cell: list[Passage]) -> bool:
    has_structure = len(cell) > 1 and any(each.kind != "paragraph" for each in cell)
    return has_structure or any(is_prose(each.text) for each in cell)


def _data_row(cells: list[list[Passage]]) -> Passage:
    passages = [each for cell in cells for each in cell]
    text = " | ".join(" ".join(each.text for each in cell) for cell in cells).replace("\n", " ")
    linked = sum(each.linked * len(each.text) for each in passages) / sum(len(each.text) for each in passages)
    return max(passages, key=lambda each: len(each.text))._replace(kind="table", text=text, linked=linked)


def body_of(passages: Iterable[Passage]) -> Body:
    body = Body()
    for kind, text, *_ in passages:
        if kind in ("paragraph", "item"):
            for piece in _unwrapped(text):
                bullet = _BULLET.match(piece)
                body.add("item" if bullet else kind, piece[bullet.end() if bullet else 0 :])
        else:
            body.add(kind, text if kind == "code" else " ".join(text.split()))
    return body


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
