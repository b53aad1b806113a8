"""What each passage is. Whatever is not running text gets the kind "table": kept, but never picked."""

import re
from dataclasses import replace

from gistree.document.blocks import BlockKind
from gistree.readers.pdf.asides import CAPTION, with_asides
from gistree.readers.pdf.headings import is_heading, without_false_headings
from gistree.readers.pdf.norms import Norms
from gistree.readers.pdf.passages import ITEM, Passage

_LEADER = re.compile(r"(?:[.·…] ?){5}\W{0,3}\w{1,5}(?:, \d+){0,9}$")
_KEYWORDS = re.compile(r"(?i:key ?words|index terms) ?[:—–]|关键词|關鍵詞")


def with_kinds(passages: list[Passage], norms: Norms) -> list[Passage]:
    judged = [replace(passage, kind=_kind(passage, norms)) for passage in passages]
    judged = without_false_headings(list(with_asides(judged, norms)), norms)
    # Slides and forms may have nothing that looks like prose.
    return judged if any(passage.is_prose for passage in judged) else passages


def _kind(passage: Passage, norms: Norms) -> BlockKind:
    lines, text = passage.lines, passage.text
    if not norms.fixed_width and _is_listing(passage):
        return "code"
    is_table = sum(line.cells > 1 for line in lines) > len(lines) / 3
    is_contents = any(_LEADER.search(line.text[-60:]) for line in lines)
    if is_table or is_contents or CAPTION.match(text) or _KEYWORDS.match(text):
        return "table"
    if is_heading(passage, norms):
        return "heading"
    if _is_notation(passage):
        return "table"
    if ITEM.match(text):
        return "item"
    return "table" if _is_label(passage, norms) else "paragraph"


def _is_listing(passage: Passage) -> bool:
    # A name from a program may stand alone on a paragraph's last line.
    return all(line.fixed_width for line in passage.lines) and not re.fullmatch(r"\S*\w\.", passage.text)


def _is_notation(passage: Passage) -> bool:
    """A formula, a command, or a row of figures or abbreviations."""
    text = passage.text[:200]
    letters = sum(map(str.isalpha, text))
    if passage.is_punctuated:
        return len(passage.lines) == 1 and "=" in text and letters < 0.5 * len(text)
    return letters < (0.7 if "=" in text else 0.5) * len(text) or sum(map(str.isupper, text)) > letters / 2


def _is_label(passage: Passage, norms: Norms) -> bool:
    """Words in a figure, on a cover or in an address: short lines that make no sentence, or tiny type."""
    is_tiny = passage.first.size < 0.75 * norms.size and len(passage.lines) < 3
    return passage.width < 0.7 * norms.measure and (is_tiny or not passage.is_punctuated)
