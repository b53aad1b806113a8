"""Luhn's clusters of significant words."""

from dataclasses import dataclass

import numpy as np

from gistree.engine.methods.method import Method
from gistree.engine.methods.settings import setting
from gistree.engine.scoring.frequency import importance
from gistree.engine.selection.draft import Draft
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Floats, Ints, largest


@dataclass(frozen=True)
class Settings:
    significant: float = setting(0.05, "The share of the words, commonest first, that count.", between=(0, 1))
    gap: int = setting(4, "The most other words between two that count, in a cluster.", between=(0, 100))


def select(collection: Collection, query: Query | None, draft: Draft, settings: Settings) -> None:
    frequency = importance(collection, query)
    count = int(np.ceil(settings.significant * np.count_nonzero(frequency)))
    significant = np.zeros(len(collection.term_names), bool)
    significant[largest(frequency, frequency > 1, count)] = True
    scores = _best_clusters(collection, np.flatnonzero(significant[collection.terms]), settings.gap)
    draft.add_by(scores * query.relevance if query else scores)


def _best_clusters(collection: Collection, places: Ints, gap: int) -> Floats:
    """For each sentence, the highest (significant words)² / (all words) of a cluster."""
    sentences = np.searchsorted(collection.term_starts, places, side="right") - 1
    opens = (np.diff(sentences, prepend=-1) > 0) | (np.diff(places, prepend=0) > gap + 1)
    firsts = np.flatnonzero(opens)
    sizes = np.diff(firsts, append=len(places))
    spans = places[firsts + sizes - 1] - places[firsts] + 1
    scores = np.zeros(len(collection))
    np.maximum.at(scores, sentences[firsts], sizes**2 / spans)
    return scores


METHOD = Method("luhn", "Sentences in which frequent words stand close together.", select, Settings)
