"""`gistree evaluate`."""

import shutil
from contextlib import ExitStack
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Any

import click

from gistree.cli import options
from gistree.cli.output import check_not_input, open_output, report_notices
from gistree.errors import InputError

_FORMATS = ("text", "markdown", "json", "csv")


@click.command()
@click.argument("tasks", metavar="TASKS")
@click.option(
    "--method",
    "methods",
    metavar="NAME[:KEY=VALUE,...]",
    multiple=True,
    help="A row for this method. The first row is the one that the others are tested against.",
)
@options.model
@options.settings
@click.option(
    "--summaries", metavar="FILE.jsonl", multiple=True, help="A row for these lines of id and summary."
)
@click.option(
    "--bounds/--no-bounds", default=True, help="Add the rows random, oracle and references (default)."
)
@options.lengths
@options.fill
@click.option(
    "--references", metavar="FOLDER", help="The references for a folder of tasks, if they are apart."
)
@click.option("--topics", metavar="FILE", help="NIST's topic file for a folder of tasks.")
@options.rouge("1,2,SU4")
@click.option(
    "--score",
    type=options.choice("recall", "precision", "f"),
    default="recall",
    help="Which of ROUGE's to show (default: recall). JSON and CSV have all.",
)
@click.option(
    "--seed", type=int, default=0, metavar="N", help="For the intervals, the tests and the random row."
)
@click.option("--plot", metavar="FILE", help="Also draw the scores, as PNG, SVG or PDF.")
@options.speech_model
@options.encoding
@options.max_size
@click.option(
    "--format",
    "form",
    type=options.choice(*_FORMATS),
    help="Default: text, or what the output file's name implies.",
)
@options.output
def evaluate(score: str, plot: str | None, form: str | None, output: str | None, **choices: Any) -> None:
    """Compare methods on a JSON Lines file of tasks, or on a folder.

    There, each task is a folder that holds documents/ and references/. A length replaces each task's own.
    """
    from tqdm import tqdm

    from gistree.evaluation import evaluate as comparison
    from gistree.evaluation.results import draw, image_format
    from gistree.evaluation.rouge import Options

    limit = options.limit_of(choices)
    rouge = {each.name: choices.pop(each.name) for each in fields(Options) if each.name in choices}
    check_not_input(
        output, [choices["tasks"], choices["topics"], choices["model"], plot, *choices["summaries"]]
    )
    for name in filter(None, [output, plot]):
        folder = Path(name).resolve().parent
        inputs = [(folder.parent, choices["tasks"]), (folder, choices["references"])]
        if any(given and place.is_relative_to(Path(given).resolve()) for place, given in inputs):
            raise InputError(f"{name} would be among the tasks' own files; write elsewhere")
    form = form or options.format_of(output, _FORMATS, "text")
    width = 0 if output else shutil.get_terminal_size((0, 0)).columns
    progress = partial(tqdm, unit=" tasks", disable=None, leave=False)
    # Both files are opened first, so that a wrong name does not cost a long run.
    with ExitStack() as files:
        picture = (image_format(plot), files.enter_context(open_output(plot))) if plot else None
        stream = files.enter_context(open_output(output))
        evaluation = comparison.evaluate(limit=limit, rouge=rouge, progress=progress, **choices)
        report_notices(evaluation.notices)
        stream.write(evaluation.table(form, score=score, width=width) + "\n")
        if picture:
            picture[1].buffer.write(draw(evaluation, picture[0], score))
