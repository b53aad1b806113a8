"""`--format html`, for the commands that have it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

import click

from gistree.budget import UNITS
from gistree.cli import options
from gistree.document import Document, DocumentList
from gistree.printable import printable_line

embed_sources = click.option(
    "--embed-sources", is_flag=True, help="Put whole sources in an HTML page, and not only excerpts."
)


def choose_form(form: str | None, output: str | None, others: Collection[str], embed_sources: bool) -> str:
    form = form or options.format_of(output, [*others, "html"], "outline")
    if embed_sources and form != "html":
        raise click.UsageError("--embed-sources needs --format html")
    return form


def summary_page(
    documents: DocumentList, known: Sequence[Document], given: Mapping[str, Any], embed_sources: bool
) -> str:
    return _page(documents, known, (), dict(given), embed_sources)


def comparison_page(
    sides: Sequence[DocumentList], names: Sequence[str], given: Mapping[str, Any], embed_sources: bool
) -> str:
    """A single side has both groups in it."""
    documents = sides[0]
    if sides[1:]:
        grouped = (
            replace(each, group=group) for group, side in zip("ab", sides, strict=True) for each in side
        )
        documents = DocumentList(grouped, sides[0].notices + sides[1].notices)
    return _page(documents, (), names, dict(given), embed_sources)


def _page(
    documents: DocumentList,
    known: Sequence[Document],
    names: Sequence[str],
    given: dict[str, Any],
    embed_sources: bool,
) -> str:
    from gistree.batch.tasks import Task
    from gistree.web.explorer import page, view

    limit = {unit: given.pop(unit) for unit in UNITS if unit in given}
    task = Task(documents, given.pop("query", None), given.pop("language", None), limit, known, bool(names))
    named = {"names": list(map(printable_line, names))}
    return page(view(task, embed_sources=embed_sources, **given) | named, live=False)
