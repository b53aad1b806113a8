"""From picks to numbered lines. Picks are known here by their rank, from 0."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np

from gistree.engine.outline.affinity import Affinity, Tie
from gistree.engine.selection.draft import CAREFUL_PICKS, Pick
from gistree.text.collection import Collection

Order = Literal["outline", "source", "answer", "rank"]

_DEEPEST = 3
_LEAST_AFFINITY = 0.23


class Line(NamedTuple):
    pick: Pick
    number: str
    # To its parent.
    ties: tuple[Tie, ...]


def arrange(
    collection: Collection,
    picks: Sequence[Pick],
    order: Order,
    own_parents: Mapping[int, int] | None = None,
    subsuming: bool = False,
) -> list[Line]:
    """The picks in reading order. `own_parents` is a method's own tree, by sentence."""
    affinity = Affinity(
        collection, np.array([pick.sentence for pick in picks[:CAREFUL_PICKS]], np.intp), subsuming
    )
    deepest = _DEEPEST if own_parents is None else len(picks)
    children: dict[int | None, list[int]] = defaultdict(list)
    paths: dict[int | None, list[int]] = {None: []}
    ties: dict[int, tuple[Tie, ...]] = {}
    possible_parents: list[int] = []
    for rank in _in_turn(picks, order):
        possible = [each for each in possible_parents if len(paths[each]) < deepest and not picks[each].cut]
        if own_parents is None:
            if len(paths) == len(picks) > 2 and picks[rank].anchor is None:
                # The last line does not make the whole outline one chain.
                possible = [each for each in possible if len(paths[each]) < len(picks) - 1]
            parent = _closest(rank, possible, picks, affinity, order)
        else:
            parent = next(
                (p for p in possible if picks[p].sentence == own_parents.get(picks[rank].sentence)), None
            )
        if parent is not None and max(rank, parent) < len(affinity):
            ties[rank] = affinity.strongest_ties(rank, parent)
        children[parent].append(rank)
        paths[rank] = [*paths[parent], rank]
        if order != "outline":
            # The order is fixed, so only this line and its ancestors can still take children.
            possible_parents = paths[rank]
        elif rank < CAREFUL_PICKS:
            possible_parents.append(rank)

    if order == "outline":
        for parent in children.keys() - {None}:
            children[parent].sort(key=lambda rank: collection.when(picks[rank].sentence))
    return [
        Line(picks[rank], number, ties.get(rank, ())) for rank, number in _depth_first(children, None, "")
    ]


def _in_turn(picks: Sequence[Pick], order: Order) -> list[int]:
    """The order in which lines are given their parents."""
    ranks = list(range(len(picks)))
    if order in ("source", "answer"):
        ranks.sort(key=lambda rank: picks[rank].sentence)
    if order == "answer" and picks:
        # The first pick takes along those that carry straight on from it.
        start = end = ranks.index(0)
        while end < len(ranks) and picks[ranks[end]].sentence == picks[0].sentence + end - start:
            end += 1
        return ranks[start:end] + ranks[:start] + ranks[end:]
    return ranks


def _closest(
    rank: int, possible: list[int], picks: Sequence[Pick], affinity: Affinity, order: Order
) -> int | None:
    pick = picks[rank]
    anchors = [each for each in possible if picks[each].sentence == pick.anchor]
    if anchors and pick.anchor == pick.sentence - 1:
        return anchors[0]
    if order == "outline" and pick.anchor not in (None, picks[0].sentence):
        # Under any other line it might be read before its anchor.
        possible = anchors
    closeness = {each: affinity.between(rank, each) for each in possible if max(rank, each) < len(affinity)}
    return max(
        (each for each in closeness if closeness[each] >= _LEAST_AFFINITY),
        key=closeness.__getitem__,
        default=None,
    )


def _depth_first(
    children: Mapping[int | None, list[int]], parent: int | None, prefix: str
) -> Iterator[tuple[int, str]]:
    for count, rank in enumerate(children.get(parent, ()), 1):
        yield rank, f"{prefix}{count}"
        yield from _depth_first(children, rank, f"{prefix}{count}.")
