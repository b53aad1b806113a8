import json
import multiprocessing.connection
import signal
from contextlib import closing
from pathlib import Path

import psutil
import pytest
from faults import COMMAND, files, stalled, until, with_faults

from gistree.batch.job import Job
from gistree.batch.lines import Line, Result
from gistree.batch.resume import RunOptions, Unfinished
from gistree.batch.tasks import TaskFiles
from gistree.batch.workers import Processes
from gistree.batch.workers import run as run_on
from gistree.models.file import FOLDER
from gistree.readers.file import ReadOptions

pytestmark = pytest.mark.slow
OUT, PART, LEDGER, TASKS = map(Path, ["out.jsonl", "out.jsonl.part", ".out.jsonl.resume", "tasks.jsonl"])


@pytest.fixture
def env(folder, tmp_path_factory):
    folder(files(gate=40))
    return with_faults(tmp_path_factory.mktemp("modules"))


def kill_a_run(env, *options):
    with stalled(env, *options) as (driver, _):
        driver.kill()


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("options", [[], ["--jobs", "2"]])
def test_a_killed_run_is_continued_and_leaves_no_worker(run, env, options):
    expected = run("batch", TASKS).stdout
    OUT.write_text("old")
    with stalled(env, *options) as (driver, _):
        workers = psutil.Process(driver.pid).children()
        assert bool(workers) == bool(options)
        driver.kill()
        until(lambda: all(map(has_ended, workers)))
    assert OUT.read_text() == "old"
    kept = PART.read_bytes().count(b"\n")
    done = run(*COMMAND, *options, "--resume")
    assert OUT.read_text("utf-8") == expected
    assert f"resuming after task {kept}\n" in done.stderr
    assert (done.returncode, "1 of 60 tasks failed; the first at line 3" in done.stderr) == (1, True)
    assert {path.name for path in Path().iterdir()} == {"tasks.jsonl", "gate.txt", "out.jsonl"}


def test_either_file_may_end_at_any_byte(folder):
    folder({})
    results = {Line(n, "same"): Result.of({"id": "é", "text": n}) for n in (1, 2, 3)}

    def complete():
        with Unfinished(OUT.name, RunOptions.of({"--fill": True}, {"--fill": False})) as unfinished:
            lines = iter(results)
            kept = list(unfinished.replay(lines))
            for line in lines:
                unfinished.add(line, results[line])
        return kept

    complete()
    part, ledger = PART.read_bytes(), LEDGER.read_bytes()
    cuts = [(part[:end], ledger) for end in range(len(part) + 1)]
    cuts += [(part, ledger[:end]) for end in range(ledger.index(b"\n") + 1, len(ledger))]
    cuts += [(b"", ledger[:end]) for end in range(len(ledger))]
    for short_part, short_ledger in cuts:
        folder({PART.name: short_part, LEDGER.name: short_ledger})
        whole = min(short_part.count(b"\n"), max(short_ledger.count(b"\n") - 1, 0))
        assert complete() == list(results.values())[:whole]
        assert (PART.read_bytes(), LEDGER.read_bytes()) == (part, ledger)
    PART.write_bytes(part.replace(b"2", b"\0"))
    assert (len(complete()), PART.read_bytes()) == (1, part)


def test_what_would_spoil_an_unfinished_run_is_refused(run, env):
    model = ["--model", FOLDER / "learned.npz"]
    kill_a_run(env, *model)
    before, tasks = (PART.read_bytes(), LEDGER.read_bytes()), TASKS.read_text()
    for options, text, cause in [
        (model, tasks, "add --resume, or delete it"),
        (["--resume"], tasks, "--model was '"),
        (["--resume", "--method", "lead"], tasks, "--method was 'learned' and is now 'lead'"),
        (["--resume", "--fill", *model], tasks, "--fill was False and is now True"),
        (["--resume", *model], tasks.replace("Pump 3 ", "Pipe 3 "), "line 4 of the task file"),
        (["--resume", *model], tasks.partition("\n")[0], "fewer tasks"),
    ]:
        TASKS.write_text(text)
        done = run(*COMMAND, *options)
        assert (done.returncode, done.stderr.count("\n"), cause in done.stderr) == (1, 1, True), done.stderr
        assert (PART.read_bytes(), LEDGER.read_bytes(), OUT.exists()) == (*before, False)
    PART.unlink()
    assert "resuming" not in run(*COMMAND, "--resume", "--method", "lead").stderr
    assert json.loads(OUT.read_text())["method"] == "lead"


def test_a_file_that_only_has_the_name_is_left_alone(run, folder):
    folder(files() | {PART.name: "mine"})
    assert "is missing or damaged" in run(*COMMAND, "--resume").stderr
    assert (PART.read_text(), LEDGER.exists()) == ("mine", False)


def test_with_nothing_to_resume_every_task_is_run(run, folder):
    folder(files())
    expected = run("batch", TASKS).stdout
    for _ in range(2):
        run(*COMMAND, "--resume")
        assert OUT.read_text("utf-8") == expected


def test_a_second_run_leaves_the_first_to_finish(run, env):
    with stalled(env) as (driver, _):
        for options in [], ["--resume"]:
            assert run(*COMMAND, *options).stderr == "gistree: error: another run is writing out.jsonl\n"
        Path("shut").unlink()
        driver.wait()
    assert OUT.read_text("utf-8") == run("batch", TASKS).stdout


def test_an_interrupted_run_keeps_its_results_and_says_so(env):
    with stalled(env) as (driver, _):
        driver.send_signal(signal.SIGTERM)
        assert "add --resume to continue" in driver.communicate()[1]
    assert (driver.returncode, PART.read_bytes().count(b"\n")) == (130, 40)


def test_a_killed_worker_loses_nothing(run, env):
    with stalled(env, "--jobs", "2") as (driver, worker):
        worker.kill()
        Path("shut").unlink()
        assert driver.communicate()[1].count("\n") == 1
    assert OUT.read_text("utf-8") == run("batch", TASKS).stdout


@pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork:DeprecationWarning")
def test_a_worker_killed_between_tasks_is_replaced():
    job = Job(None, None, {}, {}, TaskFiles(Path(), ReadOptions()))
    line = Line(1, files()["tasks.jsonl"].partition("\n")[0])
    others = set(multiprocessing.active_children())
    with closing(Processes(2)) as workers:
        expected = list(run_on(job, [line], workers))
        idle = (set(multiprocessing.active_children()) - others).pop()
        idle.kill()
        multiprocessing.connection.wait([idle.sentinel])
        assert list(run_on(job, [line] * 3, workers)) == expected * 3
    assert not expected[0][1].failure


def test_a_task_that_kills_its_worker_fails_alone(run, folder, env):
    folder(files(poison=30))
    expected = run("batch", TASKS).stdout.splitlines()
    lines = run("batch", TASKS, "--jobs", 2, env=env).stdout.splitlines()
    failed = json.loads(lines.pop(30))
    assert (failed["id"], failed["line"], "died" in failed["error"]) == (2, 31, True)
    assert lines == expected[:30] + expected[31:]
