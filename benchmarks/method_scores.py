"""Scores the rows of all_methods.py, and keeps a file for each row and corpus."""

import json
import random
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

from held_out import Models, keep, kept_models
from tasks import load

from gistree.document import MAX_SIZE
from gistree.engine.methods import get_method
from gistree.evaluation.cases import Case, make_cases
from gistree.evaluation.evaluate import rouge_options
from gistree.evaluation.rouge import Scorer
from gistree.evaluation.statistics import ByTask
from gistree.evaluation.systems import method_systems
from gistree.readers.file import ReadOptions

sys.path.append(str(Path(__file__).parents[1] / "scripts"))
import corpora

CORPORA = ("duc2004", "duc2006", "duc2002-single", "qmsum-val", "vcsum-segments-dev")
# Every row has the same seeded sample of a corpus, and a slow one has the start of it.
SEED, TASKS, TASKS_IF_SLOW = 0, 100, 15
SLOW = ("embedding", "rnnlm", "hlda")
R1, R2, SECONDS = "rouge-1-recall", "rouge-2-recall", "cpu-seconds"
# By row and corpus.
Scores = dict[str, dict[str, ByTask]]


def measure(rows: list[str], folder: Path, store: Path) -> None:
    """What the store has is skipped, even if another process adds it meanwhile."""
    done = read_scores(rows, store)
    methods = {row: get_method(row.partition(":")[0]) for row in rows if row not in done}
    models = {}
    if trained := sorted({method.name for method in methods.values() if method.trainable}):
        training = {corpus: corpora.load(folder, corpus) for corpus in corpora.TRAINING}
        models = kept_models(training, trained, store / "models")
    for row, method in methods.items():
        for corpus in CORPORA:
            if not (path := _path(store, row, corpus)).exists():
                print(row, corpus, file=sys.stderr, flush=True)
                cases = _sample(folder, corpus)[: TASKS_IF_SLOW if method.name in SLOW else TASKS]
                keep(path, json.dumps(_score(row, corpus, cases, models.get(method.name, {}))).encode())


def read_scores(rows: list[str], store: Path) -> Scores:
    """Of the rows that are complete."""
    return {
        row: {corpus: json.loads(_path(store, row, corpus).read_bytes()) for corpus in CORPORA}
        for row in rows
        if all(_path(store, row, corpus).exists() for corpus in CORPORA)
    }


def _path(store: Path, row: str, corpus: str) -> Path:
    return store / row.replace(":", ",") / f"{corpus}.json"


@cache
def _sample(folder: Path, corpus: str) -> list[Case]:
    tasks = load(folder / f"{corpus}.jsonl")
    return make_cases(random.Random(SEED).sample(tasks, min(TASKS, len(tasks))), {}, ReadOptions())


def _score(row: str, corpus: str, cases: list[Case], models: Models) -> ByTask:
    """A corpus that no model trains on gets the shipped one."""
    (system,) = method_systems([row], {}, SEED)
    system.warm_up(cases[0].task)
    figures = {}
    for case in cases:
        model = models[corpus, case.id] if models and corpus in corpora.TRAINING else None
        output = replace(system, model=model).run(case.task, fill=True, max_size=MAX_SIZE)
        options = rouge_options({"measures": "1,2", "language": case.task.language})
        options = replace(options, words=case.task.limit.get("words"), bytes=case.task.limit.get("bytes"))
        scores = Scorer(case.answers.references, options).score(output.text)
        figures[case.id] = {R1: scores["1"].recall, R2: scores["2"].recall, SECONDS: output.seconds}
    return figures
