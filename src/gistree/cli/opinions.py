"""`gistree opinions`."""

from typing import Any

import click

from gistree.cli import options
from gistree.cli.reports import show_report
from gistree.reports.rendering.reports import FORMS


@click.command()
@options.paths
@options.query
@click.option("--top", type=int, metavar="N", help="Show at most N aspects (default 8).")
@options.inputs
@options.form(FORMS)
@options.output
def opinions(paths: tuple[str, ...], **choices: Any) -> None:
    """Show what English reviews praise and what they fault, by aspect."""
    from gistree.reports import opinions as criticism

    show_report(criticism.opinions, [paths], choices)
