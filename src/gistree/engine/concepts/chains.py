"""Lexical chains: nouns of related meaning, each in the one sense that the words around it suggest."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from gistree.models import wordnet
from gistree.text.collection import Collection
from gistree.text.sparse import Floats, Ints, Sparse

# The strength of the relation between two senses.
_SYNONYM, _NEAR, _SIBLING = 1.0, 0.5, 0.2
# Each sense of a word is about this many times as likely as the one before.
_RARER = 0.6
_SEGMENT_SENTENCES = 12

Senses = dict[int, list[int]]


def noun_senses(senses: Senses) -> Senses:
    """The noun senses of each word that has one among its first two senses, or that WordNet lacks."""
    return {
        word: list(filter(wordnet.is_noun, own))
        for word, own in senses.items()
        if not own or any(map(wordnet.is_noun, own[:2]))
    }


def disambiguate(senses: Senses, collection: Collection) -> dict[int, int]:
    """One sense for each word: the one most related to the other words in the same stretches of text."""
    segments = _segments(collection)
    segments_of = {word: set(segments.row(word).tolist()) for word, own in senses.items() if own}
    index, chosen = _Index(), {}
    for word, own in senses.items():
        for place, sense in enumerate(own):
            index.add(sense, (word, _RARER**place))
    for word in segments_of:
        support = [
            sum(
                strength * odds * len(segments_of[word] & segments_of[other]) / len(segments_of[word])
                for (other, odds), strength in index.related(sense)
                if other != word
            )
            for sense in senses[word]
        ]
        best = max(range(len(support)), key=lambda place: _RARER**place * (_SIBLING + support[place]))
        chosen[word] = senses[word][best]
    return chosen


def chain_leaders(chosen: dict[int, int], size: int) -> Ints:
    """A word joins the chain whose leader is closest in meaning.

    If it could join through any member, all the chains would merge into one.
    """
    leaders, index = np.arange(size), _Index()
    for word, sense in chosen.items():
        if closest := next(index.related(sense), None):
            (leader, _odds), _strength = closest
            leaders[word] = leader
        else:
            index.add(sense, (word, 1))
    return leaders


def chain_strengths(leaders: Ints, frequency: Floats) -> Floats:
    """Each chain's length times its homogeneity (1 − distinct words / length), indexed by its leader."""
    return np.bincount(leaders, (frequency - 1).clip(min=0), len(leaders)).astype(float)


def _segments(collection: Collection) -> Sparse:
    """The stretches of the documents that each concept is in."""
    stretches = collection.document_numbers * len(collection) + collection.ordinals // _SEGMENT_SENTENCES
    kept, numbers = np.unique(stretches, return_inverse=True)
    incidence = collection.incidence
    return Sparse.counting(incidence.columns, numbers[incidence.rows], (incidence.shape[1], len(kept)))


# A word, and how likely it is to have a sense.
_Entry = tuple[int, float]


class _Index:
    """Finds the words whose senses are related to a given one, without comparing all pairs."""

    def __init__(self) -> None:
        self._at: dict[int, list[_Entry]] = defaultdict(list)
        self._under: dict[int, list[_Entry]] = defaultdict(list)
        self._linked_to: dict[int, list[_Entry]] = defaultdict(list)

    def add(self, sense: int, entry: _Entry) -> None:
        self._at[sense].append(entry)
        for kind in wordnet.hypernyms(sense):
            self._under[kind].append(entry)
        for whole in wordnet.links(sense):
            self._linked_to[whole].append(entry)

    def related(self, sense: int) -> Iterator[tuple[_Entry, float]]:
        """Each with the strength of the relation, the strongest first."""
        kinds = wordnet.hypernyms(sense)
        above = [self._at[each] for each in kinds + wordnet.links(sense)]
        for strength, lists in [
            (_SYNONYM, [self._at[sense]]),
            (_NEAR, [*above, self._under[sense], self._linked_to[sense]]),
            (_SIBLING, [self._under[kind] for kind in kinds]),
        ]:
            yield from ((entry, strength) for entries in lists for entry in entries)
