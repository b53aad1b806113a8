"""Workers on this machine."""

import multiprocessing
import os
import signal
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from threading import Thread

from gistree.batch.job import Done, Job
from gistree.batch.lines import Line
from gistree.batch.running import Pending


class Processes:
    def __init__(self, count: int) -> None:
        self._count = count
        self._pool = ProcessPoolExecutor(count, initializer=_start)

    def count(self) -> int:
        return self._count

    def submit(self, job: Job, lines: Sequence[Line]) -> Pending:
        try:
            future = self._pool.submit(job.do_all, lines)
        except BrokenExecutor:
            self.close()
            self._pool = ProcessPoolExecutor(self._count, initializer=_start)
            return self.submit(job, lines)

        def wait() -> Done | None:
            return None if isinstance(future.exception(), BrokenExecutor) else future.result()

        return wait

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


def _start() -> None:
    # Ctrl-C reaches every process of the group, and only the driver should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A broken pool ends its other workers with this one.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=_end_with_driver, daemon=True).start()


def _end_with_driver() -> None:
    """A pool's workers would wait for ever for a driver that was killed."""
    if driver := multiprocessing.parent_process():
        driver.join()
        os._exit(1)
