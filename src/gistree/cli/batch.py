"""`gistree batch`."""

import sys
from contextlib import closing

import click

from gistree.cli import options
from gistree.cli.output import is_same_file, open_output
from gistree.errors import InputError
from gistree.reading.decoding import check_encoding
from gistree.rendering.json import json_text


@click.command()
@click.argument("tasks", metavar="TASKS.jsonl")
@options.output
@options.method
@options.settings
@options.fill
@click.option(
    "--jobs", type=click.IntRange(1, 1024), default=1, metavar="N", help="How many processes to use."
)
@options.encoding
@options.max_size
def batch(
    tasks: str,
    output: str | None,
    method: str | None,
    settings: dict[str, str],
    fill: bool,
    jobs: int,
    encoding: str | None,
    max_size: float,
) -> None:
    """Summarize each task of a JSON Lines file, in order.

    A bad task gets a line with an "error" field, and the exit status is then 1.
    """
    from tqdm import tqdm

    from gistree.batch.running import Job, run
    from gistree.batch.tasks import task_lines
    from gistree.methods import DEFAULT, get_method
    from gistree.methods.settings import make_settings

    job = Job(method or DEFAULT, settings, fill, max_size)
    make_settings(get_method(job.method).settings, settings)
    check_encoding(encoding)
    if tasks != "-" and is_same_file(tasks, output):
        raise InputError(f"{output} is also the input; write elsewhere")
    done, failed, first_failure = 0, 0, ""
    with (
        open(sys.stdin.fileno() if tasks == "-" else tasks, "rb") as file,  # noqa: PTH123
        open_output(output) as stream,
        closing(run(job, task_lines(file, tasks, encoding, max_size), jobs)) as results,
        tqdm(results, unit=" tasks", disable=None, leave=False) as progress,
    ):
        for result in progress:
            stream.write(json_text(result) + "\n")
            done += 1
            if "error" in result:
                failed += 1
                first_failure = first_failure or f"line {result['line']}: {result['error']}"
        if not done:
            raise InputError(f"{tasks}: no tasks")
    if failed:
        raise InputError(f"{tasks}: {failed} of {done} tasks failed; the first at {first_failure}")
