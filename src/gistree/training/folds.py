"""Splits cases so that nothing a model is tested on was seen in its training."""

import random
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

from gistree.evaluation.cases import Case


def topic_groups(cases: Sequence[Case]) -> list[list[int]]:
    """The numbers of the cases, joined wherever two share a topic or a document."""
    leaders = list(range(len(cases)))

    def leader(number: int) -> int:
        while leaders[number] != number:
            leaders[number] = leaders[leaders[number]]
            number = leaders[number]
        return number

    first_with: dict[Hashable, int] = {}
    for number, case in enumerate(cases):
        for key in _keys(case):
            leaders[leader(number)] = leader(first_with.setdefault(key, number))
    groups = defaultdict(list)
    for number in range(len(cases)):
        groups[leader(number)].append(number)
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
