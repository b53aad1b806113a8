import json
import os
import re
import signal
import subprocess
import sys

import pytest
from texts import DAM, REPORTS

COMMAND = [sys.executable, "-m", "gistree"]


def test_a_folder_gives_a_numbered_outline_with_a_source_for_each_line(run):
    done = run("summarize", "reports", "--words", 160, cwd=REPORTS.parent, env=os.environ | {"COLUMNS": "60"})
    outline, notes = done.stdout.split("\n\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert outline.startswith("1  ")
    assert re.search(r"\n   \d\.1  ", outline)
    assert max(map(len, outline.splitlines())) <= 60
    assert notes.startswith("reports/2031-")
    assert sorted(re.findall(r"\[\d+\]", notes)) == sorted(re.findall(r"\[\d+\]", outline))


def test_standard_input(run):
    done = run("summarize", "-", "--query", "leak", "--format", "text", stdin=DAM)
    assert done.stdout == "The dam leaks.\n"


def test_each_gives_one_summary_a_file(run, folder):
    folder({"a.txt": DAM, "b.md": "Cats *purr*.", "empty.txt": "", "skip.txt": "Rain fell."})
    options = ["summarize", ".", "--each", "--words", 3, "--exclude", "skip*", "--format"]
    done = run(*options, "text")
    assert done.stdout == "==> a.txt <==\nThe dam leaks.\n\n==> b.md <==\nCats purr.\n\n"
    assert "empty.txt: nothing to summarize" in done.stderr
    texts = [json.loads(line)["text"] for line in run(*options, "json").stdout.splitlines()]
    assert texts == ["The dam leaks.", "Cats purr.", ""]


def test_stop_words_can_come_from_a_file(run, folder):
    folder({"stop.txt": "pump\r\n\r\nvalve\r\n"})
    text = "Pumps fail. Pumps rust. Valves stick. Valves leak. Dams hold. Dams crack. Gates jam. Gates drop."
    options = ["--stop-words", "stop.txt", "--stop-word", "dam", "--sentences", 1, "--format", "text"]
    assert (
        run(
            "summarize", "-", *options, "--method", "sequential", "--set", "position=false", stdin=text
        ).stdout
        == "Gates jam.\n"
    )


def test_offsets_refer_to_what_the_text_command_prints(run):
    (path,) = REPORTS.glob("*.md")
    text = run("text", path).stdout
    lines = json.loads(run("summarize", path, "--format", "json").stdout)["sentences"]
    assert [" ".join(text[line["start"] : line["end"]].split()) for line in lines] == [
        line["text"] for line in lines
    ]


def test_methods_are_listed_with_their_settings(run):
    listed = {each["name"]: each for each in json.loads(run("methods", "--format", "json").stdout)}
    assert next(iter(listed)) == "learned"
    assert {"hierarchical", "word-saliency", "lexical-chains", "lead"} < set(listed)
    assert listed["mmr"].keys() == {"name", "description", "settings", "needs"}
    assert "--set relations=set  (one of set, cooccurrence, hal)" in run("methods").stdout


def test_a_query_without_a_match_is_a_note_and_no_failure(run):
    done = run("summarize", "-", "--query", "zebra", stdin=DAM)
    assert (done.returncode, done.stdout) == (0, "")
    assert done.stderr.startswith("gistree: note: nothing in the input matches 'zebra'")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("summarize gone.txt", 1, "gone.txt: no such file"),
        ("summarize b.bin", 1, "b.bin: a binary file"),
        ("summarize dots.txt", 1, "dots.txt: nothing to summarize"),
        ("summarize -", 1, "stdin: nothing to summarize"),
        ("summarize a.txt --max-size 0.00001", 1, "over the limit"),
        ("summarize a.txt -o a.txt", 1, "also an input"),
        ("summarize a.txt -o no/where.txt", 1, "cannot write no/where.txt"),
        ("summarize \x1b[2J", 1, "\ufffd[2J"),
        ("summarize a.txt --words 0", 2, "at least 1"),
        ("summarize a.txt --sentences -1", 2, "at least 1"),
        ("summarize a.txt --words many", 2, "'many' is not a valid integer"),
        ("summarize a.txt --method lexrnk", 2, "did you mean 'lexrank'?"),
        ("summarize a.txt --set dampin=1", 2, "did you mean 'damping'?"),
        ("summarize a.txt --set damping", 2, "KEY=VALUE"),
        ("summarize", 2, "PATH"),
        ("a.txt", 2, "as in: gistree summarize a.txt"),
        ("help", 2, "did you mean --help?"),
        (
            "summarize https://example.invalid/a?b",
            1,
            "https://example.invalid/a?b: gistree does not download",
        ),
        ("batch gone.jsonl", 1, "gone.jsonl: no such file"),
        ("batch b.bin", 1, "b.bin: a binary file"),
        ("batch a.txt --method lexrnk", 2, "did you mean 'lexrank'?"),
    ],
)
def test_bad_input_gets_one_line_and_the_right_status(run, folder, arguments, status, message):
    folder({"a.txt": DAM, "b.bin": b"\x89PNG\0\0\0\xff" * 50, "dots.txt": "... !!!"})
    done = run(*arguments.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", 1)
    assert message in done.stderr


@pytest.mark.parametrize(("name", "is_noted"), [("out.PDF", True), ("out.docx", True), ("out.txt", False)])
def test_text_written_under_the_name_of_another_format_gets_a_note(run, folder, name, is_noted):
    root = folder({"a.txt": DAM})
    done = run("summarize", "a.txt", "-o", name)
    assert "dam" in (root / name).read_text(encoding="utf-8")
    assert (f"{name} holds text" in done.stderr) == is_noted


def test_an_output_file_appears_whole_or_not_at_all(run, folder):
    root = folder({"a.txt": DAM, "b.bin": b"\0\xff" * 99, "out.json": "old"})
    assert run("summarize", "a.txt", "b.bin", "--each", "-o", "out.json").returncode == 1
    assert (root / "out.json").read_text() == "old"
    assert run("summarize", "a.txt", "-o", "out.json").stdout == ""
    assert json.loads((root / "out.json").read_text())["method"] == "learned"
    assert {path.name for path in root.iterdir()} == {"a.txt", "b.bin", "out.json"}


def test_an_endless_pipe_is_refused_at_the_limit():
    with subprocess.Popen(["yes", "The dam leaks."], stdout=subprocess.PIPE) as endless:
        done = subprocess.run(
            [*COMMAND, "summarize", "-", "--max-size", "2"], stdin=endless.stdout, capture_output=True
        )
    assert done.returncode == 1
    assert b"over the limit of 2 MB" in done.stderr


def test_a_closed_pipe_gets_one_line():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "summarize", REPORTS], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr.count(b"\n")) == (141, 1)


@pytest.mark.parametrize(
    "command", [["summarize"], pytest.param(["batch", "--jobs", "2"], marks=pytest.mark.slow)]
)
def test_ctrl_c_gets_one_line_and_leaves_no_file(folder, command):
    root = folder({})
    with subprocess.Popen(
        [*COMMAND, *command, "-", "-o", "out"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A test run in the background would pass on its own deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        # More than a pipe holds, so the command is at work when this returns.
        process.stdin.write(b'{"id": 1, "documents": [{"text": "Dams leak."}]}\n' * 3000)
        process.stdin.flush()
        os.killpg(process.pid, signal.SIGINT)
        assert (process.communicate()[1], process.wait()) == (b"gistree: error: interrupted\n", 130)
    assert not list(root.iterdir())
