"""`gistree batch`."""

from contextlib import closing
from dataclasses import replace
from typing import Any

import click

from gistree.cli import options
from gistree.cli.output import check_not_input
from gistree.cli.results import write_results


@click.command()
@click.argument("tasks", metavar="TASKS.jsonl")
@options.output
@options.method
@options.model
@options.settings
@options.fill
@click.option(
    "--jobs", type=click.IntRange(1, 1024), default=1, metavar="N", help="How many processes to use."
)
@options.reading
def batch(
    tasks: str,
    output: str | None,
    method: str | None,
    model: str | None,
    settings: dict[str, str],
    fill: bool,
    jobs: int,
    **choices: Any,
) -> None:
    """Summarize each task of a JSON Lines file, in order.

    A bad task gets a line with an "error" field, and the exit status is then 1.
    """
    from gistree.batch.lines import read_lines
    from gistree.batch.running import Job, run
    from gistree.batch.tasks import TaskFiles
    from gistree.methods import as_model, ready_method
    from gistree.methods.settings import make_settings

    reading = options.read_options(choices)
    job = Job(
        method, as_model(model), settings, fill, TaskFiles.beside(tasks, replace(reading, progress=False))
    )
    make_settings(ready_method(job.method, job.model).settings, settings)
    check_not_input(output, [tasks, model])
    with closing(run(job, read_lines(tasks, reading.encoding, reading.max_size), jobs)) as results:
        write_results(results, tasks, "tasks", output)
