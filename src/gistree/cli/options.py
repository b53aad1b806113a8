"""Options that several commands share."""

from collections.abc import Callable, Collection, Container
from dataclasses import fields
from functools import reduce
from pathlib import Path
from typing import Any

import click

from gistree.budget import UNITS
from gistree.document import MAX_SIZE
from gistree.readers import read
from gistree.readers.file import SPEECH_MODEL, ReadOptions

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
_FORMAT_BY_SUFFIX = {".json": "json", ".jsonl": "json", ".md": "markdown", ".csv": "csv"} | {
    ".html": "html",
    ".htm": "html",
    ".mmd": "mermaid",
    ".dot": "dot",
    ".gv": "dot",
}


def _pairs(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    pairs = [entry.partition("=") for entry in given]
    for key, equals, _ in pairs:
        if not equals:
            raise click.UsageError(f"--set takes KEY=VALUE, not {key!r}")
    return {key.strip(): value for key, _, value in pairs}


paths = click.argument("paths", metavar="PATH...", nargs=-1, required=True)
query = click.option("--query", metavar="TEXT", help="A question or topic to focus on.")
background = click.option("--background", metavar="PATH", help="Documents from which klm takes its feedback.")
method = click.option("--method", metavar="NAME", help="How to pick sentences; see `gistree methods`.")
model = click.option("--model", metavar="FILE", help="Use this model from `gistree train`, and its method.")
settings = click.option(
    "--set",
    "settings",
    metavar="KEY=VALUE",
    multiple=True,
    callback=_pairs,
    help="Change a method's setting.",
)
fill = click.option("--fill", is_flag=True, help="Use the whole length, cutting the last pick at a word.")
encoding = click.option("--encoding", metavar="NAME", help="The input's encoding, if it is not detected.")
max_size = click.option(
    "--max-size",
    type=click.FloatRange(0, min_open=True),
    default=MAX_SIZE,
    metavar="MB",
    help=f"Refuse more text than this for one summary (default {MAX_SIZE:g}).",
)
output = click.option("-o", "--output", metavar="FILE", help="Write here, and not to standard output.")


def together(*options: Decorator) -> Decorator:
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)


def format_of(output: str | None, formats: Container[str], default: str) -> str:
    """The one of these formats that the output file's name implies."""
    implied = _FORMAT_BY_SUFFIX.get(Path(output or "").suffix.lower(), default)
    return implied if implied in formats else default


def choice(*names: str) -> click.Choice[str]:
    return click.Choice(names, case_sensitive=False)


def form(formats: Collection[str]) -> Decorator:
    """The first is the default."""
    hint = f"Default: {next(iter(formats))}, or what the output file's name implies."
    return click.option("--format", "form", type=choice(*formats), help=hint)


lengths = together(
    click.option("--words", type=int, metavar="N", help="At most N words."),
    click.option("--sentences", type=int, metavar="N", help="At most N sentences."),
    click.option("--characters", type=int, metavar="N", help="At most N characters."),
    click.option("--bytes", type=int, metavar="N", help="At most N bytes of UTF-8."),
    click.option("--ratio", type=float, metavar="R", help="At most this share of the input's words."),
)


def limit_of(choices: dict[str, Any]) -> dict[str, float]:
    """Takes the lengths out of `choices`."""
    return {unit: length for unit in UNITS if (length := choices.pop(unit)) is not None}


speech_model = click.option(
    "--speech-model",
    default=SPEECH_MODEL,
    metavar="NAME",
    help=f"A Whisper model for recordings, by Hugging Face name or folder (default {SPEECH_MODEL}).",
)
reading = together(
    click.option("--text-field", metavar="NAME", help="A table's column of text (default: the obvious one)."),
    click.option("--id-field", metavar="NAME", help="A table's column to cite rows by."),
    click.option("--date-field", metavar="NAME", help="A table's column of dates."),
    click.option("--group-field", metavar="NAME", help="A table's column that gives each row a group."),
    speech_model,
    encoding,
    max_size,
)


inputs = together(
    click.option("--exclude", metavar="GLOB", multiple=True, help="Leave out matching files and folders."),
    click.option("--language", metavar="CODE", help="The documents' language (default: detect each)."),
    click.option(
        "--stop-word", "stop_words", metavar="WORD", multiple=True, help="Give this word no weight."
    ),
    click.option("--stop-words", "stop_file", metavar="FILE", help="A file of such words."),
    reading,
)


def given(choices: dict[str, Any]) -> dict[str, Any]:
    """Those that the user made, as the library's keywords."""
    if stop_file := choices.pop("stop_file"):
        choices["stop_words"] += tuple(document.text for document in read(stop_file))
    return {name: value for name, value in choices.items() if value is not None}


def read_options(choices: dict[str, Any]) -> ReadOptions:
    """Takes them out of `choices`, but for those that summarizing needs too."""
    given = {each.name: choices[each.name] for each in fields(ReadOptions) if each.name in choices}
    for name in given.keys() - {"language", "max_size"}:
        del choices[name]
    return ReadOptions(**given, progress=True)


def rouge(measures: str) -> Decorator:
    return together(
        click.option(
            "--measure",
            "measures",
            metavar="NAME",
            multiple=True,
            default=[measures],
            help=f"Such as 2, L, W-1.2, S4 or SU* (default: {measures}).",
        ),
        click.option("--stem/--no-stem", default=True, help="Compare stems (the default) or words."),
        click.option("--remove-stop-words", is_flag=True, help="Leave out function words."),
        click.option("--best", is_flag=True, help="Use the best reference, and not all of them pooled."),
        click.option("--jackknife", is_flag=True, help="Average over leaving out each reference in turn."),
        click.option(
            "--tokenizer",
            type=choice("auto", "nist", "unicode"),
            default="auto",
            help="Default: nist for English, else unicode.",
        ),
        click.option("--language", metavar="CODE", help="The references' language (default: detect it)."),
        click.option(
            "--chinese",
            type=choice("character", "word"),
            default="character",
            help="The token in scripts without spaces (default: character).",
        ),
    )
