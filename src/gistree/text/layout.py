"""The structure of plain text: paragraphs with their hard wraps, headings, list items, code and tables."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import Literal, NamedTuple

from gistree.document.blocks import Block, BlockKind, Role
from gistree.document.front_matter import front_matter
from gistree.document.punctuation import ends_sentence
from gistree.text.headings import UNDERLINES, is_title, mark_headings
from gistree.text.languages.divisions import BOOK_END, BOOK_START
from gistree.text.languages.english import CLAUSE_ENDS
from gistree.text.languages.language import Language
from gistree.text.languages.newswire import opens_story

_LINE = re.compile(r"\S(?:.*\S)?")
_FENCE = re.compile(r"(```+|~~~+) ?[\w+#-]*")
_RULE = re.compile(r"([-=_*~#+^])(?: ?\1){2,}")
_HEADING_MARKER = re.compile(r"#{1,6}\s+")
_ITEM_MARKER = re.compile(
    r"(?:[-*+–—_]|--|\d{1,3}(?:\.\d{1,2})*[.)]|\(?[a-z]\)|\((?:\d{1,2}|[ivx]+)\)|[a-h]\.)\s+(?=\S)"
    r"|(?:[•◦▪‣·●]|(?:\d{1,2}|[一二三四五六七八九十]{1,3})、|（[\d一二三四五六七八九十]{1,3}）)\s*(?=\S)"
)
_COLUMN_GAP = re.compile(r"\t+| {3,}| ?\| ?")
_WIDE = re.compile("[^\0-\u2e7f]")
# Hard-wrapped lines are about this wide; a longer line is a paragraph of its own.
_NARROWEST_WRAP, _WIDEST_WRAP = 30, 130
_PLAIN_PARAGRAPH = re.compile(
    r"""
    \n[ ]*+\n[ ]*+                           # a blank line
    (
        (?=[A-Z][A-Za-z ]|["`'“])
        (?:
            (?=.*[ ][a-z]{4})                # no title
            (?:.{1,130}+\n(?:
                (?=[a-z][a-z ])              # a wrap before a small letter,
                |(?<=.{58}\n)(?=[A-Z][a-z]|\d+[ ]|["`$])   # or after a full line,
                |(?<=.{55}\n)(?=[A-Z][a-z]{4})             # or one that had no room for the next word
                |(?<=.{52}\n)(?=[A-Z][a-z]{7})
            ))++
            .{0,127}
            |.*                              # or else one line of any length
        )
        [.!?]["'”]{0,2}
    )
    (?=[ ]*+(?:\n[ ]*+\n|\n?\Z))
    """,
    re.VERBOSE,
)


class _Line(NamedTuple):
    kind: BlockKind | Literal["rule"]
    text: str
    start: int
    number: int
    marker: str = ""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def find_blocks(text: str, language: Language) -> list[Block]:
    """The blocks of `text`, whose line ends are all line feeds."""
    start = front_matter(text)[1]
    opening = BOOK_START.search(text, start) if "***" in text else None
    if opening is None:
        return _lay_out(text, start, len(text), language)
    closing = BOOK_END.search(text, opening.end())
    end, after = closing.span() if closing else (len(text), len(text))
    return [
        *_outside_book("front", text, start, opening.start()),
        *_lay_out(text, opening.end(), end, language),
        *_outside_book("back", text, after, len(text)),
    ]


def _outside_book(role: Role, text: str, start: int, end: int) -> Iterator[Block]:
    """The header or the licence of a Project Gutenberg file."""
    for run in _runs(_lines(text, start, end, 1 + text.count("\n", 0, start))):
        yield Block("paragraph", run[0].start, run[-1].end, run[0].number, role=role)


def _lay_out(text: str, done: int, last: int, language: Language) -> list[Block]:
    """The blocks from `done` to `last`: the plain paragraphs, and line by line what lies between."""
    blocks: list[Block] = []
    counted, number = 0, 1
    for start, end in [*_plain_paragraphs(text, done, last), (last, last)]:
        if text[done:start].strip():
            lines = _lines(text, done, start, number + text.count("\n", counted, done))
            blocks += (block for run in _runs(lines) for block in _blocks(run, language))
        number += text.count("\n", counted, start)
        counted, done = start, end
        if start < end:
            blocks.append(Block("paragraph", start, end, number))
    return mark_headings(blocks, text)


def _plain_paragraphs(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """A fast path: most paragraphs of prose, which the rules below would surely leave whole."""
    if "\n```" in text or "\n~~~" in text:
        return
    for found in _PLAIN_PARAGRAPH.finditer(text, start, end):
        if not _may_have_columns(found[1]):
            yield found.span(1)


def _may_have_columns(text: str) -> bool:
    return "   " in text or "\t" in text or "|" in text


def _lines(text: str, start: int, end: int, number: int) -> Iterator[_Line]:
    """The lines that are not blank, without their markers, each with the kind of block it would open."""
    counted, code_end = start, 0
    last_fence = {marks: text.rfind(f"\n{marks}", start, end) for marks in ("```", "~~~")}
    for found in _LINE.finditer(text, start, end):
        line, start = found[0], found.start()
        number += text.count("\n", counted, start)
        counted = start
        if start >= code_end and _FENCE.fullmatch(line) and start < last_fence[line[:3]]:
            code_end = text.find(f"\n{line[:3]}", start) + 2
        if start < code_end:
            yield _Line("code", line, start, number)
        elif line[:2].isalpha() and line.isascii() and not _may_have_columns(line):
            # Most lines, which need none of the patterns below.
            yield _Line("paragraph", line, start, number)
        elif _RULE.fullmatch(line):
            yield _Line("rule", line, start, number)
        elif marker := _HEADING_MARKER.match(line) or _ITEM_MARKER.match(line):
            kind: BlockKind = "heading" if line[0] == "#" else "item"
            yield _Line(kind, line[marker.end() :], start + marker.end(), number, marker[0])
        else:
            is_row = (
                _may_have_columns(line) and len(_COLUMN_GAP.findall(line)) >= 2 and not ends_sentence(line)
            )
            yield _Line("table" if is_row else "paragraph", line, start, number)


def _runs(lines: Iterator[_Line]) -> Iterator[list[_Line]]:
    """Lines between blanks. A sentence that plainly goes on, as in double-spaced text, bridges one."""
    run: list[_Line] = []
    for line in lines:
        if run and line.number > run[-1].number + 1:
            above = run[-1].text
            broken_off = 50 <= len(above) <= 90 and (above[-1].isalnum() or above[-1] == ",")
            if not (broken_off and line.kind == "paragraph" and line.text[0].islower()):
                yield run
                run = []
        run.append(line)
    if run:
        yield run


def _blocks(run: list[_Line], language: Language) -> Iterator[Block]:
    texts = [line.text for line in reversed(run)]
    margin = max(map(_width, texts))
    punctuated = any(ends_sentence(text) or text.endswith(CLAUSE_ENDS) for text in texts)
    # Or a wrapped sentence that leads into a list.
    punctuated |= margin >= 2 * _NARROWEST_WRAP and run[-1].text.endswith(":")
    first = run[0]
    for line, following in zip_longest(run, run[1:]):
        if following and _wraps(first, line, following, margin, punctuated, language):
            continue
        if first.kind != "rule":
            underlined = following and following.kind == "rule" and following.text[0] in UNDERLINES
            is_heading = underlined and first is line and not ends_sentence(line.text)
            yield Block("heading" if is_heading else first.kind, first.start, line.end, first.number)
        first = following or first


def _wraps(
    first: _Line, line: _Line, following: _Line, margin: int, punctuated: bool, language: Language
) -> bool:
    """Whether the block that opened at `first` goes on from `line` to `following`."""
    if first.kind == "paragraph" and following.kind == "heading":
        # A wrap can leave the "#" that a sentence speaks of at the start of a line.
        return punctuated and line.text[-1].islower() and following.text[:1].islower()
    if first.kind not in ("paragraph", "item") or following.kind not in ("paragraph", "item"):
        return False
    if punctuated and following.kind == "paragraph" and following.text[0].islower():
        return True
    if opens_story(following.text):
        return False
    full = _NARROWEST_WRAP <= margin <= _WIDEST_WRAP and (
        _width(line.text) + _width(following.text.split(None, 1)[0][:15]) >= min(0.8 * margin, 56)
    )
    last_word = line.text.rsplit(None, 1)[-1]
    if following.kind == "item":
        # A wrap can leave a dash, a number or a sentence's own "(1)" at the start of a line.
        mid_sentence = last_word[-1].isalnum() and first is not line
        in_line = following.marker[0] == "(" and following.text[0].islower()
        return first.kind == "paragraph" and full and (mid_sentence or in_line)
    if following.text[0].islower():
        return first.text[0].isupper() or (full and margin >= 2 * _NARROWEST_WRAP)
    if last_word[-1] in ",，、" or last_word.lower().removesuffix(".") in language.titles:
        return True
    if full and line.text.count("(") > line.text.count(")"):
        return True
    if first is line and punctuated and _is_broken_off(line.text, following.text, margin, language):
        return True
    if first is line and is_title(line.text) and not (is_title(following.text) or following.text.isupper()):
        return False
    return punctuated and (full or last_word in language.stop_words)


def _is_broken_off(line: str, following: str, margin: int, language: Language) -> bool:
    """Whether a first line that could pass for a title was only ended by the margin."""
    next_word = following.split(None, 1)[0]
    if len(line.split()) < 4 or line.isupper() or ends_sentence(line) or margin > _WIDEST_WRAP:
        return False
    if _width(line) + 1 + _width(next_word) <= margin:
        return False
    if not next_word[0].isupper():
        return next_word[0].isdigit() or next_word[0] in "$£€("
    # "The" opens a sentence, and a title is often wider than the lines below it.
    is_as_wide = _width(following) >= max(_NARROWEST_WRAP, 0.85 * _width(line))
    return is_as_wide and next_word.lower() not in language.stop_words


def _width(text: str) -> int:
    """In columns, of which an East Asian character takes two."""
    return len(text) if text.isascii() else len(text) + len(_WIDE.findall(text))
