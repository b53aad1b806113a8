"""What a line's place in a mail thread says of its worth."""

from typing import NamedTuple

import numpy as np

from gistree.document.punctuation import QUESTION_MARKS, final_mark
from gistree.engine.threads import find_threads
from gistree.text.collection import Collection
from gistree.text.languages.meetings import cues_of
from gistree.text.sparse import Floats

# What a line gains for being in the first message, to which the others reply.
_FIRST_MESSAGE = 3
# The power by which it falls with its place in its message. People answer first, and explain after.
_EARLY = 1.0
# As the opening line, beside a question: a request, any other line of the first message, and a reply.
_REQUEST, _STATEMENT, _REPLY = 0.1, 0.01, 0.0001
# "What do you think?" does not say what is asked.
_FEWEST_CONCEPTS = 3


class ThreadWorth(NamedTuple):
    factors: Floats
    # Favours what the first message asks.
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
