"""Selection by conditional saliency: each pick supports the root or an earlier pick (thesis 4.2.2, 4.3.1)."""

import numpy as np

from gistree.engine.concepts.relations import ROOT, Hierarchy
from gistree.engine.selection.draft import CAREFUL_PICKS, Draft, Selector
from gistree.engine.selection.selectors import DampedScores, log_gain, select_with_damping
from gistree.text.sparse import Floats, Ints, Sparse, largest

# Every sentence is scored against the root, and this many of the best against each pick too.
_POOL = 3000


class Connections:
    """Finds the connected words of many sentences at once."""

    def __init__(self, incidence: Sparse, edges: Floats) -> None:
        self.incidence = incidence
        self._edges = edges
        # The edges of the hierarchy whose two ends lie in one sentence.
        later, earlier = incidence.pairs()
        weights = edges[incidence.columns[earlier], incidence.columns[later]]
        inside = weights > 0
        self._children, self._parents, self._weights = later[inside], earlier[inside], weights[inside]

    def strengths(self, given: Ints) -> Floats:
        """For each entry, the best edge into it that a path from a `given` concept reaches; else 0.

        The path may pass only through the entry's own sentence.
        """
        strengths: Floats = self._edges[given].max(axis=0, initial=0)[self.incidence.columns]
        followed = np.zeros(len(self._parents), bool)
        while (reached := ~followed & (strengths[self._parents] > 0)).any():
            np.maximum.at(strengths, self._children[reached], self._weights[reached])
            followed |= reached
        return strengths


def by_conditional_saliency(
    incidence: Sparse, hierarchy: Hierarchy, frequency: Floats, factors: Floats, damping: float
) -> Selector:
    """The selector gives the pick that each pick supports, unless that is the root."""
    root_strengths = _root_strengths(incidence, hierarchy.edges)
    ceilings = factors * incidence.sum_rows(log_gain(frequency)[incidence.columns])
    pool = np.sort(largest(ceilings, ceilings > 0, _POOL))
    connections = Connections(incidence.take_rows(pool), hierarchy.edges)

    def select(draft: Draft) -> dict[int, int]:
        from_root = DampedScores(root_strengths, frequency, factors, damping)
        # For each pick, the pool's words that connect to it.
        supports: list[tuple[int, Sparse]] = []
        parents = {}
        while len(draft.picks) < CAREFUL_PICKS:
            scores = from_root.scores.copy()
            supported = np.full(len(scores), ROOT)
            for pick, words in supports:
                gains = log_gain(words.values * from_root.frequency[words.columns])
                saliency = factors[pool] * words.sum_rows(gains)
                better = saliency > scores[pool] + 1e-9
                scores[pool[better]], supported[pool[better]] = saliency[better], pick
            if (sentence := draft.best(scores)) is None:
                break
            draft.add(sentence, scores[sentence])
            from_root.damp(sentence)
            if supported[sentence] != ROOT:
                parents[sentence] = int(supported[sentence])
            strengths = connections.strengths(incidence.row(sentence))
            supports.append((sentence, connections.incidence.with_values(strengths).without_zeros()))
        select_with_damping(draft, from_root)
        return parents

    return select


def _root_strengths(incidence: Sparse, edges: Floats) -> Sparse:
    parts = (Connections(part, edges).strengths(np.array([ROOT])) for part in incidence.in_parts())
    return incidence.with_values(np.concatenate(list(parts)))
