"""`gistree overview`, `concepts`, `compare`, `opinions` and `compress`: each prints one report."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TextIO

import click

from gistree.cli import options
from gistree.cli.files import open_output, report_result, width_for, write_line
from gistree.document import DocumentList
from gistree.engine.concepts.tree import ConceptTree
from gistree.errors import InputError, Notice
from gistree.printable import printable
from gistree.readers import find_sources, read_all
from gistree.reports.rendering import FORMATS, json_text
from gistree.reports.report import FORMS, render

_TREE_FORMATS: dict[str, Callable[[ConceptTree], str]] = {
    "tree": str,
    "json": lambda tree: json_text(tree.to_dict()),
    "mermaid": ConceptTree.to_mermaid,
    "dot": ConceptTree.to_dot,
}


@options.command
@options.paths
@options.inputs
@options.form(FORMS)
@options.verbatim
@options.output
def overview(paths: tuple[str, ...], **choices: Any) -> None:
    """Show the topics, dates, length, speakers and near duplicates of documents, and a line from each."""
    from gistree.reports.overview import overview as make

    _write_report(make, paths, **choices)


@options.command
@options.paths
@options.query
@options.outline_option(
    "--kind",
    type=options.choice("word", "phrase", "synset", "topic"),
    help="What a concept is (default: phrase).",
)
@options.outline_option("--depth", type=int, metavar="N", help="Show N levels (default 4).")
@options.outline_option("--top", type=int, metavar="N", help="Show at most N concepts (default 40).")
@options.inputs
@options.form(_TREE_FORMATS)
@options.output
def concepts(paths: tuple[str, ...], form: str | None, output: str | None, **choices: Any) -> None:
    """Show what documents are about, as a tree of concepts with the number of sentences that have each."""
    from gistree.reports.concepts import concept_tree

    form = form or options.format_of(output, _TREE_FORMATS, "tree")
    with _reading([paths], output, choices) as ([documents], keywords, stream):
        tree = concept_tree(documents, **keywords)
        report_result(tree.notices, paths)
        write_line(_TREE_FORMATS[form](tree), stream)


@options.command
@click.argument("sides", metavar="A [B]", nargs=-1, required=True)
@options.lengths
@options.fill
@options.query
@options.method
@options.model
@options.settings
@options.inputs
@options.form([*FORMS, "html"])
@options.embed_sources
@options.verbatim
@options.output
def compare(
    sides: tuple[str, ...],
    form: str | None,
    embed_sources: bool,
    verbatim: bool,
    output: str | None,
    **choices: Any,
) -> None:
    """Show what is particular to each of two files or folders, and what they share.

    Or give one table and its --group-field. The length is that of each of the three summaries.
    """
    from gistree.reports.compare import compare as make

    if len(sides) > 2:
        raise click.UsageError(f"give two sides, not {len(sides)}; put a glob in quotes, so that it is one")
    if len(sides) == 2 and sides[0] == sides[1]:
        raise click.UsageError(f"both sides are {sides[0]}")
    form = options.format_or_html(form, output, FORMS, embed_sources)
    with _reading([[side] for side in sides], output, choices) as (documents, keywords, stream):
        if len(sides) == 1 and not any(document.group for document in documents[0]):
            hint = "name another, or a --group-field of a .csv, .tsv or .jsonl table"
            raise InputError(f"{sides[0]} is only one side; {hint}")
        if form == "html":
            from gistree.web import explorer

            opening = explorer.open_comparison(_as_groups(documents, sides), **keywords)
            report_result(opening.notices, sides)
            text = explorer.saved_page(
                opening._replace(names=sides) if sides[1:] else opening, embed_sources, verbatim
            )
        else:
            comparison = make(*documents, **keywords)
            report_result(comparison.notices, sides)
            if len(sides) == 2:
                comparison = replace(comparison, names=(sides[0], sides[1]))
            text = render(comparison, form, width_for(output), verbatim)
        write_line(text, stream)


def _as_groups(sides: list[DocumentList], names: Sequence[str]) -> DocumentList:
    """Two sides as one list, in the groups "a" and "b". A single side has its two groups already."""
    if len(sides) == 1:
        return sides[0]
    documents = DocumentList(notices=sides[0].notices + sides[1].notices)
    for group, side, name in zip("ab", sides, names, strict=True):
        if not side:
            raise InputError(f"nothing to compare: {name} has no documents")
        documents += [replace(document, group=group) for document in side]
    return documents


@options.command
@options.paths
@options.query
@options.length_option("--top", type=int, metavar="N", help="Show at most N aspects (default 8).")
@options.inputs
@options.form(FORMS)
@options.verbatim
@options.output
def opinions(paths: tuple[str, ...], **choices: Any) -> None:
    """Show what English reviews praise and what they fault, by aspect."""
    from gistree.reports.opinions import opinions as make

    _write_report(make, paths, **choices)


@options.command
@options.paths
@options.lengths
@options.query
@options.meaning
@options.inputs
@options.output_option(
    "--format",
    "form",
    type=options.choice(*FORMATS, "html"),
    help="Default: text, the passages alone; or json or html, if the output file's name implies it.",
)
@options.embed_sources
@options.output
def compress(
    paths: tuple[str, ...], form: str | None, embed_sources: bool, output: str | None, **choices: Any
) -> None:
    """Shorten passages for a language model, with their headings, code and tables verbatim.

    Each file or row is a passage, and they share the length: by default a fifth, but at least 100 words.
    """
    from gistree.reports.compress import compress as make

    form = form or options.format_of(output, ["json", "html"], "text")
    form = options.format_or_html(form, output, FORMATS, embed_sources)
    with _reading([paths], output, choices) as ([documents], keywords, stream):
        if form == "html":
            from gistree.web import explorer

            opening = explorer.OPENERS["compress"](documents, **keywords)
            result, text = opening.summary, explorer.saved_page(opening, embed_sources)
        elif form == "text":
            result = make(documents, **keywords)
            text = printable(result.text).removesuffix("\n")
        else:
            result = make(documents, **keywords)
            text = FORMATS[form](result, width=width_for(output))
        report_result(result.notices, paths)
        write_line(text, stream)


def _write_report(
    make: Callable[..., Any],
    paths: Sequence[str],
    form: str | None,
    verbatim: bool,
    output: str | None,
    **choices: Any,
) -> None:
    form = form or options.format_of(output, FORMS, "outline")
    with _reading([paths], output, choices) as ([documents], keywords, stream):
        report = make(documents, **keywords)
        report_result(report.notices, paths)
        write_line(render(report, form, width_for(output), verbatim), stream)


@contextmanager
def _reading(
    inputs: Sequence[Sequence[str]], output: str | None, choices: dict[str, Any]
) -> Iterator[tuple[list[DocumentList], dict[str, Any], TextIO]]:
    """Gives the documents of each list of paths, the other choices as keywords, and the open output."""
    exclude, reading = choices.pop("exclude"), options.read_options(choices)
    keywords = options.given(choices)
    # The output is opened first, so that a wrong name does not cost a long run.
    with open_output(output) as stream:
        documents = []
        for paths in inputs:
            notices: list[Notice] = []
            documents.append(read_all(find_sources(paths, exclude, notices), reading, notices))
        yield documents, keywords, stream
