"""Batches that stall or die at a chosen task."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from texts import DAM

# Whichever process opens gate.txt writes its id to `waiting`, and stays while `shut` exists.
_HOOK = """
import os, pathlib, signal, sys, time

def on_open(event, arguments):
    name = str(arguments[0]) if event == "open" else ""
    if name.endswith("poison.txt"):
        os.kill(os.getpid(), signal.SIGKILL)
    if name.endswith("gate.txt") and os.path.exists("shut"):
        pathlib.Path("waiting").write_text(str(os.getpid()))
        while os.path.exists("shut"):
            time.sleep(0.02)

sys.addaudithook(on_open)
"""
COMMAND = ["batch", "tasks.jsonl", "-o", "out.jsonl"]


def with_modules(folder, modules):
    """An environment in which Python finds these first."""
    for name, code in modules.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / f"{name}.py").write_text(code)
    paths = [str(folder), *filter(None, [os.environ.get("PYTHONPATH")])]
    return os.environ | {"PYTHONPATH": os.pathsep.join(paths)}


def with_faults(folder):
    return with_modules(folder, {"sitecustomize": _HOOK})


def files(count=60, **paths):
    """Ids repeat, and the third task is bad. `gate=7` makes the task at index 7 read gate.txt."""
    documents = [{"text": f"Pump {number} failed at the café. {DAM}"} for number in range(count)]
    documents[2] = {"text": 5}
    for name, index in paths.items():
        documents[index] = {"path": f"{name}.txt"}
    tasks = [{"id": number % 7, "documents": [each]} for number, each in enumerate(documents)]
    lines = "".join(json.dumps(task) + "\n" for task in tasks)
    return {"tasks.jsonl": lines} | {f"{name}.txt": DAM for name in paths}


def until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def kill_family(process):
    with suppress(psutil.NoSuchProcess):
        for each in [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                each.kill()


@contextmanager
def stalled(env, *options):
    """A driver that has written some results and is held at the gate, and the process that holds it."""
    shut, waiting, part = map(Path, ["shut", "waiting", "out.jsonl.part"])
    shut.touch()
    command = [sys.executable, "-m", "gistree", *COMMAND, *options]
    with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as driver:
        try:
            until(lambda: waiting.exists() and waiting.read_text() and part.read_bytes().count(b"\n") > 3)
            yield driver, psutil.Process(int(waiting.read_text()))
        finally:
            if driver.poll() is None:
                kill_family(driver)
            shut.unlink(missing_ok=True)
            waiting.unlink(missing_ok=True)
