"""Markdown: the text without its markup, in passages that remember their lines."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from gistree.document import Document
from gistree.document.blocks import BlockKind, Role
from gistree.document.front_matter import front_matter
from gistree.readers.file import File, with_front_matter
from gistree.readers.notation import Script, Span, joined
from gistree.readers.passages import CELL_BREAK, Passage, document_from, opening_heading

# Common extensions that the parser leaves in the text: check boxes, alerts and footnote marks.
_LEFTOVERS = re.compile(r"^\[(?:[ xX]|![A-Za-z]+)\] *|\[\^[^\]\s]{1,40}\]:?")
# The line that opens or closes a box such as a warning, in MkDocs, Docusaurus and pandoc.
_BOX_MARK = re.compile(
    r'^(?:(?:!!!|\?\?\?\+?) [a-z-]+(?: ".*")?|=== ".*"|:::+(?: ?[a-z{].{0,60})?) *$', re.MULTILINE
)
_FOOTNOTE = re.compile(r"\[\^[^\]\s]{1,40}\]:")
_CONTENTS_ENTRY = re.compile(r"\[[^\n]{1,200}\]\(#[^\s()]*\)")
_DOLLAR_MATH = re.compile(r"\$[^\s$](?:[^$\n]{0,300}[^\s$])?\$(?!\d)")
# The parser takes two levels for each list, and silently stops reading at its limit.
_DEEPEST_LEVEL = 80
_LIST_MARKERS = re.compile(r"(?:(?:[-*+]|\d{1,9}[.)])\s+|>\s*)*")
_WHITESPACE = re.compile(r"\s")

_TAG = re.compile(r"<!--.*?(?:-->|\Z)|<[!?][^<>]*+>|<(/?)([a-z][\w-]*+)[^<>]*+>", re.IGNORECASE | re.DOTALL)
_UNSEEN_TAGS = frozenset("script style template svg textarea del s strike rt rp".split())
_SCRIPTS: dict[str, Script] = {"sup": "raised", "sub": "lowered"}
_BLOCK_TAGS: dict[str, BlockKind] = {
    **dict.fromkeys(
        "p div section article center details summary dl dt dd ul ol table hr".split(), "paragraph"
    ),
    **dict.fromkeys("h1 h2 h3 h4 h5 h6".split(), "heading"),
    **dict.fromkeys(["figcaption", "caption"], "caption"),
    "li": "item",
    "blockquote": "quotation",
    "pre": "code",
    "tr": "table",
}
# Any other word in angle brackets that is never closed is text, as in "List<String>" and "<filename>".
_HTML_TAGS = {
    *_BLOCK_TAGS,
    *_UNSEEN_TAGS,
    *_SCRIPTS,
    *"a b i u br wbr em strong small span code kbd td th".split(),
}
_BARE_TAG = re.compile(r"<(\w+)>")


def read(file: File) -> list[Document]:
    text = re.sub(r"\r\n?", "\n", file.text)
    _, start = front_matter(text)
    passages = markdown_passages("\n" * text.count("\n", 0, start) + text[start:])
    document = document_from(passages, title=opening_heading(passages), original=file.text)
    return [with_front_matter(document, file)]


def markdown_passages(text: str) -> list[Passage]:
    # Editors slip a no-break space in after "#" or "-", where it would undo the markup.
    return [passage for passage in _passages(text.replace("\xa0", " ")) if passage.text.strip()]


def _passages(text: str, lines_above: int = 0) -> Iterator[Passage]:
    links: dict[str, Any] = {}
    tokens = _block_parser().parse(text, links)
    # The parser takes a footnote of one word for the address of a link.
    links["references"] = {name: to for name, to in links.get("references", {}).items() if name[0] != "^"}
    open_tags: list[str] = []
    cells: list[str] = []
    line, opens_box = 1, False
    for token in tokens:
        line = lines_above + token.map[0] + 1 if token.map else line
        if token.nesting > 0:
            open_tags.append(token.tag)
        elif token.nesting < 0:
            if open_tags.pop() == "tr":
                yield Passage("table", CELL_BREAK.join(cells), line=line)
                cells.clear()
        elif token.type == "code_block" and opens_box and not lines_above:
            yield from _passages(token.content, line - 1)
        elif token.type in ("fence", "code_block"):
            yield Passage("code", token.content.rstrip(), line=line + 1 if token.type == "fence" else line)
        elif token.type == "html_block":
            yield from _html_passages(token.content, line, links)
        elif token.type == "inline":
            opens_box = token.content.startswith(("!!!", "???", "===")) and bool(
                _BOX_MARK.match(token.content)
            )
            passage = _inline_passage(_BOX_MARK.sub("", token.content), open_tags, links)
            if "table" in open_tags:
                cells.append(" ".join(passage.text.split()))
            else:
                yield passage._replace(line=line)


def _inline_passage(source: str, open_tags: list[str], links: dict[str, Any]) -> Passage:
    if source.startswith("$$") and source.endswith("$$"):
        return Passage("code", source)
    text = _Text()
    text.add_markdown(source, links)
    if re.fullmatch(r"h\d", open_tags[-1]):
        return Passage("heading", text.take(), level=int(open_tags[-1][1]))
    kind: BlockKind = "paragraph"
    role: Role = "back" if _FOOTNOTE.match(source) else "body"
    if "li" in open_tags:
        kind = "item"
        role = "front" if _CONTENTS_ENTRY.fullmatch(source) else role
    elif "blockquote" in open_tags:
        kind = "quotation"
    return Passage(kind, text.take(), level=open_tags.count("li"), role=role)


def _html_passages(source: str, line: int, links: dict[str, Any]) -> Iterator[Passage]:
    """A block of HTML, which the parser hands over as it stands. The HTML reader would need an extra."""
    text, form, cells, position = _Text(), Passage("paragraph", "", line=line), 0, 0
    for tag in _TAG.finditer(source):
        text.add_markdown(source[position : tag.start()], links)
        line += source.count("\n", position, tag.end())
        name, is_end, position = (tag[2] or "").lower(), bool(tag[1]), tag.end()
        is_in_row = form.kind == "table" and name not in ("tr", "table")
        if name in _BLOCK_TAGS and not is_in_row:
            yield _finished(form, text)
            kind = "paragraph" if is_end else _BLOCK_TAGS[name]
            form, cells = Passage(kind, "", level=int(name[1]) if kind == "heading" else 0, line=line), 0
            continue
        text.add_tag(tag[0])
        if name in ("td", "th") and not is_end:
            text.add(CELL_BREAK if cells else "")
            cells += 1
    text.add_markdown(source[position:], links)
    yield _finished(form, text)


def _finished(form: Passage, text: "_Text") -> Passage:
    content = text.take()
    blank_lines = content[: len(content) - len(content.lstrip())].count("\n")
    content = " ".join(content.split()) if form.kind in ("table", "heading") else content.strip()
    return form._replace(text=content, line=(form.line or 1) + blank_lines)


class _Text:
    """Collects what a reader sees. Every line feed stays, so that a sentence's line can be counted."""

    def __init__(self) -> None:
        self._spans: list[Span] = []
        self._script: Script = "plain"
        self._unseen_tag: str | None = None
        # Line feeds that stood inside markup. They wait for the next space, so that they part no word.
        self._owed_lines = 0

    def take(self) -> str:
        text = _LEFTOVERS.sub("", joined(self._spans))
        self._spans, self._owed_lines = [], 0
        return text

    def add(self, text: str) -> None:
        if self._unseen_tag:
            self._owed_lines += text.count("\n")
            return
        if self._owed_lines and (space := _WHITESPACE.search(text)):
            before, after = text[: space.start()], text[space.start() :].removeprefix(" ")
            text, self._owed_lines = before + "\n" * self._owed_lines + after, 0
        self._spans.append(Span(text, self._script))

    def add_markdown(self, source: str, links: dict[str, Any]) -> None:
        if not source.strip():
            self.add(source)
            return
        closed = set(re.findall(r"</(\w+)>", source))
        for token in _inline_parser().parseInline(source, links)[0].children or []:
            bare = _BARE_TAG.fullmatch(token.content) if token.type == "html_inline" else None
            if bare and bare[1] not in closed and bare[1].lower() not in _HTML_TAGS:
                self.add(token.content)
            else:
                self._add_token(token)

    def add_tag(self, source: str) -> None:
        self._skip_lines(source.count("\n"))
        tag = _TAG.match(source)
        name = (tag[2] or "").lower() if tag else ""
        is_end = source.startswith("</")
        if self._unseen_tag:
            self._unseen_tag = None if is_end and name == self._unseen_tag else self._unseen_tag
        elif name in _UNSEEN_TAGS and not is_end and not source.endswith("/>"):
            self._unseen_tag = name
        elif name in _SCRIPTS:
            self._script = "plain" if is_end else _SCRIPTS[name]
        elif name == "br" or name in _BLOCK_TAGS:
            self.add(" ")

    def _add_token(self, token: Token) -> None:
        if token.type == "code_inline":
            self.add(token.content)
        elif token.type == "text":
            # A line feed here was written as a character reference, and is no line of the source.
            self.add(token.content.replace("\n", " "))
        elif token.type in ("softbreak", "hardbreak"):
            self.add("\n")
        elif token.type == "html_inline":
            self.add_tag(token.content)
        elif token.tag == "s":
            self.add_tag("<s>" if token.nesting > 0 else "</s>")
        elif token.type == "lost_lines":
            self._skip_lines(token.meta["count"])

    def _skip_lines(self, count: int) -> None:
        if self._spans:
            self._owed_lines += count
        elif count:
            self._spans.append(Span("\n" * count))


