"""Tables of plain article and summary columns, as tasks."""

import csv
import io
import json
from pathlib import Path

import pandas
import polars
import pytest

import gistree
from gistree import InputError

_LINES = (Path(__file__).parents[1] / "examples" / "tasks.jsonl").read_text("utf-8").splitlines()
PAIRS = [(task["documents"][0]["text"].strip(), task["references"][0]) for task in map(json.loads, _LINES)]
TASKS = [
    {"id": number, "documents": [{"text": article}], "references": [summary]}
    for number, (article, summary) in enumerate(PAIRS, 1)
]


def table(header, rows=PAIRS, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([header, *rows])
    return text.getvalue()


def json_lines(names, rows=PAIRS):
    return "".join(json.dumps(dict(zip(names, row, strict=True))) + "\n" for row in rows)


def recall(tasks):
    evaluation = gistree.evaluate(tasks, "lead", limit={"words": 40}, bounds=False)
    assert not evaluation.notices
    return evaluation.rows[0].figures["rouge-2-recall"].mean


def results(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", table(["article", "summary"])),
        ("a.CSV", table(["Full Text", "Abstract"], delimiter=";").encode("utf-8-sig")),
        ("a.tsv", table(["Document", "Reference Summary"], delimiter="\t").encode("utf-16")),
        (
            "a.csv",
            "Our test set\r\n\r\n" + table(["summary", "text"], [*(pair[::-1] for pair in PAIRS), ["", ""]]),
        ),
        ("a.csv", table(["source", "content", "summary"], [("The Post", *pair) for pair in PAIRS])),
        (
            "a.csv",
            table(["id", "source", "story", "summary"], [(n, "Post", *each) for n, each in enumerate(PAIRS)]),
        ),
        ("a.jsonl", json_lines(["document", "text", "summary"], [("a.pdf", *pair) for pair in PAIRS])),
        ("a.jsonl", json_lines(["article", "highlights"])),
        ("a.jsonl", json_lines(["text", "summary"], [(a.split("\n\n"), b.split("\n")) for a, b in PAIRS])),
        ("a.csv", "".join(json.dumps(task) + "\n" for task in TASKS)),
    ],
    ids=range(10),
)
def test_a_table_is_evaluated_as_its_tasks_are(folder, name, content):
    folder({name: content})
    assert recall(name) == recall(TASKS) > 0


def test_rows_may_be_given_in_python_and_have_several_summaries():
    other = "Water came into the town."
    expected = recall([task | {"references": [*task["references"], other]} for task in TASKS])
    assert recall([{"article": a, "summary_1": b, "summary_2": other} for a, b in PAIRS]) == expected
    assert recall([{"article": a, "references": [b, other]} for a, b in PAIRS]) == expected != recall(TASKS)


@pytest.mark.parametrize("library", [pandas, polars])
def test_rows_may_be_a_frame(library):
    assert recall(library.DataFrame([{"article": a, "summary": b} for a, b in PAIRS])) == recall(TASKS)


def test_a_table_trains_the_model_that_its_tasks_do(folder):
    folder({"a.csv": table(["article", "summary"])})
    assert bytes(gistree.train("a.csv", method="bayes", folds=0)) == bytes(
        gistree.train(TASKS, method="bayes", folds=0)
    )


def test_a_batch_summarizes_each_row_and_can_be_evaluated(run, folder):
    folder({"a.csv": table(["article", "summary"])})
    done = run("batch", "a.csv")
    assert (done.returncode, done.stderr) == (0, "")
    assert [(each["id"], each["text"]) for each in results(done)] == [
        (number, gistree.summarize(article).text) for number, (article, _) in enumerate(PAIRS, 1)
    ]
    folder({"ours.jsonl": done.stdout})
    assert len(gistree.evaluate("a.csv", summaries="ours.jsonl", bounds=False).rows[-1].tasks) == len(PAIRS)


def test_a_batch_takes_a_length_for_rows_and_in_place_of_a_tasks_own(run, folder):
    rows = json_lines(["context", "summary"], PAIRS[:1]) + json.dumps(TASKS[1] | {"limit": {"words": 5}})
    folder({"a.jsonl": rows})
    assert [len(each["sentences"]) for each in results(run("batch", "a.jsonl", "--sentences", 4))] == [4, 4]
    assert run("batch", "a.jsonl", "--words", 0).returncode == 2


def test_a_batch_takes_named_columns_and_fails_only_an_empty_row(run, folder):
    rows = [
        ("x1", "Ignore this text.", "The dam leaks. Crews will seal it.", "crews"),
        ("x2", "Ignore it.", "", ""),
    ]
    folder({"a.csv": table(["Key", "text", "Memo", "Question"], rows)})
    first, failed = results(run("batch", "a.csv", "--text-field", "memo", "--id-field", "key"))
    assert (first["id"], first["text"]) == ("x1", "Crews will seal it.")
    assert (failed["id"], failed["line"], failed["error"]) == (
        "x2",
        3,
        "'Memo' must hold the text of an article",
    )


@pytest.mark.parametrize(
    ("header", "rows", "cause"),
    [
        (["article", "gist"], PAIRS, "in a table a column named 'summary'"),
        (
            ["left", "right"],
            [(a, a) for a, _ in PAIRS],
            "that of the articles, 'article'; there are 'left'",
        ),
    ],
)
def test_a_column_that_cannot_be_found_is_asked_for(folder, header, rows, cause):
    folder({"a.csv": table(header, rows)})
    with pytest.raises(InputError, match=cause):
        recall("a.csv")
