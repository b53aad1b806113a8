"""`gistree compare`."""

from dataclasses import replace
from typing import Any, NamedTuple

import click

from gistree.cli import html, options
from gistree.cli.reports import show, show_report
from gistree.document import DocumentList
from gistree.errors import InputError, Notice
from gistree.reports.rendering.reports import FORMS


class _Page(NamedTuple):
    text: str
    notices: tuple[Notice, ...]


@click.command()
@click.argument("sides", metavar="A [B]", nargs=-1, required=True)
@options.lengths
@options.fill
@options.query
@options.method
@options.model
@options.settings
@options.inputs
@options.form([*FORMS, "html"])
@html.embed_sources
@options.output
def compare(sides: tuple[str, ...], embed_sources: bool, **choices: Any) -> None:
    """Show what is particular to each of two files or folders, and what they share.

    Or give one table and its --group-field. The length is that of each of the three summaries.
    """
    from gistree.reports import compare as contrast

    if len(sides) > 2:
        raise click.UsageError(f"give two sides, not {len(sides)}; put a glob in quotes, so that it is one")
    if sides[0] == sides[-1] and sides[1:]:
        raise click.UsageError(f"both sides are {sides[0]}")

    def make(*documents: DocumentList, **given: Any) -> contrast.Comparison:
        if not documents[1:]:
            if not any(document.group for document in documents[0]):
                hint = "name another, or a --group-field of a .csv, .tsv or .jsonl table"
                raise InputError(f"{sides[0]} is only one side; {hint}")
            return contrast.compare(*documents, **given)
        return replace(contrast.compare(*documents, **given), names=(sides[0], sides[1]))

    def make_page(*documents: DocumentList, **given: Any) -> _Page:
        comparison = make(*documents, **given)
        return _Page(
            html.comparison_page(documents, comparison.names, given, embed_sources), comparison.notices
        )

    inputs, form = [[side] for side in sides], choices.pop("form")
    if html.choose_form(form, choices["output"], FORMS, embed_sources) == "html":
        show(make_page, lambda page: page.text, inputs, choices)
    else:
        show_report(make, inputs, choices | {"form": form})
