"""Runs the real command in a process of its own.

Starting Python and importing gistree takes longer than most runs do. So where it can be, the process is
forked from one that has imported it already.
"""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

_CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
_PRELOADED = ["pytest", "gistree.cli.summarize", "gistree.engine.summarize", "gistree.evaluation.evaluate"]


def run_command(*arguments, stdin="", **options):
    """With any of `subprocess.run`'s options, such as `env`, Python starts afresh."""
    arguments = list(map(str, arguments))
    if options or not _CAN_FORK:
        command = [sys.executable, "-m", "gistree", *arguments]
        done = subprocess.run(command, input=stdin.encode(), capture_output=True, **options)
        status, output, errors = done.returncode, done.stdout, done.stderr
    else:
        status, output, errors = _run_forked(arguments, stdin.encode())
    return subprocess.CompletedProcess(arguments, status, output.decode(), errors.decode())


def _run_forked(arguments, stdin):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_PRELOADED)
    with tempfile.TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("stdin", "stdout", "stderr")]
        streams[0].write_bytes(stdin)
        process = context.Process(target=_main, args=(arguments, streams, dict(os.environ)))
        process.start()
        process.join()
        return process.exitcode, streams[1].read_bytes(), streams[2].read_bytes()


def _main(arguments, streams, environment):
    from gistree.__main__ import main

    for number, (path, mode) in enumerate(zip(streams, ("rb", "wb", "wb"), strict=True)):
        with path.open(mode) as file:
            os.dup2(file.fileno(), number)
    # multiprocessing has closed the standard input that Python began with.
    sys.stdin = open(0, closefd=False)  # noqa: SIM115
    sys.argv = ["gistree", *arguments]
    os.environ.clear()
    os.environ.update(environment)
    main()
