"""How much of one picked sentence is about another."""

import numpy as np

from gistree.engine.concepts.relations import by_pairs, coverage_table
from gistree.text.collection import Collection
from gistree.text.sparse import Floats, Ints, largest

_SAME_DOCUMENT = 1.5
# A concept hangs from a commoner one that is in more than this share of its sentences.
_SUBSUMED = 0.6
# Of a rarer concept, such a share may be chance.
_FEWEST_SENTENCES = 3
_MOST_CONCEPTS = 1000
_MOST_TIES = 3

# A concept that two lines share; or one of the parent's, and the child's concept that it subsumes.
Tie = tuple[int] | tuple[int, int]


class Affinity:
    """The weight of the concepts that tie a child to a parent, over the geometric mean of their weights.

    A concept in n of N sentences weighs log(n) × log(N / n). That peaks for the words of a subtopic, and
    is near zero both for passing words and for the subject of the whole input, which ties no two lines.
    Picks from one document count as closer.
    """

    def __init__(self, collection: Collection, picks: Ints, subsuming: bool) -> None:
        incidence = collection.incidence
        self._weights = concept_weights(collection)
        self._concepts = [incidence.row(pick).tolist() for pick in picks]
        self._documents = collection.document_numbers[picks]
        self._subsumers = _subsumers(collection, picks) if subsuming else {}

    def __len__(self) -> int:
        return len(self._concepts)

    def between(self, child: int, parent: int) -> float:
        norms = [self._weights[self._concepts[pick]].sum() for pick in (child, parent)]
        closeness = _SAME_DOCUMENT if self._documents[child] == self._documents[parent] else 1
        return float(closeness * sum(self._ties(child, parent).values()) / np.sqrt(np.prod(norms) or 1))

    def strongest_ties(self, child: int, parent: int) -> tuple[Tie, ...]:
        ties = self._ties(child, parent)
        return tuple(sorted(ties, key=ties.__getitem__, reverse=True)[:_MOST_TIES])

    def _ties(self, child: int, parent: int) -> dict[Tie, float]:
        """A subsumed concept counts half as much as a shared one, and no more than its subsumer would."""
        ties: dict[Tie, float] = {}
        general = set(self._concepts[parent])
        for concept in self._concepts[child]:
            if concept in general:
                ties[concept,] = self._weights[concept]
            elif above := [each for each in self._subsumers.get(concept, ()) if each in general]:
                ties[above[-1], concept] = self._weights[[above[-1], concept]].min() / 2
        return ties


def concept_weights(collection: Collection) -> Floats:
    sizes = np.maximum(collection.incidence.column_sizes(), 1)
    weights: Floats = np.log(sizes) * np.log((len(collection) + 1) / sizes)
    return weights


def _subsumers(collection: Collection, picks: Ints) -> dict[int, list[int]]:
    """The parents of each of the picks' concepts in their hierarchy, the commonest first."""
    incidence = collection.incidence
    sizes = incidence.column_sizes().astype(float)
    among = (incidence.take_rows(picks).column_sizes() > 0) & (sizes >= _FEWEST_SENTENCES)
    concepts = largest(sizes, among, _MOST_CONCEPTS)
    edges = by_pairs(coverage_table(incidence.take_columns(concepts)), _SUBSUMED).edges[:-1]
    return {
        concept: concepts[column > 0].tolist()
        for concept, column in zip(concepts.tolist(), edges.T, strict=True)
    }
