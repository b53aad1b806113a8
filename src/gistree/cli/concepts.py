"""`gistree concepts`."""

from collections.abc import Callable
from typing import Any

import click

from gistree.cli import options
from gistree.cli.reports import show
from gistree.engine.concepts.tree import ConceptTree
from gistree.reports.rendering.json import json_text

_FORMATS: dict[str, Callable[[ConceptTree], str]] = {
    "tree": str,
    "json": lambda tree: json_text(tree.to_dict()),
    "mermaid": ConceptTree.to_mermaid,
    "dot": ConceptTree.to_dot,
}


@click.command()
@options.paths
@options.query
@click.option(
    "--kind",
    type=options.choice("word", "phrase", "synset", "topic"),
    help="What a concept is (default: phrase).",
)
@click.option("--depth", type=int, metavar="N", help="Show N levels (default 4).")
@click.option("--top", type=int, metavar="N", help="Show at most N concepts (default 40).")
@options.inputs
@options.form(_FORMATS)
@options.output
def concepts(paths: tuple[str, ...], form: str | None, **choices: Any) -> None:
    """Show what documents are about, as a tree of concepts with the number of sentences that have each."""
    from gistree.reports.concepts import concept_tree

    show(
        concept_tree,
        _FORMATS[form or options.format_of(choices["output"], _FORMATS, "tree")],
        [paths],
        choices,
    )
