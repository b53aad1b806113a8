"""`gistree text`."""

import click

from gistree.cli import options
from gistree.cli.output import open_output, report_notices
from gistree.printable import printable
from gistree.reading import read


@click.command()
@click.argument("path")
@options.encoding
@options.max_size
def text(path: str, encoding: str | None, max_size: float) -> None:
    """Print the text that a summary's offsets refer to."""
    documents = read(path, encoding=encoding, max_size=max_size)
    report_notices(documents.notices)
    if len(documents) != 1:
        raise click.UsageError(f"{path} holds {len(documents)} documents; name one file")
    with open_output(None) as stream:
        stream.write(printable(documents[0].text))
