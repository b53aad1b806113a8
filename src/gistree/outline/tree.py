"""From picks to numbered lines. Picks are known here by their rank, from 0."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Literal

import numpy as np

from gistree.analysis.collection import Collection
from gistree.outline.affinity import affinity_table
from gistree.selection.draft import CAREFUL_PICKS, Pick

Order = Literal["outline", "source", "rank"]
# Given a pick and the picks it may hang from, the one that it does.
ParentRule = Callable[[int, Iterable[int]], int | None]

_DEEPEST = 3
_LEAST_AFFINITY = 0.23


def arrange(
    collection: Collection, picks: Sequence[Pick], order: Order, own_parents: Mapping[int, int] | None
) -> list[tuple[Pick, str]]:
    """The picks in reading order, each with its number. `own_parents` is a method's own tree, by sentence."""
    rule = _by_affinity(collection, picks) if own_parents is None else _as_given(picks, own_parents)
    deepest = _DEEPEST if own_parents is None else len(picks)
    ranks = range(len(picks))
    reading = sorted(ranks, key=lambda rank: picks[rank].sentence) if order == "source" else ranks
    children: dict[int | None, list[int]] = defaultdict(list)
    paths: dict[int | None, list[int]] = {None: []}
    possible_parents: list[int] = []
    for rank in reading:
        parent = rule(rank, (p for p in possible_parents if len(paths[p]) < deepest and not picks[p].cut))
        children[parent].append(rank)
        paths[rank] = [*paths[parent], rank]
        if order != "outline":
            # The order is fixed, so only this line and its ancestors can still take children.
            possible_parents = paths[rank]
        elif rank < CAREFUL_PICKS:
            possible_parents.append(rank)

    def when(rank: int) -> tuple[datetime.date, int]:
        sentence = picks[rank].sentence
        return collection.documents[collection.units[sentence].document].date or datetime.date.max, sentence

    if order == "outline":
        for parent in children.keys() - {None}:
            children[parent].sort(key=when)
    return [(picks[rank], number) for rank, number in _depth_first(children, None, "")]


def _depth_first(
    children: Mapping[int | None, list[int]], parent: int | None, prefix: str
) -> Iterator[tuple[int, str]]:
    for count, rank in enumerate(children.get(parent, ()), 1):
        yield rank, f"{prefix}{count}"
        yield from _depth_first(children, rank, f"{prefix}{count}.")


def _by_affinity(collection: Collection, picks: Sequence[Pick]) -> ParentRule:
    sentences = np.array([pick.sentence for pick in picks[:CAREFUL_PICKS]], np.intp)
    table: list[list[float]] = affinity_table(collection, sentences).tolist()

    def closest(rank: int, possible: Iterable[int]) -> int | None:
        if rank >= len(table):
            return None
        close = [p for p in possible if p < len(table) and table[rank][p] >= _LEAST_AFFINITY]
        return max(close, key=table[rank].__getitem__, default=None)

    return closest


def _as_given(picks: Sequence[Pick], parents: Mapping[int, int]) -> ParentRule:
    def given(rank: int, possible: Iterable[int]) -> int | None:
        return next((p for p in possible if picks[p].sentence == parents.get(picks[rank].sentence)), None)

    return given
