"""The outline: a tree of the picks in each part, from which the lines' numbers are derived."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, NamedTuple

import numpy as np

from gistree.engine.outline.affinity import Affinity, Tie
from gistree.engine.selection.draft import CAREFUL_PICKS, Pick
from gistree.summary import Part
from gistree.text.collection import Collection

Order = Literal["outline", "source", "answer", "rank"]

_DEEPEST = 3
_LEAST_AFFINITY = 0.23


@dataclass(eq=False)
class Node:
    pick: Pick
    # The order of picking, from 1.
    rank: int
    # What ties it to its parent.
    ties: tuple[Tie, ...] = ()
    children: list["Node"] = field(default_factory=list)


class Branch(NamedTuple):
    """Top-level lines that stand together, under one of the outline's parts or under none."""

    part: int | None
    nodes: list[Node]


class Line(NamedTuple):
    """A node where it stands in the outline."""

    pick: Pick
    number: str
    ties: tuple[Tie, ...] = ()
    rank: int = 0
    parent: "Line | None" = None
    part: int | None = None


@dataclass(frozen=True)
class Outline:
    branches: Sequence[Branch]
    parts: Sequence[Part] = ()

    def lines(self) -> list[Line]:
        """In reading order. Top-level numbers run on through the parts."""
        tops = [(branch.part, node) for branch in self.branches for node in branch.nodes]
        return [
            line
            for count, (part, node) in enumerate(tops, 1)
            for line in _depth_first(node, str(count), None, part)
        ]


class Division(NamedTuple):
    """The parts of a summary, and the index of the part that each picked sentence is in, if it is in one."""

    parts: Sequence[Part] = ()
    part_of: Mapping[int, int] = {}


UNDIVIDED = Division()


def arrange(
    collection: Collection,
    picks: Sequence[Pick],
    order: Order,
    own_parents: Mapping[int, int] | None = None,
    subsuming: bool = False,
    division: Division = UNDIVIDED,
) -> Outline:
    """Give each pick its place. `own_parents` is a method's own tree, by sentence."""
    affinity = Affinity(
        collection, np.array([pick.sentence for pick in picks[:CAREFUL_PICKS]], np.intp), subsuming
    )

    def part_of(rank: int) -> int:
        return division.part_of.get(picks[rank].sentence, -1)

    ranks = _in_turn(picks, order)
    if order == "outline":
        ranks.sort(key=part_of)
    branches = [
        Branch(None if part < 0 else part, _grow(collection, list(run), picks, affinity, order, own_parents))
        for part, run in groupby(ranks, part_of)
    ]
    return Outline(branches, division.parts)


def _grow(
    collection: Collection,
    ranks: list[int],
    picks: Sequence[Pick],
    affinity: Affinity,
    order: Order,
    own_parents: Mapping[int, int] | None,
) -> list[Node]:
    """The trees of one branch. Picks are known here by their rank, from 0."""
    deepest = _DEEPEST if own_parents is None else len(picks)
    nodes = {rank: Node(picks[rank], rank + 1) for rank in ranks}
    tops: list[Node] = []
    paths: dict[int | None, list[int]] = {None: []}
    possible_parents: list[int] = []
    for rank in ranks:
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
            nodes[rank].ties = affinity.strongest_ties(rank, parent)
        (tops if parent is None else nodes[parent].children).append(nodes[rank])
        paths[rank] = [*paths[parent], rank]
        if order != "outline":
            # The order is fixed, so only this line and its ancestors can still take children.
            possible_parents = paths[rank]
        elif rank < CAREFUL_PICKS:
            possible_parents.append(rank)
    if order == "outline":
        for node in nodes.values():
            node.children.sort(key=lambda child: collection.when(child.pick.sentence))
    return tops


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


def _depth_first(node: Node, number: str, parent: Line | None, part: int | None) -> Iterator[Line]:
    line = Line(node.pick, number, node.ties, node.rank, parent, part)
    yield line
    for count, child in enumerate(node.children, 1):
        yield from _depth_first(child, f"{number}.{count}", line, part)
