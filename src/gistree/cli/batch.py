"""`gistree batch`, and the progress and output of any run that answers each line with a line of JSON."""

import sys
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gistree.batch.lines import Line, Result
from gistree.batch.resume import Unfinished
from gistree.cli import options
from gistree.cli.files import is_plain_file, open_output, report, report_notices
from gistree.cli.safety import checked_tasks
from gistree.errors import InputError, Notice, OptionError

if TYPE_CHECKING:
    from tqdm import tqdm

    from gistree.batch.job import Job


class Tally:
    """Counts the results of a run, and remembers its first failure."""

    def __init__(self, progress: "tqdm[Any]", source: str, what: str) -> None:
        self._progress, self._source, self._what = progress, source, what
        self.done, self._failed, self._first_failure = 0, 0, ""

    def add(self, result: Result) -> None:
        self.done += 1
        self._failed += bool(result.failure)
        self._first_failure = self._first_failure or result.failure
        self._progress.update()

    def check_any(self) -> None:
        if not self.done:
            raise InputError(f"{self._source}: no {self._what}")

    def check_all_succeeded(self) -> None:
        if self._failed:
            counts = f"{self._failed} of {self.done} {self._what}"
            raise InputError(f"{self._source}: {counts} failed; the first at {self._first_failure}")


@contextmanager
def tallying(source: str, what: str) -> Iterator[Tally]:
    """Shows progress. A failure among the results is raised only at the end, when all are written."""
    from tqdm import tqdm

    with tqdm(unit=f" {what}", disable=None, leave=False) as progress:
        yield (tally := Tally(progress, source, what))
    tally.check_all_succeeded()


def note(message: str) -> None:
    """Print a note on a line of its own, above the progress bar."""
    from tqdm import tqdm

    with tqdm.external_write_mode(sys.stderr):
        report("note", message)


def write_all(results: Iterable[Result], tally: Tally, output: str | None) -> None:
    with open_output(output) as stream:
        for result in results:
            stream.write(result.text)
            tally.add(result)
        tally.check_any()


def write_results(results: Iterable[Mapping[str, Any]], source: str, what: str, output: str | None) -> None:
    with tallying(source, what) as tally:
        write_all(map(Result.of, results), tally, output)


@options.command
@click.argument("tasks", metavar="TASKS.jsonl")
@options.output
@options.method
@options.model
@options.settings
@options.background
@options.lengths
@options.fill
@options.parts
@options.meaning
@options.workers_option(
    "--jobs", type=click.IntRange(1, 1024), metavar="N", help="How many processes to use."
)
@options.workers_option("--scheduler", metavar="ADDRESS", help="Run on the workers of this Dask scheduler.")
@options.output_option(
    "--resume", is_flag=True, help="Continue the unfinished run that was writing the -o file."
)
@options.reading
def batch(
    tasks: str,
    output: str | None,
    method: str | None,
    model: str | None,
    settings: dict[str, str],
    background: str | None,
    jobs: int | None,
    scheduler: str | None,
    resume: bool,
    **choices: Any,
) -> None:
    """Summarize each task of a JSON Lines file, or each article of a table, in order.

    A length replaces the tasks' own. A bad task gets a line with an "error", and the exit status is then 1.
    """
    from gistree.batch.articles import task_lines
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
    if background:
        settings["background"] = background
    # Any option that this function does not name, such as --fill, goes to each task's call.
    keywords = {name: value for name, value in choices.items() if name != "max_size"}
    job = Job(method, as_model(model), settings, keywords, TaskFiles.beside(tasks, reading))
    description = job.describe()
    notices: list[Notice] = []
    lines = task_lines(tasks, reading, notices)
    report_notices(notices)
    if file and Path(file).exists() and not Path(tasks).is_file():
        lines = checked_tasks(lines, tasks, file, reading.max_size)
    with tallying(tasks, "tasks") as tally, closing(_run(job, lines, jobs or 1, scheduler)) as results:
        if not file:
            write_all((result for _, result in results), tally, output)
            return
        with Unfinished(file, description) as unfinished:
            _catch_up(unfinished, lines, tally, resume)
            # Tasks from standard input may never come again, so such a run is kept only on request.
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
        if unfinished.change:
            note(f"{unfinished.change}; the results so far are kept as they are")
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
