"""Score multipliers for the lines of a meeting or a mail thread, from their form and their place in it."""

from typing import NamedTuple

import numpy as np

from gistree.document.punctuation import QUESTION_MARKS, ends_sentence, final_mark
from gistree.engine.concepts.ngrams import Ngrams
from gistree.engine.scoring.document_features import document_features
from gistree.engine.scoring.signals import Signals
from gistree.engine.threads import find_threads
from gistree.text.collection import Collection
from gistree.text.languages.meetings import cues_of
from gistree.text.sparse import Floats

# A remark counts if it brings up what is then discussed, in the meeting's own phrases, as part of a long
# turn. Regressions on the minutes of AMI, ICSI and ELITR agree on the sign of each weight.
_WEIGHTS = {"introduces words": 1.4, "repeated pairs": 2.0, "paragraph size": 0.2, "personal": -1.0}
# A meeting is often summed up at its end, so its last _ENDING words or so gain the weight _SUMMING_UP.
_ENDING, _SUMMING_UP = 300, 0.4
# The multiplier for a question, or a remark that was broken off.
_NO_STATEMENT = 0.5

# The multiplier for the lines of a thread's first message, to which the others reply.
_FIRST_MESSAGE = 3
# A score is divided by the line's place in its message, to this power. People answer first, then explain.
_EARLY = 1.0
# Multipliers for a summary's first line. A question in the first message has 1; a request there, any other
# line there, and a reply have these.
_REQUEST, _STATEMENT, _REPLY = 0.1, 0.01, 0.0001
# "What do you think?" does not say what is asked.
_FEWEST_CONCEPTS = 3


def speech_worth(ngrams: Ngrams, signals: Signals) -> Floats:
    """A multiplier for each sentence. Among the spoken ones its median is 1, and a written one has 1."""
    collection = signals.collection
    spoken = collection.spoken
    if not spoken.any():
        return np.ones(len(collection))
    features = document_features(ngrams, signals)
    words_left = collection.lengths.sum() - np.cumsum(collection.lengths)
    logarithms = _SUMMING_UP * np.exp(-words_left / _ENDING)
    for name, weight in _WEIGHTS.items():
        logarithms += weight * features[name]
    is_statement = [_is_statement(collection, sentence) for sentence in range(len(collection))]
    worth = np.exp(logarithms) * np.where(is_statement, 1, _NO_STATEMENT)
    return np.where(spoken, worth / np.median(worth[spoken]), 1)


def _is_statement(collection: Collection, sentence: int) -> bool:
    text, cues = collection.texts[sentence], cues_of(collection.language_of(sentence).code)
    is_whole = ends_sentence(text) and not (cues and cues.broken_off.search(text[-20:].lower()))
    return is_whole and final_mark(text) not in QUESTION_MARKS


class ThreadWorth(NamedTuple):
    # A multiplier for each sentence.
    factors: Floats
    # Another for the summary's first line, which favours what the first message asks.
    opening: Floats


def thread_worth(collection: Collection) -> ThreadWorth | None:
    """None unless most of the documents are one thread."""
    thread = max(find_threads(collection.documents), key=len, default=[])
    if 2 * len(thread) <= len(collection.documents):
        return None
    is_first = collection.document_numbers == thread[0]
    factors = np.where(is_first, _FIRST_MESSAGE, 1)
    opening = np.full(len(collection), _REPLY)
    opening[is_first] = [_as_opening(collection, each) for each in np.flatnonzero(is_first).tolist()]
    return ThreadWorth(factors / (1 + collection.ordinals.clip(max=10)) ** _EARLY, opening)


def _as_opening(collection: Collection, sentence: int) -> float:
    text, cues = collection.texts[sentence].lower(), cues_of(collection.language_of(sentence).code)
    if len(collection.incidence.row(sentence)) < _FEWEST_CONCEPTS or (cues and cues.chatter.search(text)):
        return _STATEMENT
    if final_mark(text) in QUESTION_MARKS:
        return 1
    is_request = cues and any(cues.acts[act].search(text) for act in ("request", "proposal"))
    return _REQUEST if is_request else _STATEMENT
