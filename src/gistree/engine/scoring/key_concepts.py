"""The concepts that best show what the input is about."""

from typing import Literal

import numpy as np

from gistree.engine.concepts.groups import regrouped
from gistree.engine.concepts.labels import names_of
from gistree.engine.concepts.phrases import absorbers, find_collocations
from gistree.engine.concepts.synsets import synonym_leaders, word_senses
from gistree.engine.concepts.tree import Concept
from gistree.engine.scoring.frequency import importance
from gistree.errors import Notice
from gistree.models.background import look_up
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Floats, Ints, Mask, largest
from gistree.text.spelling import name_shares

Kind = Literal["word", "phrase", "synset", "topic"]

# Beyond this, a word that is rarer still in general says no more.
_MOST_SURPRISE = 3.5
# Such as a bare figure, or the stammer "th".
_SCRAP = 0.05


class KeyConcepts:
    """Those of one kind. Topics are made of phrases."""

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
        """The commonest first. One that occurs once is taken only if all do."""
        sizes = self.spans.column_sizes()
        concepts = largest(self.keyness, (sizes >= np.clip(sizes.max(initial=0), 1, 2)) & among, count)
        return concepts[np.argsort(-sizes[concepts], kind="stable")]

    def members(self, concept: int) -> set[int]:
        return set(np.flatnonzero(self.leaders == concept).tolist())

    def sentences(self, concept: int) -> Ints:
        return self._matching[self.spans.transposed.row(concept)]

    def concept(self, concept: int) -> Concept:
        sentences = self.sentences(concept)
        label, *also = names_of(self.members(concept), sentences, self.collection, self._as_phrases)
        return Concept(label=label, count=len(sentences), also=tuple(also))


def _keyness(collection: Collection, query: Query | None, is_phrase: Mask, is_name: Mask) -> Floats:
    """Its frequency, times how much commoner it is than in general."""
    frequency, names = importance(collection, query), list(collection.concept_ids)
    background = look_up(names, collection.main_language)
    words = np.diff(collection.term_starts)[query.matches if query else slice(None)].sum()
    expected = (background.counts + 3) / (background.all_words or np.inf) * words
    surprise = np.log(frequency.clip(min=1) / expected.clip(min=1e-9)).clip(0.1, _MOST_SURPRISE)
    surprise[is_phrase] = _MOST_SURPRISE
    is_scrap = np.array([name[0].isdigit() or (name.isascii() and len(name) < 3) for name in names], bool)
    values: Floats = frequency * surprise**2 * np.where(is_scrap & ~(is_name | is_phrase), _SCRAP, 1)
    return values
