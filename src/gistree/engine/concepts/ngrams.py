"""Concepts and pairs of neighbouring words, as the things that a summary can cover."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Floats, Ints, Mask, Sparse, batches, distinct, find_sorted, largest

# The most n-grams that are kept in the end, and while a large input is still being counted.
_MOST_NGRAMS, _MOST_COUNTED = 100_000, 500_000
_MOST_NAMED = 4
# On large input, a sentence that matches the query best counts as this many others.
_BY_QUERY = 100


@dataclass(frozen=True)
class Ngrams:
    """Each has a concept in it. A single word is both its own first and last term."""

    firsts: Ints
    lasts: Ints
    is_pair: Mask
    # How often each sentence has each.
    incidence: Sparse

    def __len__(self) -> int:
        return len(self.firsts)

    def terms(self, ngram: int) -> tuple[int, ...]:
        return (int(self.firsts[ngram]), int(self.lasts[ngram]))[: 1 + int(self.is_pair[ngram])]

    def weightiest(self, among: Ints, weights: Floats) -> tuple[tuple[int, ...], ...]:
        """The terms of the heaviest that have no function word, and no word in common."""
        concepts = self.firsts[among[~self.is_pair[among]]].tolist()
        unnamed = set(concepts)
        found: list[tuple[int, ...]] = []
        for ngram in among[np.argsort(-weights[among], kind="stable")].tolist():
            if len(found) < _MOST_NAMED and unnamed.issuperset(terms := self.terms(ngram)):
                unnamed.difference_update(terms)
                found.append(terms)
        return tuple(found)

    def held_by(self, terms: Ints) -> Mask:
        """Which of them a text holds, from its terms in order."""
        pairs = (terms[:-1].astype(np.intp) << 32) + terms[1:]
        known = np.minimum(terms[:-1], terms[1:]) >= 0
        return np.where(
            self.is_pair, np.isin((self.firsts << 32) + self.lasts, pairs[known]), np.isin(self.firsts, terms)
        )


def find_ngrams(collection: Collection, query: Query | None) -> Ngrams:
    """Of very many, the commonest."""
    size, concepts = len(collection.term_names), len(collection.concept_ids)
    if len(collection.terms) <= _MOST_NGRAMS // 2:
        # Each word starts at most two n-grams, so all are kept.
        rows, found = _occurrences(collection, slice(0, len(collection)))
        keys, columns = distinct(found)
        incidence = Sparse.counting(rows, columns, (len(collection), len(keys)))
    else:
        keys = _commonest(collection, query)
        incidence = Sparse.stacking(_incidences(collection, keys), len(keys), 2 * len(collection.terms))
    is_pair = keys >= concepts
    firsts, lasts = (np.where(is_pair, terms, keys) for terms in np.divmod(keys - concepts, max(size, 1)))
    return Ngrams(firsts, lasts, is_pair, incidence)


def _occurrences(collection: Collection, batch: slice) -> tuple[Ints, Ints]:
    """The sentence and the key of each. A concept's key is its id, and the keys of pairs come after those."""
    sentences, terms = collection.words_in(batch)
    size, concepts = len(collection.term_names), len(collection.concept_ids)
    content = terms < concepts
    words = np.flatnonzero(content)
    starts = np.flatnonzero((sentences[:-1] == sentences[1:]) & (content[:-1] | content[1:]))
    pairs = concepts + terms[starts] * size + terms[starts + 1]
    return np.concatenate([sentences[words], sentences[starts]]), np.concatenate([terms[words], pairs])


def _commonest(collection: Collection, query: Query | None) -> Ints:
    """Their keys, in order."""
    weights = 1 + _BY_QUERY * query.relevance if query else np.ones(len(collection))
    keys, counts = np.empty(0, np.intp), np.empty(0)
    for batch in batches(len(collection)):
        if len(keys) > _MOST_COUNTED:
            kept = largest(counts, counts > 0, _MOST_COUNTED)
            keys, counts = keys[kept], counts[kept]
        rows, found = _occurrences(collection, batch)
        keys, places = distinct(np.concatenate([keys, found]))
        counts = np.bincount(places, np.concatenate([counts, weights[batch][rows]])).astype(float)
    return np.sort(keys[largest(counts, counts > 0, _MOST_NGRAMS)])


def _incidences(collection: Collection, keys: Ints) -> Iterator[Sparse]:
    """Which sentences have the n-grams with these keys, for one run of sentences after another."""
    for batch in batches(len(collection)):
        rows, found = _occurrences(collection, batch)
        own_keys, places = distinct(found)
        columns, is_kept = find_sorted(keys, own_keys)
        kept = is_kept[places]
        yield Sparse.counting(rows[kept], columns[places[kept]], (batch.stop - batch.start, len(keys)))
