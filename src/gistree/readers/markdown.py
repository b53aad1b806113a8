"""Markdown: the text without its markup, in blocks that remember their lines."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from gistree.document import Document, document_of, transcript_of
from gistree.document.blocks import BlockKind, Body
from gistree.document.front_matter import front_matter
from gistree.document.transcripts.dialogue import labelled_cues
from gistree.readers.file import File, with_front_matter

# Common extensions that the parser leaves in the text: check boxes, alerts and footnotes.
_LEFTOVERS = re.compile(r"^\[(?:[ xX]|![A-Za-z]+)\] *|\[\^[^\]\s]{1,40}\]:?")


def read(file: File) -> list[Document]:
    # Editors slip a no-break space in after "#" or "-", where it would undo the markup.
    text = re.sub(r"\r\n?", "\n", file.text).replace("\xa0", " ")
    _, start = front_matter(text)
    body = Body()
    for kind, line, content in _contents("\n" * text.count("\n", 0, start) + text[start:]):
        body.add(kind, content, line=line)
    first = next(iter(body.blocks), None)
    title = body.text[: first.end].strip() if first and first.kind == "heading" else None
    cues = labelled_cues(_prose_by_line(body))
    return [
        with_front_matter(transcript_of(cues, title=title) if cues else document_of(body, title=title), file)
    ]


def _prose_by_line(body: Body) -> str:
    """The paragraphs and items, each on its own line of the file."""
    text, parts, line = body.text, [], 1
    for block in body.blocks:
        if block.kind in ("paragraph", "item") and block.line:
            parts.append("\n" * (block.line - line) + text[block.start : block.end])
            line += parts[-1].count("\n")
    return "".join(parts)


def _contents(text: str) -> Iterator[tuple[BlockKind, int, str]]:
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    links: dict[str, object] = {}
    # Inline markup is parsed a block at a time, so that a large file's tokens are never all in memory.
    with parser.reset_rules():
        tokens = parser.disable("inline").parse(text, links)

    def plain(token: Token) -> str:
        return _plain_text(parser.parseInline(token.content, links)[0].children or [])

    open_tags: list[str] = []
    cells: list[str] = []
    line = 1
    for token in tokens:
        line = token.map[0] + 1 if token.map else line
        if token.nesting > 0:
            open_tags.append(token.tag)
        elif token.nesting < 0:
            if open_tags.pop() == "tr":
                yield "table", line, " | ".join(cells)
                cells.clear()
        elif token.type in ("fence", "code_block"):
            yield "code", line + (token.type == "fence"), token.content.rstrip()
        elif token.type == "html_block" and not re.match(r"\s*<(script|style|pre|table)", token.content):
            yield "paragraph", line, plain(token)
        elif token.type == "inline":
            if "table" in open_tags:
                cells.append(plain(token))
            elif open_tags[-1] != "p":
                yield "heading", line, plain(token)
            else:
                yield "item" if "li" in open_tags else "paragraph", line, plain(token)


def _plain_text(tokens: list[Token]) -> str:
    """Keeps every line break, so that a sentence's line can be counted from its block's."""
    parts = []
    struck_out = 0
    for token in tokens:
        if token.tag == "s":
            struck_out += token.nesting
        elif token.type in ("softbreak", "hardbreak"):
            parts.append("\n")
        elif token.type == "html_inline":
            parts.append("\n" * token.content.count("\n") + " " * token.content.lower().startswith("<br"))
        elif token.type in ("text", "code_inline") and not struck_out:
            parts.append(token.content)
    return _LEFTOVERS.sub("", "".join(parts))
