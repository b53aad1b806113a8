"""A document's sentences, each with its place."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gistree.document import Document
from gistree.document.blocks import Block
from gistree.text.languages.language import Language
from gistree.text.languages.newswire import is_furniture, story_start
from gistree.text.layout import find_blocks
from gistree.text.places import Place, place_of
from gistree.text.sentences import split_sentences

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
        elif block.kind not in ("code", "table", "caption"):
            line, counted = block.line, block.start
            for sentence, start, end in _sentences(text, block, language):
                place = place_of(document, start, end)
                line = place.line if document.marks else line and line + text.count("\n", counted, start)
                counted = start
                yield sentence, Unit(number, start, end, line, section, block, place)


def _sentences(text: str, block: Block, language: Language) -> Iterator[tuple[str, int, int]]:
    given = block.kind in ("sentence", "utterance")
    is_prose = block.kind in ("paragraph", "quotation")
    start = story_start(text, block.start, block.end) if is_prose else block.start
    body = text[start : block.end]
    for piece in [body] if given else split_sentences(body, language):
        sentence = " ".join(text[start : start + len(piece)].split())
        if _ALPHANUMERIC.search(sentence) and (given or not is_furniture(sentence)):
            yield sentence, start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())
        start += len(piece)
