"""The hierarchical method over collocations (thesis 5.2)."""

from dataclasses import dataclass

from gistree.analysis.collection import Collection
from gistree.analysis.query import Query
from gistree.concepts.groups import regrouped
from gistree.concepts.phrases import FEWEST_SENTENCES, FIXED_SHARE, absorbers, find_collocations
from gistree.methods import hierarchical
from gistree.methods.method import Method
from gistree.methods.settings import setting
from gistree.saliency.frequency import importance
from gistree.selection.draft import Draft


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
