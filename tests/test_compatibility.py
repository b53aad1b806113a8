"""Programs written against an earlier release keep working, and what they stored still opens."""

import json
import shutil
from pathlib import Path

import pytest
from releases import DONE_BEFORE_INTERRUPTION, INTERFACES, INTERRUPTED, RELEASES, Interface

import gistree

each_release = pytest.mark.parametrize("release", sorted(path.name for path in RELEASES.iterdir()))


@pytest.fixture
def stored(release, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASES / release / "stored", tmp_path / "stored"))


def records(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.parametrize("part", INTERFACES)
def test_all_that_a_release_offered_is_still_offered(part):
    today = INTERFACES[part]()
    for record in RELEASES.glob(f"*/{part}.json"):
        assert today.breaks(Interface.load(record)) == [], record.parent.name


@pytest.mark.parametrize(
    ("function", "is_compatible"),
    [
        (lambda text, *, words=100, parts=None: None, True),
        (lambda text="", words=100: None, True),
        (lambda text: None, False),
        (lambda source, *, words=100: None, False),
        (lambda *, text, words=100: None, False),
        (lambda text, *, words=50: None, False),
        (lambda text, *, words=100, parts: None, False),
    ],
)
def test_an_addition_is_compatible_and_a_change_is_not(function, is_compatible):
    earlier, later = Interface(), Interface()
    earlier.add_function("f", lambda text, *, words=100: None)
    later.add_function("f", function)
    later.add_function("new", lambda text: None)
    assert (later.breaks(earlier) == []) == is_compatible


@each_release
@pytest.mark.parametrize("method", ["learned", "svm"])
def test_a_stored_model_still_summarizes(stored, method):
    text = records(Path("tasks.jsonl").read_text("utf-8"))[0]["documents"][0]["text"]
    summary = gistree.summarize(text, model=f"{method}.npz", words=50)
    assert summary.method == method
    assert "Wexcombe" in summary.text


@each_release
def test_stored_tasks_of_every_kind_still_run(stored, run):
    done = run("batch", "kinds.jsonl")
    assert done.returncode == 0, done.stderr
    for before, now in zip(
        records(Path("kinds.out.jsonl").read_text("utf-8")), records(done.stdout), strict=True
    ):
        assert before.keys() <= now.keys()
        assert (now["id"], now.get("query")) == (before["id"], before.get("query"))
        assert bool(now.get("sentences")) == bool(before.get("sentences"))


@each_release
def test_a_finished_batch_is_still_evaluated_whole(stored):
    texts = {each["id"]: each["text"] for each in records(Path("tasks.out.jsonl").read_text("utf-8"))}
    summaries = {"file": "tasks.out.jsonl", "texts": texts}
    rows = gistree.evaluate("tasks.jsonl", summaries=summaries, bounds=False).to_dict()["rows"]
    scores = {row["name"]: row["figures"]["rouge-1-recall"]["mean"] for row in rows}
    assert scores["file"] == scores["texts"] > 0.3


@each_release
@pytest.mark.parametrize("name", INTERRUPTED)
def test_an_interrupted_batch_is_continued(stored, run, name):
    kept = Path(f"{name}.jsonl.part").read_bytes()
    done = run("batch", "tasks.jsonl", "-o", f"{name}.jsonl", "--resume", *INTERRUPTED[name])
    assert (done.returncode, f"resuming after task {DONE_BEFORE_INTERRUPTION}" in done.stderr) == (0, True)
    output = Path(f"{name}.jsonl").read_bytes()
    assert output.startswith(kept)
    tasks = records(Path("tasks.jsonl").read_text("utf-8"))
    assert [each["id"] for each in records(output)] == [each["id"] for each in tasks]
