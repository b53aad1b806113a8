"""A heading for a part that has none: the phrases that set it apart from the rest of the input."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from gistree.engine.scoring.vectors import rarity
from gistree.text.collection import Collection
from gistree.text.languages.english import BEFORE_A_NOUN
from gistree.text.sparse import Floats, Ints, largest, ranges
from gistree.text.spelling import spell

# The most phrases in a heading, and the most words in a phrase.
_PHRASES, _LONGEST_PHRASE = 3, 4
# How many words are tried as the core of a phrase, and how many uses of a phrase decide its spelling.
_CANDIDATES, _SAMPLED = 12, 40
# A word grows into a phrase with a neighbour that it has at least this share of the time.
_USUAL_NEIGHBOUR = 0.4
# The multiplier for the weight of a word that never stands where a noun would.
_NO_NOUN = 0.15


def key_phrases(collection: Collection, sentences: Ints) -> str:
    """Such as `Flood barrier, pump, inspections`."""
    owners, places = ranges(collection.term_starts[sentences], collection.term_starts[sentences + 1])
    terms, owners = collection.terms[places], sentences[owners]
    weights = _weights(collection, terms, owners)
    phrases: list[str] = []
    said: set[int] = set()
    for concept in largest(weights, weights > 0, _CANDIDATES).tolist():
        phrase, starts = _phrase_around(concept, terms, owners, len(collection.concept_ids))
        if said.isdisjoint(phrase) and len(phrases) < _PHRASES:
            said.update(phrase)
            phrases.append(_usual_spelling(phrase, owners[starts[:_SAMPLED]], collection))
    heading = ", ".join(phrases) or collection.texts[sentences[0]][:40]
    first = heading.partition(" ")[0]
    return heading[0].upper() + heading[1:] if first.islower() else heading


def _weights(collection: Collection, terms: Ints, owners: Ints) -> Floats:
    """High for a noun that is common here, and rare both in the rest of the input and in general."""
    size, names = len(collection.concept_ids), collection.term_names
    counts = np.bincount(terms, minlength=size)[:size]
    weights: Floats = counts**0.7 * (counts / collection.term_counts[:size]) ** 0.7 * rarity(collection) ** 2
    articles = [term for term, word in enumerate(collection.function_words, size) if word in BEFORE_A_NOUN]
    if collection.main_language == "en":
        # A noun stands after an article, perhaps with one other word between.
        is_article = np.isin(terms, articles)
        after_article = is_article[1:-1] | (is_article[:-2] & (terms[1:-1] < size))
        as_noun = np.bincount(terms[2:], after_article & (owners[2:] == owners[:-2]), size)[:size]
        weights *= np.maximum(_NO_NOUN, np.minimum(1, 3 * as_noun / counts.clip(min=1)))
    small_talk = set(
        collection.concepts_in(" ".join(collection.main_lists.small_talk), collection.main_lists)
    )
    for concept in largest(weights, weights > 0, 10 * _CANDIDATES).tolist():
        name = names[concept]
        if concept in small_talk or not name[0].isalpha() or (name.isascii() and len(name) < 3):
            weights[concept] = 0
    return weights


def _phrase_around(concept: int, terms: Ints, owners: Ints, concepts: int) -> tuple[tuple[int, ...], Ints]:
    """The concept with the words that usually stand beside it, and where that phrase starts."""
    phrase: tuple[int, ...] = (concept,)
    starts = np.flatnonzero(terms == concept)
    least = max(2, _USUAL_NEIGHBOUR * len(starts))
    for is_after in True, False:
        while len(phrase) < _LONGEST_PHRASE:
            beside = (starts + (len(phrase) if is_after else -1)).clip(0, len(terms) - 1)
            neighbours = np.where(owners[beside] == owners[starts], terms[beside], concepts)
            neighbour, count = Counter(neighbours.tolist()).most_common(1)[0]
            if count < least or neighbour >= concepts or neighbour in phrase:
                break
            phrase = (*phrase, neighbour) if is_after else (neighbour, *phrase)
            starts = starts[neighbours == neighbour] - (0 if is_after else 1)
    return phrase, starts


def _usual_spelling(phrase: tuple[int, ...], sentences: Ints, collection: Collection) -> str:
    def spellings() -> Iterator[str]:
        for sentence in sentences.tolist():
            yield " ".join(spell(phrase, sentence, collection)).removesuffix("'s").removesuffix("’s")

    return Counter(spellings()).most_common(1)[0][0]
