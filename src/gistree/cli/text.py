"""`gistree text`."""

from typing import Any

import click

from gistree.cli import options
from gistree.cli.output import open_output, report_notices
from gistree.errors import Notice
from gistree.printable import printable
from gistree.readers import find_sources, read_all


@click.command()
@click.argument("path")
@click.option(
    "--document", type=click.IntRange(0), metavar="N", help="Which one, of several, from 0 as in JSON."
)
@click.option("--language", metavar="CODE", help="The language of a recording (default: detect it).")
@options.reading
def text(path: str, document: int | None, **choices: Any) -> None:
    """Print the text that a summary's offsets refer to."""
    notices: list[Notice] = []
    documents = read_all(find_sources(path, (), notices), options.read_options(choices), notices)
    report_notices(notices)
    if len(documents) != 1 if document is None else document >= len(documents):
        raise click.UsageError(
            f"{path} holds {len(documents)} documents; choose one with --document N, from 0"
        )
    with open_output(None) as stream:
        stream.write(printable(documents[document or 0].text))
