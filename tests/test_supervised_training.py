"""The supervised methods from tasks to summaries: features, labels and model files."""

import io
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from test_training import MEMOS, memo
from texts import DAM, collect

import gistree
from gistree.document import transcript_of
from gistree.document.transcripts.cues import Cue
from gistree.engine.scoring.sentence_features import sentence_features
from gistree.engine.scoring.signals import Signals
from gistree.evaluation.cases import make_cases
from gistree.models.classifiers import NETWORKS
from gistree.models.file import FOLDER
from gistree.readers.file import ReadOptions
from gistree.training.fitting import Trainer, sharing_samples
from gistree.training.samples import example_of, summary_sentences

NAMES = ("bayes", "gmm", "svm", "ranksvm", "perceptron", "gclm", "crf", "neural", "risk")
EACH = [pytest.param(name, marks=[pytest.mark.slow] * (name == "neural")) for name in NAMES]


def case_of(task):
    return make_cases([task], {}, ReadOptions())[0]


@pytest.mark.parametrize("method", EACH)
def test_a_trained_model_does_what_the_references_do_on_new_text(method, tmp_path):
    gistree.train(MEMOS, method=method, folds=0).save(tmp_path / "model")
    text, (last,) = memo(99)["documents"][0]["text"], memo(99)["references"]
    for settings in [{"network": each} for each in NETWORKS] if method == "neural" else [{}]:
        assert gistree.summarize(text, sentences=1, model=tmp_path / "model", settings=settings).text == last
    assert gistree.summarize(text, sentences=1, method=method).text != last


@pytest.mark.parametrize("method", EACH)
def test_one_task_of_two_sentences_is_enough_and_the_seed_decides_the_model(method):
    task = MEMOS[0] | {"documents": [{"text": "The dam leaks. Rain fell."}], "references": ["Rain fell."]}
    assert bytes(gistree.train([task], method=method)) == bytes(gistree.train([task], method=method))


def test_marks_come_before_the_oracle():
    task = MEMOS[0] | {"documents": [{"text": DAM}], "references": ["Crews seal a dam."]}
    assert summary_sentences(example_of(case_of(task))).tolist() == [0, 0, 1, 0]
    marked = task | {"highlights": ["The dam is old."]}
    assert summary_sentences(example_of(case_of(marked))).tolist() == [0, 0, 0, 1]


def test_a_summary_of_everything_teaches_nothing():
    task = MEMOS[0] | {"documents": [{"text": "Rain fell."}], "references": ["Rain fell."]}
    with pytest.raises(gistree.InputError, match="every sentence belongs in its summary"):
        gistree.train([task], method="svm")


def test_samples_drawn_for_one_method_serve_the_others():
    assert sharing_samples(["svm", "learned", "risk"]) == [["svm", "risk"], ["learned"]]
    trainer = Trainer([list(map(case_of, MEMOS[:3]))], "svm", None, 0)
    assert trainer.fit(method="gclm").to_bytes() == bytes(gistree.train(MEMOS[:3], method="gclm", folds=0))


def test_the_features_of_a_small_text():
    features = sentence_features(Signals(collect("Dam gates leak. Rain fell.", "Dam gates broke."), None))
    # "dam" and "gates" are each in one more document, and "dam gates" is the one pair that repeats.
    assert features["word spread"].tolist() == features["bigram score"].tolist() == [1, 0, 1]
    assert features["earliness"].tolist() == [1, 0.5, 1]
    assert not features["pitch"].any()


class Voice:
    """A recording in which the voice rises in one second only."""

    path = Path("talk.wav")

    def __init__(self, raised):
        self._raised = raised

    def measure(self, start, end):
        level = dict.fromkeys(
            ["energy", "pitch_deviation", "cross_correlation", "formant_1", "formant_2"], 1.0
        )
        return level | {"pitch": 220.0 if start == self._raised else 120.0}


def test_a_model_trained_on_recordings_hears_the_voice():
    lines = [f"Crews checked the old {thing} near town." for thing in ("pump", "gate", "wall", "road")]
    cues = [Cue(line, time=second, time_end=second + 1, opens=True) for second, line in enumerate(lines)]
    talks = [transcript_of(cues, recording=Voice(second)) for second in range(4)]
    cases = [case_of(MEMOS[0] | {"references": [line]}) for line in lines]
    heard = [
        replace(case, task=replace(case.task, documents=[talk]))
        for case, talk in zip(cases, talks, strict=True)
    ]
    model = Trainer([heard], "svm", None, 0).fit()
    assert [gistree.summarize(talk, sentences=1, model=model).text for talk in talks] == lines


@pytest.mark.parametrize("method", NAMES)
def test_a_lost_or_misshapen_array_is_reported(method, folder):
    with np.load(FOLDER / f"{method}.npz") as file:
        arrays = dict(file)
    used = [name for name in arrays if name not in ("format", "method") and not name.endswith(("cnn", "rnn"))]
    for name in used:
        others = {key: array for key, array in arrays.items() if key != name}
        for changed in others, others | {name: arrays[name][1:]}, others | {name: arrays[name][..., None]}:
            np.savez(content := io.BytesIO(), **changed)
            folder({"m.npz": content.getvalue()})
            with pytest.raises(gistree.InputError, match=r"^m\.npz: not a gistree model, or damaged"):
                gistree.summarize(DAM, model="m.npz")


def test_the_shipped_models_run_on_numpy_alone():
    check = (
        f"import sys, gistree; [gistree.summarize({DAM!r}, method=name) for name in {NAMES}];"
        "print({'sklearn', 'scipy', 'torch'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "set()\n"
