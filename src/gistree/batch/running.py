"""Runs tasks in order, on one process or several."""

import signal
from collections import deque
from collections.abc import Generator, Iterable, Mapping
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from dataclasses import dataclass
from typing import Any

from gistree.batch.lines import Line, Record, parse_record, record_id
from gistree.batch.tasks import TaskFiles, make_task
from gistree.errors import GistreeError
from gistree.models.file import Model

Result = dict[str, Any]
# Enough waiting work to keep a process busy, and no more in memory.
_TASKS_A_PROCESS = 8


@dataclass(frozen=True)
class Job:
    """What is done to every task."""

    method: str | None
    model: Model | None
    settings: Mapping[str, object]
    fill: bool
    files: TaskFiles

    def __call__(self, line: Line) -> Result:
        """The summary's JSON with the task's id, or else the id, the line number and the error."""
        record: Record = {}
        max_size = self.files.options.max_size
        try:
            record = parse_record(line, max_size)
            name, task = record_id(record), make_task(record, self.files)
            result = task.run(
                method=self.method,
                model=self.model,
                settings=self.settings,
                fill=self.fill,
                max_size=max_size,
            )
        except Exception as error:  # Whatever ends one task, the others must not be lost.
            cause = str(error) if isinstance(error, GistreeError) else f"{type(error).__name__}: {error}"
            return {"id": record.get("id"), "line": line.number, "error": cause}
        return {"id": name} | result.to_dict()


def run(job: Job, lines: Iterable[Line], processes: int) -> Generator[Result, None, None]:
    if processes == 1:
        yield from map(job, lines)
        return
    # Ctrl-C reaches every process of the group, and only this one should answer it.
    pool = ProcessPoolExecutor(processes, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    waiting: deque[Future[Result]] = deque()
    try:
        for line in lines:
            waiting.append(pool.submit(job, line))
            if len(waiting) > _TASKS_A_PROCESS * processes:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenExecutor:
        raise GistreeError("a worker process died, perhaps for lack of memory; try fewer --jobs") from None
    finally:
        pool.shutdown(cancel_futures=True)
