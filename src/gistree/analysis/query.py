"""A question, and how well each sentence matches it."""

from dataclasses import dataclass

import numpy as np

from gistree.analysis.collection import Collection
from gistree.analysis.sparse import Floats, Ints, Mask
from gistree.analysis.speakers import named_speakers
from gistree.languages.language import Language

# What a match is worth when the query asks for another speaker.
_BY_OTHERS = 0.2


@dataclass(frozen=True)
class Query:
    text: str
    # Those of its concepts that the collection has.
    concepts: Ints
    names_speaker: bool
    # Whether it asks for a topic on which the speaker that it names said nothing.
    misses_topic: bool
    # For each sentence, its share of the best match: rare query words count for more than common ones.
    relevance: Floats

    @property
    def terms(self) -> int:
        return len(self.concepts) + self.names_speaker

    @property
    def matches(self) -> Mask:
        return self.relevance > 0


def analyze_query(text: str, collection: Collection) -> Query | None:
    """None for a query that names no subject, such as "what happened?"."""
    said, topic = named_speakers(text, collection)
    stems: list[str] = []
    for language in dict.fromkeys(collection.languages):
        stems += filter(None, language.concepts(_subject(language.words(topic), language)))
    if not stems and said is None:
        return None
    concepts = np.array(sorted({collection.concept_ids.get(stem, -1) for stem in stems} - {-1}), np.intp)
    holders = collection.incidence.take_columns(concepts)
    rarity = np.log((len(collection) + 1) / holders.column_sizes())
    relevance = holders.sum_rows(rarity[holders.columns])
    misses_topic = said is not None and bool(stems) and not relevance[said].any()
    if said is not None:
        # With nothing to go on but the name, all that the speaker said is relevant.
        relevance = relevance * np.where(said, 1, _BY_OTHERS) if relevance[said].any() else said.astype(float)
    return Query(text, concepts, said is not None, misses_topic, relevance / (relevance.max() or 1))


def _subject(words: list[str], language: Language) -> list[str]:
    subject = [word for word in words if word not in language.request_words]
    is_request = len(subject) < len(words)
    return [] if is_request and set(subject) <= language.input_words | language.stop_words else subject
