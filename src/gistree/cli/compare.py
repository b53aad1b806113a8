"""`gistree compare`."""

from dataclasses import replace
from typing import Any

import click

from gistree.cli import options
from gistree.cli.reports import show_report
from gistree.document import DocumentList
from gistree.errors import InputError
from gistree.rendering.reports import FORMS


@click.command()
@click.argument("sides", metavar="A [B]", nargs=-1, required=True)
@options.lengths
@options.fill
@options.query
@options.method
@options.model
@options.settings
@options.inputs
@options.form(FORMS)
@options.output
def compare(sides: tuple[str, ...], **choices: Any) -> None:
    """Show what is particular to each of two files or folders, and what they share.

    Or give one table and its --group-field. The length is that of each of the three summaries.
    """
    from gistree.kinds import contrast

    if len(sides) > 2:
        raise click.UsageError(f"give two sides, not {len(sides)}; put a glob in quotes, so that it is one")
    if sides[0] == sides[-1] and sides[1:]:
        raise click.UsageError(f"both sides are {sides[0]}")

    def make(*documents: DocumentList, **given: Any) -> contrast.Comparison:
        if not documents[1:]:
            if not any(document.group for document in documents[0]):
                raise InputError(f"{sides[0]} is only one side; name another, or a table's --group-field")
            return contrast.compare(*documents, **given)
        return replace(contrast.compare(*documents, **given), names=(sides[0], sides[1]))

    show_report(make, [[side] for side in sides], choices)
