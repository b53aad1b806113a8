"""Concepts and pairs of neighbouring words, as the things that a summary can cover."""

from dataclasses import dataclass

import numpy as np

from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Floats, Ints, Mask, Sparse, largest

_MOST_NGRAMS = 100_000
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
        pairs = (terms[:-1] << 32) + terms[1:]
        known = np.minimum(terms[:-1], terms[1:]) >= 0
        return np.where(
            self.is_pair, np.isin((self.firsts << 32) + self.lasts, pairs[known]), np.isin(self.firsts, terms)
        )


def find_ngrams(collection: Collection, query: Query | None) -> Ngrams:
    """Of very many, the commonest."""
    terms, size, concepts = collection.terms, len(collection.term_names), len(collection.concept_ids)
    sentences = np.repeat(np.arange(len(collection)), np.diff(collection.term_starts))
    content = terms < concepts
    starts = np.flatnonzero((sentences[:-1] == sentences[1:]) & (content[:-1] | content[1:]))
    keys, pairs = np.unique(terms[starts] * size + terms[starts + 1], return_inverse=True)
    firsts, lasts = (np.concatenate([np.arange(concepts), part]) for part in np.divmod(keys, max(size, 1)))
    rows = np.concatenate([sentences[content], sentences[starts]])
    columns = np.concatenate([terms[content], concepts + pairs])
    kept = np.arange(len(firsts))
    if len(kept) > _MOST_NGRAMS:
        sizes = np.bincount(columns, 1 + _BY_QUERY * query.relevance[rows] if query else None).astype(float)
        kept = np.sort(largest(sizes, sizes > 0, _MOST_NGRAMS))
        numbers = np.full(len(firsts), -1)
        numbers[kept] = np.arange(len(kept))
        columns = numbers[columns]
        rows, columns = rows[columns >= 0], columns[columns >= 0]
    incidence = Sparse.counting(rows, columns, (len(collection), len(kept)))
    return Ngrams(firsts[kept], lasts[kept], kept >= concepts, incidence)
