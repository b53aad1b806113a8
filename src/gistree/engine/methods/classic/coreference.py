"""Frequent words, with the mentions of one entity counted as one concept."""

from gistree.engine.concepts.entities import with_entities
from gistree.engine.methods import sequential
from gistree.engine.methods.method import Method
from gistree.engine.selection.draft import Draft
from gistree.errors import Notice
from gistree.text.collection import Collection
from gistree.text.query import Query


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
