"""How easily a sentence reads away from its neighbours, given what the summary already says."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from gistree.document.punctuation import OPENING_QUOTES
from gistree.engine.selection.form import Form
from gistree.engine.selection.mentions import Mention, Mentions
from gistree.text.collection import Collection

# What is left of a sentence's ease after each fault.
_LEANING, _POINTING, _HINTING = 0.3, 0.4, 0.8
# And once an earlier pick supplies what it needs: in its own document, and among several.
_FOLLOWING, _INTRODUCED = 0.95, 0.75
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
        if leaning < _HINTING and is_alone and sentence - 1 in picks:
            return Reading(form * _FOLLOWING, sentence - 1)
        ease, anchors = leaning, []
        for mention in mentions:
            anchor = next(
                (pick for pick in picks if self._mentions.introduces(pick, mention, sentence)), None
            )
            ease *= mention.ease if anchor is None else _FOLLOWING if is_alone else _INTRODUCED
            anchors += [] if anchor is None else [anchor]
        ease **= _IN_ONE_DOCUMENT if is_alone and picks and leaning > _LEANING else 1
        return Reading(form * ease, max(anchors, key=picks.index, default=None))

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
        return _Faults(self._form.ease(sentence), leaning, () if is_first else self._mentions.of(sentence))
