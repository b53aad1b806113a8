"""The headings and captions that plain text shows only by their form and place, and how headings nest."""

import re
from typing import NamedTuple

from gistree.document.blocks import Block
from gistree.document.punctuation import STOPS, ends_sentence
from gistree.text.languages.divisions import CAPTION, CHAPTER_RANK, CHINESE_DIGITS, RELEASE, division
from gistree.text.languages.english import RUN_IN_TITLE

# The characters of a rule that makes a heading of the line above it.
UNDERLINES = "=-~^"

# In UTF-8 bytes, so that a Chinese heading has fewer characters.
_LONGEST_HEADING = 90
# In words, of a heading that ends with a colon.
_LONGEST_LABEL = 4
# In characters. A longer block probably runs on into prose, which must not be lost.
_LONGEST_CAPTION = 500
_ITEM_NUMBER = re.compile(rf"\d[\d.]*\.(?=\s)|[{CHINESE_DIGITS}]+、|（[{CHINESE_DIGITS}]+）")
_STOP = re.compile(f"[{STOPS}]")
_INNER_STOP = re.compile(r"[a-z]{4}[.!?] |[。！？]")


def mark_headings(blocks: list[Block], text: str) -> list[Block]:
    """The same text in blocks, with headings and their levels, and captions, told from paragraphs."""
    marked: list[Block] = []
    nesting = _Nesting(text)
    for block, below in zip(blocks, [*blocks[1:], None], strict=False):
        above = marked[-1] if marked else None
        number = _item_number(block, text) if block.kind == "item" else None
        if _is_caption(block, text):
            marked.append(block._replace(kind="caption"))
        elif block.kind == "paragraph" and block.end - block.start > _LONGEST_HEADING:
            # Most blocks, which need none of the tests below.
            marked.append(block)
        elif number and (title := RUN_IN_TITLE.match(text, block.start, block.end)):
            marked.append(nesting.heading(block._replace(end=title.end())))
            marked.append(block._replace(kind="paragraph", start=title.end()))
        elif block.kind == "heading" or _is_release(block, text):
            marked.append(nesting.heading(block))
        elif below and _is_short(block, text):
            if number:
                is_heading = _is_numbered_heading(above, block, below, text)
            else:
                is_heading = _is_bare_heading(above, block, below, text)
            marked.append(nesting.heading(block) if is_heading else block)
        else:
            marked.append(block)
    return marked


def is_title(line: str) -> bool:
    """Set in capitals or title case."""
    words = [word for word in line.split() if len(word) > 3]
    return len(words) > 1 and all(word[0].isupper() and word[-1] not in ",.)" for word in words)


def _marker(block: Block, text: str) -> str:
    """What stands before the block on its line: indentation, `#` marks, a bullet or a number."""
    return text[text.rfind("\n", 0, block.start) + 1 : block.start]


def _item_number(block: Block, text: str) -> str | None:
    found = _ITEM_NUMBER.match(_marker(block, text).lstrip()) if block.kind == "item" else None
    return found[0] if found else None


def _is_caption(block: Block, text: str) -> bool:
    return (
        block.kind in ("paragraph", "heading")
        and block.end - block.start <= _LONGEST_CAPTION
        and CAPTION.match(text, block.start, block.end) is not None
    )


def _is_release(block: Block, text: str) -> bool:
    line = text[block.start : block.end] if block.kind == "paragraph" and _is_short(block, text) else ""
    return bool(RELEASE.match(line)) and not ends_sentence(line)


def _is_short(block: Block, text: str) -> bool:
    if block.end - block.start > _LONGEST_HEADING:
        return False
    line = text[block.start : block.end]
    return len(line.encode(errors="replace")) <= _LONGEST_HEADING and "\n" not in line


def _is_numbered_heading(above: Block | None, block: Block, below: Block, text: str) -> bool:
    """A numbered line is no item of a list if it stands alone above prose, or is the title of "2.1"."""
    if above and above.kind == "item" and text.count("\n", above.end, block.start) == 1:
        return False
    line, number = text[block.start : block.end], _item_number(block, text) or ""
    if number[0].isdigit():
        if below.kind == "paragraph":
            return not (above and above.kind == "item")
        opens_subsection = (_item_number(below, text) or "").removeprefix(number)[:1].isdigit()
        return opens_subsection and number in _marker(below, text) and not ends_sentence(line)
    return not _STOP.search(line) and (below.kind == "paragraph" or _marker(below, text).startswith("（"))


