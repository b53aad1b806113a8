"""`gistree text` and `methods`: they show what a summary is made from, and what with."""

from collections.abc import Iterator
from typing import Any

import click

from gistree.cli import options
from gistree.cli.files import open_output, report_notices
from gistree.errors import Notice
from gistree.printable import printable
from gistree.readers import find_sources, read_all
from gistree.reports.rendering import json_text


@options.command
@click.argument("path")
@options.input_option(
    "--document", type=click.IntRange(0), metavar="N", help="Which one, of several, from 0 as in JSON."
)
@options.input_option("--language", metavar="CODE", help="The language of a recording (default: detect it).")
@options.reading
def text(path: str, document: int | None, **choices: Any) -> None:
    """Print the text that a summary's offsets refer to."""
    notices: list[Notice] = []
    documents = read_all(find_sources(path, (), notices), options.read_options(choices), notices)
    report_notices(notices)
    is_ambiguous = document is None and len(documents) > 1
    if is_ambiguous or (document or 0) >= len(documents):
        raise click.UsageError(
            f"{path} holds {len(documents)} documents; choose one with --document N, from 0"
        )
    with open_output(None) as stream:
        stream.write(printable(documents[document or 0].text))


@options.command
@options.output_option("--format", "form", type=options.choice("text", "json"), default="text")
def methods(form: str) -> None:
    """List the methods and their settings."""
    from gistree.engine.methods import DEFAULT, get_method, method_names
    from gistree.engine.methods.settings import describe_settings

    entries = [
        {
            "name": method.name,
            "description": method.description,
            "settings": describe_settings(method.settings),
            "needs": method.needs,
        }
        for method in map(get_method, method_names())
    ]
    listing = "\n\n".join("\n".join(_lines(entry, entry["name"] == DEFAULT)) for entry in entries)
    with open_output(None) as stream:
        stream.write((json_text(entries) if form == "json" else listing) + "\n")


def _lines(method: dict[str, Any], is_default: bool) -> Iterator[str]:
    yield f"{method['name']}{' (default)' if is_default else ''}: {method['description']}"
    if method["needs"]:
        yield f"  It needs {method['needs']}"
    for name, setting in method["settings"].items():
        yield f"  --set {name}={str(setting['default']).lower()}  ({setting['accepts']})"
        yield f"      {setting['description']}"
