"""The outline: a tree of the picks in each part, from which the lines' numbers are derived."""

import datetime
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, NamedTuple

import numpy as np

from gistree.engine.scoring.details import detail_odds
from gistree.engine.selection.answers import passages
from gistree.engine.selection.draft import CAREFUL_PICKS, Pick
from gistree.summary import Part
from gistree.text.collection import Collection

Order = Literal["outline", "source", "answer", "rank"]

_DEEPEST = 3
# A line stands under another if its log odds of being a detail of that one are at least this.
_LEAST_ODDS = -0.7
# Added to those odds if the line comes straight after the other and needs it.
_LEANS = 0.5
# Taken from them if the other is itself a detail.
_DEEPER = 1.2


@dataclass(eq=False)
class Node:
    pick: Pick
    # The order of picking, from 1.
    rank: int
    children: list["Node"] = field(default_factory=list)


class Branch(NamedTuple):
    """Top-level lines that stand together, under one of the outline's parts or under none."""

    part: int | None
    nodes: list[Node]


class Line(NamedTuple):
    """A node where it stands in the outline."""

    pick: Pick
    number: str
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
    division: Division = UNDIVIDED,
) -> Outline:
    """Give each pick its place. `own_parents` is a method's own tree, by sentence."""

    def part_of(node: Node) -> int:
        return division.part_of.get(node.pick.sentence, -1)

    nodes = [Node(pick, rank) for rank, pick in enumerate(picks, 1)]
    if order == "outline":
        nodes.sort(key=part_of)
    elif order != "rank":
        nodes = _in_source_order(nodes, answer_first=order == "answer")
    branches = []
    for part, run in groupby(nodes, part_of):
        own = list(run)
        if own_parents is None and order == "outline":
            own = _in_order_of_time(collection, own)
        parent_of = _ByDetail(collection, own).parent if own_parents is None else _given(own_parents)
        branches.append(
            Branch(None if part < 0 else part, _grow(own, parent_of, is_fixed=order != "outline"))
        )
    return Outline(branches, division.parts)


def arrange_answers(collection: Collection, picks: Sequence[Pick]) -> Outline:
    """The best passage first. Its first line is the parent of its others."""
    nodes = {pick.sentence: Node(pick, rank) for rank, pick in enumerate(picks, 1)}
    tops = []
    for first, *others in passages(collection, list(nodes)):
        nodes[first].children = [nodes[each] for each in others]
        tops.append(nodes[first])
    return Outline([Branch(None, tops)])


def _in_source_order(nodes: list[Node], answer_first: bool) -> list[Node]:
    ordered = sorted(nodes, key=lambda node: node.pick.sentence)
    if not answer_first or not nodes:
        return ordered
    # The first pick takes along those that carry straight on from it.
    start = end = ordered.index(nodes[0])
    while end < len(ordered) and ordered[end].pick.sentence == nodes[0].pick.sentence + end - start:
        end += 1
    return ordered[start:end] + ordered[:start] + ordered[end:]


def _in_order_of_time(collection: Collection, nodes: list[Node]) -> list[Node]:
    """The first pick's paragraph, and then the rest by date and place. No line precedes one that it needs."""
    paragraphs = collection.structure.paragraphs.numbers
    times: dict[int | None, tuple[datetime.date, int]] = {}
    for node in nodes:
        sentence, anchor = node.pick.sentence, node.pick.anchor
        opens = paragraphs[sentence] == paragraphs[nodes[0].pick.sentence]
        times[sentence] = (datetime.date.min, sentence) if opens else collection.when(sentence)
        if anchor in times and (anchor == sentence - 1 or times[anchor] > times[sentence]):
            times[sentence] = times[anchor]
    if collection.units[nodes[0].pick.sentence].block.speaker:
        # A thread opens with what it asks, and not with what leads up to that.
        times[nodes[0].pick.sentence] = (datetime.date.min, -1)
    return sorted(nodes, key=lambda node: times[node.pick.sentence])


# Takes a line, and the path from the top to each possible parent. Gives the chosen path, or [] for none.
_ParentFinder = Callable[[Node, list[list[Node]]], list[Node]]


def _grow(nodes: list[Node], parent_of: _ParentFinder, is_fixed: bool) -> list[Node]:
    """The trees of one branch. If its order is fixed, a line can only go under the last or its ancestors."""
    tops: list[Node] = []
    paths: list[list[Node]] = []
    for node in nodes:
        above = parent_of(node, [path for path in paths if not path[-1].pick.cut])
        (above[-1].children if above else tops).append(node)
        own = [*above, node]
        if is_fixed:
            paths = [own[:depth] for depth in range(1, len(own) + 1)]
        elif node.rank <= CAREFUL_PICKS:
            paths.append(own)
    return tops


def _given(parents: Mapping[int, int]) -> _ParentFinder:
    def parent_of(node: Node, paths: list[list[Node]]) -> list[Node]:
        parent = parents.get(node.pick.sentence)
        return next((path for path in paths if path[-1].pick.sentence == parent), [])

    return parent_of


class _ByDetail:
    """A line stands under the one that it most likely details, or else on top."""

    def __init__(self, collection: Collection, nodes: list[Node]) -> None:
        careful = [node for node in nodes if node.rank <= CAREFUL_PICKS]
        self._rows = {node: row for row, node in enumerate(careful)}
        self._opening = nodes[0].pick.sentence
        if len(careful) > 1:
            self._odds = detail_odds(collection, np.array([node.pick.sentence for node in careful]))

    def parent(self, node: Node, paths: list[list[Node]]) -> list[Node]:
        if node not in self._rows:
            return []
        possible = [path for path in paths if len(path) < _DEEPEST and path[-1] in self._rows]
        needed = [path for path in paths if path[-1].pick.sentence == node.pick.anchor != self._opening]
        if needed:
            # Under any line but its anchor or one above that, it might be read too soon.
            possible = [path for path in possible if path[-1] in needed[0]]

        def odds(path: list[Node]) -> float:
            leans = path[-1].pick.sentence == node.pick.anchor == node.pick.sentence - 1
            by_model = self._odds[self._rows[path[-1]], self._rows[node]]
            return float(by_model + _LEANS * leans - _DEEPER * (len(path) > 1))

        return max((path for path in possible if odds(path) >= _LEAST_ODDS), key=odds, default=[])


def _depth_first(node: Node, number: str, parent: Line | None, part: int | None) -> Iterator[Line]:
    line = Line(node.pick, number, node.rank, parent, part)
    yield line
    for count, child in enumerate(node.children, 1):
        yield from _depth_first(child, f"{number}.{count}", line, part)
