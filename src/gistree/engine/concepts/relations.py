"""The hierarchy of concepts, and the thesis's three rules for which subsumes which (4.2.1).

Each rule takes the sentences' concepts, with the columns in order of falling importance.
"""

import math

import numpy as np

from gistree.text.sparse import Floats, Ints, Sparse

# The virtual root is the last row or column of a table.
ROOT = -1
# In `best_parents`, how much more of a concept its parent must cover than chance would.
_ABOVE_CHANCE = 0.15


class Hierarchy:
    """Concepts are numbered by falling importance, and hang only from earlier ones or from the root."""

    def __init__(self, size: int) -> None:
        # The weight of each edge, at [parent, child].
        self.edges = np.zeros((size + 1, size))
        # True at [concept, ancestor].
        self.ancestors = np.zeros((size, size + 1), bool)
        self.ancestors[:, ROOT] = True

    def insert(self, concept: int, subsumers: Ints, weights: Floats) -> Ints:
        """Hangs a concept from those subsumers that are no ancestor of another, and returns these parents."""
        above = np.logical_or.reduce(self.ancestors[subsumers])
        direct = ~above[subsumers]
        parents = subsumers[direct] if len(subsumers) else np.array([ROOT])
        self.edges[parents, concept] = weights[direct] if len(subsumers) else 1
        self.ancestors[concept] |= above
        self.ancestors[concept, parents] = True
        return parents


def coverage_table(incidence: Sparse) -> Floats:
    """COV(w | v) at [w, v]: the share of w's sentences that also hold v. Zero unless v comes before w."""
    size = incidence.shape[1]
    shared = np.zeros(size * size)
    for part in incidence.in_parts():
        later, earlier = part.pairs()
        np.add.at(shared, part.columns[later] * size + part.columns[earlier], 1.0)
    table = shared.reshape(size, size)
    table /= np.maximum(incidence.column_sizes(), 1)[:, None]
    return table


def hal_table(incidence: Sparse, documents: Ints, ordinals: Ints) -> Floats:
    """Like `coverage_table`, but v at a distance of d sentences in the same document counts 1 / (d + 1)."""
    size = incidence.shape[1]
    spans = incidence.transposed
    # Documents lie so far apart on this line that nothing in one is near another.
    gap = 2.0 * (ordinals.max(initial=0) + 1)
    places = documents * gap + ordinals
    table = np.zeros((size, size))
    for concept in range(size - 1):
        own = np.concatenate([[-np.inf], places[spans.row(concept)], [np.inf]])
        after = np.searchsorted(own, places)
        distance = np.minimum(own[after] - places, places - own[after - 1])
        nearness = np.where(distance < gap / 2, 1 / (distance + 1), 0)
        later = slice(spans.starts[concept + 1], None)
        table[:, concept] = np.bincount(spans.rows[later], nearness[spans.columns[later]], size)
    table /= np.maximum(incidence.column_sizes(), 1)[:, None]
    return table


def by_pairs(table: Floats, threshold: float) -> Hierarchy:
    """A concept hangs from each earlier one that covers more than `threshold` of it."""
    hierarchy = Hierarchy(len(table))
    for concept, coverage in enumerate(table):
        subsumers = np.flatnonzero(coverage > threshold)
        hierarchy.insert(concept, subsumers, coverage[subsumers])
    return hierarchy


def by_sets(incidence: Sparse, relative_coverage: float, threshold: float) -> Hierarchy:
    """A concept sinks from the root while the descendants of a node cover `threshold` of it.

    It enters only nodes that, with their descendants, cover `relative_coverage` times as much of it as
    the best single concept does. Coverage never grows on the way down, so there is no need to walk:
    the concept stops at each node that it can enter but not pass, under a parent that it can pass.
    """
    sentences, size = incidence.shape
    hierarchy = Hierarchy(size)
    is_parent = np.zeros((size, size + 1), bool)
    # At [sentence, 0, node], whether the sentence holds a descendant of the node.
    # At [sentence, 1, node], whether it holds the node or a descendant.
    holds = np.zeros((sentences, 2, size + 1), bool)
    for concept, best in enumerate(coverage_table(incidence).max(axis=1, initial=0).tolist()):
        span = incidence.transposed.row(concept)
        held = holds[span]
        by_descendants, by_family = held.sum(axis=0, dtype=np.int32)
        passes = by_descendants >= _at_least(threshold, len(span))
        stops = np.flatnonzero((by_family >= _at_least(relative_coverage * best, len(span))) & ~passes)
        stops = stops[(is_parent[stops] & passes).any(axis=1)]
        is_parent[concept, hierarchy.insert(concept, stops, by_family[stops] / len(span))] = True
        held[:, 0] |= hierarchy.ancestors[concept]
        held[:, 1, :ROOT] |= hierarchy.ancestors[concept, :ROOT]
        held[:, 1, concept] = True
        holds[span] = held
    return hierarchy


def best_parents(incidence: Sparse) -> list[int]:
    """For a tree that people read: the one concept whose coverage is furthest above chance, or the root.

    The thesis's rules hang nearly everything from the commonest word, which covers much by chance alone.
    """
    gains = coverage_table(incidence) - incidence.column_sizes() / max(incidence.shape[0], 1)
    return [int(row.argmax()) if row.max() > _ABOVE_CHANCE else ROOT for row in gains]


def _at_least(share: float, sentences: int) -> int:
    return max(1, math.ceil(share * sentences - 1e-9))
