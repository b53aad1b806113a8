"""reStructuredText, as docutils parses it, with what Sphinx adds read for its words."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from textwrap import dedent
from typing import Any

from docutils import frontend, nodes, utils
from docutils.parsers.rst import Parser
from docutils.parsers.rst.states import Inliner

from gistree.document import Document
from gistree.errors import InputError
from gistree.readers.file import File
from gistree.readers.notation import raised
from gistree.readers.office import BACK_MATTER, CONTENTS, ITEM, PARAGRAPH
from gistree.readers.passages import Passage, SourceText, document_from, opening_heading, row_passages

_SETTINGS = {
    # No file or address that the document names is opened, and no message is printed or stops the parser.
    "file_insertion_enabled": False,
    "raw_enabled": False,
    "report_level": 5,
    "halt_level": 5,
    "syntax_highlight": "none",
    "line_length_limit": float("inf"),
}
_FORMS = {
    "list_item": ITEM,
    "block_quote": Passage("quotation", ""),
    "figure": Passage("caption", ""),
    "footnote": BACK_MATTER,
    "citation": BACK_MATTER,
}
_CODE = ("literal_block", "doctest_block", "math_block")
_UNSEEN = ("comment", "substitution_definition", "label", "footnote_reference", "image", "option_group")
_DIRECTIVE = re.compile(
    r"\s*\.\. +(?P<name>\S+?) ?:: *(?P<argument>.*)(?P<options>(?:\n +:\S.*)*+)(?P<content>(?s:.*))"
)
# An argument that is no signature, but the start of the text, perhaps after a version.
_WORDS = re.compile(r"(?:\d\S* +)?([A-Z]\w* \S+ \S.*)")
# Sphinx's directives whose content is no prose.
_NOT_PROSE = re.compile(
    r"code|source|toctree|index|auto|test|graph|math|raw|production|highlight|plot|python|mermaid|uml"
)
_ROLE = re.compile(r":[\w:+.-]+:`[~!]?(.*?)(?:\s*<[^<>]*>)?`", re.DOTALL)
_LONGEST_SUBSTITUTE = 300
# Cut after a line or a word where there is one.
_PIECE = re.compile(r".{1,3000}(?:\Z|\n)|.{1,3000} |.{1,3000}", re.DOTALL)


def read(file: File) -> list[Document]:
    try:
        passages = [each for each in _Reader(file).passages(re.sub(r"\r\n?", "\n", file.text)) if each.text]
    except RecursionError:
        raise InputError("the text is nested too deeply to read") from None
    return [document_from(passages, title=opening_heading(passages))]


def _linear_inliner() -> Any:
    """docutils takes quadratic time on the markup of one paragraph, so a very long one is given in pieces."""
    # It cannot be subclassed, as it builds its patterns from its own class's attributes.
    inliner = Inliner()

    def parse(text: str, *context: Any) -> tuple[list[Any], list[Any]]:
        parsed = [Inliner.parse(inliner, piece, *context) for piece in _PIECE.findall(text)]
        return [node for found, _ in parsed for node in found], [
            note for _, notes in parsed for note in notes
        ]

    inliner.parse = parse
    return inliner


class _Reader:
    """Reads a text that starts below `lines_above` lines of the file."""

    def __init__(self, file: File, lines_above: int = 0, substitutes: dict[str, str] | None = None) -> None:
        self._file, self._lines_above = file, lines_above
        self._substitutes = {} if substitutes is None else substitutes

    def passages(self, text: str, form: Passage = PARAGRAPH) -> Iterator[Passage]:
        settings = frontend.get_default_settings(Parser)
        vars(settings).update(_SETTINGS)
        tree = utils.new_document("text", settings)
        # docutils would also end a line at these.
        Parser(inliner=_linear_inliner()).parse(re.sub("[\x1c-\x1e\x85\u2028\u2029]", " ", text), tree)
        for name, definition in tree.substitution_defs.items():
            self._substitutes[name] = " ".join(definition.astext().split())[:_LONGEST_SUBSTITUTE]
        yield from self._blocks(tree, form, 0)

    def _blocks(self, parent: Any, form: Passage, depth: int) -> Iterator[Passage]:
        for node in parent.children:
            name = node.tagname
            if name in _UNSEEN or isinstance(node, nodes.Text):
                continue
            if name == "system_message":
                yield from self._unknown(node, form)
            elif name in _CODE:
                yield Passage("code", node.astext())
            elif name == "row":
                yield from row_passages(
                    [list(self._blocks(cell, PARAGRAPH, depth)) for cell in node.children]
                )
            elif name == "title" and parent.tagname == "section":
                # Its line is that of its underline.
                yield self._text(node, Passage("heading", "", level=depth), (node.line or 2) - 1)
            elif name in ("title", "rubric", "term", "classifier", "field_name", "attribution"):
                yield self._text(node, Passage("caption", "", role=form.role), node.line)
            elif isinstance(node, nodes.TextElement):
                yield self._text(node, form, node.line)
            elif name == "field_list" and depth <= 1 and parent.index(node) == depth:
                yield from self._blocks(node, CONTENTS, depth)
            elif "contents" not in node["classes"]:
                inner = _FORMS.get(name, form) if form.role == "body" else form
                yield from self._blocks(node, inner, depth + (name == "section"))

    def _unknown(self, message: Any, form: Passage) -> Iterator[Passage]:
        """docutils gives back the source of what it cannot read, such as a directive of Sphinx's."""
        source = next((each.astext() for each in message.findall(nodes.literal_block)), "")
        directive, line = _DIRECTIVE.match(source), self._lines_above + message.get("line", 1)
        if not directive:
            if message["level"] > 2 and source.strip():
                yield Passage("code", source)
                self._file.note("unread-content", "malformed tables or titles were left out")
        elif directive["name"] == "include":
            self._file.note("unread-content", "included files are not read; name them too")
        elif _NOT_PROSE.search(directive["name"]):
            yield Passage("code", dedent(directive["content"]).strip())
        else:
            words = _WORDS.fullmatch(directive["argument"])
            opening = words[1] if words else ""
            text = opening + "\n" * directive["options"].count("\n") + dedent(directive["content"])
            yield from _Reader(self._file, line - 1, self._substitutes).passages(text, form)

    def _text(self, node: Any, form: Passage, line: int | None) -> Passage:
        text, at = SourceText(), self._lines_above + (line or 1)
        for child, following in zip_longest(node.children, node.children[1:]):
            shown = self._shown(child, text.ending)
            text.add(shown.rstrip() if isinstance(following, nodes.footnote_reference) else shown, at)
            at += _source_of(child).count("\n")
        passage = text.passage(form)
        return passage if line else passage._replace(text=" ".join(passage.text.split()), line=None)

    def _shown(self, node: Any, before: str) -> str:
        text: str = node.astext()
        if node.tagname in _UNSEEN or node.tagname == "system_message":
            return ""
        if node.tagname == "problematic" and (role := _ROLE.fullmatch(text)):
            return role[1]
        if node.tagname == "substitution_reference":
            return self._substitutes.get(text, text)
        if node.tagname == "citation_reference":
            return f"[{text}]"
        return raised(text, before) if node.tagname == "superscript" else text


def _source_of(node: Any) -> str:
    if isinstance(node, nodes.Text):
        return str(node)
    # An empty target repeats the address in the link before it.
    return "" if node.tagname == "target" and not node.children else str(node.rawsource)
