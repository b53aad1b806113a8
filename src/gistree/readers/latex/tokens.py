"""LaTeX source as tokens that know their lines, with the author's own commands written out.

pylatexenc's parser is not used: it drops such commands, and one that opens an environment derails it.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from gistree.errors import InputError

PARAGRAPH_END = "\\par"

_TOKEN = re.compile(
    r"""
    \\begin\{(?P<listing>[vV]erbatim|lstlisting|minted|alltt|Highlighting|comment|tikzpicture)\*?\}
        (?P<code>.*?)(?:\\end\{(?P=listing)\*?\}|\Z)
    |\\(?:verb\*?|lstinline)(?P<fence>[^\w\s{\[])(?P<typed>[^\n]{0,500}?)(?P=fence)
    |\\(?:url|path|lstinline)\{(?P<address>[^{}\n]{0,2000})\}
    |(?P<link>\\href\{[^{}\n]{0,2000}\})
    |(?P<comment>%[^\n]*+(?:\n[ \t]*+(?!\n))?)
    |(?P<blank>[ \t]*+\n(?:[ \t]*+\n)++[ \t]*+)
    |(?P<space>\s+)
    |(?P<beamer>\\(?:item|only|uncover|visible|onslide|alert|textbf|emph))<[\d+,.()-]{1,20}>
    |\\[A-Za-z@]+\*?|\\.|\$\$?|\#\d|---?|``|''
    |[^\s\\%{}$&~^_\#\[\]`'-]+|.
    """,
    re.VERBOSE | re.DOTALL,
)
_DEFINING = frozenset(
    f"\\{name}" for name in "newcommand renewcommand providecommand DeclareRobustCommand def gdef".split()
)
# For each token of the source, how many may be handled. More shows a command that expands for ever.
_STEPS_A_TOKEN = 30


class Token(NamedTuple):
    text: str
    line: int
    # "text" that is to be taken as it stands, "code" for a whole listing, or None for LaTeX.
    verbatim: str | None = None

    @property
    def command(self) -> str | None:
        """Its name, without the backslash and any star."""
        if self.verbatim or not self.text.startswith("\\"):
            return None
        return self.text[1:].removesuffix("*") or self.text[1:]

    def is_mark(self, text: str) -> bool:
        return self.text == text and not self.verbatim


def tokens_of(source: str) -> Iterator[Token]:
    line = 1
    for found in _TOKEN.finditer(source):
        if found["listing"]:
            yield Token("" if found["listing"] == "comment" else found["code"].strip(), line, "code")
        elif found["fence"] or found["address"] is not None:
            yield Token(found["typed"] or found["address"] or "", line, "text")
        elif found["beamer"]:
            # What follows in angle brackets only says at which click it appears.
            yield Token(found["beamer"], line)
        elif found["blank"]:
            yield Token(PARAGRAPH_END, line)
        elif not (found["comment"] or found["link"]):
            yield Token(" " if found["space"] else found[0], line)
        line += found[0].count("\n")


class Tokens:
    """What is still to be read. A command takes its arguments from here."""

    def __init__(self, tokens: Iterable[Token]) -> None:
        self._stack = list(tokens)[::-1]
        self._steps_left = _STEPS_A_TOKEN * len(self._stack) + 10_000

    def __iter__(self) -> Iterator[Token]:
        while self._stack:
            self._steps_left -= 1
            yield self._stack.pop()

    def put_back(self, tokens: list[Token]) -> None:
        self.check_room(len(tokens))
        self._steps_left -= len(tokens)
        self._stack += reversed(tokens)

    def check_room(self, count: int) -> None:
        if count > self._steps_left:
            raise InputError("its commands expand without end, or its brackets do not match")

    def peek(self) -> Token:
        return self._stack[-1] if self._stack else Token("", 0)

    def skip_space(self) -> None:
        while self.peek().is_mark(" "):
            self._stack.pop()

    def argument(self) -> list[Token]:
        """What stands in braces, or else one command or character."""
        self.skip_space()
        if not self._stack or self.peek().text in ("}", PARAGRAPH_END):
            return []
        first = self._stack.pop()
        if first.is_mark("{"):
            inside = self.up_to("}", past_paragraphs=True)
            if inside is None:
                raise InputError(f"the brace on line {first.line} is never closed")
            return inside
        if first.command is None and not first.verbatim and first.text[1:]:
            self.put_back([first._replace(text=first.text[1:])])
            return [first._replace(text=first.text[0])]
        return [first]

    def option(self) -> list[Token] | None:
        """What stands in square brackets, if they come next."""
        if not self.peek().is_mark("["):
            return None
        bracket = self._stack.pop()
        inside = self.up_to("]")
        if inside is None:
            self.put_back([bracket])
        return inside

    def skip(self, count: int) -> None:
        """Passes over that many arguments, and any options before them."""
        for _ in range(count):
            while self.option() is not None:
                pass
            self.argument()

    def up_to(self, closer: str, *, past_paragraphs: bool = False) -> list[Token] | None:
        """The tokens before the next `closer` outside braces. If there is none, nothing is taken."""
        taken: list[Token] = []
        depth = 0
        for token in self:
            if depth <= 0 and token.is_mark(closer):
                return taken
            taken.append(token)
            depth += token.is_mark("{") - token.is_mark("}")
            if token.is_mark(PARAGRAPH_END) and not past_paragraphs:
                break
        self.put_back(taken)
        return None


class _Definition(NamedTuple):
    arguments: int
    # The default of the first argument, if it is optional.
    default: list[Token] | None
    body: list[Token]


def expanded(tokens: Tokens, reserved: Collection[str]) -> Iterator[Token]:
    """A new definition of a `reserved` command only changes its looks, and is ignored."""
    definitions: dict[str | None, _Definition] = {}
    for token in tokens:
        if token.text.removesuffix("*") in _DEFINING and not token.verbatim:
            name, definition = _definition(tokens)
            is_internal = any("@" in (each.command or "") for each in definition.body)
            if name and name not in reserved and not is_internal:
                definitions[name] = definition
        elif token.command in ("newenvironment", "renewenvironment"):
            tokens.skip(3)
        elif token.command == "iffalse":
            _skip_false_branch(tokens)
        elif token.command in definitions:
            tokens.put_back(_expansion(definitions[token.command], tokens, token.line))
        else:
            yield token


def _definition(tokens: Tokens) -> tuple[str | None, _Definition]:
    name = next((each.command for each in tokens.argument() if each.command), None)
    tokens.skip_space()
    count = "".join(each.text for each in tokens.option() or [])
    arguments = int(count) if re.fullmatch("[0-9]", count) else 0
    default = tokens.option()
    while tokens.peek().text.startswith("#"):
        arguments += 1
        next(iter(tokens))
    return name, _Definition(arguments, default, tokens.argument())


def _expansion(definition: _Definition, tokens: Tokens, line: int) -> list[Token]:
    """The body is cited at the line of the call."""
    given = [] if definition.default is None else [tokens.option() or definition.default]
    given += [tokens.argument() for _ in range(len(given), min(definition.arguments, 9))]
    arguments = {f"#{number}": argument for number, argument in enumerate(given, 1)}
    expansion: list[Token] = []
    for token in definition.body:
        expansion += (each._replace(line=max(each.line, line)) for each in arguments.get(token.text, [token]))
        tokens.check_room(len(expansion))
    return expansion


def _skip_false_branch(tokens: Tokens) -> None:
    """Authors comment out whole passages with `\\iffalse`."""
    depth = 1
    for token in tokens:
        command = token.command or ""
        depth += (command.startswith("if") and command not in ("iff", "ifthenelse")) - (command == "fi")
        if depth == 0 or (depth == 1 and command == "else"):
            return
