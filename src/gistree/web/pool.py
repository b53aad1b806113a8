"""The server's worker processes. Each runs this module, and exchanges pickles with the server over pipes."""

import asyncio
import ctypes
import os
import pickle
import signal
import struct
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from dataclasses import dataclass
from queue import SimpleQueue
from threading import Thread
from typing import Any

from gistree.web.requests import Answer, Call, RequestError
from gistree.web.service import Service

# However short the time limit, a request may wait this many seconds for a worker to start.
_TIME_TO_START = 30


@dataclass(frozen=True, kw_only=True)
class Limits:
    jobs: int
    max_requests: int
    # In megabytes.
    max_body: float
    max_memory: int
    # For each of sending the headers, sending the body, waiting for a worker, the work and taking the answer.
    max_seconds: float


class Pool:
    """Workers of which any can be stopped or lost, with no harm to the others: each has its own pipes.

    The standard library's pool cannot stop one task. pebble's can, but its workers share a pipe: it breaks
    for good when an idle worker is killed, and hangs when one is killed while it answers. See
    `test_a_worker_is_replaced_when_it_dies_or_its_client_leaves`.
    """

    def __init__(self, service: Service, limits: Limits) -> None:
        self._greeting, self._limits = packed((service, limits.max_memory)), limits
        self._idle: asyncio.Queue[Process] = asyncio.Queue()
        self._keepers: list[asyncio.Task[None]] = []

    def start(self) -> None:
        self._keepers = [asyncio.create_task(self._keep_one()) for _ in range(self._limits.jobs)]

    async def stop(self) -> None:
        for keeper in self._keepers:
            keeper.cancel()
        await asyncio.gather(*self._keepers, return_exceptions=True)

    async def run(self, call: Call) -> Answer:
        process, seconds = await self._take(), self._limits.max_seconds
        try:
            async with asyncio.timeout(seconds):
                answer: Answer = await _exchange(process, packed(call))
        except BaseException as error:
            _kill(process)
            if isinstance(error, TimeoutError):
                cause = f"the work took over {seconds:g} s; send less, or choose a quicker method"
                raise RequestError(422, cause) from None
            if isinstance(error, EOFError | ConnectionError):
                raise RequestError(500, "the worker process died, perhaps for lack of memory") from None
            raise
        self._idle.put_nowait(process)
        return answer

    async def _take(self) -> Process:
        try:
            async with asyncio.timeout(max(self._limits.max_seconds, _TIME_TO_START)):
                while (process := await self._idle.get()).returncode is not None:
                    pass
        except TimeoutError:
            raise RequestError(503, "no worker came free; try again shortly") from None
        return process

    async def _keep_one(self) -> None:
        """Starts a worker, and another whenever it ends."""
        while True:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "gistree.web.pool"),
                stdin=PIPE,
                stdout=PIPE,
                # Past this limit asyncio stops reading, and would then miss the end of a killed worker.
                limit=sys.maxsize,
                env=os.environ | {"HF_HUB_OFFLINE": "1"},
                # Ctrl-C is for the server alone.
                start_new_session=True,
            )
            try:
                await _exchange(process, self._greeting)
                self._idle.put_nowait(process)
                await process.wait()
            except (EOFError, ConnectionError):
                await asyncio.sleep(1)
            finally:
                _kill(process)
                await process.wait()


async def _exchange(process: Process, message: bytes) -> Any:
    assert process.stdin and process.stdout
    process.stdin.write(message)
    await process.stdin.drain()
    (size,) = HEADER.unpack(await process.stdout.readexactly(HEADER.size))
    return pickle.loads(await process.stdout.readexactly(size))


def _kill(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()


# The length of the message that follows.
HEADER = struct.Struct("!Q")
_PR_SET_PDEATHSIG = 1


def packed(message: object) -> bytes:
    data = pickle.dumps(message)
    return HEADER.pack(len(data)) + data


def main() -> None:
    """A worker: calls come in on standard input, and answers go out."""
    # Whatever a library prints must not pass for an answer.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    inbox: SimpleQueue[Any] = SimpleQueue()
    Thread(target=_listen, args=[inbox], daemon=True).start()
    service, max_memory = pickle.loads(inbox.get())
    _warm_up()
    _confine(max_memory)
    # The first message says only that this worker is ready.
    answer = None
    while True:
        answers.write(packed(answer))
        answers.flush()
        answer = service.answer(pickle.loads(inbox.get()))


def _listen(inbox: SimpleQueue[Any]) -> None:
    """The pipe closes however the server ends, and that ends the worker even in the midst of work."""
    try:
        while header := sys.stdin.buffer.read(HEADER.size):
            inbox.put(sys.stdin.buffer.read(*HEADER.unpack(header)))
    finally:
        os._exit(0)


def _warm_up() -> None:
    from gistree.engine.summarize import summarize

    summarize("The model and the word lists are loaded before the first request.")


def _confine(megabytes: int) -> None:
    """Limits this worker's memory, and has the kernel end it with the server."""
    if sys.platform == "linux":
        import resource

        # Native code may keep `_listen` from running for minutes.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        most = resource.getrlimit(resource.RLIMIT_DATA)[1]
        size = min(megabytes * 10**6, sys.maxsize)
        if most == resource.RLIM_INFINITY or size < most:
            resource.setrlimit(resource.RLIMIT_DATA, (size, most))


if __name__ == "__main__":
    main()
