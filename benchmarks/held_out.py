"""Models that saw nothing of each task's topic or documents."""

import os
from collections.abc import Iterable
from pathlib import Path

from tasks import Task

from gistree.engine.methods import get_method
from gistree.evaluation.cases import Case, make_cases
from gistree.models.file import Model, load_model
from gistree.readers.file import ReadOptions
from gistree.training.fitting import Trainer, make_folds, sharing_samples, topic_groups

FOLDS = 4
Corpora = dict[str, list[Task]]
# By corpus and task.
Models = dict[tuple[str, str], Model]


def unseen_models(corpora: Corpora, method: str) -> Models:
    """Each is trained on the other folds of all the corpora."""
    trainer = _trainer(_files(corpora), method)
    folds = trainer.folds(FOLDS)
    return _by_task(corpora, folds, map(trainer.fit, folds))


def kept_models(corpora: Corpora, methods: list[str], folder: Path) -> dict[str, Models]:
    """The same for several methods. Only the models that the folder lacks are trained, and added to it."""
    files = _files(corpora)
    folds = make_folds(topic_groups([case for cases in files for case in cases]), FOLDS, seed=0)
    paths = {
        method: [folder / f"{method}-{number}.npz" for number in range(len(folds))] for method in methods
    }
    for group in sharing_samples(method for method in methods if not all(map(Path.exists, paths[method]))):
        trainer = _trainer(files, group[0])
        for method in group:
            for fold, path in zip(folds, paths[method], strict=True):
                keep(path, trainer.fit(fold, method).to_bytes())
    return {method: _by_task(corpora, folds, map(load_model, paths[method])) for method in methods}


def keep(path: Path, content: bytes) -> None:
    """Whole or not at all, since a run may be stopped, or have another beside it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{os.getpid()}")
    draft.write_bytes(content)
    draft.replace(path)


def _files(corpora: Corpora) -> list[list[Case]]:
    return [make_cases(tasks, {}, ReadOptions()) for tasks in corpora.values()]


def _trainer(files: list[list[Case]], method: str) -> Trainer:
    return Trainer(files, method, get_method(method).settings(), seed=0)


def _by_task(corpora: Corpora, folds: list[list[int]], models: Iterable[Model]) -> Models:
    keys = [(corpus, task["id"]) for corpus, tasks in corpora.items() for task in tasks]
    return {keys[number]: model for fold, model in zip(folds, models, strict=True) for number in fold}
