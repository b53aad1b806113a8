import json
import os
import pty
import subprocess
import sys
import termios

import pytest
from texts import DAM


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
