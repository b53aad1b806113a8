"""A document's sentences, each with its place."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gistree.analysis.furniture import is_furniture, story_start
from gistree.analysis.layout import find_blocks
from gistree.analysis.places import Place, place_of
from gistree.analysis.sentences import split_sentences
from gistree.body import Block
from gistree.document import Document
from gistree.languages.language import Language

_ALPHANUMERIC = re.compile(r"[^\W_]")
_TYPESET_SPACE = re.compile("[\xa0\u2000-\u200a\u202f]")
_NOT_A_SECTION = re.compile(r"[:：]$|://|\bCopyright [(©[]")


class Unit(NamedTuple):
    """A sentence where it stands."""

    document: int
    start: int
    end: int
    line: int | None
    section: str | None
    block: Block
    place: Place

    @property
    def listed(self) -> bool:
        """A list item, or a unit that came ready cut, which needs no full stop."""
        return self.block.kind in ("item", "sentence", "utterance")


def find_units(document: Document, number: int, language: Language) -> Iterator[tuple[str, Unit]]:
    """Each sentence's text, its whitespace collapsed, and its place in the document of that number."""
    # The same length as the original, so offsets carry over.
    text = document.text.replace("\r\n", " \n").replace("\r", "\n")
    if not text.isascii():
        text = _TYPESET_SPACE.sub(" ", text)
    section = None
    for block in find_blocks(text, language) if document.blocks is None else document.blocks:
        if block.kind == "heading":
            heading = " ".join(text[block.start : block.end].split()).removesuffix(".")
            section = section if is_furniture(heading) or _NOT_A_SECTION.search(heading) else heading
        elif block.kind not in ("code", "table"):
            line, counted = block.line, block.start
            for sentence, start, end in _sentences(text, block, language):
                place = place_of(document, start, end)
                line = place.line if document.marks else line and line + text.count("\n", counted, start)
                counted = start
                yield sentence, Unit(number, start, end, line, section, block, place)


def _sentences(text: str, block: Block, language: Language) -> Iterator[tuple[str, int, int]]:
    given = block.kind in ("sentence", "utterance")
    start = story_start(text, block.start, block.end) if block.kind == "paragraph" else block.start
    body = text[start : block.end]
    for piece in [body] if given else split_sentences(body, language):
        sentence = " ".join(text[start : start + len(piece)].split())
        if _ALPHANUMERIC.search(sentence) and (given or not is_furniture(sentence)):
            yield sentence, start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())
        start += len(piece)
