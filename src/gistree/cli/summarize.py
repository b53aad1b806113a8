"""`gistree summarize`."""

from collections.abc import Callable, Iterable
from contextlib import nullcontext
from functools import partial
from itertools import pairwise
from typing import Any, TextIO

import click

from gistree.cli import html, options
from gistree.cli.clip import audio_summary, check_clip
from gistree.cli.inputs import find_inputs, nothing_in
from gistree.cli.output import check_not_input, open_output, report_notices
from gistree.cli.reports import width_for
from gistree.document import Document
from gistree.errors import Notice
from gistree.printable import printable_line
from gistree.readers import read_all, read_each
from gistree.reports.rendering import FORMATS
from gistree.reports.rendering.markdown import escape
from gistree.summary import Summary


class _Summarize(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """`--known` takes every path after it, as a shell's glob gives them; click has no such option."""
        spread, is_known = [], False
        for before, argument in pairwise(["", *args]):
            is_path = argument == "-" or not argument.startswith("-")
            spread += ["--known"] * (is_known and is_path and before != "--known") + [argument]
            is_known = argument.partition("=")[0] == "--known" or (is_known and is_path)
        try:
            return super().parse_args(ctx, spread)
        except click.MissingParameter:
            if len(spread) == len(args):
                raise
            raise click.UsageError(
                "--known takes all the paths after it; name the new ones before it"
            ) from None


@click.command(cls=_Summarize)
@options.paths
@options.lengths
@options.fill
@options.query
@click.option("--known", metavar="PATH...", multiple=True, help="Already read: say only what is new.")
@options.method
@options.model
@options.settings
@options.background
@click.option(
    "--order",
    type=options.choice("outline", "source", "answer", "rank"),
    help="Reading order (default: outline for several documents; for one, source, or with a query answer).",
)
@click.option("--depth", type=int, metavar="N", help="Show only N levels of the outline.")
@click.option(
    "--expand", metavar="NUMBER", multiple=True, help="Add three supporting sentences to this line."
)
@click.option("--each", is_flag=True, help="One summary a document.")
@options.inputs
@options.form([*FORMATS, "html"])
@html.embed_sources
@click.option(
    "--explain", is_flag=True, help="Show why each line was picked, and what ties it to its parent."
)
@options.output
@click.option("--clip", metavar="FILE", help="Also write the chosen stretches of recordings, joined.")
def summarize(
    paths: tuple[str, ...],
    known: tuple[str, ...],
    background: str | None,
    each: bool,
    exclude: tuple[str, ...],
    clip: str | None,
    form: str | None,
    embed_sources: bool,
    explain: bool,
    output: str | None,
    **choices: Any,
) -> None:
    """Summarize files, folders, globs, or - (standard input).

    Without a length, the summary has 1 to 10 sentences, by the size of the input.
    """
    from gistree.engine import summarize as pipeline
    from gistree.engine.methods import as_model

    check_not_input(output, [choices["model"]])
    choices["model"] = as_model(choices["model"])
    choices["settings"] |= {"background": background} if background else {}
    reading = options.read_options(choices)
    given = options.given(choices)
    summarizer: Callable[..., Summary] = partial(pipeline.summarize, **given)
    # A wrong option shows at once, before any file is read.
    summarizer([])
    form = html.choose_form(form, output, FORMATS, embed_sources)
    if each and form == "html":
        raise click.UsageError("an HTML page holds one summary, so it cannot go with --each")

    def render(summary: Summary) -> str:
        if form == "html":
            return html.summary_page(collection, old, given, embed_sources)
        return FORMATS[form](summary, width=width_for(output), explain=explain)

    notices: list[Notice] = []
    sources = find_inputs(paths, exclude, notices, output, clip)
    old = list(read_all(find_inputs(known, exclude, notices, output), reading, notices)) if known else []
    summarizer = partial(summarizer, known=old)
    if clip:
        check_clip(clip, sources, output, each)
    with open_output(output) as stream, open_output(clip) if clip else nullcontext() as sound:
        if each:
            documents = read_each(sources, reading, notices)
            found = _write_each(documents, summarizer, form, render, stream, notices)
        else:
            collection = read_all(sources, reading, notices)
            summary = summarizer(collection)
            notices = [notice for notice in summary.notices if notice.code != "empty-input"]
            if found := len(notices) == len(summary.notices):
                _write(render(summary), stream)
                if clip and sound:
                    sound.buffer.write(audio_summary(summary, collection, clip, notices))
        report_notices(notices)
        if not found:
            raise nothing_in(paths)


def _write_each(
    documents: Iterable[Document],
    summarizer: Callable[[Document], Summary],
    form: str,
    render: Callable[[Summary], str],
    stream: TextIO,
    notices: list[Notice],
) -> bool:
    """Returns whether any document had a sentence."""
    found = False
    for document in documents:
        summary = summarizer(document)
        notices.extend(Notice(notice.code, f"{document.id}: {notice.message}") for notice in summary.notices)
        text = render(summary)
        if text and form != "json":
            name = printable_line(str(document.id))
            heading = f"## {escape(name)}\n" if form == "markdown" else f"==> {name} <=="
            text = f"{heading}\n{text}\n"
        _write(text, stream)
        found |= all(notice.code != "empty-input" for notice in summary.notices)
    return found


def _write(text: str, stream: TextIO) -> None:
    if text:
        stream.write(text + "\n")
