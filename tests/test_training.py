"""Training, and the model file."""

import io
import json
import pickle
import random
import signal
import subprocess
import sys

import numpy as np
import pytest
from texts import DAM, REPORTS, codes

import gistree
from gistree.engine.methods import get_method, method_names
from gistree.evaluation.cases import make_cases
from gistree.models.file import FOLDER, FORMAT, shipped_model
from gistree.readers.file import ReadOptions
from gistree.training.fitting import Trainer, make_folds, topic_groups

SYLLABLES = [first + second for first in "bdfgklmnprtvz" for second in "aiou"]


def memo(number):
    """A kind of text that no shipped model knows: the last sentence is the summary."""
    chance = random.Random(number)
    words = ["".join(chance.sample(SYLLABLES, 3)) for _ in range(24)]
    lines = [f"The {' '.join(chance.sample(words[:18], 6))} was here." for _ in range(7)]
    lines.append(f"The {' '.join(words[18:22] + words[:2])} was here.")
    documents = [{"text": " ".join(lines)}]
    return {"id": number, "documents": documents, "references": lines[-1:], "limit": {"sentences": 1}}


MEMOS = [memo(number) for number in range(12)]


def jsonl(tasks):
    return "\n".join(map(json.dumps, tasks))


@pytest.fixture(scope="module")
def training():
    return gistree.train(MEMOS, folds=2)


@pytest.fixture(scope="module")
def model(training, tmp_path_factory):
    path = tmp_path_factory.mktemp("models") / "memos.model"
    training.save(path)
    return path


def test_a_trained_model_does_what_the_references_do_on_new_text(model):
    new = memo(99)
    text, (last,) = new["documents"][0]["text"], new["references"]
    assert gistree.summarize(text, sentences=1, model=model).text == last
    assert gistree.summarize(text, sentences=1).text != last


def test_the_report_compares_unseen_tasks_with_the_shipped_model(training):
    (report,) = training.reports.values()
    recalls = {row.name: row.figures["rouge-2-recall"] for row in report.rows}
    assert [(name, recall.tasks) for name, recall in recalls.items()] == [
        ("trained", 12),
        ("shipped", 12),
        ("lead", 12),
    ]
    assert recalls["trained"].mean > 0.9 > 0.5 > recalls["shipped"].mean


def test_a_folds_model_learns_nothing_from_its_own_answers():
    def fitted(tasks):
        return Trainer([make_cases(tasks, {}, ReadOptions())], "learned", None, 0).fit(without=[0]).to_bytes()

    changed = {"references": [MEMOS[0]["documents"][0]["text"]]}
    assert fitted(MEMOS[:2]) == fitted([MEMOS[0] | changed, MEMOS[1]])