@cache
def _block_parser() -> MarkdownIt:
    """Inline markup is parsed later, a block at a time, so that a large file's tokens are never all held."""
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST_LEVEL + 10}).enable("table").disable("inline")
    parser.block.ruler.before("table", "too_deep", _line_too_deep)
    return parser


@cache
def _inline_parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable("strikethrough")
    parser.inline.ruler.before("escape", "dollar_math", _dollar_math)
    for name in ("backticks", "link", "image"):
        parser.inline.ruler.at(name, _counting_lost_lines(getattr(rules_inline, name.removesuffix("s"))))
    return parser


def _line_too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Past the deepest level, each line is a paragraph and nests no further."""
    if state.level < _DEEPEST_LEVEL:
        return False
    line = state.src[state.bMarks[start] + state.tShift[start] : state.eMarks[start]]
    state.push("paragraph_open", "p", 1).map = [start, start + 1]
    state.push("inline", "", 0).content = _LIST_MARKERS.sub("", line, count=1)
    state.push("paragraph_close", "p", -1)
    state.line = start + 1
    return True


def _dollar_math(state: StateInline, silent: bool) -> bool:
    """TeX between dollars stays as it is, so that its stars are not taken for emphasis."""
    math = _DOLLAR_MATH.match(state.src, state.pos, state.posMax)
    if math:
        state.pending += "" if silent else math[0]
        state.pos = math.end()
    return bool(math)


def _counting_lost_lines(rule: Callable[[StateInline, bool], bool]) -> Callable[[StateInline, bool], bool]:
    """The parser's tokens do not show the line feeds in an address, a title or a code span."""

    def counting(state: StateInline, silent: bool) -> bool:
        start, first_token = state.pos, len(state.tokens)
        if not rule(state, silent):
            return False
        lines = 0 if silent else state.src.count("\n", start, state.pos)
        if lines and state.src[start] == "`":
            state.tokens[-1].content = state.src[start : state.pos].strip("` ")
        elif lines and (lost := lines - sum(map(_lines_in, state.tokens[first_token:]))):
            state.push("lost_lines", "", 0).meta = {"count": lost}
        return True

    return counting


def _lines_in(token: Token) -> int:
    if token.type in ("html_inline", "code_inline"):
        return token.content.count("\n")
    return 1 if token.type in ("softbreak", "hardbreak") else int(token.meta.get("count", 0))
