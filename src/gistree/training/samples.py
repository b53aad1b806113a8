"""What a method learns from: each task as rows of features with their labels."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gistree.budget import one_budget
from gistree.engine.preparing import settle_budget
from gistree.engine.scoring.sentence_features import follows, opening_terms, sentence_features
from gistree.engine.scoring.signals import Signals
from gistree.errors import InputError
from gistree.evaluation.cases import Case
from gistree.evaluation.judge import marked_sentences
from gistree.evaluation.oracle import oracle_picks
from gistree.evaluation.rouge import Options, Scorer
from gistree.models.file import Arrays
from gistree.models.network import Layer, as_arrays, as_table
from gistree.text.collection import Collection, analyze
from gistree.text.languages.detection import choose_languages
from gistree.text.query import Query, analyze_query
from gistree.text.sparse import Floats, Ints, Mask


class Example(NamedTuple):
    """A training task, analysed."""

    collection: Collection
    query: Query | None
    # The terms of each reference, in order.
    references: list[Ints]
    case: Case


class Samples(NamedTuple):
    """What one task gives to learn from: a row of `table` for each label."""

    features: tuple[str, ...]
    table: NDArray[np.float32]
    labels: Floats
    # The checksums of each row's terms; 0 for none, or for one that the background lacks.
    terms: NDArray[np.uint32] = np.zeros((0, 2), np.uint32)
    # Where the rows are sentences: how much each counts, and whether it is in the document of the one before.
    weights: Floats = np.zeros(0)
    follows: Mask = np.zeros(0, bool)
    # For a model with further networks, their samples by their names.
    others: Mapping[str, "Samples"] = {}
    # The row of each of `terms`, where rows have any number of them.
    term_rows: Ints = np.zeros(0, np.intp)


def example_of(case: Case) -> Example:
    task = case.task
    collection = analyze(task.documents, choose_languages(task.documents, task.language, (), []))
    query = analyze_query(task.query, collection) if task.query and len(collection) else None
    references = [collection.terms_in(text) for text in case.answers.references]
    return Example(collection, query if query and query.matches.any() else None, references, case)


def stacked(samples: Sequence[Samples]) -> tuple[NDArray[np.float32], Floats]:
    tables, labels = [each.table for each in samples], [each.labels for each in samples]
    return np.concatenate(tables), np.concatenate(labels)


def sample_sentences(example: Example, settings: object, count: int, chance: np.random.Generator) -> Samples:
    """At most `count` sentences, labelled by whether they belong in the summary.

    Those that do are the first to be kept.
    """
    collection, signals = example.collection, Signals(example.collection, example.query)
    features, labels = sentence_features(signals), summary_sentences(example)
    rows = np.sort(np.argsort(chance.random(len(labels)) - labels)[:count])
    table, labels = as_table(features, list(features), len(labels))[rows], labels[rows]
    # Each class of a task counts the same, whether five sentences were marked or five hundred.
    weights = count / np.where(labels, labels.sum(), (~labels).sum())
    terms, chained = opening_terms(signals)[rows], follows(collection.document_numbers[rows])
    return Samples(tuple(features), table, labels.astype(float), terms, weights, chained)


def summary_sentences(example: Example) -> Mask:
    """The sentences that people marked, or else those that the oracle picks."""
    collection, query, _, case = example
    chosen = list(marked_sentences(collection, case.answers))
    if not chosen:
        options = Options(measures=(), language=case.task.language)
        scorer = Scorer(case.answers.references, options, collection.main_language)
        budget = settle_budget(one_budget(**case.task.limit), collection, query)
        chosen = [pick.sentence for pick in oracle_picks(collection, scorer, budget, fill=True)]
    return np.isin(np.arange(len(collection)), chosen)


class Pool(NamedTuple):
    """The sentences of all tasks that have both classes, with each feature in standard units."""

    table: Floats
    labels: Mask
    # Their mean is 1.
    weights: Floats
    tasks: list[Samples]
    means: Floats
    # 0 for a feature that never varied, which has taught nothing and gets no weight.
    scales: Floats

    @property
    def spans(self) -> list[slice]:
        """Each task's rows."""
        bounds = accumulate((len(task.labels) for task in self.tasks), initial=0)
        return [slice(start, end) for start, end in pairwise(bounds)]

    def draw(self, count: int, chance: np.random.Generator) -> Ints:
        """Rows, each as often as its weight says."""
        return chance.choice(len(self.table), count, p=self.weights / self.weights.sum())

    def layer(self, weights: Floats, biases: Floats) -> Layer:
        """Convert a layer fitted to standardized features into one for the raw features."""
        weights = weights * self.scales[:, None]
        return weights, biases - self.means @ weights

    def linear(self, weights: Floats, bias: float = 0) -> Arrays:
        """A linear model's arrays, from its weights for the standardized features."""
        return as_arrays([self.layer(weights.reshape(-1, 1), np.array([bias]))])


def pooled(samples: Sequence[Samples]) -> Pool:
    tasks = [task for task in samples if 0 < task.labels.sum() < len(task.labels)]
    if not tasks:
        raise InputError("nothing to learn from: every sentence belongs in its summary; set a shorter limit")
    table, labels = stacked(tasks)
    weights = np.concatenate([task.weights for task in tasks])
    means, spreads = table.mean(axis=0, dtype=float), table.std(axis=0, dtype=float)
    scales = np.divide(1, spreads, out=np.zeros_like(spreads), where=spreads > 1e-6)
    return Pool((table - means) * scales, labels > 0, weights / weights.mean(), tasks, means, scales)
