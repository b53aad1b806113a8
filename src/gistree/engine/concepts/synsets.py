"""Each word in one synonym set (thesis 5.3.1)."""

import numpy as np

from gistree.errors import Notice
from gistree.models.wordnet import senses_of
from gistree.text.collection import Collection
from gistree.text.sparse import Floats, Ints, largest
from gistree.text.spelling import name_shares

SENSES = 1
_MOST_WORDS = 5000
# "Bush" is no shrub.
_NAME = 0.5


def word_senses(collection: Collection, frequency: Floats, notices: list[Notice]) -> dict[int, list[int]]:
    """The senses of the important words, in order. Names, and words of other languages, have none."""
    incidence = collection.incidence
    is_english = np.array([language.code == "en" for language in collection.languages], bool)
    if others := sorted({language.code for language in collection.languages} - {"en"}):
        message = f"WordNet is English only, so each word of text in {', '.join(others)} stands for itself"
        notices.append(Notice("english-only", message))
    in_english = incidence.sum_columns(is_english[collection.document_numbers[incidence.rows]] * 1.0) > 0
    is_known = in_english & (name_shares(collection)[: len(frequency)] <= _NAME)
    words = largest(frequency, frequency > 0, _MOST_WORDS).tolist()
    senses = senses_of([collection.term_names[word] for word in words])
    return {word: own if is_known[word] else [] for word, own in zip(words, senses, strict=True)}


def synonym_leaders(senses: dict[int, list[int]], size: int, most_senses: int = SENSES) -> Ints:
    """A word joins an open set that is among its senses, or else opens the set of its first."""
    leaders = np.arange(size)
    opened_by: dict[int, int] = {}
    for word, own in senses.items():
        if own:
            sense = next((each for each in own[:most_senses] if each in opened_by), own[0])
            leaders[word] = opened_by.setdefault(sense, word)
    return leaders
