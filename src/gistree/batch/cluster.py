"""Workers on a Dask cluster."""

import logging
import pickle
import time
import warnings
from asyncio import CancelledError
from collections.abc import Callable, Iterator, Sequence
from contextlib import chdir, contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any

from gistree.batch.job import Done, Job
from gistree.batch.lines import Line
from gistree.batch.running import Pending
from gistree.errors import GistreeError, check_extra
from gistree.version import __version__

_CONNECT_SECONDS, _WORKER_SECONDS, _POLL_SECONDS = 10, 30, 1
_LOST = "lost the cluster at"
_ONE_AT_A_TIME = Lock()


class Cluster:
    def __init__(self, address: str, note: Callable[[str], None], patience: float = _WORKER_SECONDS) -> None:
        check_extra("cluster", "distributed")
        import dask
        from distributed import Client

        # Dask tells of each fault in many lines. Those that matter here become errors.
        logging.getLogger("distributed").handlers = [logging.NullHandler()]
        warnings.filterwarnings("ignore", "Sending large graph")
        self._address, self._note, self._patience = address, note, patience
        self._count, self._counted = 0, 0.0
        # The client's log would hold its last thousand messages, with the tasks in them.
        no_log = dask.config.set({"distributed.admin.low-level-log-length": 0})
        with no_log, self._failing_as("cannot reach a Dask scheduler at"):
            self._client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)

    def count(self) -> int:
        """Workers come and go. While there are none, this waits."""
        start = time.monotonic()
        if not self._count or start > self._counted + _POLL_SECONDS:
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
            self._count, self._counted = len(self._client.nthreads()), time.monotonic()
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

    def gistree(version: str, parcel: bytes) -> bytes | str:
        from distributed import get_worker

        try:
            from gistree.version import __version__ as installed

            if installed != version:
                return f"the worker at {get_worker().address} has gistree {installed}"
            from gistree.batch.cluster import work

            return work(parcel)
        except ImportError as error:
            return f"the worker at {get_worker().address} cannot import gistree ({error})"

    return gistree


def work(parcel: bytes) -> bytes:
    """In the driver's working directory, so that paths open and are cited as they are there."""
    job, lines, folder = pickle.loads(parcel)
    # Without that directory, a relative path must not open some other file.
    place = nullcontext(folder) if Path(folder).is_dir() else TemporaryDirectory()
    with _ONE_AT_A_TIME, place as name, chdir(name):
        return pickle.dumps(job.do_all(lines))
