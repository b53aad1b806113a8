"""The thesis's system T (4.4.1)."""

from dataclasses import dataclass

import numpy as np

from gistree.engine.methods.method import Method
from gistree.engine.methods.settings import setting
from gistree.engine.scoring.frequency import importance, sentence_factors
from gistree.engine.selection.damping import DampedScores, select_with_damping
from gistree.engine.selection.draft import Draft
from gistree.text.collection import Collection
from gistree.text.query import Query


@dataclass(frozen=True)
class Settings:
    damping: float = setting(0.5, "What a word's frequency is multiplied by once picked (α).", between=(0, 1))
    position: bool = setting(True, "Prefer sentences early in their document, unless there is a query.")
    focus: float = setting(
        2.5, "How much a close match to the query counts; 0 is the thesis.", between=(0, 20)
    )


def select(collection: Collection, query: Query | None, draft: Draft, settings: Settings) -> None:
    words = collection.incidence.with_values(np.ones(len(collection.incidence.values)))
    factors = sentence_factors(collection, query, settings.position, settings.focus)
    select_with_damping(draft, DampedScores(words, importance(collection, query), factors, settings.damping))


METHOD = Method("sequential", "Frequent words per unit of length, damped once covered.", select, Settings)