def _is_bare_heading(above: Block | None, block: Block, below: Block, text: str) -> bool:
    """Whether a short line has no full stop, and stands above a list or proper prose."""
    line = text[block.start : block.end]
    if block.kind != "paragraph" or line[0].islower() or ends_sentence(line) or _INNER_STOP.search(line):
        return False
    if line.endswith(":") and len(line.split()) > _LONGEST_LABEL and not is_title(line):
        # It leads into a list, and may say "must not" of all that follows.
        return False
    if above and text.count("\n", above.end, block.start) == 1 and not division(line):
        # With no blank line above, it is more likely a speaker's turn, or the end of a wrapped sentence.
        is_open = above.kind in ("paragraph", "item") and not ends_sentence(text[above.start : above.end])
        if ": " in line or (is_open and not _is_short(above, text) and not is_title(line)):
            return False
    if above and _marker(below, text).startswith("#"):
        # Where headings are marked, an unmarked line that ends a section is that section's text.
        return False
    if below.kind != "paragraph" or _STOP.search(text, below.start, min(below.end, below.start + 2000)):
        return True
    label_below = _label(text[below.start : below.end])
    if not label_below:
        # A chapter's title may run on to another line.
        return bool(division(line)) and is_title(line)
    # A numbered heading may stand right above another: "Part II", then "Chapter 4".
    return _label(line) not in (None, label_below)


class _Style(NamedTuple):
    """One way to set a heading. Within a family, a lower rank always holds a higher one."""

    family: str
    rank: int
    name: str = ""

    def holds(self, other: "_Style | None") -> bool:
        if other is None:
            return False
        if self.family == other.family:
            return self.rank < other.rank
        # "Appendix A" ends section "9.2".
        return self.family == "division" and self.rank <= CHAPTER_RANK


class _Open(NamedTuple):
    """A heading whose section has not ended: how it is numbered, and how it looks."""

    label: _Style | None
    look: _Style | None


_HASH_MARKS = re.compile(r" {0,3}(#{1,6})\s")
_UNDERLINE = re.compile(rf"[ \t]*\n[ \t]*([{re.escape(UNDERLINES)}])\1\1")
_DECIMAL = re.compile(r"\d{1,2}((?:\.\d{1,2})*)\.?\s+[^\W\da-z]")
_OTHER_NUMBERS = {
    _Style("roman", 0): re.compile(r"[IVX]+\.\s"),
    _Style("letter", 0): re.compile(r"[A-H]\.\s"),
    _Style("chinese", 0): re.compile(f"[{CHINESE_DIGITS}]+、"),
    _Style("chinese", 1): re.compile(f"（[{CHINESE_DIGITS}]+）"),
}
_CAPITALS = _Style("capitals", 0)


def _label(line: str) -> _Style | None:
    if RELEASE.match(line):
        return _Style("division", CHAPTER_RANK, "release")
    if named := division(line):
        return _Style("division", named[1], named[0])
    if decimal := _DECIMAL.match(line):
        return _Style("decimal", decimal[1].count("."))
    return next((style for style, pattern in _OTHER_NUMBERS.items() if pattern.match(line)), None)


class _Nesting:
    """Gives levels to a document's headings, in order.

    `#` marks state a level. Otherwise, as in reStructuredText, a heading set like one that is still open
    is its sibling, and one set in a new way nests under the last.
    """

    def __init__(self, text: str) -> None:
        self._text = text
        self._open: list[_Open] = []
        self._has_hash_marks = False

    def heading(self, block: Block) -> Block:
        return block._replace(kind="heading", level=self._level(block))

    def _level(self, block: Block) -> int:
        marker, words = _marker(block, self._text), self._text[block.start : block.end]
        if hashes := _HASH_MARKS.match(marker):
            self._has_hash_marks = True
            return len(hashes[1])
        underline = _UNDERLINE.match(self._text, block.end)
        if self._has_hash_marks:
            # Markdown marks all its headings, so any other is only a guess.
            return {"=": 1, "-": 2}.get(underline[1], 0) if underline else 0
        look = None
        if underline:
            look = _Style("underline", UNDERLINES.index(underline[1]))
        elif words.isupper() and len(words) > 3 and not words.endswith(":"):
            look = _CAPITALS
        label = _label(marker.lstrip() + words)
        if not label and not look:
            return 0
        del self._open[self._depth(label, look) :]
        self._open.append(_Open(label, look))
        return len(self._open)

    def _depth(self, label: _Style | None, look: _Style | None) -> int:
        """How many of the open headings hold one that is set in this way."""
        for depth, above in enumerate(self._open):
            if label and (label == above.label or label.holds(above.label)):
                return depth
        for depth, above in enumerate(self._open):
            # "2.1 PUMPS" looks like "2. METHODS", but their numbers tell them apart.
            both_numbered = label and above.label
            if look and not both_numbered and (look == above.look or look.holds(above.look)):
                return depth
        return len(self._open)
