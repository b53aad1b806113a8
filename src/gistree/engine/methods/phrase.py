"""The hierarchical method over collocations (thesis 5.2)."""

from dataclasses import dataclass

from gistree.engine.concepts.groups import regrouped
from gistree.engine.concepts.phrases import FEWEST_SENTENCES, FIXED_SHARE, absorbers, find_collocations
from gistree.engine.methods import hierarchical
from gistree.engine.methods.method import Method
from gistree.engine.methods.settings import setting
from gistree.engine.scoring.frequency import importance
from gistree.engine.selection.draft import Draft
from gistree.text.collection import Collection
from gistree.text.query import Query


@dataclass(frozen=True)
class Settings(hierarchical.Settings):
    fixed_share: float = setting(
        FIXED_SHARE,
        "The share of a word's sentences that must hold it at one distance from another.",
        between=(0, 1),
    )
    min_sentences: int = setting(
        FEWEST_SENTENCES, "A word in fewer sentences is never absorbed.", between=(1, 1000)
    )


def select(
    collection: Collection, query: Query | None, draft: Draft, settings: Settings
) -> dict[int, int] | None:
    frequency = importance(collection, query)
    collocations = find_collocations(collection, frequency, settings.fixed_share, settings.min_sentences)
    phrases = regrouped(collection, absorbers(collocations, len(frequency)))
    return hierarchical.select(phrases, query, draft, settings)


METHOD = Method(
    "phrase", "As hierarchical, with the words of a fixed phrase as one concept.", select, Settings
)
