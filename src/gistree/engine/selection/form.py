"""How far a sentence is from a plain, whole statement, whatever stands around it."""

import re

import numpy as np

from gistree.document.punctuation import OPENING_QUOTES, QUESTION_MARKS, final_mark
from gistree.engine.selection.candidates import CONTACT_DETAILS, MOST_WORDS
from gistree.text.collection import Collection

# What is left of a sentence's ease after each fault.
_NO_STATEMENT, _QUOTATION = 0.35, 0.5
_ENOUGH_CONCEPTS, _ENOUGH_WORDS = 7, 6
_LONGEST_TAG, _LONGEST_QUOTATION = 12, 1000
_QUOTE_MARKS = re.compile("[\"“”«»]|``|''")
_CALLED_OUT = re.compile("[?!](?:[\"”’»]|'')\\s*$")
# An aside, a bullet, a trailing thought, or the capitals of a label, headline or caption.
_ODD_OPENING = re.compile(
    r"[(\[（_*—….;-]|[A-Z]{8}|[A-Z]+:|[A-Z][A-Z :,'-]{15}|[^.]*(?:\.{5}|\*\*)|[\d:]+ [ap]\.m\. [_-]"
)


class Form:
    def __init__(self, collection: Collection) -> None:
        self._collection = collection
        # In notes and reviews, short sentences are the rule.
        self._usual_concepts = min(_ENOUGH_CONCEPTS, float(np.median(np.diff(collection.incidence.starts))))
        self._fewest_words = min(_ENOUGH_WORDS, float(np.median(collection.lengths)) / 2)

    def ease(self, sentence: int) -> float:
        """From 0 to 1."""
        collection = self._collection
        text, length, unit = (
            collection.texts[sentence],
            collection.lengths[sentence],
            collection.units[sentence],
        )
        start = max(unit.block.start, unit.start - _LONGEST_QUOTATION)
        before = collection.documents[unit.document].text[start : unit.start]
        ease: float = (
            min(1, (len(collection.incidence.row(sentence)) + 1) / (self._usual_concepts + 1)) ** 0.5
        )
        if (
            final_mark(text) in QUESTION_MARKS + ":;,"
            or not self._fewest_words <= length <= MOST_WORDS
            or (text[:2].islower() and not unit.listed)
            or _ODD_OPENING.match(text)
            or CONTACT_DETAILS.search(text)
            # Such as the end of: "Why?" Ann asked.
            or (length <= _LONGEST_TAG and _CALLED_OUT.search(before[-20:]))
        ):
            ease *= _NO_STATEMENT
        if text[0] in OPENING_QUOTES or _leaves_quotation_open(text) or _leaves_quotation_open(before):
            ease *= _QUOTATION
        return ease


def _leaves_quotation_open(text: str) -> bool:
    return len(_QUOTE_MARKS.findall(text)) % 2 == 1
