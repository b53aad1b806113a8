import csv
import json
import sys
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from texts import DAM

import gistree

TASK = {
    "id": 1,
    "documents": [{"text": DAM}],
    "references": ["The dam leaks.", "A dam."],
    "limit": {"words": 6},
}
FILES = {"tasks.jsonl": json.dumps(TASK), "theirs.jsonl": '{"id": "1", "summary": "A dam leaks."}'}


def named(*names):
    return gistree.evaluate([TASK], summaries={name: {1: "The dam."} for name in names}, bounds=False)


def test_the_command_prints_one_table(run, folder):
    folder(FILES)
    done = run("evaluate", "tasks.jsonl", "--method", "lead", "--summaries", "theirs.jsonl", "--score", "F")
    heading, *lines = done.stdout.splitlines()
    assert (done.returncode, done.stderr, heading.split()[:2]) == (0, "", ["R-1", "F"])
    assert [line.split()[0] for line in lines[:10:2]] == ["lead", "theirs", "random", "oracle", "references"]
    assert lines[2].split()[1] == ".7273"
    assert "1 task. Length: 6 words, in whole sentences." in lines
    assert "tokenizer:nist" in lines[-1]


def test_the_json_fields_are_these(run, folder):
    root = folder(FILES)
    options = ["--method", "lead", "--measure", "L", "--words", 3, "--fill", "--seed", 7, "-o", "out.json"]
    run("evaluate", "tasks.jsonl", *options)
    result = json.loads((root / "out.json").read_text())
    assert list(result) == ["rows", "signatures", "limits", "fill", "seed", "version", "notices"]
    assert (result["limits"], result["fill"], result["seed"]) == (["3 words"], True, 7)
    row = result["rows"][0]
    assert (row["name"], row["tasks"], list(row)) == ("lead", 1, ["name", "tasks", "figures"])
    figures = """
        rouge-l-recall rouge-l-precision rouge-l-f content-recall leaning fragments repeated-bigrams words
        cpu-seconds
    """
    assert list(row["figures"]) == figures.split()
    assert row["figures"]["words"] == {"mean": 3, "low": 3, "high": 3, "p": None, "tasks": 1}


def test_the_output_may_not_replace_a_file_of_a_task(run, folder):
    root = folder({"set/a/docs/1.txt": DAM, "set/a/refs/1.txt": "A dam."})
    assert "write elsewhere" in run("evaluate", "set", "-o", "set/a/refs/1.txt").stderr
    assert (root / "set/a/refs/1.txt").read_text() == "A dam."
    assert run("evaluate", "set", "-o", "set/table.md").returncode == 0


def test_a_narrow_terminal_gets_the_columns_in_panels():
    evaluation = named("系统")
    *panels, _ = evaluation.table(width=50).split("\n\n")
    assert len(panels) > 1
    assert all(len(line) <= 50 for panel in panels for line in panel.splitlines())
    assert set("\n".join(panels).split()) == set(str(evaluation).split("\n\n")[0].split())


def test_names_stay_text_in_a_spreadsheet():
    names = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "a;=1", 'a,"b"\nc']
    rows = list(csv.DictReader(named(*names).table("csv").splitlines()))
    assert [row["system"] for row in rows] == ["'=1+1", "'+1", "'-1", "'@SUM(A1)", "'=1", "a;'=1", 'a,"b" c']
    assert [rows[0][f"rouge-1-recall{part}"] for part in ("", "-low", "-p")] == ["0.60000", "0.60000", ""]


def test_names_stay_text_in_markdown_and_on_a_terminal():
    evaluation = named("<b>a|b</b>", "\x1b[2J")
    page = MarkdownIt().enable("table").render(evaluation.table("markdown"))
    assert "<td>&lt;b&gt;a|b&lt;/b&gt;</td>" in page
    assert all("\x1b" not in evaluation.table(form) for form in ("text", "markdown", "csv", "json"))


def test_a_plot_names_every_row(tmp_path):
    named("$\\nope$", "<b>").plot(tmp_path / "plot.SVG")
    assert ElementTree.parse(tmp_path / "plot.SVG").getroot().tag.endswith("svg")
    assert "$\\nope$" in (tmp_path / "plot.SVG").read_text()


def test_the_command_draws_a_plot_beside_the_table(run, folder):
    root = folder(FILES)
    assert "oracle" in run("evaluate", "tasks.jsonl", "--plot", "plot.png").stdout
    assert (root / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_a_plot_without_its_extra_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(gistree.GistreeError, match=r"pip install .gistree\[plot\]"):
        named("a").plot("plot.png")


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("missing.jsonl", 1, "missing.jsonl: no such file"),
        ("theirs.jsonl", 1, "theirs.jsonl, line 1: a task needs a list of 'documents'"),
        ("tasks.jsonl --summaries tasks.jsonl", 1, "tasks.jsonl, line 1: an entry needs a 'summary'"),
        ("tasks.jsonl --method lexrnk", 2, "did you mean 'lexrank'?"),
        ("tasks.jsonl --encoding utf-16", 1, "tasks.jsonl: not utf-16 text"),
        ("tasks.jsonl --words 0", 2, "at least 1"),
        ("tasks.jsonl --plot plot.bmp", 2, ".png, .svg or .pdf"),
        ("tasks.jsonl --plot nowhere/plot.png", 1, "cannot write nowhere/plot.png"),
        ("tasks.jsonl --topics theirs.jsonl", 2, "go with a folder"),
        ("tasks.jsonl -o tasks.jsonl", 1, "also an input"),
        ("missing.jsonl --plot plot.png -o out.csv", 1, "no such file"),
    ],
)
def test_bad_input_gets_one_clear_line_and_leaves_no_file(run, folder, arguments, status, cause):
    root = folder(FILES)
    done = run("evaluate", *arguments.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", 1)
    assert cause in done.stderr
    assert {path.name: path.read_text() for path in root.iterdir()} == FILES
