"""Models that saw nothing of each task's topic or documents."""

from tasks import Task

from gistree.evaluation.cases import make_cases
from gistree.methods import get_method
from gistree.models.file import Model
from gistree.reading.file import ReadOptions
from gistree.training.fitting import Trainer

FOLDS = 4


def unseen_models(corpora: dict[str, list[Task]], method: str) -> dict[tuple[str, str], Model]:
    """By corpus and task. Each is trained on the other folds of all the corpora."""
    files = [make_cases(tasks, {}, ReadOptions()) for tasks in corpora.values()]
    keys = [(corpus, task["id"]) for corpus, tasks in corpora.items() for task in tasks]
    trainer = Trainer(files, method, get_method(method).settings(), seed=0)
    models = {}
    for fold in trainer.folds(FOLDS):
        models |= dict.fromkeys((keys[number] for number in fold), trainer.fit(without=fold))
    return models
