"""Runs tasks on this machine's processes or on a Dask cluster, and gives their results in order."""

import logging
import multiprocessing
import os
import pickle
import signal
import time
import warnings
from asyncio import CancelledError
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import chdir, contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock, Thread
from typing import Any, Protocol

from gistree.batch.job import Done, Job
from gistree.batch.lines import Line, Result
from gistree.errors import GistreeError, check_extra
from gistree.version import __version__

# A call that waits for the results of submitted tasks. It gives None if their worker died first.
Pending = Callable[[], Done | None]

# A parcel is a few tasks sent together, since sending a quick task can cost more than doing it.
# This many parcels wait for each worker: enough to keep it busy, and no more in memory.
_PARCELS_A_WORKER = 8
# A parcel grows until it reaches one of these.
_PARCEL_SECONDS, _PARCEL_TASKS, _PARCEL_CHARACTERS = 0.25, 64, 200_000
_DIED = "the process that ran this task died, perhaps for lack of memory"


class Workers(Protocol):
    """Where tasks run: `Processes` or a `Cluster`."""

    def count(self) -> int: ...

    def submit(self, job: Job, lines: Sequence[Line]) -> Pending: ...


def run(job: Job, lines: Iterable[Line], workers: Workers) -> Iterator[tuple[Line, Result]]:
    """Each line with its result, in order."""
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
            size = _next_parcel_size(done)
        else:
            # A worker's death fails other tasks too. To find the one at fault, let the rest end, and then
            # run each lost task alone.
            settled = [(parcel, None), *((each, wait()) for each, wait in waiting)]
            waiting.clear()
            for parcel, done in settled:
                results = done.results if done else (_alone(job, line, workers) for line in parcel)
                yield from zip(parcel, results, strict=True)


def _next_parcel_size(last: Done) -> int:
    """As many tasks as would take a parcel's time, and at most twice as many as the last had."""
    tasks = len(last.results)
    fitting = int(tasks * _PARCEL_SECONDS / max(last.seconds, 1e-6))
    return max(1, min(fitting, 2 * tasks, _PARCEL_TASKS))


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


class Processes:
    """Workers on this machine.

    pebble's pool would need the same restart as the standard one: it breaks for good when a worker is killed
    between tasks. See `test_a_worker_killed_between_tasks_is_replaced`.
    """

    def __init__(self, count: int) -> None:
        self._count = count
        self._pool = ProcessPoolExecutor(count, initializer=_start_worker)

    def count(self) -> int:
        return self._count

    def submit(self, job: Job, lines: Sequence[Line]) -> Pending:
        try:
            future = self._pool.submit(job.do_all, lines)
        except BrokenExecutor:
            self.close()
            self._pool = ProcessPoolExecutor(self._count, initializer=_start_worker)
            return self.submit(job, lines)

        def wait() -> Done | None:
            return None if isinstance(future.exception(), BrokenExecutor) else future.result()

        return wait

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    # Ctrl-C reaches every process of the group, and only the driver should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A broken pool ends its other workers with SIGTERM, so undo the command's handler for it.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=_end_with_driver, daemon=True).start()


def _end_with_driver() -> None:
    """A pool's workers would wait for ever for a driver that was killed."""
    if driver := multiprocessing.parent_process():
        driver.join()
        os._exit(1)


_CONNECT_SECONDS, _WORKER_SECONDS, _POLL_SECONDS = 10, 30, 1
_LOST = "lost the cluster at"
_ONE_AT_A_TIME = Lock()


class Cluster:
    """Workers on a Dask cluster. `patience` is the seconds to wait while it has none."""

    def __init__(self, address: str, note: Callable[[str], None], patience: float = _WORKER_SECONDS) -> None:
        check_extra("cluster", "distributed")
        import dask
        from distributed import Client

        # Dask logs each fault at length. Those that matter here become errors.
        logging.getLogger("distributed").handlers = [logging.NullHandler()]
        warnings.filterwarnings("ignore", "Sending large graph")
        self._address, self._note, self._patience = address, note, patience
        self._count, self._counted_at = 0, 0.0
        # The client's log would hold its last thousand messages, with the tasks in them.
        no_log = dask.config.set({"distributed.admin.low-level-log-length": 0})
        with no_log, self._failing_as("cannot reach a Dask scheduler at"):
            self._client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)

    def count(self) -> int:
        """Workers come and go. While there are none, this waits."""
        start = time.monotonic()
        if not self._count or start > self._counted_at + _POLL_SECONDS:
            if not self._recount():
                self._note(f"waiting up to {self._patience:g} seconds for a worker")
            while not self._count:
                if time.monotonic() > start + self._patience:
                    raise GistreeError(f"the cluster has no workers; start one: dask worker {self._address}")
                time.sleep(_POLL_SECONDS)
                self._recount()
        return self._count

    def submit(self, job: Job, lines: Sequence[Line]) -> Pending:
        parcel = pickle.dumps((job, lines, str(Path.cwd())))
        with self._failing_as(_LOST):
            future = self._client.submit(_portable_work(), __version__, parcel, pure=False)
        return lambda: self._wait(future)

    def close(self) -> None:
        self._client.close()

    def _recount(self) -> int:
        with self._failing_as(_LOST):
            self._count, self._counted_at = len(self._client.nthreads()), time.monotonic()
        return self._count

    def _wait(self, future: Any) -> Done | None:
        from distributed import KilledWorker

        while True:
            with self._failing_as(_LOST):
                try:
                    answer = future.result(timeout=None if future.done() else _POLL_SECONDS)
                    break
                except KilledWorker:
                    return None
                except TimeoutError:
                    pass
            self.count()
        if isinstance(answer, str):
            raise GistreeError(f"{answer}; each worker needs gistree {__version__}")
        done: Done = pickle.loads(answer)
        return done

    @contextmanager
    def _failing_as(self, what: str) -> Iterator[None]:
        try:
            yield
        except (Exception, CancelledError) as error:  # Dask's errors have no base in common.
            cause = str(error).strip().partition("\n")[0] or type(error).__name__
            raise GistreeError(f"{what} {self._address}: {cause}") from error


def _portable_work() -> Callable[[str, bytes], bytes | str]:
    """An inner function is sent as code, so it runs even where gistree is missing, and can say so."""

    # Dask shows this function's name as that of the tasks.
    def gistree(version: str, parcel: bytes) -> bytes | str:
        from distributed import get_worker

        try:
            from gistree.version import __version__ as installed

            if installed != version:
                return f"the worker at {get_worker().address} has gistree {installed}"
            from gistree.batch.workers import work

            return work(parcel)
        except ImportError as error:
            return f"the worker at {get_worker().address} cannot import gistree ({error})"

    return gistree


def work(parcel: bytes) -> bytes:
    """Runs a parcel in the driver's working directory, so that paths open and are cited as they are there."""
    job, lines, folder = pickle.loads(parcel)
    # Without that directory, a relative path must not open some other file.
    place = nullcontext(folder) if Path(folder).is_dir() else TemporaryDirectory()
    with _ONE_AT_A_TIME, place as name, chdir(name):
        return pickle.dumps(job.do_all(lines))
