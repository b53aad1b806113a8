"""Results of several parts: headings over summaries, facts, cited lines and tables."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any, NamedTuple

from gistree.errors import Notice
from gistree.printable import ShownAsPrinted, printable_line
from gistree.reports.rendering import FORMATS, columns, escape, json_text, wrap
from gistree.summary import Sentence, Summary, cite, said, word_for_word

FORMS = ("outline", "text", "markdown", "json")
_USUAL_WIDTH, _NARROWEST = 100, 40


class Item(NamedTuple):
    label: str
    content: Sentence | str


class Table(NamedTuple):
    headings: tuple[str, str]
    # A label, and what stands under each heading.
    rows: Sequence[tuple[str, Sentence, Sentence]]


class Section(NamedTuple):
    heading: str
    body: Summary | Table | list[Item]


class Report(ShownAsPrinted, ABC):
    notices: tuple[Notice, ...]

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """As plain data, as `--format json` prints it."""

    @abstractmethod
    def _sections(self) -> Iterator[Section]: ...

    def __str__(self) -> str:
        return render(self, "outline")


def render(report: Report, form: str, width: int = 0, verbatim: bool = False) -> str:
    if form == "json":
        return json_text(report.to_dict())
    parts = []
    for heading, body in report._sections():
        title = f"## {escape(printable_line(heading))}\n" if form == "markdown" else printable_line(heading)
        if verbatim or form == "text":
            body = _word_for_word(body)
        parts.append(f"{title}\n{_body(body, form, width) or '(nothing)'}")
    return "\n\n".join(parts)


def _word_for_word(body: Summary | Table | list[Item]) -> Summary | Table | list[Item]:
    if isinstance(body, Summary):
        return word_for_word(body)
    if isinstance(body, Table):
        rows = [
            (label, replace(left, tidy=None), replace(right, tidy=None)) for label, left, right in body.rows
        ]
        return Table(body.headings, rows)
    return [Item(label, each if isinstance(each, str) else replace(each, tidy=None)) for label, each in body]


def _body(body: Summary | Table | list[Item], form: str, width: int) -> str:
    if isinstance(body, Summary):
        if form == "text":
            return _body([Item("", line) for line in body.sentences], form, width)
        return FORMATS[form](body, width=width)
    if isinstance(body, list):
        return "\n".join(_item(item, form, width) for item in body)
    if form == "text":
        items = [
            Item(f"{label}, {side}:", line)
            for label, *pair in body.rows
            for side, line in zip(body.headings, pair, strict=True)
        ]
        return _body(items, form, width)
    return "\n".join(_markdown_table(body) if form == "markdown" else _columns(body, width or _USUAL_WIDTH))


def _cited(content: Sentence | str) -> str:
    if isinstance(content, str):
        return printable_line(content)
    return printable_line(f"{said(content)}{'…' * content.cut} [{cite(content)}]")


def _item(item: Item, form: str, width: int) -> str:
    label, text = printable_line(item.label), _cited(item.content)
    if form == "markdown":
        return f"- **{escape(label)}** {escape(text)}"
    if form == "text":
        return f"{label} {text}".lstrip()
    indent = " " * (columns(label) + 3)
    lines = wrap(text, max(width - len(indent), _NARROWEST)) if width else [text]
    return f"  {label} " + f"\n{indent}".join(lines)


def _markdown_table(table: Table) -> Iterator[str]:
    def row(*cells: Sentence | str) -> str:
        return "| " + " | ".join(escape(_cited(cell)).replace("|", r"\|") for cell in cells) + " |"

    yield from (row("", *table.headings), "|---|---|---|", *(row(*cells) for cells in table.rows))


def _columns(table: Table, width: int) -> Iterator[str]:
    half = max(width, _NARROWEST) // 2 - 3

    def row(*cells: Sentence | str) -> Iterator[str]:
        for left, right in zip_longest(*(wrap(_cited(cell), half) for cell in cells), fillvalue=""):
            yield f"  {left}{' ' * (half - columns(left))} │ {right}".rstrip()

    yield from row(*table.headings)
    for label, *cells in table.rows:
        yield f"─ {printable_line(label)} " + "─" * (2 * half + 2 - columns(label))
        yield from row(*cells)
