"""The hierarchical method over WordNet's synonym sets (thesis 5.3)."""

from dataclasses import dataclass

from gistree.engine.concepts.groups import regrouped
from gistree.engine.concepts.synsets import SENSES, synonym_leaders, word_senses
from gistree.engine.methods import hierarchical
from gistree.engine.methods.method import Method
from gistree.engine.methods.settings import setting
from gistree.engine.scoring.frequency import importance
from gistree.engine.selection.draft import Draft
from gistree.text.collection import Collection
from gistree.text.query import Query


@dataclass(frozen=True)
class Settings(hierarchical.Settings):
    senses: int = setting(
        SENSES, "How many of its commonest senses may take a word into a set.", between=(1, 6)
    )


def select(
    collection: Collection, query: Query | None, draft: Draft, settings: Settings
) -> dict[int, int] | None:
    frequency = importance(collection, query)
    senses = word_senses(collection, frequency, draft.notices)
    synsets = regrouped(collection, synonym_leaders(senses, len(frequency), settings.senses))
    return hierarchical.select(synsets, query, draft, settings)


METHOD = Method("synset", "As hierarchical, with English synonyms as one concept.", select, Settings)
