"""Fitting a method to documents and their summaries."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from gistree.batch.lines import Record, blaming
from gistree.document import MAX_SIZE
from gistree.engine.methods import DEFAULT, get_method, method_names
from gistree.engine.methods.settings import make_settings
from gistree.errors import Notice, OptionError, check_extra
from gistree.evaluation.evaluate import Experiment, Loader, Progress, check_seed, rouge_options
from gistree.evaluation.results import Evaluation
from gistree.evaluation.systems import MethodSystem
from gistree.models.file import Model
from gistree.readers import PathName
from gistree.readers.file import SPEECH_MODEL, ReadOptions
from gistree.training.fitting import Trainer


@dataclass(frozen=True, kw_only=True)
class Training:
    """What `train` gives: a model to save, and reports on how well it does.

    `reports` maps each task file's name to an `Evaluation` with the rows "trained" (cross-validated),
    "shipped" and "lead". `notices` tells what was skipped or assumed.
    """

    reports: Mapping[str, Evaluation]
    notices: tuple[Notice, ...]
    _model: Model = field(repr=False)

    def __bytes__(self) -> bytes:
        """The model file's content."""
        return self._model.to_bytes()

    def save(self, path: PathName) -> None:
        """Write the model file, which `summarize(..., model=path)` and `--model` read."""
        Path(path).write_bytes(bytes(self))


def train(
    *tasks: PathName | Iterable[Record],
    method: str | None = None,
    settings: Mapping[str, object] | None = None,
    folds: int = 4,
    seed: int = 0,
    limit: Mapping[str, float] | None = None,
    fill: bool = False,
    encoding: str | None = None,
    max_size: float = MAX_SIZE,
    speech_model: str = SPEECH_MODEL,
    progress: Progress = iter,
) -> Training:
    """Fit a method to your own documents and summaries. It needs the `train` extra.

    The model learns from every task. The reports score each task with a model that saw nothing of its
    topic or documents.

    Args:
        tasks: Task files, folders, or lists of tasks as dicts, as `gistree.evaluate` takes them.
        method: The method to train; the default method if None.
        settings: The method's settings, by name.
        folds: The folds of the cross-validation behind the reports; 0 for no reports.
        seed: Decides the samples, the folds and the starting weights.
        limit: A length such as `{"words": 100}`, in place of each task's own.
        fill: Whether the reports' summaries use the whole length, by cutting their last sentence.
        encoding, max_size, speech_model: How files are read, as in `gistree.read`.
        progress: Wraps the list of steps in each stage, as `tqdm` does.

    >>> task = {
    ...     "id": "flood",
    ...     "documents": [{"text": "The river flooded the town. Shops sell hats. Crews shut the bridge."}],
    ...     "references": ["The river flooded the town."],
    ... }
    >>> training = train([task], method="svm", limit={"words": 5}, folds=0)
    >>> bytes(training).startswith(b"PK")  # training.save("mine.npz") writes these bytes
    True
    """
    chosen_method = get_method(method or DEFAULT)
    if not chosen_method.trainable:
        trainable = ", ".join(name for name in method_names() if get_method(name).trainable)
        raise OptionError(f"{chosen_method.name!r} has nothing to train; choose from {trainable}")
    chosen_settings = make_settings(chosen_method.settings, settings or {})
    check_seed(seed)
    if not isinstance(folds, int) or folds < 0 or folds == 1:
        raise OptionError(f"folds must be 2 or more, or 0 for no report, not {folds!r}")
    if not tasks:
        raise OptionError("give at least one file or list of tasks")
    check_extra("train", "sklearn")
    loader = Loader(limit or {}, ReadOptions(encoding=encoding, max_size=max_size, speech_model=speech_model))
    files = {_name(given, number): loader.cases(given, None, None) for number, given in enumerate(tasks, 1)}

    trainer = Trainer(list(files.values()), chosen_method.name, chosen_settings, seed, progress)
    held_out = trainer.folds(folds)
    model, *others = map(trainer.fit, progress([[], *held_out]))
    if folds and not held_out:
        loader.notices.append(
            Notice("one-topic", "all tasks share a topic or documents, so there is no report")
        )
    unseen = {number: other for fold, other in zip(held_out, others, strict=True) for number in fold}
    shipped = MethodSystem("shipped", chosen_method.name, settings or {})
    rivals = [shipped, MethodSystem("lead", "lead", {})]
    rounds = (
        (case, [replace(shipped, name="trained", model=unseen[number]), *rivals])
        for number, case in enumerate(trainer.cases)
    )
    experiment = Experiment(rouge_options({}), fill, max_size, seed)
    reports = {}
    for name, cases in files.items() if held_out else ():
        with blaming(name):
            reports[name] = experiment.run(
                list(islice(rounds, len(cases))), ["trained", "shipped", "lead"], progress
            )
    return Training(reports=reports, notices=tuple(loader.notices), _model=model)


def _name(tasks: PathName | Iterable[Record], number: int) -> str:
    return os.fspath(tasks) if isinstance(tasks, str | os.PathLike) else f"tasks {number}"
