"""The thesis's hierarchical method (chapter 4)."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from gistree.engine.concepts.hierarchy import Hierarchy
from gistree.engine.concepts.relations import by_pairs, by_sets, coverage_table, hal_table
from gistree.engine.methods import sequential
from gistree.engine.methods.method import Method
from gistree.engine.methods.settings import setting
from gistree.engine.scoring.frequency import importance, sentence_factors
from gistree.engine.selection.conditional import select_conditionally
from gistree.engine.selection.draft import Draft
from gistree.errors import Notice
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Ints, Sparse, largest, ranges

_MOST_SENTENCES, _RUN = 40_000, 100


@dataclass(frozen=True)
class Settings(sequential.Settings):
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


def select(
    collection: Collection, query: Query | None, draft: Draft, settings: Settings
) -> dict[int, int] | None:
    frequency = importance(collection, query)
    concepts = largest(frequency, frequency > 1, settings.max_concepts)
    incidence = collection.incidence.take_columns(concepts)
    hierarchy = _hierarchy(incidence, _spanned(collection, query, draft.notices), collection, settings)
    factors = sentence_factors(collection, query, settings.position, settings.focus)
    parents = select_conditionally(
        draft, incidence, hierarchy, frequency[concepts], factors, settings.damping
    )
    return parents if settings.parents == "thesis" else None


def _spanned(collection: Collection, query: Query | None, notices: list[Notice]) -> Ints:
    """The sentences under the root: all, or those that match the query; of very many, an even sample."""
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


def _hierarchy(incidence: Sparse, spanned: Ints, collection: Collection, settings: Settings) -> Hierarchy:
    incidence = incidence.take_rows(spanned)
    if settings.relations == "set":
        return by_sets(incidence, settings.relative_coverage, settings.coverage)
    if settings.relations == "hal":
        table = hal_table(incidence, collection.document_numbers[spanned], collection.ordinals[spanned])
        return by_pairs(table, settings.coverage)
    return by_pairs(coverage_table(incidence), settings.coverage)


METHOD = Method(
    "hierarchical", "From general words to specific ones, through a hierarchy of the words.", select, Settings
)
