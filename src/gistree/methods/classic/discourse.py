"""Nucleus before satellite, after rhetorical structure theory (Marcu)."""

from gistree.analysis.collection import Collection
from gistree.analysis.query import Query
from gistree.methods.method import Method, NoSettings
from gistree.saliency.discourse import satellite_depths
from gistree.saliency.vectors import centrality, unit_vectors
from gistree.selection.draft import Draft

# What a match keeps at each level down. An answer is often a detail, so depth must not decide alone.
_SATELLITE = 0.8


def select(collection: Collection, query: Query | None, draft: Draft, settings: NoSettings) -> None:
    closeness = centrality(unit_vectors(collection.incidence), collection, query)
    depths = satellite_depths(collection)
    draft.add_by(closeness * query.relevance * _SATELLITE**depths if query else closeness - depths)


METHOD = Method(
    "discourse", "Main statements before those that support them, by cue words and layout.", select
)
