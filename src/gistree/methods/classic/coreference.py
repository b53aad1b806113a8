"""Frequent words, with the mentions of one entity counted as one concept."""

from gistree.analysis.collection import Collection
from gistree.analysis.query import Query
from gistree.concepts.entities import with_entities
from gistree.errors import Notice
from gistree.methods import sequential
from gistree.methods.method import Method
from gistree.selection.draft import Draft


def select(collection: Collection, query: Query | None, draft: Draft, settings: sequential.Settings) -> None:
    if any(language.code != "en" for language in collection.languages):
        draft.notices.append(Notice("english-only", "names and pronouns are resolved only in English text"))
    sequential.select(with_entities(collection), query, draft, settings)


METHOD = Method(
    "coreference",
    "As sequential, with an entity's names and pronouns as one concept, by rules.",
    select,
    sequential.Settings,
)
