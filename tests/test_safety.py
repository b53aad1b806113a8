"""The command loses no file, and ends cleanly whatever becomes of its streams."""

import json
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner
from texts import DAM

from gistree import GistreeError
from gistree.cli import gistree

COMMAND = [sys.executable, "-m", "gistree"]


def task(**fields):
    usual = {"id": 1, "documents": [{"text": DAM}], "references": ["Dams leak."], "limit": {"words": 9}}
    return json.dumps(usual | fields) + "\n"


FILES = {
    "a.txt": DAM,
    "in/b.txt": DAM,
    "model/config.json": "{}",
    "plain.jsonl": task(),
    "path.jsonl": task() + "not JSON\n" + task(documents=[{"path": "gone.txt"}, {"path": "in"}]),
    "in/known.jsonl": task(known=[{"path": "../*.txt"}]),
    "tasks/one/documents/c.txt": DAM,
}


@pytest.fixture
def root(folder):
    """None of the files may change."""
    root = folder(FILES)
    (root / "soft.txt").symlink_to("in/b.txt")
    (root / "hard.md").hardlink_to(root / "in/b.txt")
    yield root
    assert {name: (root / name).read_text() for name in FILES} == FILES


def invoke(arguments):
    return CliRunner().invoke(gistree, arguments.split(), catch_exceptions=False)


@pytest.mark.parametrize(
    "arguments",
    [
        "summarize in -o in/b.txt",
        "summarize in/b.txt -o soft.txt",
        "summarize soft.txt -o in/b.txt",
        "summarize in/b.txt -o hard.md",
        "summarize a.txt --stop-words in/b.txt -o in/b.txt",
        "summarize a.txt --known in -o in/b.txt",
        "summarize a.txt --known in --clip in/b.txt",
        "summarize a.txt --method klm --background in -o in/b.txt",
        "summarize a.txt --method klm --set Background=in/*.txt -o in/b.txt",
        "summarize a.txt --model in/b.txt -o in/b.txt",
        "summarize a.txt --speech-model model -o model/config.json",
        "summarize a.txt --method embedding --set model=model -o model/config.json",
        "overview a.txt --stop-words in/b.txt -o in/b.txt",
        "concepts in -o in/b.txt",
        "opinions in -o in/b.txt",
        "compare a.txt in -o in/b.txt",
        "compare a.txt in --model plain.jsonl -o plain.jsonl",
        "batch plain.jsonl -o plain.jsonl",
        "batch path.jsonl --jobs 2 -o in/b.txt",
        "batch in/known.jsonl -o a.txt",
        "batch plain.jsonl --method klm --background in -o in/b.txt",
        "rouge a.txt plain.jsonl -o plain.jsonl",
        "rouge --pairs plain.jsonl -o plain.jsonl",
        "evaluate path.jsonl -o in/b.txt",
        "evaluate plain.jsonl --summaries a.txt --plot a.txt",
        "evaluate plain.jsonl --method klm:background=in -o in/b.txt",
        "train plain.jsonl path.jsonl -o in/b.txt",
        "train tasks -o tasks/one/documents/c.txt",
    ],
)
def test_no_file_that_a_run_reads_can_be_its_output(root, arguments):
    with pytest.raises(GistreeError, match=r"is also an input|among the tasks"):
        invoke(arguments)


@pytest.mark.parametrize(
    ("arguments", "given"),
    [
        ("summarize - -o a.txt", "a.txt"),
        ("batch - -o in/b.txt", "path.jsonl"),
        ("evaluate - -o in/b.txt", "path.jsonl"),
    ],
)
def test_nor_can_a_file_that_comes_through_standard_input(root, arguments, given):
    with (root / given).open() as stdin:
        done = subprocess.run([*COMMAND, *arguments.split()], stdin=stdin, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "is also an input" in done.stderr


def test_an_old_output_that_is_not_read_is_replaced(root, run):
    output = root / "in/out.txt"
    output.write_text("old")
    invoke("summarize in/*.txt --exclude out.txt -o in/out.txt")
    assert "dam" in output.read_text()
    assert run("evaluate", "-", "--no-bounds", "-o", output, stdin=task()).returncode == 0
    assert "learned" in output.read_text()


@pytest.mark.parametrize("command", ["summarize in", "batch plain.jsonl", "train plain.jsonl"])
def test_a_read_only_file_is_not_replaced(root, command):
    (root / "a.txt").chmod(0o444)
    with pytest.raises(GistreeError, match="read-only"):
        invoke(f"{command} -o a.txt")


def test_two_outputs_need_two_files(root):
    with pytest.raises(GistreeError, match="two outputs"):
        invoke("evaluate plain.jsonl -o new.svg --plot ./new.svg")


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("summarize - <&-", 1, "gistree: error: standard input is closed\n"),
        ("summarize a.txt >&-", 1, "gistree: error: standard output is closed\n"),
        ("summarize gone.txt 2>&-", 1, ""),
        ("batch plain.jsonl --jobs 2 -o out <&- >&- 2>&- && grep -q dam out", 0, ""),
    ],
)
def test_a_closed_stream_gets_one_line_or_silence(root, line, status, message):
    done = subprocess.run(["sh", "-c", f'"$@" {line}', "sh", *COMMAND], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (status, "", message)


@pytest.mark.parametrize("module", ["gistree.errors", "click", "numpy", "numpy._core._exceptions"])
def test_ctrl_c_during_start_up_gives_no_traceback(root, module):
    script = f"""
import runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda event, of: event == "import" and of[0] == {module!r} and signal.raise_signal(2))
runpy.run_module("gistree", run_name="__main__")
"""
    done = subprocess.run(
        [sys.executable, "-c", script, "summarize", "a.txt"], capture_output=True, text=True
    )
    assert done.returncode == 128 + signal.SIGINT
    assert done.stderr in ("", "gistree: error: interrupted\n")
