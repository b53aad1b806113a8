import json
import os
import pty
import subprocess
import sys
import termios
from dataclasses import replace
from pathlib import Path

import pytest
from texts import DAM

from gistree import InputError
from gistree.batch.lines import Line, Result
from gistree.batch.resume import FORMAT, RunOptions, Unfinished
from gistree.batch.tasks import make_task


def task(name, text=DAM, **fields):
    return json.dumps({"id": name, "documents": [{"text": text}], **fields}, ensure_ascii=False)


def results(text):
    return [json.loads(line) for line in text.splitlines()]


def test_several_processes_keep_the_order_and_the_results(run):
    # The first task takes longest.
    texts = [" ".join(f"Pump {n} failed." for n in range(size)) for size in [3000, *range(1, 30)]]
    tasks = "\n".join(task(number, text) for number, text in enumerate(texts))
    done = run("batch", "-", "--jobs", 2, stdin=tasks)
    assert (done.returncode, done.stderr) == (0, "")
    assert [result["id"] for result in results(done.stdout)] == list(range(30))
    assert done.stdout == run("batch", "-", stdin=tasks).stdout


def test_a_tasks_own_limit_and_query_apply(run):
    tasks = task("a", query="crews", limit={"words": 3}, references=["ignored"])
    (result,) = results(
        run("batch", "-", "--fill", "--method", "sequential", "--set", "damping=0", stdin=tasks).stdout
    )
    assert (result["text"], result["method"], result["settings"]["damping"]) == (
        "Crews will seal",
        "sequential",
        0,
    )


@pytest.mark.parametrize(
    ("bad", "name", "cause"),
    [
        ('{"id": "x", "docu', None, "not valid JSON"),
        ("1", None, "a JSON object"),
        ("[", None, "in an array"),
        ('{"documents": []}', None, "needs an 'id'"),
        ('{"id": "x"}', "x", "'documents'"),
        ('{"id": "x", "documents": [{"text": 5}]}', "x", "'text' string"),
        (task("x", limit={"words": 0}), "x", "at least 1"),
        (task("x", limit={"word": 5}), "x", "did you mean 'words'"),
        (task("x", query=5), "x", "'query' must be a string"),
    ],
)
def test_a_bad_task_gets_an_error_line_and_loses_no_other(run, folder, bad, name, cause):
    root = folder({"tasks.jsonl": "\n".join([task("a"), bad, task("b")])})
    done = run("batch", "tasks.jsonl", "-o", "out.jsonl")
    first, failed, last = results((root / "out.jsonl").read_text())
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert (failed["id"], failed["line"]) == (name, 2)
    assert cause in failed["error"]
    assert "dam" in first["text"]
    assert last == first | {"id": "b"}


def test_a_limit_may_be_spelt_as_a_table_exports_it(run):
    tasks = "\n".join(task("a", limit={"words": size}) for size in (3, 3.0, "3"))
    assert [result["text"] for result in results(run("batch", "-", stdin=tasks).stdout)] == [
        "The dam leaks."
    ] * 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_task_file_saved_on_windows_reads_the_same(run, folder, encoding):
    folder({"tasks.jsonl": f"{task('a', 'Café shut.')}\r\n\r\n".encode(encoding)})
    assert [result["text"] for result in results(run("batch", "tasks.jsonl").stdout)] == ["Café shut."]


def test_a_terminal_sees_progress(folder):
    folder({"tasks.jsonl": task("a")})
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    subprocess.run([sys.executable, "-m", "gistree", "batch", "tasks.jsonl", "-o", "out"], stderr=terminal)
    os.close(terminal)
    assert b" tasks" in os.read(screen, 1000)
    os.close(screen)


def test_a_background_is_a_setting(run, folder):
    folder({"news.txt": DAM})
    done = run(
        "batch", "-", "--method", "klm", "--set", "relevance=rm", "--background", "news.txt", stdin=task("a")
    )
    assert json.loads(done.stdout)["settings"]["background"] == "news.txt"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--resume"], "--resume needs -o"),
        (["--scheduler", ""], "needs an address"),
        (["--scheduler", "nowhere://", "--jobs", 2], "not both"),
    ],
)
def test_options_that_cannot_work_are_refused(run, options, cause):
    done = run("batch", "-", *options, stdin=task("a"))
    assert (done.returncode, cause in done.stderr) == (2, True)


