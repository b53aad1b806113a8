"""A worker process: pickled calls come in on standard input, and answers go out."""

import ctypes
import os
import pickle
import signal
import struct
import sys
from queue import SimpleQueue
from threading import Thread
from typing import Any

# The length of the message that follows.
HEADER = struct.Struct("!Q")
_PR_SET_PDEATHSIG = 1


def packed(message: object) -> bytes:
    data = pickle.dumps(message)
    return HEADER.pack(len(data)) + data


def main() -> None:
    # Whatever a library prints must not pass for an answer.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    inbox: SimpleQueue[Any] = SimpleQueue()
    Thread(target=_listen, args=[inbox], daemon=True).start()
    service, max_memory = pickle.loads(inbox.get())
    _warm_up()
    _confine(max_memory)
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
    if sys.platform == "linux":
        import resource

        # Native code may keep `_listen` from running for minutes.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        most = resource.getrlimit(resource.RLIMIT_DATA)[1]
        if most == resource.RLIM_INFINITY or megabytes * 10**6 < most:
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 10**6, most))


if __name__ == "__main__":
    main()
