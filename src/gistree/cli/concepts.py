"""`gistree concepts`."""

from collections.abc import Callable
from typing import Any

import click

from gistree.cli import options
from gistree.cli.inputs import find_inputs, nothing_in
from gistree.cli.output import open_output, report_notices
from gistree.concept import ConceptTree
from gistree.errors import Notice
from gistree.reading import read_all
from gistree.rendering.json import json_text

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
def concepts(
    paths: tuple[str, ...], exclude: tuple[str, ...], form: str | None, output: str | None, **choices: Any
) -> None:
    """Show what documents are about, as a tree of concepts with the number of sentences that have each."""
    from gistree.pipeline.concepts import concept_tree

    reading, given = options.read_options(choices), options.given(choices)
    # A wrong option shows at once, before any file is read.
    concept_tree([], **given)
    notices: list[Notice] = []
    sources = find_inputs(paths, exclude, notices, output)
    with open_output(output) as stream:
        tree = concept_tree(read_all(sources, reading, notices), **given)
        notices = [notice for notice in tree.notices if notice.code != "empty-input"]
        report_notices(notices)
        if len(notices) < len(tree.notices):
            raise nothing_in(paths)
        if text := _FORMATS[form or options.format_of(output, _FORMATS, "tree")](tree):
            stream.write(text + "\n")
