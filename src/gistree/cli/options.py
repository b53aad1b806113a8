"""Options that several commands share."""

import click

from gistree.document import MAX_SIZE


def _pairs(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    pairs = [entry.partition("=") for entry in given]
    for key, equals, _ in pairs:
        if not equals:
            raise click.UsageError(f"--set takes KEY=VALUE, not {key!r}")
    return {key.strip(): value for key, _, value in pairs}


method = click.option("--method", metavar="NAME", help="How to pick sentences; see `gistree methods`.")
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
