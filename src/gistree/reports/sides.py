"""The two sides of a comparison, within one collection."""

import re
from collections.abc import Iterator
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from gistree.budget import Budget
from gistree.engine.scoring.key_concepts import KeyConcepts
from gistree.engine.scoring.vectors import cosines, cosines_with_sum, unit_vectors
from gistree.engine.selection.draft import Bias
from gistree.engine.summarizer import Picked, Summarizer
from gistree.errors import InputError
from gistree.reports.aspects import Chooser, find_aspects
from gistree.summary import Sentence, Summary
from gistree.text.collection import Collection
from gistree.text.languages.facts import NEGATION
from gistree.text.sparse import Floats, Ints, Mask, Sparse, largest

# How much a sentence loses for each word that the other side's summary, of about so many lines, would have.
_OVERLAP, _LINES = 1.55, 7
# The cosine at which two sentences say much the same, and how many sentences are tried for it.
_COUNTERPART, _MOST_MATCHED = 0.3, 100
# An aspect of one side that the other mentions in passing is not shared.
_LEAST_BALANCE = 0.5
_MOST_PAIRS = 5
# How much a sentence with a counterpart loses as a particular one. It may yet differ in its one key word.
_COMMON = 3


class Part(NamedTuple):
    summary: Summary
    picked: Picked
    bias: Bias


class Sides:
    def __init__(self, collection: Collection, is_first: Mask, names: tuple[str, str]) -> None:
        """`is_first` has an entry a document."""
        self._collection = collection
        first, second = np.zeros(len(collection), bool), np.zeros(len(collection), bool)
        for sentence, unit in collection.places:
            (first if is_first[unit.document] else second)[sentence] = True
        # A sentence that both sides have, word for word, is in both.
        self.sentences = first, second
        for name, held in zip(names, self.sentences, strict=True):
            if not held.any():
                raise InputError(f"nothing to compare: side {name!r} has no sentences")

    def parts(self, summarizer: Summarizer, budget: Budget | None, fill: bool) -> list[Part]:
        """What is particular to the first side, what to the second, and what is common."""

        def part(bias: Bias) -> Part:
            picked = summarizer.pick(budget, fill, bias)
            return Part(summarizer.outline(picked, "outline", budget), picked, bias)

        first, second = map(part, self._biases())
        taken = [pick.sentence for each in (first, second) for pick in each.picked.picks]
        return [first, second, part(self._common_bias(taken))]

    def _biases(self) -> Iterator[Bias]:
        (first, second), words = self.sentences, self._collection.incidence
        likeness, _ = self._matches
        for own, other, is_first in (first, second, True), (second, first, False):
            # For each word, the chance that a summary of the other side has it.
            chances = 1 - np.exp(-_LINES * words.sum_columns(other[words.rows] / other.sum()))
            purity = np.exp(-_OVERLAP * words.sum_rows(chances[words.columns]))
            purity *= (1 - likeness.clip(max=0.9) * (likeness >= _COUNTERPART)) ** _COMMON
            yield Bias(own & ~other, purity, partial(self._particular, is_first))

    def _common_bias(self, taken: list[int]) -> Bias:
        likeness, counterparts = self._matches
        allowed = likeness >= _COUNTERPART
        allowed[taken] = False
        # Of two counterparts, the shorter has less that is its own.
        lengths = self._collection.lengths * len(allowed) + np.arange(len(allowed))
        allowed &= ~(allowed[counterparts] & (lengths[counterparts] < lengths))
        return Bias(allowed, likeness, self._common)

    @cached_property
    def _matches(self) -> tuple[Floats, Ints]:
        """For the sentences likely to have one, the cosine with the other side's nearest, and which."""
        words, (first, second) = self._collection.incidence, self.sentences
        balance = _balance(self.leaning(words)) * np.log(words.column_sizes().clip(min=1))
        promise = words.sum_rows(balance[words.columns]) / np.sqrt(np.diff(words.starts).clip(min=1))
        vectors, texts = unit_vectors(words), self._collection.texts
        likeness: Floats = (first & second).astype(float)
        counterparts = np.arange(len(likeness))
        for sentence in largest(promise, first != second, _MOST_MATCHED).tolist():
            # One shared word is a shared subject: "Parking is free" and "Parking is dear".
            shared = words.transposed.take_rows(words.row(sentence)).column_sizes()
            values = cosines(vectors, sentence) * (shared >= 2) * (second if first[sentence] else first)
            if _agree(texts[sentence], texts[values.argmax()]):
                likeness[sentence], counterparts[sentence] = values.max(), values.argmax()
        return likeness, counterparts

    def _particular(self, is_first: bool, incidence: Sparse) -> Floats:
        leaning = self.leaning(incidence)
        return np.sqrt(leaning if is_first else 1 - leaning)

    def _common(self, incidence: Sparse) -> Floats:
        return _balance(self.leaning(incidence))

    def leaning(self, incidence: Sparse) -> Floats:
        """For each column: 1 if only the first side has it, 0 if only the second, whatever their sizes."""
        first, second = (
            incidence.sum_columns(side[incidence.rows] / max(side.sum(), 1)) for side in self.sentences
        )
        leaning: Floats = first / (first + second).clip(min=1e-12)
        return leaning


def _agree(first: str, second: str) -> bool:
    """Not if one is denied, or if both have figures and those differ."""
    own, other = (set(re.findall(r"\d+", text)) for text in (first, second))
    return bool(NEGATION.search(first)) == bool(NEGATION.search(second)) and (own <= other or other <= own)


def _balance(leaning: Floats) -> Floats:
    """1 for what both sides have alike, and 0 for what only one has."""
    return 4 * leaning * (1 - leaning)


def aspect_pairs(summarizer: Summarizer, sides: Sides) -> Iterator[tuple[str, Sentence, Sentence]]:
    """For the aspects that both speak of most, the most typical sentence of each. None is used twice."""
    if not summarizer.has_content:
        return
    key, chooser = KeyConcepts(summarizer.collection, summarizer.query, "phrase", []), Chooser(summarizer)
    vectors, (first, second) = unit_vectors(key.collection.incidence), sides.sentences
    unused = [first & ~second, second & ~first]
    balance = _balance(sides.leaning(key.collection.incidence))
    aspects = [each for each in find_aspects(key).tolist() if balance[each] >= _LEAST_BALANCE]
    aspects.sort(key=lambda aspect: -min(side[key.sentences(aspect)].sum() for side in unused))
    number = 0
    for aspect in aspects:
        spans = [key.sentences(aspect)[side[key.sentences(aspect)]] for side in unused]
        if number < _MOST_PAIRS and all(map(len, spans)):
            number += 1
            both = vectors.take_rows(np.concatenate(spans))
            picks = [
                chooser.best(span, cosines_with_sum(vectors.take_rows(span), both, np.ones(both.shape[0])))
                for span in spans
            ]
            for side, pick in zip(unused, picks, strict=True):
                side[pick.sentence] = False
            yield key.concept(aspect).label, chooser.line(picks[0], number), chooser.line(picks[1], number)
