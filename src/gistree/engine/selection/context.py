"""How easily a sentence reads away from its neighbours, given what the summary already says."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gistree.document.punctuation import OPENING_QUOTES, QUESTION_MARKS, final_mark
from gistree.engine.selection.candidates import CONTACT_DETAILS, MOST_WORDS, starts_midway
from gistree.engine.selection.mentions import Mention, Mentions
from gistree.text.collection import Collection
from gistree.text.languages.english import CLAUSE_ENDS, ODD_OPENING
from gistree.text.languages.sections import SIGNPOST

# Multipliers for a sentence's ease if it needs the one before: plainly, probably, or perhaps.
_LEANING, _POINTING, _HINTING = 0.2, 0.3, 0.8
# The multiplier, among several documents, once an earlier pick seems to supply what the sentence needs.
_INTRODUCED = 0.75
# The multiplier for each fault of form.
_NO_STATEMENT, _QUOTATION, _LIST_ITEM = 0.05, 0.5, 0.35
_ENOUGH_CONCEPTS, _ENOUGH_WORDS = 7, 6
# In words: the longest tag after a quotation, such as "Ann asked."
_LONGEST_TAG = 12
# In characters: how far back an open quotation mark is looked for.
_LONGEST_QUOTATION = 1000
_QUOTE_MARKS = re.compile("[\"“”«»]|``|''")
_CALLED_OUT = re.compile("[?!](?:[\"”’»]|'')\\s*$")


class Reading(NamedTuple):
    # From 0 to 1.
    ease: float
    # The pick that must be read first.
    anchor: int | None = None


class _Faults(NamedTuple):
    """Multipliers for a sentence's form and for needing the one before, and what it takes as known."""

    form: float
    leaning: float
    mentions: Sequence[Mention]


class Context:
    def __init__(self, collection: Collection) -> None:
        self._collection = collection
        self._mentions = Mentions(collection)
        self._faults: dict[int, _Faults] = {}
        # In notes and reviews, short sentences are the rule.
        self._usual_concepts = min(_ENOUGH_CONCEPTS, float(np.median(np.diff(collection.incidence.starts))))
        self._fewest_words = min(_ENOUGH_WORDS, float(np.median(collection.lengths)) / 2)

    def reading(self, sentence: int, picks: Sequence[int]) -> Reading:
        collection = self._collection
        # Nearly all speech opens with "so" or "and", and is about "it".
        if collection.spoken[sentence]:
            return Reading(1)
        if sentence not in self._faults:
            self._faults[sentence] = self._find_faults(sentence)
        form, leaning, mentions = self._faults[sentence]
        introduced = 1 if len(collection.documents) == 1 else _INTRODUCED
        if leaning < _HINTING and collection.ordinals[sentence] and sentence - 1 in picks:
            return Reading(form * introduced, sentence - 1)
        ease, anchors = form * leaning, []
        for mention in mentions:
            introducers = (pick for pick in picks if self._mentions.introduces(pick, mention, sentence))
            anchor = next(introducers, None)
            if anchor is None:
                ease *= mention.ease
            else:
                ease *= introduced
                anchors.append(anchor)
        return Reading(ease, max(anchors, key=picks.index, default=None))

    def _find_faults(self, sentence: int) -> _Faults:
        collection = self._collection
        text, language = collection.texts[sentence].lstrip(OPENING_QUOTES), collection.language_of(sentence)
        is_first = not collection.ordinals[sentence]
        if language.leaning and language.leaning.match(text):
            leaning = _LEANING
        elif not is_first and language.points_back(text):
            leaning = _POINTING
        else:
            leaning = _HINTING if language.hints_back(text, is_first) else 1
        return _Faults(self._form(sentence), leaning, () if is_first else self._mentions.of(sentence))

    def _form(self, sentence: int) -> float:
        """From 0 to 1: how near it is to a plain, whole statement, whatever stands around it."""
        collection = self._collection
        text, length = collection.texts[sentence], collection.lengths[sentence]
        unit = collection.units[sentence]
        start = max(unit.block.start, unit.start - _LONGEST_QUOTATION)
        before = collection.documents[unit.document].text[start : unit.start]
        concepts = len(collection.incidence.row(sentence))
        ease: float = min(1, (concepts + 1) / (self._usual_concepts + 1)) ** 0.5
        # In a thread, what an author asks is as much the matter as what the others answer.
        open_ends = ":;," if unit.block.speaker else QUESTION_MARKS + ":;,"
        if (
            final_mark(text) in open_ends
            or not self._fewest_words <= length <= MOST_WORDS
            or (unit.block.kind != "sentence" and starts_midway(collection, sentence))
            or text.endswith(CLAUSE_ENDS)
            or SIGNPOST.search(text)
            or ODD_OPENING.match(text)
            or CONTACT_DETAILS.search(text)
            # Such as the end of: "Why?" Ann asked.
            or (length <= _LONGEST_TAG and _CALLED_OUT.search(before[-20:]))
        ):
            ease *= _NO_STATEMENT
        if text[0] in OPENING_QUOTES or _leaves_quotation_open(text) or _leaves_quotation_open(before):
            ease *= _QUOTATION
        # An entry of a list often needs the line that leads into the list.
        return ease * _LIST_ITEM if unit.block.kind == "item" else ease


def _leaves_quotation_open(text: str) -> bool:
    return len(_QUOTE_MARKS.findall(text)) % 2 == 1
