"""`gistree overview`."""

from typing import Any

import click

from gistree.cli import options
from gistree.cli.reports import show_report
from gistree.reports.rendering.reports import FORMS


@click.command()
@options.paths
@options.inputs
@options.form(FORMS)
@options.output
def overview(paths: tuple[str, ...], **choices: Any) -> None:
    """Show the topics, dates, length, speakers and near duplicates of documents, and a line from each."""
    from gistree.reports import overview as indication

    show_report(indication.overview, [paths], choices)
