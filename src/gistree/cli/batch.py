"""`gistree batch`."""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from gistree.batch.lines import Line, Result, read_lines
from gistree.batch.resume import Unfinished
from gistree.cli import options
from gistree.cli.output import check_not_input, is_plain_file
from gistree.cli.results import Tally, note, tallying, write_all
from gistree.errors import InputError, OptionError

if TYPE_CHECKING:
    from gistree.batch.job import Job


@click.command()
@click.argument("tasks", metavar="TASKS.jsonl")
@options.output
@options.method
@options.model
@options.settings
@options.background
@options.fill
@click.option("--jobs", type=click.IntRange(1, 1024), metavar="N", help="How many processes to use.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on the workers of this Dask scheduler.")
@click.option("--resume", is_flag=True, help="Continue the unfinished run that was writing the -o file.")
@options.reading
def batch(
    tasks: str,
    output: str | None,
    method: str | None,
    model: str | None,
    settings: dict[str, str],
    background: str | None,
    fill: bool,
    jobs: int | None,
    scheduler: str | None,
    resume: bool,
    **choices: Any,
) -> None:
    """Summarize each task of a JSON Lines file, in order.

    A bad task gets a line with an "error" field, and the exit status is then 1.
    """
    from gistree.batch.job import Job
    from gistree.batch.tasks import TaskFiles
    from gistree.engine.methods import as_model

    file = output if output and is_plain_file(output) else None
    if resume and not file:
        raise OptionError("--resume needs -o with a file")
    if scheduler is not None and not scheduler.strip():
        raise OptionError("--scheduler needs an address, such as tcp://127.0.0.1:8786")
    if scheduler and jobs:
        raise OptionError("give --jobs or --scheduler, not both; a cluster's size is set by its workers")
    reading = replace(options.read_options(choices), progress=False)
    settings |= {"background": background} if background else {}
    job = Job(method, as_model(model), settings, fill, TaskFiles.beside(tasks, reading))
    description = job.describe()
    check_not_input(output, [tasks, model, background])
    lines = read_lines(tasks, reading.encoding, reading.max_size)
    with tallying(tasks, "tasks") as tally, closing(_run(job, lines, jobs or 1, scheduler)) as results:
        if not file:
            write_all((result for _, result in results), tally, output)
            return
        with Unfinished(file, description) as unfinished:
            _catch_up(unfinished, lines, tally, resume)
            # What came down a pipe may never come again.
            _finish(unfinished, results, tally, is_repeatable=resume or tasks != "-")


def _run(
    job: "Job", lines: Iterator[Line], jobs: int, scheduler: str | None
) -> Generator[tuple[Line, Result], None, None]:
    from gistree.batch.workers import Cluster, Processes, run

    if not scheduler and jobs == 1:
        yield from ((line, job(line)) for line in lines)
        return
    workers = Cluster(scheduler, note) if scheduler else Processes(jobs)
    with closing(workers):
        yield from run(job, lines, workers)


def _catch_up(unfinished: Unfinished, lines: Iterator[Line], tally: Tally, resume: bool) -> None:
    if unfinished.has_results() and not resume:
        raise InputError(f"{unfinished.path} is an unfinished run; add --resume, or delete it to start again")
    for result in unfinished.replay(lines):
        tally.add(result)
    if tally.done:
        note(f"resuming after task {tally.done:,}")
    elif resume and unfinished.target.exists():
        note("no run is unfinished, so this one starts from the first task")


def _finish(
    unfinished: Unfinished, results: Iterator[tuple[Line, Result]], tally: Tally, *, is_repeatable: bool
) -> None:
    try:
        for line, result in results:
            unfinished.add(line, result)
            tally.add(result)
        tally.check_any()
        unfinished.finish()
    except BaseException:
        if not is_repeatable:
            unfinished.discard()
        elif tally.done:
            note(f"the results so far are in {unfinished.path}; add --resume to continue")
        raise
