"""The options that several commands share, and the headings under which `--help` lists them."""

from collections.abc import Callable, Collection, Container
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Any

import click

from gistree.budget import UNITS
from gistree.cli.safety import check_files
from gistree.document import MAX_SIZE
from gistree.readers import read
from gistree.readers.file import SPEECH_MODEL, ReadOptions

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
_FORMAT_BY_SUFFIX = {
    ".json": "json",
    ".jsonl": "json",
    ".md": "markdown",
    ".csv": "csv",
    ".html": "html",
    ".htm": "html",
    ".mmd": "mermaid",
    ".dot": "dot",
    ".gv": "dot",
}
_HEADINGS = (
    "Length",
    "Focus",
    "Outline",
    "Method",
    "ROUGE",
    "Server",
    "Workers",
    "Input",
    "Output",
    "Options",
)


class _Option(click.Option):
    def __init__(self, *args: Any, heading: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.heading = heading


class Command(click.Command):
    """A command whose files are checked before it runs, and whose help has headings."""

    def invoke(self, ctx: click.Context) -> Any:
        check_files(ctx.params)
        return super().invoke(ctx)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {heading: [] for heading in _HEADINGS}
        for option in self.get_params(ctx):
            if isinstance(option, click.Option) and (record := option.get_help_record(ctx)):
                sections[getattr(option, "heading", "Options")].append(record)
        for heading, records in sections.items():
            if records:
                with formatter.section(heading):
                    formatter.write_dl(records)


def command(function: Callable[..., Any]) -> Command:
    # A new decorator each time, since click's remembers the help of the first function that it is given.
    return click.command(cls=Command)(function)


# Each of these is `click.option`, under a heading. A plain one goes under "Options".
length_option = partial(click.option, cls=_Option, heading="Length")
focus_option = partial(click.option, cls=_Option, heading="Focus")
outline_option = partial(click.option, cls=_Option, heading="Outline")
method_option = partial(click.option, cls=_Option, heading="Method")
input_option = partial(click.option, cls=_Option, heading="Input")
output_option = partial(click.option, cls=_Option, heading="Output")
workers_option = partial(click.option, cls=_Option, heading="Workers")
server_option = partial(click.option, cls=_Option, heading="Server")
rouge_option = partial(click.option, cls=_Option, heading="ROUGE")


def _parse_settings(
    context: click.Context, option: click.Parameter, given: tuple[str, ...]
) -> dict[str, str]:
    pairs = [entry.partition("=") for entry in given]
    for key, equals, _ in pairs:
        if not equals:
            raise click.UsageError(f"--set takes KEY=VALUE, not {key!r}")
    return {key.strip(): value for key, _, value in pairs}


paths = click.argument("paths", metavar="PATH...", nargs=-1, required=True)
query = focus_option("--query", metavar="TEXT", help="A question or topic to focus on.")
meaning = focus_option(
    "--meaning", is_flag=True, help="Also find answers in other words, with models that are fetched once."
)
background = method_option(
    "--background", metavar="PATH", help="Documents from which klm takes its feedback."
)
method = method_option("--method", metavar="NAME", help="How to pick sentences; see `gistree methods`.")
model = method_option("--model", metavar="FILE", help="Use this model from `gistree train`, and its method.")
settings = method_option(
    "--set",
    "settings",
    metavar="KEY=VALUE",
    multiple=True,
    callback=_parse_settings,
    help="Change a method's setting.",
)
fill = length_option("--fill", is_flag=True, help="Use the whole length, cutting the last pick at a word.")
encoding = input_option("--encoding", metavar="NAME", help="The input's encoding, if it is not detected.")
max_size = input_option(
    "--max-size",
    type=click.FloatRange(0, min_open=True),
    default=MAX_SIZE,
    metavar="MB",
    help=f"Refuse more text than this for one summary (default {MAX_SIZE:g}).",
)
output = output_option("-o", "--output", metavar="FILE", help="Write here, and not to standard output.")


def together(*options: Decorator) -> Decorator:
    """Several options as one decorator."""

    def add_all(function: Callable[..., Any]) -> Callable[..., Any]:
        for option in reversed(options):
            function = option(function)
        return function

    return add_all


def format_of(output: str | None, formats: Container[str], default: str) -> str:
    """The one of these formats that the output file's name implies."""
    implied = _FORMAT_BY_SUFFIX.get(Path(output or "").suffix.lower(), default)
    return implied if implied in formats else default


def choice(*names: str) -> click.Choice[str]:
    return click.Choice(names, case_sensitive=False)


parts = outline_option(
    "--parts",
    type=choice("auto", "none"),
    help="Go by sections, stories or topics (auto, the default), or give one undivided outline.",
)


def form(formats: Collection[str]) -> Decorator:
    """`--format`, with the first of the formats as its default."""
    hint = f"Default: {next(iter(formats))}, or what the output file's name implies."
    return output_option("--format", "form", type=choice(*formats), help=hint)


verbatim = output_option(
    "--verbatim", is_flag=True, help="Show lines word for word, with their fillers and citation marks."
)

embed_sources = output_option(
    "--embed-sources", is_flag=True, help="Put whole sources in an HTML page, and not only excerpts."
)


def format_or_html(form: str | None, output: str | None, others: Collection[str], embed_sources: bool) -> str:
    """The format to write, for a command that can also write the explorer's page."""
    form = form or format_of(output, [*others, "html"], "outline")
    if embed_sources and form != "html":
        raise click.UsageError("--embed-sources needs --format html")
    return form


lengths = together(
    length_option("--words", type=int, metavar="N", help="At most N words."),
    length_option("--sentences", type=int, metavar="N", help="At most N sentences."),
    length_option("--characters", type=int, metavar="N", help="At most N characters."),
    length_option("--bytes", type=int, metavar="N", help="At most N bytes of UTF-8."),
    length_option("--ratio", type=float, metavar="R", help="At most this share of the input's words."),
)


def limit_of(choices: dict[str, Any]) -> dict[str, float]:
    """Takes the lengths out of `choices`."""
    return {unit: length for unit in UNITS if (length := choices.pop(unit)) is not None}


speech_model = input_option(
    "--speech-model",
    default=SPEECH_MODEL,
    metavar="NAME",
    help=f"A Whisper model for recordings, by Hugging Face name or folder (default {SPEECH_MODEL}).",
)
reading = together(
    input_option("--text-field", metavar="NAME", help="A table's column of text (default: the obvious one)."),
    input_option("--id-field", metavar="NAME", help="A table's column to cite rows by."),
    input_option("--date-field", metavar="NAME", help="A table's column of dates."),
    input_option("--group-field", metavar="NAME", help="A table's column that gives each row a group."),
    speech_model,
    encoding,
    max_size,
)


exclude = input_option(
    "--exclude", metavar="GLOB", multiple=True, help="Leave out matching files and folders."
)
inputs = together(
    exclude,
    input_option("--language", metavar="CODE", help="The documents' language (default: detect each)."),
    input_option(
        "--stop-word", "stop_words", metavar="WORD", multiple=True, help="Give this word no weight."
    ),
    input_option("--stop-words", "stop_file", metavar="FILE", help="A file of such words."),
    reading,
)


def given(choices: dict[str, Any]) -> dict[str, Any]:
    """The choices that the user made, as keywords for the library."""
    if stop_file := choices.pop("stop_file"):
        choices["stop_words"] += tuple(document.text for document in read(stop_file))
    return {name: value for name, value in choices.items() if value is not None}


def read_options(choices: dict[str, Any]) -> ReadOptions:
    """Takes the options for reading out of `choices`, but leaves those that summarizing needs too."""
    given = {each.name: choices[each.name] for each in fields(ReadOptions) if each.name in choices}
    for name in given.keys() - {"language", "max_size"}:
        del choices[name]
    return ReadOptions(**given, progress=True)


def rouge(measures: str) -> Decorator:
    return together(
        rouge_option(
            "--measure",
            "measures",
            metavar="NAME",
            multiple=True,
            default=[measures],
            help=f"Such as 2, L, W-1.2, S4 or SU* (default: {measures}).",
        ),
        rouge_option("--stem/--no-stem", default=True, help="Compare stems (the default) or words."),
        rouge_option("--remove-stop-words", is_flag=True, help="Leave out function words."),
        rouge_option("--best", is_flag=True, help="Use the best reference, and not all of them pooled."),
        rouge_option("--jackknife", is_flag=True, help="Average over leaving out each reference in turn."),
        rouge_option(
            "--tokenizer",
            type=choice("auto", "nist", "unicode"),
            default="auto",
            help="Default: nist for English, else unicode.",
        ),
        rouge_option("--language", metavar="CODE", help="The references' language (default: detect it)."),
        rouge_option(
            "--chinese",
            type=choice("character", "word"),
            default="character",
            help="The token in scripts without spaces (default: character).",
        ),
    )
