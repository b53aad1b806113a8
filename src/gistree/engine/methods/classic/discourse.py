"""Nucleus before satellite, after rhetorical structure theory (Marcu)."""

from gistree.engine.methods.method import Method, NoSettings
from gistree.engine.scoring.discourse import satellite_depths
from gistree.engine.scoring.vectors import centrality, unit_vectors
from gistree.engine.selection.draft import Draft
from gistree.text.collection import Collection
from gistree.text.query import Query

# What a match keeps at each level down. An answer is often a detail, so depth must not decide alone.
_SATELLITE = 0.8


def select(collection: Collection, query: Query | None, draft: Draft, settings: NoSettings) -> None:
    closeness = centrality(unit_vectors(collection.incidence), collection, query)
    depths = satellite_depths(collection)
    draft.add_by(closeness * query.relevance * _SATELLITE**depths if query else closeness - depths)


METHOD = Method(
    "discourse", "Main statements before those that support them, by cue words and layout.", select
)