def test_an_option_that_a_kind_does_not_take_is_an_error_once_it_is_set():
    sides = [{"text": DAM, "group": "a"}, {"text": "The pump failed.", "group": "b"}]
    comparison = make_task({"kind": "compare", "documents": sides}, None)
    assert comparison.run(depth=None).b.text == "The pump failed."
    with pytest.raises(InputError, match="'compare' takes no 'depth'"):
        comparison.run(depth=1)


LINE, RESULT = Line(1, "a task"), Result.of({"id": 1})
LEDGER = Path(".out.resume")


def run_options(defaults, **chosen):
    return RunOptions.of(defaults | chosen, defaults)


def begin(options):
    with Unfinished("out", options) as unfinished:
        list(unfinished.replay(iter([])))
        unfinished.add(LINE, RESULT)


def resume(options):
    """What the user is told has changed."""
    with Unfinished("out", options) as unfinished:
        assert list(unfinished.replay(iter([LINE]))) == [RESULT]
        return unfinished.change


@pytest.mark.parametrize(
    ("now", "change"),
    [
        (run_options({"a": 1, "b": 1}, b=2), None),
        (replace(run_options({"a": 1, "b": 1}, b=2), version="9.0"), "9.0 continues it"),
        (run_options({"a": 1, "b": 1, "new": 1}, b=2), "have changed"),
        (run_options({"a": 5, "b": 1}, b=2), "have changed"),
        (run_options({"b": 1}, b=2), "have changed"),
        # The user's choice has become the default, or keeps an old default.
        (run_options({"a": 1, "b": 2}), None),
        (run_options({"a": 5, "b": 1}, a=1, b=2), None),
    ],
)
def test_a_run_is_continued_when_only_gistree_has_changed(folder, now, change):
    folder({})
    begin(run_options({"a": 1, "b": 1}, b=2))
    said = resume(now)
    assert change in said if change else said is None


@pytest.mark.parametrize(
    ("now", "cause"),
    [
        (run_options({"a": 1, "b": 1}), "b was 2 and is now 1"),
        (run_options({"a": 1, "b": 1}, a=3, b=2), "a was 1 and is now 3"),
        (run_options({"a": 1, "b": 1, "new": 1}, b=2, new=2), "new was not given and is now 2"),
    ],
)
def test_a_run_is_refused_when_the_users_options_have_changed(folder, now, cause):
    folder({})
    begin(run_options({"a": 1, "b": 1}, b=2))
    with pytest.raises(InputError, match=cause):
        resume(now)


def with_header(header):
    LEDGER.write_text(json.dumps(header) + "\n" + LEDGER.read_text().partition("\n")[2])


def test_a_ledger_without_a_format_number_tells_choices_from_old_defaults(folder):
    folder({})
    now = run_options({"--method": "learned", "--set damping": 0.2, "--meaning": False})
    begin(now)
    header = {"gistree": "'0.0.9'", "--method": "'learned'", "--set damping": "0.15", "--gone": "None"}
    with_header(header)
    assert "gistree 0.0.9 began this run" in resume(now)
    with_header(header | {"--set damping": "0.3"})
    with pytest.raises(InputError, match=r"--set damping was 0\.3"):
        resume(now)


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ({"format": FORMAT + 1}, "a newer gistree"),
        ({"format": FORMAT}, "damaged"),
        ([], "damaged"),
        (5, "damaged"),
    ],
)
def test_a_ledger_that_cannot_be_read_is_refused(folder, header, cause):
    folder({})
    begin(run_options({}))
    with_header(header)
    with pytest.raises(InputError, match=cause):
        resume(run_options({}))


def test_the_command_says_that_another_version_began_the_run(run, folder):
    # Half a character at the end stops the run, once the lines before it are done.
    many = "".join(task(number) + "\n" for number in range(60)).encode("utf-16")
    folder({"tasks.jsonl": many + b"x"})
    assert "add --resume" in run("batch", "tasks.jsonl", "-o", "out").stderr
    with_header(json.loads(LEDGER.read_text().partition("\n")[0]) | {"version": "0.0.9"})
    folder({"tasks.jsonl": many})
    done = run("batch", "tasks.jsonl", "-o", "out", "--resume")
    assert (done.returncode, "note: gistree 0.0.9 began this run" in done.stderr) == (0, True)
    assert [each["id"] for each in results(Path("out").read_text())] == list(range(60))
