"""LaTeX: sections, paragraphs, lists and floats. No file that the source names is opened."""

import re

from gistree.document import Document, document_of
from gistree.document.punctuation import ends_sentence
from gistree.errors import InputError
from gistree.readers.file import File
from gistree.readers.latex.tokens import Token, Tokens, expanded, tokens_of
from gistree.readers.latex.words import Words
from gistree.readers.office import BACK_MATTER, CONTENTS, ITEM, PARAGRAPH
from gistree.readers.passages import (
    CELL_BREAK,
    Passage,
    SourceText,
    plain_date,
    prose_body,
    with_ranked_levels,
)

_DIVISIONS = "part chapter section subsection subsubsection frametitle paragraph subparagraph".split()
_LEVELS = {name: level for level, name in enumerate(_DIVISIONS, 1)}
_STRUCTURE = frozenset([*_LEVELS, *"begin end par item caption title date input include subfile".split()])
_FORMS = {
    **dict.fromkeys("itemize enumerate description compactitem compactenum".split(), ITEM),
    **dict.fromkeys("quote quotation displayquote".split(), Passage("quotation", "")),
    **dict.fromkeys("figure table wrapfigure wraptable sidewaystable".split(), Passage("caption", "")),
    **dict.fromkeys("tabular tabularx longtable".split(), Passage("table", "")),
    **dict.fromkeys("algorithm algorithmic picture".split(), Passage("code", "")),
    **dict.fromkeys("titlepage keywords keyword IEEEkeywords CCSXML".split(), CONTENTS),
    "thebibliography": BACK_MATTER,
}
# How many arguments of an environment are sizes and the like.
_SETTINGS = {
    **dict.fromkeys("tabular longtable minipage subfigure multicols column thebibliography".split(), 1),
    **dict.fromkeys("tabular* tabularx wrapfigure wraptable".split(), 2),
}
_EQUATIONS = frozenset("equation align alignat flalign gather multline eqnarray displaymath math".split())
_DISPLAY_ENDS = {"$$": "$$", "\\[": "\\]"}
_LONGEST_IN_SENTENCE = 80


def read(file: File) -> list[Document]:
    source = re.sub(r"\r\n?", "\n", file.text)
    try:
        content = _Content(Tokens(expanded(Tokens(tokens_of(source)), _STRUCTURE)), file)
    except RecursionError:
        raise InputError("its braces are nested too deeply to read") from None
    if content.unknown:
        listed = ", ".join(f"\\{name}" for name in list(content.unknown)[:5])
        file.note("unread-content", f"commands that the file does not define are shown as typed: {listed}")
    body = prose_body(with_ranked_levels(content.passages))
    return [
        document_of(body, title=content.stated.get("title"), date=plain_date(content.stated.get("date", "")))
    ]


class _Content:
    def __init__(self, tokens: Tokens, file: File) -> None:
        self.passages: list[Passage] = []
        # The title and the date.
        self.stated: dict[str, str] = {}
        self.unknown: dict[str, None] = {}
        self._tokens, self._file = tokens, file
        self._words = Words(self.unknown.setdefault)
        self._text = SourceText()
        self._forms = [PARAGRAPH]
        for token in tokens:
            if token.command != "end":
                self._read(token)
            elif self._end() == "document":
                return
        self._end_passage()

    def _read(self, token: Token) -> None:
        in_table = self._forms[-1].kind == "table"
        if token.verbatim == "code":
            self._end_passage()
            self.passages.append(Passage("code", token.text, line=token.line))
        elif token.command in _STRUCTURE:
            self._structure(token.command, token.line)
        elif token.text in _DISPLAY_ENDS and not token.verbatim:
            self._equation(self._tokens.up_to(_DISPLAY_ENDS[token.text]) or [], token.line)
        elif token.command == "\\":
            self._tokens.option()
            self._text.add(" ", token.line)
            if in_table:
                self._end_passage()
        elif in_table and token.is_mark("&"):
            self._text.add(CELL_BREAK, token.line)
        else:
            self._text.add(self._words.of(token, self._tokens, self._text.ending), token.line)

    def _structure(self, name: str, line: int) -> None:
        if name == "begin":
            self._begin(line)
            return
        self._end_passage()
        option = self._tokens.option() if name != "par" else None
        if name == "item":
            self._text.add(self._words.of_all(option or []) + " ", line)
        elif name in _LEVELS:
            self._add(Passage("heading", "", _LEVELS[name], self._forms[-1].role), line)
        elif name == "caption":
            self._add(Passage("caption", ""), line)
        elif name in ("title", "date"):
            self.stated[name] = self._argument()
        elif name != "par":
            self._tokens.argument()
            self._file.note("unread-content", "included files are not read; name them too")

    def _begin(self, line: int) -> None:
        starred = self._argument()
        name = starred.removesuffix("*")
        if name in _EQUATIONS:
            self._equation(self._equation_tokens(), line)
            return
        self._end_passage()
        outer = self._forms[-1]
        self._forms.append(_FORMS.get(name, outer) if outer.kind != "caption" or name in _SETTINGS else outer)
        self._tokens.option()
        self._tokens.skip(_SETTINGS.get(starred, 0))
        if name == "document":
            # What came before only set the document up.
            self.passages.clear()
            self.unknown.clear()
        elif name == "abstract":
            self.passages.append(Passage("heading", "Abstract", _LEVELS["section"], line=line))
        elif name == "frame" and self._tokens.peek().is_mark("{"):
            self._add(Passage("heading", "", _LEVELS["frametitle"]), line)

    def _end(self) -> str:
        self._end_passage()
        if len(self._forms) > 1:
            self._forms.pop()
        return self._argument()

    def _equation_tokens(self) -> list[Token]:
        """Up to its end, without the names of inner environments such as `cases`."""
        inside, depth = [], 1
        for token in self._tokens:
            if token.command in ("begin", "end"):
                depth += 1 if token.command == "begin" else -1
                self._tokens.skip(1 if self._argument() == "array" and token.command == "begin" else 0)
            else:
                inside.append(token)
            if depth == 0:
                return inside
        raise InputError(f"the equation on line {inside[0].line if inside else 1} is never closed")

    def _equation(self, tokens: list[Token], line: int) -> None:
        """One that is set on display may still be part of a sentence."""
        equation, before = self._words.of_all(tokens, in_math=True), self._text.ending
        if not before or ends_sentence(before):
            self._end_passage()
            self.passages.append(Passage("code", equation, line=line))
        elif len(equation) <= _LONGEST_IN_SENTENCE and ". " not in equation:
            self._text.add(f" {equation} ", line)
        else:
            self._text.add(f" [equation]{equation[-1] if equation[-1] in '.,' else ''} ", line)

    def _argument(self) -> str:
        return self._words.of_all(self._tokens.argument())

    def _add(self, form: Passage, line: int) -> None:
        self.passages.append(form._replace(text=self._argument(), line=line))

    def _end_passage(self) -> None:
        passage, self._text = self._text.passage(self._forms[-1]), SourceText()
        if passage.text:
            self.passages.append(passage)
