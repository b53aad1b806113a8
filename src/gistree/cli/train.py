"""`gistree train`."""

import shutil
from functools import partial
from typing import Any

import click

from gistree.cli import options
from gistree.cli.output import check_not_input, open_output, report_notices
from gistree.printable import printable_line


@click.command()
@click.argument("tasks", metavar="TASKS...", nargs=-1, required=True)
@click.option("-o", "--output", metavar="MODEL", required=True, help="Write the model here.")
@click.option(
    "--method", metavar="NAME", help="Which to train: learned (the default), svm, crf, neural and others."
)
@options.settings
@click.option("--folds", type=int, default=4, metavar="N", help="For the report (default 4); 0 skips it.")
@click.option("--seed", type=int, default=0, metavar="N", help="For the samples, the fit and the folds.")
@options.lengths
@options.fill
@options.speech_model
@options.encoding
@options.max_size
def train(tasks: tuple[str, ...], output: str, **choices: Any) -> None:
    """Fit a method to your own documents and summaries, for --model.

    TASKS are files or folders as `gistree evaluate` takes them. Each gets a cross-validated report, to which
    a length and --fill apply.
    """
    from tqdm import tqdm

    from gistree import training

    if output == "-":
        raise click.UsageError("a model is binary; name a file for it")
    check_not_input(output, tasks)
    limit, progress = options.limit_of(choices), partial(tqdm, disable=None, leave=False)
    # The file is opened first, so that a wrong name does not cost a long run.
    with open_output(output) as file:
        result = training.train(*tasks, limit=limit, progress=progress, **choices)
        file.buffer.write(bytes(result))
    report_notices(
        [*result.notices, *(each for report in result.reports.values() for each in report.notices)]
    )
    for name, report in result.reports.items():
        table = report.table(width=shutil.get_terminal_size((0, 0)).columns)
        click.echo(f"{printable_line(name)}, with 'trained' cross-validated by topic:\n{table}\n")
