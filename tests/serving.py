"""A real server for tests, on a free loopback port."""

import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from typing import NamedTuple


class Server(NamedTuple):
    url: str
    process: subprocess.Popen


@contextmanager
def serving(*arguments, port=0, **options):
    """`gistree serve` with these arguments; the options are those of `Popen`."""
    command = [sys.executable, "-m", "gistree", "serve", "--port", str(port), *map(str, arguments)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options) as process:
        try:
            said = ""
            while not (found := re.search(r"serving: (http\S+)", said)):
                line = process.stderr.readline()
                assert line, f"the server did not start: {said}"
                said += line
            yield Server(found[1], process)
        finally:
            process.send_signal(signal.SIGINT)
            try:
                process.wait(10)
            finally:
                process.kill()
            sys.stderr.write(process.stderr.read())
