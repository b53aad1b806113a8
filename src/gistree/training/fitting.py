"""Fits models to all tasks, or to all but one fold of a cross-validation.

Tasks that share a topic or a document stay in one fold, so a model is never tested on what it has seen.
"""

import random
import warnings
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from gistree.errors import InputError
from gistree.evaluation.cases import Case
from gistree.evaluation.evaluate import Progress
from gistree.models.file import Arrays, Model
from gistree.training.samples import Example, Samples, example_of, sample_sentences

# A file of n tasks gives this many samples times the square root of n, so that no large file drowns the rest.
_SAMPLES = 30_000


class Recipe(NamedTuple):
    """How a method is trained: `sample` draws the rows of one task, and `fit` learns from those of all."""

    sample: Callable[[Example, Any, int, np.random.Generator], Samples]
    fit: Callable[[Sequence[Samples], int], Arrays]


def recipe_of(method: str) -> Recipe:
    # Imported here because these modules need scikit-learn, and `neural` needs torch.
    from gistree.training import classifiers, learned, word_saliency

    if method == "neural":
        from gistree.training import neural

        return Recipe(sample_sentences, neural.fit)
    return {
        "learned": Recipe(learned.sample, learned.fit),
        "word-saliency": Recipe(word_saliency.sample, word_saliency.fit),
        "bayes": Recipe(sample_sentences, classifiers.fit_bayes),
        # All that the risk framework learns is its prior, the Bayesian classifier.
        "risk": Recipe(sample_sentences, classifiers.fit_bayes),
        "gmm": Recipe(sample_sentences, classifiers.fit_gmm),
        "svm": Recipe(sample_sentences, classifiers.fit_svm),
        "ranksvm": Recipe(sample_sentences, classifiers.fit_ranksvm),
        "perceptron": Recipe(sample_sentences, classifiers.fit_perceptron),
        "gclm": Recipe(sample_sentences, classifiers.fit_gclm),
        "crf": Recipe(sample_sentences, classifiers.fit_crf),
    }[method]


def sharing_samples(methods: Iterable[str]) -> list[list[str]]:
    """The methods, grouped by the samples that they learn from. One `Trainer` can fit a whole group."""
    groups = defaultdict(list)
    for method in methods:
        groups[recipe_of(method).sample].append(method)
    return list(groups.values())


class Trainer:
    """Draws each task's samples once, and fits any number of models to them.

    Cases are numbered from 0, through all the files.
    """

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
        """The case numbers of each fold. Few topics give fewer folds, and one topic gives none."""
        groups = topic_groups(self.cases)
        return make_folds(groups, count, self._seed) if count and len(groups) > 1 else []

    def fit(self, without: Iterable[int] = (), method: str | None = None) -> Model:
        """A model of all cases but those numbered in `without`. `method` must use the same samples."""
        from sklearn.exceptions import ConvergenceWarning

        left_out, method = set(without), method or self._method
        samples = [each for number, each in self._samples.items() if number not in left_out]
        if not any(each.labels.any() for each in samples):
            raise InputError("nothing to learn from: too few tasks have words that their references share")
        # The number of passes is fixed on purpose.
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            arrays = recipe_of(method).fit(samples, self._seed)
        others = {name: other.features for each in samples for name, other in each.others.items()}
        further = [f"{name}/{feature}" for name, features in others.items() for feature in features]
        return Model(method, (*samples[0].features, *further), arrays)


def topic_groups(cases: Sequence[Case]) -> list[list[int]]:
    """The numbers of the cases, joined wherever two share a topic or a document."""
    parents = list(range(len(cases)))

    def root(number: int) -> int:
        while parents[number] != number:
            parents[number] = parents[parents[number]]
            number = parents[number]
        return number

    first_with: dict[Hashable, int] = {}
    for number, case in enumerate(cases):
        for key in _keys(case):
            parents[root(number)] = root(first_with.setdefault(key, number))
    groups = defaultdict(list)
    for number in range(len(cases)):
        groups[root(number)].append(number)
    return list(groups.values())


def make_folds(groups: Sequence[list[int]], count: int, seed: int) -> list[list[int]]:
    """Groups are dealt in turn, shuffled only among neighbours, so each task file reaches every fold."""
    chance = random.Random(seed)
    folds: list[list[int]] = [[] for _ in range(min(count, len(groups)))]
    for start in range(0, len(groups), len(folds)):
        for fold, group in zip(chance.sample(folds, len(folds)), groups[start:], strict=False):
            fold += group
    return folds


def _keys(case: Case) -> Iterator[Hashable]:
    if case.topic is not None:
        yield "topic", case.topic
    for document in case.task.documents:
        if text := "".join(document.text.lower().split()):
            yield text
