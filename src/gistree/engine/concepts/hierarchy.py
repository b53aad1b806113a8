"""The hierarchy of concepts: a graph from the general to the specific (thesis 4.2.1)."""

import numpy as np

from gistree.text.sparse import Floats, Ints

# The virtual root is the last row or column of a table.
ROOT = -1


class Hierarchy:
    """Concepts are numbered by falling importance, and hang only from earlier ones or from the root."""

    def __init__(self, size: int) -> None:
        # The weight of each edge, at [parent, child].
        self.edges = np.zeros((size + 1, size))
        # True at [concept, ancestor].
        self.ancestors = np.zeros((size, size + 1), bool)
        self.ancestors[:, ROOT] = True

    def insert(self, concept: int, subsumers: Ints, weights: Floats) -> Ints:
        """Hang a concept from its subsumers, but for those above another (transitive reduction)."""
        above = np.logical_or.reduce(self.ancestors[subsumers])
        direct = ~above[subsumers]
        parents = subsumers[direct] if len(subsumers) else np.array([ROOT])
        self.edges[parents, concept] = weights[direct] if len(subsumers) else 1
        self.ancestors[concept] |= above
        self.ancestors[concept, parents] = True
        return parents
