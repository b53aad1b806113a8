"""Which remarks of a meeting are worth reporting, beyond what their words say."""

import numpy as np

from gistree.document.punctuation import QUESTION_MARKS, ends_sentence, final_mark
from gistree.engine.concepts.ngrams import Ngrams
from gistree.engine.scoring.document_features import document_features
from gistree.engine.scoring.signals import Signals
from gistree.text.collection import Collection
from gistree.text.languages.meetings import cues_of
from gistree.text.sparse import Floats

# A remark counts if it brings up what is then discussed, in the meeting's own phrases, as part of a long
# turn. Regressions on the minutes of AMI, ICSI and ELITR agree on the sign of each weight.
_WEIGHTS = {"introduces words": 1.4, "repeated pairs": 2.0, "paragraph size": 0.2, "personal": -1.0}
# A meeting is summed up in about so many last words, which have this weight.
_ENDING, _SUMMING_UP = 300, 0.4
_NO_STATEMENT = 0.5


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
