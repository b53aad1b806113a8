"""A line of JSON for each line of input."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from gistree.batch.lines import Result
from gistree.cli.output import open_output, report
from gistree.errors import InputError

if TYPE_CHECKING:
    from tqdm import tqdm


class Tally:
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
    """On a line of its own, above the progress bar."""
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
