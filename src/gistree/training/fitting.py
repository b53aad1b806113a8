"""Draws each task's samples once, and fits models to all of them or to all but a fold."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Sequence
from importlib import import_module
from types import ModuleType

import numpy as np

from gistree.errors import InputError
from gistree.evaluation.cases import Case
from gistree.evaluation.contest import Progress
from gistree.models.file import Model
from gistree.training.folds import make_folds, topic_groups
from gistree.training.samples import Samples, example_of

# A file's samples are this many times the root of its number of tasks, so that no large file drowns the rest.
_SAMPLES = 30_000


def recipe_of(method: str) -> ModuleType:
    """The module with the method's `sample` and `fit`."""
    return import_module(f"{__package__}.{method.replace('-', '_')}")


def sharing_samples(methods: Iterable[str]) -> list[list[str]]:
    """In groups that one `Trainer` can fit."""
    groups = defaultdict(list)
    for method in methods:
        groups[recipe_of(method).sample].append(method)
    return list(groups.values())


class Trainer:
    """Cases are known by their numbers, which run through all the files."""

    def __init__(
        self,
        files: Sequence[Sequence[Case]],
        method: str,
        settings: object,
        seed: int,
        progress: Progress = iter,
    ) -> None:
        self.cases = [case for cases in files for case in cases]
        self._method, self._seed = method, seed
        recipe = recipe_of(method)
        counts = [round(_SAMPLES / len(cases) ** 0.5) for cases in files for _ in cases]
        self._samples: dict[int, Samples] = {}
        for number in progress(range(len(self.cases))):
            example = example_of(self.cases[number])
            if example.collection.concept_ids:
                chance = np.random.default_rng([seed, number])
                self._samples[number] = recipe.sample(example, settings, counts[number], chance)

    def folds(self, count: int) -> list[list[int]]:
        """Fewer if there are fewer topics, and none if there is only one."""
        groups = topic_groups(self.cases)
        return make_folds(groups, count, self._seed) if count and len(groups) > 1 else []

    def fit(self, without: Iterable[int] = (), method: str | None = None) -> Model:
        """Another `method` can be fitted if its recipe has the same `sample`."""
        from sklearn.exceptions import ConvergenceWarning

        left_out, method = set(without), method or self._method
        samples = [each for number, each in self._samples.items() if number not in left_out]
        if not any(each.labels.any() for each in samples):
            raise InputError("nothing to learn from: too few tasks have words that their references share")
        # The number of passes is fixed on purpose.
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            arrays = recipe_of(method).fit(samples, self._seed)
        return Model(method, samples[0].features, arrays)
