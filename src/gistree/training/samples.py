"""What a method learns from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gistree.evaluation.cases import Case
from gistree.text.collection import Collection, analyze
from gistree.text.languages.detection import choose_languages
from gistree.text.query import Query, analyze_query
from gistree.text.sparse import Floats, Ints, Mask


class Example(NamedTuple):
    collection: Collection
    query: Query | None
    # The terms of each reference, in order.
    references: list[Ints]
    case: Case


class Samples(NamedTuple):
    """Those of one task: a row of the table for each label."""

    features: tuple[str, ...]
    table: NDArray[np.float32]
    labels: Floats
    # The checksums of each row's terms; 0 for none, or for one that the background lacks.
    terms: NDArray[np.uint32] = np.zeros((0, 2), np.uint32)
    # Where the rows are sentences: how much each counts, and whether it is in the document of the one before.
    weights: Floats = np.zeros(0)
    follows: Mask = np.zeros(0, bool)


def example_of(case: Case) -> Example:
    task = case.task
    collection = analyze(task.documents, choose_languages(task.documents, task.language, (), []))
    query = analyze_query(task.query, collection) if task.query and len(collection) else None
    references = [collection.terms_in(text) for text in case.answers.references]
    return Example(collection, query if query and query.matches.any() else None, references, case)


def stacked(samples: Sequence[Samples]) -> tuple[NDArray[np.float32], Floats]:
    tables, labels = [each.table for each in samples], [each.labels for each in samples]
    return np.concatenate(tables), np.concatenate(labels)
