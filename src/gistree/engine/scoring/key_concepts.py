"""The concepts that best show what the input is about, and their names in its own spelling."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Literal

import numpy as np

from gistree.engine.concepts.groups import (
    absorbers,
    find_collocations,
    regrouped,
    synonym_leaders,
    word_senses,
)
from gistree.engine.concepts.tree import Concept
from gistree.engine.scoring.frequency import importance
from gistree.errors import Notice
from gistree.models.background import look_up
from gistree.text.collection import Collection
from gistree.text.languages import unspaced
from gistree.text.query import Query
from gistree.text.sparse import Floats, Ints, Mask, largest
from gistree.text.spelling import name_shares, spell

Kind = Literal["word", "phrase", "synset", "topic"]
_Terms = tuple[int, ...]
# Beyond this, a word that is rarer still in general says no more.
_MOST_SURPRISE = 3.5
# For a scrap of a word, such as a bare figure or the stammer "th".
_SCRAP_WEIGHT = 0.05
_SAMPLED_SENTENCES, _MOST_NAMES = 60, 3


class KeyConcepts:
    """The input's words, phrases or synonym sets, ranked by keyness. The kind "topic" uses phrases."""

    def __init__(
        self, collection: Collection, query: Query | None, kind: Kind, notices: list[Notice]
    ) -> None:
        frequency = importance(collection, query)
        self.leaders = np.arange(len(frequency))
        is_phrase = np.zeros(len(frequency), bool)
        self._as_phrases = kind in ("phrase", "topic")
        if self._as_phrases:
            self.leaders = absorbers(find_collocations(collection, frequency), len(frequency))
            sizes = collection.incidence.column_sizes()
            # The phrase, and not the word alone, is what most of these sentences have.
            is_absorbed = self.leaders != np.arange(len(sizes))
            is_phrase[self.leaders[is_absorbed & (sizes > sizes[self.leaders] / 2)]] = True
        elif kind == "synset":
            self.leaders = synonym_leaders(word_senses(collection, frequency, notices), len(frequency))
        self.collection, self.query = regrouped(collection, self.leaders), query
        self._matching = np.flatnonzero(query.matches) if query else np.arange(len(collection))
        self.spans = self.collection.incidence.take_rows(self._matching)
        self.name_shares = name_shares(collection)[: len(frequency)]
        self.keyness = _keyness(self.collection, query, is_phrase, self.name_shares > 0.5)

    def best(self, count: int, among: Mask | bool = True) -> Ints:
        """The top `count` concepts, commonest first. Those of one sentence are left out, if any has more."""
        sizes = self.spans.column_sizes()
        concepts = largest(self.keyness, (sizes >= np.clip(sizes.max(initial=0), 1, 2)) & among, count)
        return concepts[np.argsort(-sizes[concepts], kind="stable")]

    def members(self, concept: int) -> set[int]:
        return set(np.flatnonzero(self.leaders == concept).tolist())

    def sentences(self, concept: int) -> Ints:
        return self._matching[self.spans.transposed.row(concept)]

    def concept(self, concept: int) -> Concept:
        return self.named(concept)[0]

    def named(self, concept: int) -> tuple[Concept, Ints]:
        """The concept, and the sentences that it counts. One word of a phrase is not the phrase."""
        sentences = self.sentences(concept)
        names = _names_of(self.members(concept), sentences, self.collection, self._as_phrases)
        if self._as_phrases:
            sentences = np.intersect1d(sentences, _holding(next(iter(names)), self.collection))
        label, *also = names.values()
        return Concept(label=label, count=len(sentences), also=tuple(also)), sentences


def _holding(phrase: _Terms, collection: Collection) -> Ints:
    """The sentences that have these terms in a row."""
    starts = np.flatnonzero(collection.terms == phrase[0])
    sentences = np.searchsorted(collection.term_starts, starts, "right") - 1
    is_whole = starts + len(phrase) <= collection.term_starts[sentences + 1]
    for offset, term in enumerate(phrase):
        is_whole &= collection.terms.take(starts + offset, mode="clip") == term
    return sentences[is_whole]


def _keyness(collection: Collection, query: Query | None, is_phrase: Mask, is_name: Mask) -> Floats:
    """Each concept's frequency, times how much commoner it is here than in general."""
    frequency, names = importance(collection, query), list(collection.concept_ids)
    background = look_up(names, collection.main_language)
    words = np.diff(collection.term_starts)[query.matches if query else slice(None)].sum()
    expected = (background.counts + 3) / (background.all_words or np.inf) * words
    surprise = np.log(frequency.clip(min=1) / expected.clip(min=1e-9)).clip(0.1, _MOST_SURPRISE)
    surprise[is_phrase] = _MOST_SURPRISE
    is_scrap = np.array([name[0].isdigit() or (name.isascii() and len(name) < 3) for name in names], bool)
    values: Floats = frequency * surprise**2 * np.where(is_scrap & ~(is_name | is_phrase), _SCRAP_WEIGHT, 1)
    return values


def _names_of(
    members: set[int], sentences: Ints, collection: Collection, as_phrases: bool
) -> dict[_Terms, str]:
    """The commonest ways in which the sentences write a group of concepts; the first is its label."""
    sample = sentences[np.unique(np.linspace(0, len(sentences) - 1, _SAMPLED_SENTENCES).astype(np.intp))]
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
        others = [terms for terms in others if len(terms) > 1 and spellings[terms].total() > 1]
    return {terms: _usual(spellings[terms]) for terms in [label, *others][:_MOST_NAMES]}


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
    usual = [term for term, count in following.items() if count > following.total() / 2]
    names = {term: collection.term_names[term] for term in usual}
    return {
        term
        for term, name in names.items()
        if len(name) == 1 and unspaced.occurs_in(name) and name not in stop_words
    }


def _tidy(name: str) -> str:
    """Without a possessive, and with the last stop of "U.N."."""
    return re.sub(r"(?<=\.[^\W\d])$", ".", re.sub(r"['’]s$", "", name))


def _usual(spellings: Counter[str]) -> str:
    """The commonest spelling. Lower case counts for more, as a capital may only mark a sentence's start."""
    return max(spellings, key=lambda name: spellings[name] * (5 if name.islower() else 1))
