"""`gistree summarize`, `minutes` and `timeline`, and what they share with any command that gives a summary.

Such a command takes `@summary_options`, and passes its library function and its choices to `write_summary`.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any, TextIO

import click

from gistree.cli import options
from gistree.cli.files import (
    nothing_in,
    open_output,
    report_notices,
    report_result,
    width_for,
    write_line,
)
from gistree.document import Document, DocumentList
from gistree.errors import InputError, Notice, check_extra
from gistree.printable import printable_line
from gistree.readers import find_sources, read_all, read_each
from gistree.readers.file import Source
from gistree.readers.formats import RECORDING, named_format
from gistree.reports.rendering import FORMATS, escape
from gistree.summary import Summary, word_for_word

if TYPE_CHECKING:
    from gistree.web.explorer import Opening

summary_options = options.together(
    options.paths,
    options.lengths,
    options.fill,
    options.inputs,
    options.form([*FORMATS, "html"]),
    options.embed_sources,
    options.verbatim,
    options.output_option(
        "--explain", is_flag=True, help="Show why each line was picked, and what ties it to its parent."
    ),
    options.output,
    options.output_option(
        "--clip", metavar="FILE", help="Also write the chosen stretches of recordings, joined."
    ),
)


class _SummarizeCommand(options.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """`--known` takes every path after it, as a shell's glob gives them; click has no such option."""
        repeated, in_known = [], False
        for before, argument in pairwise(["", *args]):
            is_path = argument == "-" or not argument.startswith("-")
            if in_known and is_path and before != "--known":
                repeated.append("--known")
            repeated.append(argument)
            in_known = argument.partition("=")[0] == "--known" or (in_known and is_path)
        try:
            return super().parse_args(ctx, repeated)
        except click.MissingParameter:
            if "--known" not in args:
                raise
            raise click.UsageError(
                "--known takes all the paths after it; name the new ones before it"
            ) from None


_known = options.focus_option(
    "--known", metavar="PATH...", multiple=True, help="Already read: say only what is new."
)


@click.command(cls=_SummarizeCommand)
@summary_options
@options.query
@options.meaning
@_known
@options.outline_option(
    "--order",
    type=options.choice("outline", "source", "answer", "rank"),
    help="Reading order (default: outline for several documents; for one, source, or with a query answer).",
)
@options.parts
@options.outline_option("--depth", type=int, metavar="N", help="Show only N levels of the outline.")
@options.outline_option(
    "--expand", metavar="NUMBER", multiple=True, help="Add three supporting sentences to this line."
)
@options.output_option("--each", is_flag=True, help="One summary a document.")
@options.method
@options.model
@options.settings
@options.background
def summarize(background: str | None, **choices: Any) -> None:
    """Summarize files, folders, globs, or - (standard input).

    Without a length, the summary has 1 to 10 sentences, by the size of the input.
    """
    from gistree.engine.methods import as_model
    from gistree.engine.summarize import summarize as make

    choices["model"] = as_model(choices["model"])
    if background:
        choices["settings"]["background"] = background
    write_summary(make, partial(_explore, "summarize"), **choices)


@options.command
@summary_options
def minutes(**choices: Any) -> None:
    """Show the decisions, actions, open questions and topics of a meeting, chat or mail thread.

    Without a length, it gives all decisions, actions and open questions, and 1 to 10 lines on the topics.
    """
    from gistree.reports.minutes import minutes as make

    write_summary(make, partial(_explore, "minutes"), **choices)


@click.command(cls=_SummarizeCommand)
@summary_options
@options.query
@_known
def timeline(**choices: Any) -> None:
    """Show what happened when, from dated documents or from one that names its dates.

    Without a length, the timeline has up to 15 lines.
    """
    from gistree.reports.timeline import timeline as make

    write_summary(make, partial(_explore, "timeline"), **choices)


def _explore(kind: str, documents: DocumentList, **keywords: Any) -> "Opening":
    # Only a page should wait for the explorer to load.
    from gistree.web.explorer import OPENERS

    return OPENERS[kind](documents, **keywords)


