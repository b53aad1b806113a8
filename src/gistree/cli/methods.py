"""`gistree methods`."""

from collections.abc import Iterator
from typing import Any

import click

from gistree.cli import options
from gistree.reports.rendering.json import json_text


@click.command()
@click.option("--format", "form", type=options.choice("text", "json"), default="text")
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
    click.echo(json_text(entries) if form == "json" else listing)


def _lines(method: dict[str, Any], is_default: bool) -> Iterator[str]:
    yield f"{method['name']}{' (default)' if is_default else ''}: {method['description']}"
    if method["needs"]:
        yield f"  It needs {method['needs']}"
    for name, setting in method["settings"].items():
        yield f"  --set {name}={str(setting['default']).lower()}  ({setting['accepts']})"
        yield f"      {setting['description']}"
