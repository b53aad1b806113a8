"""What a page opens on: the result that the other formats show, with what it takes to go on from there."""

from collections.abc import Iterable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from gistree.batch.tasks import Task
from gistree.budget import one_budget
from gistree.engine.expand import adjusted
from gistree.engine.methods import DEFAULT
from gistree.engine.outline.citing import sentences_of
from gistree.engine.outline.tree import Order
from gistree.engine.summarizer import Summarizer
from gistree.reports.compare import by_group
from gistree.reports.sides import Sides, aspect_pairs
from gistree.web.explorer.parts import Part


class Opening(NamedTuple):
    summarizer: Summarizer
    # Of the same collection. It picks every line's details.
    detailer: Summarizer
    parts: list[Part]
    # Of a comparison: its sides, whether each document is on the first, and aspects with a sentence of each.
    names: tuple[str, ...] = ()
    is_first: tuple[bool, ...] = ()
    pairs: tuple[tuple[str, list[int]], ...] = ()


def summarized(
    task: Task,
    depth: int | None,
    fill: bool = False,
    order: Order | None = None,
    expand: Iterable[str] = (),
    **options: Any,
) -> Opening:
    budget = one_budget(**task.limit)
    summarizer, detailer = _summarizers(task, **options)
    picked = summarizer.pick(budget, fill)
    summary = adjusted(summarizer, summarizer.outline(picked, order), depth, expand)
    return Opening(summarizer, detailer, [Part(summary, picked, order or summarizer.usual_order)])


def compared(task: Task, fill: bool = False, **options: Any) -> Opening:
    budget = one_budget(**task.limit)
    _, is_first, names = by_group(task.documents)
    summarizer, detailer = _summarizers(task, **options)
    collection = summarizer.collection
    sides = Sides(collection, np.array(is_first, bool), names)
    parts = [
        Part(each.summary, each.picked, "outline", each.bias)
        for each in sides.parts(summarizer, budget, fill)
    ]
    pairs = tuple(
        (aspect, sentences_of(lines, collection)) for aspect, *lines in aspect_pairs(summarizer, sides)
    )
    return Opening(summarizer, detailer, parts, names, tuple(is_first), pairs)


def _summarizers(task: Task, **options: Any) -> tuple[Summarizer, Summarizer]:
    """Only the default method picks again without redoing all its work, so details are always its job."""
    make = partial(
        Summarizer, task.documents, query=task.query, known=task.known, language=task.language, **options
    )
    summarizer = make()
    return summarizer, summarizer if summarizer.method.name == DEFAULT else make(
        method=None, model=None, settings=None
    )
