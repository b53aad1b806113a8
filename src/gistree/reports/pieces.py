"""A passage as the pieces that `compress` keeps or drops, and the text that some of them make."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import accumulate, groupby, pairwise
from typing import TYPE_CHECKING, Literal

from gistree.document import Document, DocumentList
from gistree.document.blocks import Block
from gistree.document.punctuation import ends_sentence
from gistree.summary import speaker_name
from gistree.text.collection import Collection
from gistree.text.languages import UNKNOWN
from gistree.text.languages.detection import choose_languages
from gistree.text.languages.language import Language
from gistree.text.layout import find_blocks
from gistree.text.units import Place, Unit, plain_spaces

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

FENCE = re.compile(r"[ \t>]*(?:```|~~~)")
_MAY_BE_MARKDOWN = re.compile(r"```|~~~|\||^(?: {4}|\t)", re.MULTILINE)
# Code and tables that Markdown's own rules would take for prose.
_UNFENCED = re.compile(
    r"""
    ^[ ]*+ <(table|pre)\b (?s:(?!<\1\b).)*? </\1>              # HTML
    | ^[ ]*+ \+[-=+]{3,}+[ ]* (?:\n[ ]*+[|+].*)+               # a table drawn as a grid
    | ^(?:(?:def|class|async)[ ].*: | (?:\w.*)?[{(\[])[ ]*     # a line that opens a block of source,
      (?:\n(?:[ ]*+\n)*+ (?:[ \t]++\S|[})\]]).*)+              # and those inside it or closing it
    """,
    re.MULTILINE | re.VERBOSE,
)
# A bare fence right under some text, with a gap or the end below it.
_CLOSING_FENCE = re.compile(r"\S *\n *(```+|~~~+) *(?:\n *\n|\n?\Z)")
_HEADER_RULE = re.compile(r"[ \t]*\r?\n[ \t>|:+]*[-=][-= \t|:+]*?(?=[ \t]*\r?$)", re.MULTILINE)
# An HTML tag, and the two halves of a link or picture.
_TAG_OR_LINK = re.compile(r"<[^<>]*>|\[[^\[\]]*\]|(?<=\])\([^()]*\)")
_LISTED = ("table", "item", "turn", "utterance")


@dataclass(eq=False)
class Piece:
    """A heading, a sentence, a table's header or row, or a block of code."""

    kind: Literal["heading", "sentence", "header", "row", "code"]
    unit: Unit
    text: str
    # What opens its block: `## `, a bullet, indentation or a speaker's name.
    marker: str
    # The collection's sentences in it, each with its place. A block of code has one for each line.
    sentences: list[tuple[int, Unit]]
    # It is not shown without these: its nearest heading, and a row's header.
    needs: list["Piece"] = field(default_factory=list)
    outer_headings: list["Piece"] = field(default_factory=list)
    is_cut: bool = False


def is_only_markup(text: str) -> bool:
    """Whether it has no word outside its tags and links, like a row of badges or a menu."""
    return not re.search(r"\w", _TAG_OR_LINK.sub("", text))


def laid_out(passages: DocumentList, language: str | None) -> DocumentList:
    """The passages with their markup left in, and with blocks that mark off their code and tables."""
    languages = choose_languages(passages, language, (), [])
    # A passage of code or links shows no language, so it gets that of the first passage that does.
    if known := [each for each in languages if each.code != UNKNOWN]:
        languages = [known[0] if each.code == UNKNOWN else each for each in languages]
    return DocumentList(map(_with_blocks, passages, languages), passages.notices)


def _with_blocks(document: Document, language: Language) -> Document:
    document = replace(document, language=language.code)
    if document.blocks is not None and document.original is None:
        return document
    written = document.original or document.text
    text = plain_spaces(written)
    exhibits = _exhibits(text)
    # A chat goes by its turns, unless that would break up code or a table.
    if not exhibits and any(block.is_spoken for block in document.blocks or ()):
        return document
    others = [_no_false_heading(each, text) for each in find_blocks(_without(exhibits, text), language)]
    blocks = sorted([*exhibits, *others], key=lambda each: each.start)
    marks = () if document.original else document.marks
    return replace(document, text=written, blocks=tuple(blocks), marks=marks)


def _no_false_heading(block: Block, text: str) -> Block:
    """A tag such as `</p>` on a line of its own looks like a title."""
    content = text[block.start : block.end]
    is_tag = block.kind == "heading" and content.startswith("<") and is_only_markup(content)
    return block._replace(kind="paragraph", level=0) if is_tag else block


def _exhibits(text: str) -> list[Block]:
    """The code and the tables, in order. Of two that overlap, the one that starts first counts."""
    found = [*_unfenced(text), *(_of_markdown(text) if _MAY_BE_MARKDOWN.search(text) else ())]
    blocks: list[Block] = []
    for block in sorted(found, key=lambda each: (each.start, -each.end)):
        if not blocks or block.start >= blocks[-1].end:
            blocks.append(block)
    return blocks


def _unfenced(text: str) -> Iterator[Block]:
    """Code and tables that lack Markdown's marks. Each counts as code, so that it is kept whole."""
    line, counted = 1, 0
    for found in _UNFENCED.finditer(text):
        content = found[0].strip()
        start = text.index(content, found.start())
        line += text.count("\n", counted, start)
        counted = start
        yield Block("code", start, start + len(content), line)


