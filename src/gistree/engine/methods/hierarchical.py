"""The thesis's hierarchical method: over words (chapter 4), phrases (5.2) or synonym sets (5.3).

It selects by conditional saliency: each pick supports the root or an earlier pick (4.2.2, 4.3.1).
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from gistree.engine.concepts.groups import (
    FEWEST_SENTENCES,
    FIXED_SHARE,
    SENSES,
    absorbers,
    find_collocations,
    regrouped,
    synonym_leaders,
    word_senses,
)
from gistree.engine.concepts.relations import ROOT, Hierarchy, by_pairs, by_sets, coverage_table, hal_table
from gistree.engine.methods.method import Method
from gistree.engine.methods.sequential import SequentialSettings
from gistree.engine.methods.settings import setting
from gistree.engine.scoring.frequency import importance, sentence_factors
from gistree.engine.selection.draft import CAREFUL_PICKS, Draft, Selector
from gistree.engine.selection.selectors import DampedScores, log_gain, select_with_damping, with_notices
from gistree.errors import Notice
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Floats, Ints, Sparse, find_sorted, largest, ranges

# Words are related using at most this many sentences, sampled in runs of this length.
_MOST_SENTENCES, _RUN = 40_000, 100
# Every sentence is scored against the root, and this many of the best against each pick too.
_POOL = 3000


@dataclass(frozen=True)
class HierarchicalSettings(SequentialSettings):
    relations: Literal["set", "cooccurrence", "hal"] = setting(
        "set", "The rule for which word subsumes which."
    )
    coverage: float = setting(0.8, "The coverage at which a word is subsumed (λ, λ2).", between=(0, 1))
    relative_coverage: float = setting(
        0.5, "With relations=set, a parent's coverage as a share of the best word's (λ1).", between=(0, 1)
    )
    max_concepts: int = setting(2000, "How many of the top words form the hierarchy.", between=(1, 5000))
    parents: Literal["affinity", "thesis"] = setting(
        "affinity", "Attach lines after picking, or to the sentence that earned them their score."
    )


def score_hierarchical(
    collection: Collection, query: Query | None, settings: HierarchicalSettings, leaders: Ints | None = None
) -> Selector:
    """`leaders` has an entry for each word: the core word of the phrase that absorbs it, or else itself."""
    frequency = importance(collection, query)
    concepts = largest(frequency, frequency > 1, settings.max_concepts)
    incidence = collection.incidence.take_columns(concepts)
    cores = _core_columns(concepts, leaders, len(frequency))
    # An absorbed word is no node of the hierarchy, and adds nothing to its core's sentences.
    is_core = cores[incidence.columns] == incidence.columns
    nodes = incidence.with_values(incidence.values * is_core).without_zeros()
    notices: list[Notice] = []
    hierarchy = _hierarchy(nodes, _spanned(collection, query, notices), collection, settings)
    factors = sentence_factors(collection, query, settings.position, settings.focus)
    select_conditionally = by_conditional_saliency(
        incidence, hierarchy, cores, frequency[concepts], factors, settings.damping
    )

    def select(draft: Draft) -> Mapping[int, int] | None:
        parents = select_conditionally(draft)
        return parents if settings.parents == "thesis" else None

    return with_notices(select, notices)


def _core_columns(concepts: Ints, leaders: Ints | None, size: int) -> Ints:
    """For each of the `concepts`, the index in `concepts` of the word that absorbs it, or else its own."""
    if leaders is None:
        return np.arange(len(concepts))
    places = np.zeros(size, np.intp)
    places[concepts] = np.arange(len(concepts))
    return places[leaders[concepts]]


def _spanned(collection: Collection, query: Query | None, notices: list[Notice]) -> Ints:
    """The sentences that the hierarchy is built from: those that match any query, sampled if very many."""
    spanned = np.flatnonzero(query.matches) if query else np.arange(len(collection))
    if len(spanned) <= _MOST_SENTENCES:
        return spanned
    message = (
        f"words were related using {_MOST_SENTENCES:,} of {len(spanned):,} sentences; all could be picked"
    )
    notices.append(Notice("sampled-relations", message))
    # In runs, so that a sentence keeps its neighbours.
    starts = np.linspace(0, len(spanned) - _RUN, _MOST_SENTENCES // _RUN).astype(np.intp)
    return spanned[ranges(starts, starts + _RUN)[1]]


def _hierarchy(
    incidence: Sparse, spanned: Ints, collection: Collection, settings: HierarchicalSettings
) -> Hierarchy:
    incidence = incidence.take_rows(spanned)
    if settings.relations == "set":
        return by_sets(incidence, settings.relative_coverage, settings.coverage)
    if settings.relations == "hal":
        table = hal_table(incidence, collection.document_numbers[spanned], collection.ordinals[spanned])
        return by_pairs(table, settings.coverage)
    return by_pairs(coverage_table(incidence), settings.coverage)


HIERARCHICAL = Method(
    "hierarchical",
    "From general words to specific ones, through a hierarchy of the words.",
    score_hierarchical,
    HierarchicalSettings,
)


@dataclass(frozen=True)
class PhraseSettings(HierarchicalSettings):
    fixed_share: float = setting(
        FIXED_SHARE,
        "The share of a word's sentences that must hold it at one distance from another.",
        between=(0, 1),
    )
    min_sentences: int = setting(
        FEWEST_SENTENCES, "A word in fewer sentences is never absorbed.", between=(1, 1000)
    )


def score_phrase(collection: Collection, query: Query | None, settings: PhraseSettings) -> Selector:
    frequency = importance(collection, query)
    collocations = find_collocations(collection, frequency, settings.fixed_share, settings.min_sentences)
    return score_hierarchical(collection, query, settings, absorbers(collocations, len(frequency)))


PHRASE = Method(
    "phrase",
    "As hierarchical, with the words of a fixed phrase as one concept.",
    score_phrase,
    PhraseSettings,
)


@dataclass(frozen=True)
class SynsetSettings(HierarchicalSettings):
    senses: int = setting(
        SENSES, "How many of its commonest senses may take a word into a set.", between=(1, 6)
    )


def score_synset(collection: Collection, query: Query | None, settings: SynsetSettings) -> Selector:
    frequency = importance(collection, query)
    notices: list[Notice] = []
    senses = word_senses(collection, frequency, notices)
    synsets = regrouped(collection, synonym_leaders(senses, len(frequency), settings.senses))
    return with_notices(score_hierarchical(synsets, query, settings), notices)


SYNSET = Method(
    "synset", "As hierarchical, with English synonyms as one concept.", score_synset, SynsetSettings
)


class Connections:
    """Finds the connected words of many sentences at once.

    `cores` gives each column's core word, which is the column itself unless a phrase absorbs it.
    """

    def __init__(self, incidence: Sparse, edges: Floats, cores: Ints) -> None:
        self.incidence = incidence
        self._edges = edges
        # The edges of the hierarchy whose two ends lie in one sentence.
        later, earlier = incidence.pairs()
        weights = edges[incidence.columns[earlier], incidence.columns[later]]
        inside = weights > 0
        self._children, self._parents, self._weights = later[inside], earlier[inside], weights[inside]
        # For each entry, that of its core word in the same sentence.
        row_offsets = incidence.rows.astype(np.intp) * incidence.shape[1]
        self._core_entries, self._has_core = find_sorted(
            row_offsets + incidence.columns, row_offsets + cores[incidence.columns]
        )

    def strengths(self, given: Ints) -> Floats:
        """For each entry, the best edge into it that a path from a `given` concept reaches; else 0.

        The path may pass only through the entry's own sentence. An absorbed word is reached when its core
        word is, with the same strength (thesis 5.2.3).
        """
        strengths: Floats = self._edges[given].max(axis=0, initial=0)[self.incidence.columns]
        followed = np.zeros(len(self._parents), bool)
        while (reached := ~followed & (strengths[self._parents] > 0)).any():
            np.maximum.at(strengths, self._children[reached], self._weights[reached])
            followed |= reached
        return np.where(self._has_core, strengths[self._core_entries], 0)


def by_conditional_saliency(
    incidence: Sparse, hierarchy: Hierarchy, cores: Ints, frequency: Floats, factors: Floats, damping: float
) -> Selector:
    """The selector returns each pick's parent: the earlier pick that it supports, if not the root."""
    root_strengths = _root_strengths(incidence, hierarchy.edges, cores)
    ceilings = factors * incidence.sum_rows(log_gain(frequency)[incidence.columns])
    pool = np.sort(largest(ceilings, ceilings > 0, _POOL))
    connections = Connections(incidence.take_rows(pool), hierarchy.edges, cores)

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


def _root_strengths(incidence: Sparse, edges: Floats, cores: Ints) -> Sparse:
    parts = (Connections(part, edges, cores).strengths(np.array([ROOT])) for part in incidence.in_parts())
    return incidence.with_values(np.concatenate(list(parts)))
