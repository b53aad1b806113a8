"""Readable names for concepts, in the input's own spelling."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise

import numpy as np

from gistree.text.collection import Collection
from gistree.text.languages import unspaced
from gistree.text.sparse import Ints
from gistree.text.spelling import spell

_MOST_LOOKED_AT, _MOST_NAMES = 60, 3

_Terms = tuple[int, ...]


def names_of(members: set[int], sentences: Ints, collection: Collection, as_phrases: bool) -> list[str]:
    """The commonest ways in which the sentences write a group of concepts; the first is its label."""
    sample = sentences[np.unique(np.linspace(0, len(sentences) - 1, _MOST_LOOKED_AT).astype(np.intp))]
    if as_phrases:
        members = members | _suffixes(members, sample, collection)
    spellings: dict[_Terms, Counter[str]] = defaultdict(Counter)
    for sentence in sample.tolist():
        for terms, name in _mentions(members, sentence, collection, as_phrases):
            spellings[terms][_tidy(name)] += 1
    label, *others = sorted(spellings, key=lambda terms: (-spellings[terms].total(), -len(terms)))
    # A part of the label is no other name for it.
    others = [terms for terms in others if not set(terms) <= set(label)]
    if as_phrases:
        others = [terms for terms in others if terms[1:] and spellings[terms].total() > 1]
    return [_usual(spellings[terms]) for terms in [label, *others][:_MOST_NAMES]]


def _mentions(
    members: set[int], sentence: int, collection: Collection, as_phrases: bool
) -> Iterator[tuple[_Terms, str]]:
    for is_member, group in groupby(collection.terms_of(sentence).tolist(), members.__contains__):
        run = tuple(group) if is_member else ()
        if as_phrases and run and len(written := spell(run, sentence, collection)) == 1:
            yield run, written[0]
        else:
            yield from (((term,), spell([term], sentence, collection)[0]) for term in run)


def _suffixes(members: set[int], sample: Ints, collection: Collection) -> set[int]:
    """A lone Chinese character is no concept, but it ends many a term, such as 区块链."""
    following = Counter(
        after
        for sentence in sample.tolist()
        for term, after in pairwise(collection.terms_of(sentence).tolist())
        if term in members and after not in members
    )
    stop_words = collection.main_lists.stop_words
    return {
        term
        for term, count in following.items()
        for name in [collection.term_names[term]]
        if count > following.total() / 2
        and len(name) == 1
        and unspaced.occurs_in(name)
        and name not in stop_words
    }


def _tidy(name: str) -> str:
    """Without a possessive, and with the last stop of "U.N."."""
    return re.sub(r"(?<=\.[^\W\d])$", ".", re.sub(r"['’]s$", "", name))


def _usual(spellings: Counter[str]) -> str:
    """A capital may come from a title or the start of a sentence, so lower case counts for more."""
    return max(spellings, key=lambda name: spellings[name] * (5 if name.islower() else 1))
