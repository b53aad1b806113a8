"""Headings that plain text shows only by their form and place."""

import re
from collections.abc import Iterator

from gistree.document.blocks import Block
from gistree.document.punctuation import STOPS, ends_sentence

# In UTF-8 bytes, so that a Chinese heading has fewer characters.
_LONGEST = 90
_NUMBER = re.compile(r"\d\.\s+$")
_STOP = re.compile(f"[{STOPS}]")
_INNER_STOP = re.compile(r"[a-z]{4}[.!?] |[。！？]")
_RUN_IN = re.compile(
    r"(?:[A-Z][\w'-]+,? (?:(?:of|and|or|the|to|for|in|on|by|with) )*){0,6}[A-Z]\w{3,}\. +(?=[A-Z])"
)


def mark_headings(blocks: Iterator[Block], text: str) -> Iterator[Block]:
    above, block = None, next(blocks, None)
    while block:
        below = next(blocks, None)
        numbered = block.kind == "item" and _NUMBER.search(text, max(0, block.start - 6), block.start)
        if numbered and (title := _RUN_IN.match(text, block.start, block.end)):
            # As in a contract: "3. Grant of License. Subject to…"
            yield block._replace(kind="heading", end=title.end())
            yield block._replace(kind="paragraph", start=title.end())
        elif below and _is_short(block, text):
            is_heading = (
                _is_lone_item(above, below) if numbered else _is_bare_heading(above, block, below, text)
            )
            yield block._replace(kind="heading") if is_heading else block
        else:
            yield block
        above, block = block, below


def is_title(line: str) -> bool:
    """Set in capitals or title case."""
    words = [word for word in line.split() if len(word) > 3]
    return len(words) > 1 and all(word[0].isupper() and word[-1] not in ",.)" for word in words)


def _is_short(block: Block, text: str) -> bool:
    line = text[block.start : min(block.end, block.start + _LONGEST + 1)]
    return len(line.encode(errors="replace")) <= _LONGEST and "\n" not in line


def _is_lone_item(above: Block | None, below: Block) -> bool:
    """A numbered line above prose, such as "2. Basic Permissions.", is no item of a list."""
    return below.kind == "paragraph" and not (above and above.kind == "item")


def _is_bare_heading(above: Block | None, block: Block, below: Block, text: str) -> bool:
    """Whether a short line has no full stop, and stands above a list or proper prose."""
    line = text[block.start : block.end]
    if block.kind != "paragraph" or line[0].islower() or ends_sentence(line) or _INNER_STOP.search(line):
        return False
    # With no blank line above, a label and a colon are more likely a speaker's turn.
    if above and ": " in line and text.count("\n", above.end, block.start) == 1:
        return False
    return below.kind != "paragraph" or bool(
        _STOP.search(text, below.start, min(below.end, below.start + 2000))
    )
