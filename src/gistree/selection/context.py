"""How easily a sentence reads away from its neighbours, given what the summary already says."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from gistree.analysis.collection import Collection
from gistree.punctuation import OPENING_QUOTES
from gistree.selection.form import Form
from gistree.selection.mentions import Mention, Mentions

# What is left of a sentence's ease after each fault.
_LEANING, _POINTING, _INTRODUCED = 0.35, 0.45, 0.95
# A lone document says each thing once, so there is seldom a better sentence to give way to.
_IN_ONE_DOCUMENT = 0.4


class Reading(NamedTuple):
    # From 0 to 1.
    ease: float
    # The pick that must be read first.
    anchor: int | None = None


class _Faults(NamedTuple):
    form: float
    leaning: float = 1
    mentions: Sequence[Mention] = ()


class Context:
    def __init__(self, collection: Collection) -> None:
        self._collection = collection
        self._mentions = Mentions(collection)
        self._faults = cache(self._find_faults)
        self._form = Form(collection)

    def reading(self, sentence: int, picks: Sequence[int]) -> Reading:
        # Nearly all speech opens with "so" or "and", and is about "it".
        if self._collection.spoken[sentence]:
            return Reading(1)
        form, leaning, mentions = self._faults(sentence)
        is_alone = len(self._collection.documents) == 1
        if leaning < 1 and is_alone and sentence - 1 in picks:
            return Reading(form * _INTRODUCED, sentence - 1)
        ease, anchors = leaning, []
        for mention in mentions:
            anchor = next(
                (pick for pick in picks if self._mentions.introduces(pick, mention, sentence)), None
            )
            ease *= mention.ease if anchor is None else _INTRODUCED
            anchors += [] if anchor is None else [anchor]
        ease **= _IN_ONE_DOCUMENT if is_alone and picks and leaning > _LEANING else 1
        return Reading(form * ease, max(anchors, key=picks.index, default=None))

    def _find_faults(self, sentence: int) -> _Faults:
        collection = self._collection
        text, language = collection.texts[sentence].lstrip(OPENING_QUOTES), collection.language_of(sentence)
        leans = language.leaning and language.leaning.match(text)
        if not collection.ordinals[sentence]:
            return _Faults(self._form.ease(sentence), _LEANING if leans else 1)
        leaning = _LEANING if leans else _POINTING if language.points_back(text) else 1
        return _Faults(self._form.ease(sentence), leaning, self._mentions.of(sentence))
