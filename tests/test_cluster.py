import json
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest
from faults import COMMAND, files, kill_family, stalled, until, with_faults, with_modules

from gistree import GistreeError
from gistree.batch.workers import Cluster

pytestmark = pytest.mark.slow
OUT = Path("out.jsonl")
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
NO_GISTREE = {"gistree": "raise ModuleNotFoundError('no gistree here')"}
OLD_GISTREE = {"gistree/__init__": "", "gistree/version": "__version__ = '0.0.1'"}


@contextmanager
def dask(folder, env, *arguments):
    command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK, "--scheduler-file", "scheduler.json"]
    with subprocess.Popen(command, cwd=folder, env=env, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            kill_family(process)


@contextmanager
def cluster(folders, workers_env, workers=1):
    """Its address and its scheduler, which needs no gistree."""
    home = folders.mktemp("cluster")
    env = with_modules(folders.mktemp("modules"), NO_GISTREE)
    # Fewer deaths before a task is given up, since each takes seconds.
    env["DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES"] = "1"
    with ExitStack() as stack:
        scheduler = stack.enter_context(dask(home, env, "scheduler", "--port", "0"))
        if workers:
            options = ["--nworkers", str(workers), "--nthreads", "1", "--local-directory", home]
            stack.enter_context(dask(home, workers_env, "worker", *options))
        file = home / "scheduler.json"
        until(lambda: file.exists() and file.read_text().endswith("}"))
        yield json.loads(file.read_text())["address"], scheduler


@pytest.fixture(scope="module")
def env(tmp_path_factory):
    return with_faults(tmp_path_factory.mktemp("modules"))


@pytest.fixture(scope="module")
def address(tmp_path_factory, env):
    with cluster(tmp_path_factory, env, workers=2) as (address, _):
        yield address


def test_a_cluster_gives_what_one_process_does(run, folder, address):
    folder({f"set/{name}": text for name, text in files(300, report=5).items()})
    command = ["batch", "set/tasks.jsonl", "--method", "sequential", "--set", "damping=0", "--fill"]
    done = run(*command, "--scheduler", address)
    assert done.stdout == run(*command).stdout
    assert "set/report.txt" in done.stdout
    assert (done.returncode, "1 of 300 tasks failed" in done.stderr) == (1, True)


def test_a_killed_worker_loses_nothing(run, folder, env, address):
    folder(files(gate=40))
    with stalled(env, "--scheduler", address) as (driver, worker):
        assert worker.pid != driver.pid
        worker.kill()
        Path("shut").unlink()
        driver.communicate()
    assert OUT.read_text("utf-8") == run("batch", "tasks.jsonl").stdout


def test_a_killed_driver_is_resumed_and_leaves_nothing_on_the_scheduler(run, folder, env, address):
    from distributed import Client

    folder(files(gate=40))
    with stalled(env, "--scheduler", address) as (driver, _):
        driver.kill()
    assert "resuming after task" in run(*COMMAND, "--scheduler", address, "--resume").stderr
    assert OUT.read_text("utf-8") == run("batch", "tasks.jsonl").stdout
    with Client(address) as client:
        until(lambda: not client.who_has() and not any(client.processing().values()))


def test_a_task_that_kills_its_workers_fails_alone(run, folder, env, address):
    folder(files(poison=30))
    done = run("batch", "tasks.jsonl", "--scheduler", address)
    assert "2 of 60 tasks failed" in done.stderr
    assert done.stdout == run("batch", "tasks.jsonl", "--jobs", 2, env=env).stdout


def test_a_lost_scheduler_loses_nothing(run, folder, env, tmp_path_factory):
    folder(files(gate=40))
    with (
        cluster(tmp_path_factory, env) as (address, scheduler),
        stalled(env, "--scheduler", address) as (driver, _),
    ):
        scheduler.kill()
        *_, advice, error = driver.communicate(timeout=60)[1].splitlines()
    assert "--resume" in advice
    assert error.startswith(f"gistree: error: lost the cluster at {address}")
    run(*COMMAND, "--resume")
    assert OUT.read_text("utf-8") == run("batch", "tasks.jsonl").stdout


@pytest.mark.parametrize(
    ("modules", "cause"),
    [(NO_GISTREE, "cannot import gistree"), (OLD_GISTREE, "has gistree 0.0.1")],
)
def test_a_worker_needs_the_same_gistree(run, folder, tmp_path_factory, modules, cause):
    folder(files() | {OUT.name: "old"})
    with cluster(tmp_path_factory, with_modules(tmp_path_factory.mktemp("modules"), modules)) as (address, _):
        done = run(*COMMAND, "--scheduler", address)
    assert (done.returncode, OUT.read_text()) == (1, "old")
    assert cause in done.stderr.splitlines()[-1]


def test_a_cluster_without_workers_is_given_up(tmp_path_factory):
    notes = []
    with (
        cluster(tmp_path_factory, None, workers=0) as (address, _),
        closing(Cluster(address, notes.append, patience=2)) as workers,
        pytest.raises(GistreeError, match=f"no workers; start one: dask worker {address}"),
    ):
        workers.count()
    assert notes == ["waiting up to 2 seconds for a worker"]


def test_an_unreachable_scheduler_gets_one_line(run, folder):
    root = folder(files())
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        done = run(*COMMAND, "--scheduler", address)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert f"cannot reach a Dask scheduler at {address}" in done.stderr
    assert [path.name for path in root.iterdir()] == ["tasks.jsonl"]
