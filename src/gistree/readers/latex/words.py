"""What LaTeX prints for the commands and formulas within a line."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from pylatexenc.latex2text import LatexNodes2Text

from gistree.readers.latex.tokens import Token, Tokens
from gistree.readers.notation import grouped, lowered, raised


def _table(pairs: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in pairs.split())


_LIGATURES = {"--": "–", "---": "—", "``": "“", "''": "”", "`": "'", "~": " ", "{": "", "}": "", "&": " "}
_SYMBOLS = {
    **dict.fromkeys([*",:; \n\t\\", "quad", "qquad", "newline", "linebreak", "and", "par", "hfill"], " "),
    **dict.fromkeys("!-/@", ""),
    **{name: name for name in ("LaTeX", "TeX")},
    # pylatexenc lacks the rest. pandoc writes every "<" as the first.
    **_table('textless:< textgreater:> textbar:| textunderscore:_ textquotedbl:" textminus:− slash:/'),
    **_table("S:§ P:¶ copyright:© pounds:£ euro:€ EUR:€ degree:° checkmark:✓"),
    **_table("ne:≠ lt:< gt:> implies:⇒ iff:⇔ neg:¬ land:∧ lor:∨"),
    "bmod": " mod ",
}
# What siunitx prints for its units and their prefixes. Any other unit is shown by its name.
_UNITS = _table(
    "nano:n micro:µ milli:m centi:c kilo:k mega:M giga:G tera:T metre:m meter:m gram:g kilogram:kg litre:L"
    " liter:L second:s minute:min hour:h mole:mol kelvin:K hertz:Hz newton:N pascal:Pa joule:J watt:W volt:V"
    " ampere:A ohm:Ω decibel:dB byte:B percent:% celsius:°C degreeCelsius:°C degree:° per:/ squared:² cubed:³"
)
# How each command is written in a line, with a place for each argument.
_PATTERNS = {
    **dict.fromkeys(["SI", "qty"], "{} {}"),
    **dict.fromkeys(["SIrange", "qtyrange"], "{} to {} {}"),
    **dict.fromkeys(["si", "unit"], "{}"),
    "numrange": "{} to {}",
    "ang": "{}°",
    "binom": "({} choose {})",
    "pmod": "(mod {})",
    "overline": "{}\u0305",
}
_FONTS = frozenset(f"text{name}" for name in ["", *"bf it tt rm sf sc sl up normal".split()])
_ACCENTS = frozenset([*"'`\"^~=.cHkruv", *"vec dot ddot hat tilde bar not".split()])
# By how many of their arguments print nothing. Any further ones are text.
_SILENT = {
    0: "noindent indent centering raggedright raggedleft maketitle tableofcontents listoffigures listoftables"
    " newpage clearpage cleardoublepage pagebreak nopagebreak smallskip medskip bigskip vfill appendix"
    " frontmatter mainmatter backmatter printbibliography protect relax xspace fi else today hline toprule"
    " midrule bottomrule em it bf sc tt rm sf sl itshape bfseries scshape ttfamily rmfamily sffamily"
    " normalfont tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge left right big"
    " Big bigl bigr displaystyle limits nonumber notag footnotemark pause titlepage newblock",
    1: "label index footnotetext thanks marginpar todo hypertarget hyperlink sout st cancel deleted"
    " vspace"
    " hspace color textcolor colorbox includegraphics bibliography bibliographystyle pagestyle"
    " thispagestyle pagenumbering cline cmidrule phantom usepackage documentclass author affiliation address"
    " email institute keywords nocite bibitem scalebox parbox selectlanguage foreignlanguage",
    2: "setlength addtolength setcounter addtocounter multicolumn multirow resizebox rule markboth let",
    3: "addcontentsline definecolor",
}
_UNPRINTED = {name: count for count, names in _SILENT.items() for name in names.split()}
# These go with the space before them.
_ASIDES = ("footnote", "citep", "parencite", "footcite", "autocite")
_POINTER = re.compile(r"(?i)(?:text)?cite\w*|(?:auto|c|eq|page|name|v)?ref")
_SENTENCE_BREAK = re.compile(r"[a-z]{2}\. [A-Z][a-z]")
_FORMULA_ENDS = {"$": "$", "\\(": "\\)"}


class Words:
    """`on_unknown` is told of each command that is shown as it was typed."""

    def __init__(self, on_unknown: Callable[[str], None]) -> None:
        self._on_unknown = on_unknown

    def of_all(self, given: list[Token], *, in_math: bool = False) -> str:
        tokens = Tokens(given)
        printed = [""]
        for token in tokens:
            printed.append(self.of(token, tokens, printed[-1], in_math=in_math))
        return " ".join("".join(printed).split())

    def of(self, token: Token, rest: Tokens, before: str, *, in_math: bool = False) -> str:
        """What the token prints after the text `before`. It takes its arguments from `rest`."""
        if token.verbatim:
            return token.text
        if token.text in _FORMULA_ENDS and (inside := rest.up_to(_FORMULA_ENDS[token.text])) is not None:
            if not _SENTENCE_BREAK.search("".join(each.text for each in inside)):
                return self.of_all(inside, in_math=True)
            # This sign was never closed, and the other opens the next formula.
            rest.put_back([*inside, Token(_FORMULA_ENDS[token.text], inside[-1].line)])
        if in_math and token.text == "_":
            return lowered(self.of_all(rest.argument(), in_math=True))
        if (in_math and token.text == "^") or token.command == "textsuperscript":
            return raised(self.of_all(rest.argument(), in_math=in_math), before)
        if token.text in (" ", "~") and rest.peek().command in _ASIDES:
            return ""
        if token.command is None:
            return _LIGATURES.get(token.text, token.text)
        return self._command(token.command, rest, before, in_math)

    def _command(self, name: str, rest: Tokens, before: str, in_math: bool) -> str:
        def argument() -> str:
            return self.of_all(rest.argument(), in_math=in_math or name == "ensuremath")

        if name in _UNPRINTED or name in _ASIDES:
            rest.skip(_UNPRINTED.get(name, 1))
            return ""
        if name in ("frac", "dfrac", "tfrac", "nicefrac", "sfrac"):
            fraction = f"{grouped(argument())}/{grouped(argument())}"
            # Spaces keep three and a quarter from reading as 31/4.
            fraction = f" {fraction}" if before[-1:].isalnum() else fraction
            return f"{fraction} " if rest.peek().text[:1].isalnum() else fraction
        if name in _PATTERNS:
            rest.option()
            arguments = [_with_units(rest.argument()) for _ in range(_PATTERNS[name].count("{}"))]
            return _PATTERNS[name].format(*(self.of_all(each, in_math=True) for each in arguments))
        if name == "sqrt":
            return f"{raised(self.of_all(rest.option() or []))}√{grouped(argument())}"
        if name in ("ensuremath", "texorpdfstring", "replaced"):
            text = argument()
            rest.skip(0 if name == "ensuremath" else 1)
            return text
        if name in _ACCENTS:
            return _accented(name, argument())
        if _POINTER.fullmatch(name):
            while rest.option() is not None:
                pass
            first, *others = argument().split(",")
            return f"[{first}, …]" if others else f"[{first}]"
        if (symbol := _symbol(name)) is not None:
            if symbol.isalpha() and not symbol.isascii() and not in_math:
                rest.skip_space()  # As in "Stra\ss e".
            return symbol
        return self._unknown(name, rest, before, in_math)

    def _unknown(self, name: str, rest: Tokens, before: str, in_math: bool) -> str:
        """Its arguments are taken for text, as those of `\\emph` are. With none, it may be a word."""
        rest.option()
        arguments: list[Token] = []
        while rest.peek().is_mark("{"):
            arguments += [rest.peek()._replace(text=" "), *rest.argument()]
        if arguments[1:]:
            rest.put_back(arguments[1:])
            return ""
        if in_math:
            return name
        space = " " if rest.peek().is_mark(" ") else ""
        rest.skip_space()
        # Before a paragraph it is more likely to set the layout.
        if name in _FONTS or not (before.strip() or rest.peek().text[:1].islower()):
            return space
        self._on_unknown(name)
        return f"\\{name}{space}"


def _with_units(tokens: list[Token]) -> list[Token]:
    return [
        each._replace(text=_UNITS[each.command], verbatim="text") if each.command in _UNITS else each
        for each in tokens
    ]


def _symbol(name: str) -> str | None:
    if name in _SYMBOLS:
        return _SYMBOLS[name]
    if not name[:1].isalpha():
        return name
    printed = getattr(_converter().latex_context.get_macro_spec(name), "simplify_repl", None)
    return printed if isinstance(printed, str) and "%" not in printed else None


@lru_cache(1000)
def _accented(name: str, letters: str) -> str:
    if not letters:
        return name if name in "^~" else ""
    safe = re.sub(r"[\\{}$%&#~]", "", letters)
    return str(_converter().latex_to_text(f"\\{name}{{{safe}}}")) if len(letters) < 4 else letters


@cache
def _converter() -> Any:
    return LatexNodes2Text()
