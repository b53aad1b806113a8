"""Runs tasks on any workers, and gives their results in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Protocol

from gistree.batch.job import Done, Job
from gistree.batch.lines import Line
from gistree.batch.result import Result

# Waits for the results. None if a worker died first.
Pending = Callable[[], Done | None]

# Enough waiting work to keep a worker busy, and no more in memory.
_PARCELS_A_WORKER = 8
# Quick tasks travel together, since sending one can cost more than doing it.
_PARCEL_SECONDS, _PARCEL_TASKS, _PARCEL_CHARACTERS = 0.25, 64, 200_000
_DIED = "the process that ran this task died, perhaps for lack of memory"


class Workers(Protocol):
    def count(self) -> int: ...

    def submit(self, job: Job, lines: Sequence[Line]) -> Pending: ...


def run(job: Job, lines: Iterable[Line], workers: Workers) -> Iterator[tuple[Line, Result]]:
    rest, size = iter(lines), 1
    waiting: deque[tuple[list[Line], Pending]] = deque()
    while True:
        while len(waiting) < _PARCELS_A_WORKER * workers.count() and (parcel := _take(rest, size)):
            waiting.append((parcel, workers.submit(job, parcel)))
        if not waiting:
            return
        parcel, pending = waiting.popleft()
        if done := pending():
            yield from zip(parcel, done.results, strict=True)
            fitting = int(len(parcel) * _PARCEL_SECONDS / max(done.seconds, 1e-6))
            size = max(1, min(fitting, 2 * len(parcel), _PARCEL_TASKS))
        else:
            # A death takes other tasks with it. Only one that dies with nothing else running is to blame.
            settled = [(parcel, None), *((each, wait()) for each, wait in waiting)]
            waiting.clear()
            for parcel, done in settled:
                results = done.results if done else (_alone(job, line, workers) for line in parcel)
                yield from zip(parcel, results, strict=True)


def _take(lines: Iterator[Line], most: int) -> list[Line]:
    parcel, characters = [], 0
    for line in lines:
        parcel.append(line)
        characters += len(line.text)
        if len(parcel) == most or characters >= _PARCEL_CHARACTERS:
            break
    return parcel


def _alone(job: Job, line: Line, workers: Workers) -> Result:
    done = workers.submit(job, [line])()
    return done.results[0] if done else job.failure(line, _DIED)