def write_summary(
    make: Callable[..., Summary],
    explore: Callable[..., "Opening"],
    /,
    *,
    paths: Sequence[str],
    exclude: Sequence[str],
    form: str | None,
    embed_sources: bool,
    explain: bool,
    verbatim: bool,
    output: str | None,
    clip: str | None,
    known: Sequence[str] = (),
    each: bool = False,
    **choices: Any,
) -> None:
    """Read the paths, and write their summary in the format asked for.

    `make` gets the documents, and as keywords the choices that are not about files. For an HTML page,
    `explore` gets the same instead, and gives the summary along with the analysis behind it.
    """
    reading = options.read_options(choices)
    keywords = options.given(choices)
    # A wrong option shows at once, before any file is read.
    make([], **keywords)
    form = options.format_or_html(form, output, FORMATS, embed_sources)
    if each and form == "html":
        raise click.UsageError("an HTML page holds one summary, so it cannot go with --each")

    def render(summary: Summary) -> str:
        return FORMATS[form](
            word_for_word(summary) if verbatim else summary, width=width_for(output), explain=explain
        )

    notices: list[Notice] = []
    sources = find_sources(paths, exclude, notices)
    if known:
        keywords["known"] = list(read_all(find_sources(known, exclude, notices), reading, notices))
    if clip:
        _check_clip(clip, sources, each)
    with open_output(output) as stream, open_output(clip) if clip else nullcontext() as sound:
        if each:
            one_by_one = read_each(sources, reading, notices)
            found = _write_each(one_by_one, partial(make, **keywords), form, render, stream, notices)
            report_notices(notices)
            if not found:
                raise nothing_in(paths)
            return
        documents = read_all(sources, reading, notices)
        opening = explore(documents, **keywords) if form == "html" else None
        summary = opening.summary if opening else make(documents, **keywords)
        report_result(summary.notices, paths)
        write_line(_page(opening, embed_sources, verbatim) if opening else render(summary), stream)
        if clip and sound:
            sound.buffer.write(_clip(summary, documents, clip))


def _page(opening: "Opening", embed_sources: bool, verbatim: bool) -> str:
    from gistree.web.explorer import saved_page

    return saved_page(opening, embed_sources, verbatim)


def _write_each(
    documents: Iterable[Document],
    make: Callable[[Document], Summary],
    form: str,
    render: Callable[[Summary], str],
    stream: TextIO,
    notices: list[Notice],
) -> bool:
    """Returns whether any document had a sentence."""
    found = False
    for document in documents:
        summary = make(document)
        notices.extend(Notice(notice.code, f"{document.id}: {notice.message}") for notice in summary.notices)
        text = render(summary)
        if text and form != "json":
            name = printable_line(str(document.id))
            heading = f"## {escape(name)}\n" if form == "markdown" else f"==> {name} <=="
            text = f"{heading}\n{text}\n"
        write_line(text, stream)
        found |= all(notice.code != "empty-input" for notice in summary.notices)
    return found


def _check_clip(name: str, sources: Sequence[Source], each: bool) -> None:
    """Refuse a wrong `--clip` before speech is recognized, which is slow."""
    if each:
        raise click.UsageError("--clip does not go with --each")
    if all(named_format(source.name) is not RECORDING for source in sources):
        raise click.UsageError("--clip needs a recording among the input")
    check_extra(*RECORDING.extra)
    from gistree.readers.audio.clip import check_clip_name

    check_clip_name(name)


def _clip(summary: Summary, documents: Sequence[Document], name: str) -> bytes:
    """The sound of the summary's lines, in the format that the file's name calls for."""
    from gistree.readers.audio.clip import clip

    stretches = [
        (recording.path, line.time, line.time_end)
        for line in summary.sentences
        if (recording := documents[line.document].recording) and line.time is not None and line.time_end
    ]
    if not stretches:
        raise InputError(f"cannot write {name}: no line of the summary comes from a recording")
    if missing := len(summary.sentences) - len(stretches):
        report_notices([Notice("partial-clip", f"{name} lacks {missing} of the lines, which have no sound")])
    return clip(stretches, name)
