"""Concepts of several words: phrases (thesis 5.2) and synonym sets (5.3.1).

A grouping is an array of `leaders`: for each word, the most important word of its group.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gistree.errors import Notice
from gistree.models.wordnet import senses_of
from gistree.text.collection import Collection
from gistree.text.languages import unspaced
from gistree.text.sparse import Floats, Ints, Sparse, largest
from gistree.text.spelling import name_shares, spell

FIXED_SHARE, FEWEST_SENTENCES = 0.8, 3
# The greatest distance between the words of a collocation.
_FARTHEST = 3
_MOST_WORDS = 2000
SENSES = 1
_MOST_LOOKED_UP = 5000
# A word that is a name more often than this gets no sense: "Bush" is no shrub.
_NAME_SHARE = 0.5


def regrouped(collection: Collection, leaders: Ints) -> Collection:
    """Each word's leader stands in for it. A sentence has a group as often as the word that it has most."""
    words = collection.incidence
    groups = Sparse.highest(words.rows, leaders[words.columns], words.values, words.shape)
    return replace(collection, incidence=groups)


class Collocation(NamedTuple):
    lesser: int
    greater: int
    # From the greater word to the lesser, in words.
    distance: int


def find_collocations(
    collection: Collection,
    frequency: Floats,
    fixed_share: float = FIXED_SHARE,
    fewest_sentences: int = FEWEST_SENTENCES,
) -> list[Collocation]:
    """Each word that is at one distance from a more important one in over `fixed_share` of its sentences.

    The more important come first. Of several partners a word takes the nearest, and then the steadiest.
    """
    sizes = collection.incidence.column_sizes()
    words = largest(frequency, (frequency > 0) & (sizes >= fewest_sentences), _MOST_WORDS)
    ranks = np.full(len(collection.term_names), -1)
    ranks[words] = np.arange(len(words))
    sentences = np.repeat(np.arange(len(collection)), np.diff(collection.term_starts))
    ranked, chunks = ranks[collection.terms], candidate_chunks(collection, sentences)
    found: dict[int, Collocation] = {}
    for distance in range(1, _FARTHEST + 1):
        before, after = ranked[:-distance], ranked[distance:]
        together = (chunks[:-distance] == chunks[distance:]) & (before != after)
        starts = np.flatnonzero(together & (before >= 0) & (after >= 0))
        pairs = before[starts] * len(words) + after[starts]
        _, once_a_sentence = np.unique(pairs * len(collection) + sentences[starts], return_index=True)
        pairs, firsts, counts = np.unique(pairs[once_a_sentence], return_index=True, return_counts=True)
        lefts, rights = np.divmod(pairs, max(len(words), 1))
        shares = counts / sizes[words[np.maximum(lefts, rights)]]
        for pair in largest(shares, shares > fixed_share, len(shares)).tolist():
            start = starts[once_a_sentence[firsts[pair]]]
            greater, lesser = sorted([lefts[pair], rights[pair]])
            terms = collection.terms[start : start + distance + 1].tolist()
            if lesser not in found and _is_phrase(terms, int(sentences[start]), collection):
                offset = distance if lesser == rights[pair] else -distance
                found[lesser] = Collocation(int(words[lesser]), int(words[greater]), offset)
    return [found[rank] for rank in sorted(found)]


def candidate_chunks(collection: Collection, sentences: Ints) -> Ints:
    """For each word of the input, the number of its run of content words; it stands in for a parser."""
    is_break = collection.terms >= len(collection.concept_ids)
    chunks: Ints = np.cumsum(is_break) + sentences
    return chunks


def _is_phrase(terms: list[int], sentence: int, collection: Collection) -> bool:
    """Not if punctuation parts its words. Chinese has few function words to end a run, so it is tagged."""
    phrase, *others = spell(terms, sentence, collection)
    return not others and (collection.language_of(sentence).code != "zh" or unspaced.is_nominal(phrase))


def absorbers(collocations: list[Collocation], size: int) -> Ints:
    """The leader of each concept: itself, or that of the word that absorbs it."""
    leaders = np.arange(size)
    for lesser, greater, _ in collocations:
        leaders[lesser] = leaders[greater]
    return leaders


def word_senses(collection: Collection, frequency: Floats, notices: list[Notice]) -> dict[int, list[int]]:
    """The senses of the important words, in order. Names, and words of other languages, have none."""
    incidence = collection.incidence
    is_english = np.array([language.code == "en" for language in collection.languages], bool)
    if others := sorted({language.code for language in collection.languages} - {"en"}):
        message = f"WordNet is English only, so each word of text in {', '.join(others)} stands for itself"
        notices.append(Notice("english-only", message))
    in_english = incidence.sum_columns(is_english[collection.document_numbers[incidence.rows]] * 1.0) > 0
    is_known = in_english & (name_shares(collection)[: len(frequency)] <= _NAME_SHARE)
    words = largest(frequency, frequency > 0, _MOST_LOOKED_UP).tolist()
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
