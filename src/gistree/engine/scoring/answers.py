"""How directly a sentence answers a broad question."""

import numpy as np

from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Floats, largest, of_highest

# A query of more terms asks for many things.
_LONGEST_QUESTION = 6
# In lines.
_LONGEST_ANSWER = 4
# The multiplier for a sentence that has the kind of answer asked for, and how many matches are tested for it.
_FITTING_ANSWER, _MOST_TESTED = 2.5, 1000


def directness(collection: Collection, query: Query, nearness: Floats) -> Floats:
    """From 0 to 1. A short question needs all its words; in speech one says them and another answers."""
    values: Floats = nearness ** (0.5 + np.where(collection.spoken, 2, 3) / query.terms)
    for question, answer in collection.main_lists.answer_cues if _is_short(collection, query) else ():
        if question.search(query.text):
            tested = largest(query.relevance, query.matches, _MOST_TESTED).tolist()
            values[[each for each in tested if answer.search(collection.texts[each])]] *= _FITTING_ANSWER
    return of_highest(values)


def answer_lines(collection: Collection, query: Query) -> int:
    """How many lines should answer directly, before others may give the background."""
    return min(query.answer_length, _LONGEST_ANSWER) if _is_short(collection, query) else 1


def _is_short(collection: Collection, query: Query) -> bool:
    return query.terms <= _LONGEST_QUESTION and not collection.spoken.any()