def _of_markdown(text: str) -> Iterator[Block]:
    """Each block of code with its fences, and each row of a table."""
    lines = text.split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    # A passage that was cut from a longer text may open in the middle of some code.
    closing = _CLOSING_FENCE.search(text)
    opens_in_code = closing and not any(map(FENCE.match, text[: closing.start()].split("\n")))
    added = [closing[1]] if closing and opens_in_code else []
    for token in _parser().parse("\n".join([*added, text])):
        if token.type not in ("fence", "code_block", "tr_open") or not token.map:
            continue
        first, last = (max(line - len(added), 0) for line in token.map)
        content = text[starts[first] : starts[last]].rstrip()
        # Prose is often indented too, as in a licence.
        if token.type != "code_block" or not (ends_sentence(content) or content.endswith(":")):
            start, end = starts[first] + len(content) - len(content.lstrip()), starts[first] + len(content)
            yield Block("table" if token.type == "tr_open" else "code", start, end, first + 1)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False}).enable("table").disable("inline")


def _without(blocks: Sequence[Block], text: str) -> str:
    """The text with blanks in place of the blocks, so that offsets and lines stay true."""
    parts, done = [], 0
    for block in blocks:
        end = _end_with_rule(block, text)
        parts += [text[done : block.start], re.sub(".", " ", text[block.start : end])]
        done = end
    return "".join([*parts, text[done:]])


def _end_with_rule(block: Block, text: str) -> int:
    """Where the block ends; for a table's header, with the rule under it."""
    rule = _HEADER_RULE.match(text, block.end) if block.kind == "table" else None
    return rule.end() if rule else block.end


def find_pieces(collection: Collection) -> list[Piece]:
    """The pieces of all the documents, in order. Each document must have blocks."""
    places: dict[tuple[int, int], list[tuple[int, Unit]]] = defaultdict(list)
    for sentence, unit in sorted(collection.places, key=lambda place: place[1].start):
        places[unit.document, unit.block.start].append((sentence, unit))
    pieces: list[Piece] = []
    for number, document in enumerate(collection.documents):
        own: list[Piece] = []
        done = 0
        for block in document.blocks or ():
            line_start = document.text.rfind("\n", 0, block.start) + 1
            marker = document.text[line_start : block.start] if line_start >= done else ""
            marker = f"{speaker_name(block.speaker)}: " if block.speaker else marker
            own += _pieces_of(block, number, document.text, marker, places[number, block.start])
            done = block.end
        _link(own)
        pieces += own
    return pieces


def _pieces_of(
    block: Block, document: int, text: str, marker: str, sentences: list[tuple[int, Unit]]
) -> Iterator[Piece]:
    if block.kind == "code" or not sentences:
        first = sentences[0][1] if sentences else Unit(document, 0, 0, None, None, block, Place())
        whole = first._replace(start=block.start, end=block.end, line=block.line or first.line)
        # The block may only end a sentence that an earlier one began, and be part of that piece.
        if block.resumes is None:
            kind = block.kind if block.kind in ("code", "heading") else "sentence"
            yield Piece(kind, whole, text[block.start : block.end], marker, sentences)
        return
    for sentence, unit in sentences:
        end = _end_with_rule(block, text) if unit.end == block.end else unit.end
        if end > unit.end:
            yield Piece("header", unit._replace(end=end), text[unit.start : end], marker, [(sentence, unit)])
        else:
            words = " ".join(text[start:end] for start, end in unit.pieces)
            yield Piece(
                "row" if block.kind == "table" else "sentence", unit, words, marker, [(sentence, unit)]
            )


def _link(pieces: list[Piece]) -> None:
    """Tell each of a document's pieces which others it needs."""
    for _, run in groupby(pieces, lambda piece: piece.unit.block.kind == "table"):
        rows = list(run)
        # One row alone is no table, and more likely a menu.
        if len(rows) == 1 and rows[0].kind == "row":
            rows[0].kind = "sentence"
        for piece, below in pairwise(rows):
            if piece.kind == "row" and not piece.unit.cells and below.unit.cells:
                piece.kind = "header"
    headings: list[Piece] = []
    header = None
    for piece in pieces:
        if piece.kind == "heading":
            level = piece.unit.block.level
            headings = [each for each in headings if 0 < each.unit.block.level < (level or 99)] + [piece]
        else:
            piece.needs, piece.outer_headings = headings[-1:], headings[-2::-1]
        if piece.kind != "row":
            header = piece if piece.kind == "header" else None
        elif header:
            piece.needs.append(header)


def join(pieces: Iterable[Piece], text: str) -> str:
    """The text of some pieces of one passage. Neighbours stand as they did, and a line break marks a gap."""
    parts: list[str] = []
    last = None
    for piece in sorted(pieces, key=lambda piece: piece.unit.start):
        parts += [_joint(last, piece, text) if last else piece.marker, piece.text]
        last = piece
    return "".join(parts)


def _joint(last: Piece, piece: Piece, text: str) -> str:
    before, block = last.unit.block, piece.unit.block
    gap = text[last.unit.end : piece.unit.start]
    if last.unit.end <= piece.unit.start and gap.strip() == ("" if block == before else piece.marker.strip()):
        return gap
    if block == before:
        return "\n"
    is_next_entry = block.kind == before.kind and block.kind in _LISTED and piece.kind != "header"
    return ("\n" if is_next_entry else "\n\n") + piece.marker
