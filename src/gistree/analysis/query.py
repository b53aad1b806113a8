"""A question, and how well each sentence matches it."""

from dataclasses import dataclass

import numpy as np

from gistree.analysis.collection import Collection
from gistree.analysis.sparse import Floats, Ints, Mask
from gistree.languages.language import Language


@dataclass(frozen=True)
class Query:
    text: str
    # Those of its concepts that the collection has.
    concepts: Ints
    # For each sentence, its share of the best match: rare query words count for more than common ones.
    relevance: Floats

    @property
    def matches(self) -> Mask:
        return self.relevance > 0


def analyze_query(text: str, collection: Collection) -> Query | None:
    """None for a query that names no subject, such as "what happened?"."""
    stems: list[str] = []
    for language in dict.fromkeys(collection.languages):
        stems += filter(None, language.concepts(_subject(language.words(text), language)))
    if not stems:
        return None
    concepts = np.array(sorted({collection.concept_ids.get(stem, -1) for stem in stems} - {-1}), np.intp)
    holders = collection.incidence.take_columns(concepts)
    rarity = np.log((len(collection) + 1) / holders.column_sizes())
    relevance = holders.sum_rows(rarity[holders.columns])
    return Query(text, concepts, relevance / (relevance.max() or 1))


def _subject(words: list[str], language: Language) -> list[str]:
    subject = [word for word in words if word not in language.request_words]
    is_request = len(subject) < len(words)
    return [] if is_request and set(subject) <= language.input_words | language.stop_words else subject