@pytest.mark.slow
def test_the_seed_decides_the_model():
    first, again, other = (bytes(gistree.train(MEMOS[:2], folds=0, seed=seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_tasks_that_share_a_topic_or_a_document_share_a_fold():
    documents = [{"text": MEMOS[0]["documents"][0]["text"].upper()}, *MEMOS[3]["documents"]]
    tasks = [*MEMOS[:4], MEMOS[4] | {"documents": documents}, *(each | {"topic": "a"} for each in MEMOS[5:7])]
    groups = topic_groups(make_cases(tasks, {}, ReadOptions()))
    assert sorted(groups) == [[0, 3, 4], [1], [2], [5, 6]]
    assert sorted(make_folds(groups, 9, seed=0)) == sorted(groups)
    assert sorted(number for fold in make_folds(groups, 2, seed=0) for number in fold) == list(range(7))


def test_one_topic_gives_a_model_and_no_report():
    training = gistree.train(MEMOS[:1])
    assert (training.reports, codes(training)) == ({}, ["one-topic"])


@pytest.mark.parametrize(
    ("tasks", "options", "message"),
    [
        (MEMOS, {"method": "lead"}, "nothing to train; choose from learned, word-saliency"),
        (MEMOS, {"folds": 1}, "2 or more"),
        (MEMOS, {"seed": -1}, "seed must be"),
        ([], {}, "no tasks"),
        ([MEMOS[0] | {"references": None}], {}, "task 1: .*references"),
        ([MEMOS[0] | {"references": ["Cats purr."]}], {}, "nothing to learn from"),
        ([MEMOS[0] | {"documents": [{"text": ""}]}], {}, "nothing to learn from"),
        (MEMOS, {"method": "word-saliency", "settings": {"min_frequency": 99}}, "nothing to learn from"),
    ],
)
def test_what_cannot_be_trained_says_why(tasks, options, message):
    with pytest.raises(gistree.GistreeError, match=message):
        gistree.train(tasks, **options)


def test_the_commands_train_and_use_a_model(run, folder):
    folder({"tasks.jsonl": jsonl(MEMOS), "new.txt": memo(99)["documents"][0]["text"]})
    done = run("train", "tasks.jsonl", "-o", "m", "--method", "word-saliency", "--set", "min_frequency=1")
    assert (done.returncode, "cross-validated" in done.stdout, "trained" in done.stdout) == (0, True, True)
    used = run("summarize", "new.txt", "--model", "m", "--sentences", 1, "--format", "json")
    assert json.loads(used.stdout)["method"] == "word-saliency"
    assert json.loads(used.stdout)["text"] == memo(99)["references"][0]


def test_batch_and_evaluate_take_a_model(run, folder, model):
    folder({"tasks.jsonl": jsonl(MEMOS[:3])})
    lines = run("batch", "tasks.jsonl", "--model", model, "--jobs", 2).stdout.splitlines()
    assert [[json.loads(line)["text"]] for line in lines] == [task["references"] for task in MEMOS[:3]]
    rows = gistree.evaluate(MEMOS[:3], ["lead"], model=model, bounds=False).rows
    assert [(row.name, row.figures["rouge-2-recall"].mean == 1) for row in rows] == [
        ("learned", True),
        ("lead", False),
    ]


@pytest.mark.slow
def test_an_interrupted_training_leaves_no_model(folder):
    """scikit-learn would swallow the signal, so it is sent from inside its loop."""
    root = folder({"tasks.jsonl": jsonl(MEMOS)})
    script = (
        "import signal, gistree.cli; from sklearn.neural_network import MLPRegressor as Network;"
        "signal.signal(signal.SIGINT, signal.default_int_handler);"
        "Network._backprop = lambda *_: signal.raise_signal(signal.SIGINT); gistree.cli.main()"
    )
    command = [sys.executable, "-c", script, "train", "tasks.jsonl", "-o", "m"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (128 + signal.SIGINT, "gistree: error: interrupted\n")
    assert [path.name for path in root.iterdir()] == ["tasks.jsonl"]


def test_a_model_serves_only_its_own_method(model):
    with pytest.raises(gistree.OptionError, match="a model for 'learned', which 'mmr' cannot use"):
        gistree.summarize(DAM, method="mmr", model=model)


def rewritten(**changes):
    arrays = dict(np.load(FOLDER / "learned.npz")) | changes
    file = io.BytesIO()
    np.savez(file, **{name: array for name, array in arrays.items() if array is not None})
    return file.getvalue()


WHOLE = rewritten()
FAULTS = {
    "empty": (b"", "damaged"),
    "text": (b"hello", "damaged"),
    "cut short": (WHOLE[:-200], "damaged"),
    "a changed byte": (WHOLE[:20_000] + bytes([WHOLE[20_000] ^ 1]) + WHOLE[20_001:], "damaged"),
    "a pickle": (pickle.dumps({"format": 1}), "damaged"),
    "a pickled array": (rewritten(features=np.array([{}])), "damaged"),
    "no version": (rewritten(format=None), "damaged"),
    "a lost layer": (rewritten(**{"weights-1": None}), "damaged"),
    "a lost bias": (rewritten(**{"biases-2": None}), "damaged"),
    "a lost lexicon": (rewritten(terms=None), "damaged"),
    "not a number": (rewritten(**{"biases-2": [np.nan]}), "damaged"),
    "too few features": (rewritten(features=["pair"]), "damaged"),
    "newer": (rewritten(format=FORMAT + 1, method=None), "format 2 is newer.*upgrade gistree"),
    "a new method": (rewritten(method="psychic"), "lacks the method 'psychic'"),
    "a new feature": (rewritten(features=["mood"] * 72), "lacks the feature 'mood'"),
}


@pytest.mark.parametrize(("content", "message"), FAULTS.values(), ids=FAULTS)
def test_a_bad_model_file_says_what_is_wrong(folder, content, message):
    folder({"m.npz": content})
    with pytest.raises(gistree.InputError, match=rf"^m\.npz: .*{message}"):
        gistree.summarize(DAM, model="m.npz")


def test_a_missing_model_is_named(run):
    done = run("summarize", REPORTS, "--model", "none.npz")
    assert (done.returncode, done.stderr) == (1, "gistree: error: none.npz: no such file or directory\n")


def test_the_shipped_data_is_small_and_a_model_has_no_text_but_its_names():
    assert sum(path.stat().st_size for path in FOLDER.iterdir()) < 2e6
    for name in filter(lambda name: get_method(name).trainable, method_names()):
        with np.load(FOLDER / f"{name}.npz") as arrays:
            assert {key for key in arrays if arrays[key].dtype.kind not in "iuf"} == {"method", "features"}
        assert shipped_model(name).method == name


def test_the_shipped_weights_are_not_subnormal_which_would_make_them_slow():
    for array in shipped_model("learned").arrays.values():
        assert not ((array != 0) & (abs(array) < np.finfo(np.float32).tiny)).any()


def test_summarizing_does_not_import_scikit_learn():
    check = (
        f"import sys, gistree; gistree.summarize({DAM!r}); print({{'sklearn', 'scipy'}} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "set()\n"
