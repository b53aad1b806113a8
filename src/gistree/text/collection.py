"""The analysed input: its distinct sentences, with each word as an integer id."""

import datetime
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from gistree.document import Document
from gistree.text.languages.language import Language
from gistree.text.sameness import fingerprint, say_the_same
from gistree.text.sparse import Floats, Ints, Mask, Sparse, count_each, distinct, ranges
from gistree.text.structure import Structure
from gistree.text.units import Unit, find_units
from gistree.text.vocabulary import Vocabulary, words_in


@dataclass(frozen=True, eq=False)
class Collection:
    """The distinct sentences of some documents. Each list or array has an entry a sentence, in order."""

    documents: Sequence[Document]
    languages: Sequence[Language]
    texts: list[str]
    units: list[Unit]
    # The later places of a sentence that occurs more than once.
    repeats: dict[int, list[Unit]]
    # How many sentences stand before this one in its document, and what share of the document they are.
    ordinals: Ints
    positions: Floats
    # Words as a budget counts them.
    lengths: Ints
    concept_ids: dict[str, int]
    # How often each sentence has each concept.
    incidence: Sparse
    # A term is a concept or, with an id after theirs, a function word.
    function_words: list[str]
    # Every word of the input as its term, and where each sentence starts among them and the last one ends.
    terms: Ints
    term_starts: Ints

    def __len__(self) -> int:
        return len(self.texts)

    def language_of(self, sentence: int) -> Language:
        return self.languages[self.units[sentence].document]

    def when(self, sentence: int) -> tuple[datetime.date, int]:
        """For sorting by date, and then by place."""
        return self.documents[self.units[sentence].document].date or datetime.date.max, sentence

    def terms_of(self, sentence: int) -> Ints:
        return self.terms[self.term_starts[sentence] : self.term_starts[sentence + 1]]

    def words_in(self, batch: slice) -> tuple[Ints, Ints]:
        """For every word of a run of sentences: its sentence, counted from the run's first, and its term."""
        return words_in(batch, self.terms, self.term_starts)

    def concepts_in(self, text: str, language: Language) -> list[int]:
        """Those of the text's concepts that the collection has, once for each time that they occur."""
        stems = language.concepts(language.words(text))
        return [self.concept_ids[stem] for stem in stems if stem in self.concept_ids]

    def terms_in(self, text: str) -> Ints:
        """Each word of a text in the main language as its term, or as -1 if the collection lacks it."""
        language = self.main_lists
        function_ids = {word: term for term, word in enumerate(self.function_words, len(self.concept_ids))}
        words = language.words(text)
        terms = [
            function_ids.get(word, -1) if stem is None else self.concept_ids.get(stem, -1)
            for word, stem in zip(words, language.concepts(words), strict=True)
        ]
        return np.array(terms, np.intp)

    def take(self, documents: Ints) -> "Subset":
        """Just those documents, with their sentences and terms numbered anew."""
        numbers = {document: number for number, document in enumerate(documents.tolist())}
        _, sentences = ranges(
            *(np.searchsorted(self.document_numbers, each) for each in (documents, documents + 1))
        )
        _, places = ranges(self.term_starts[sentences], self.term_starts[sentences + 1])
        used, terms = distinct(self.terms[places])
        names = [self.term_names[term] for term in used.tolist()]
        concepts = int(np.searchsorted(used, len(self.concept_ids)))
        rows, own = self.incidence.take_rows(sentences), sentences.tolist()

        def moved(units: Iterable[Unit]) -> list[Unit]:
            # Twice as quick as `_replace`.
            return [Unit(numbers[unit.document], *unit[1:]) for unit in units if unit.document in numbers]

        taken = replace(
            self,
            documents=[self.documents[document] for document in numbers],
            languages=[self.languages[document] for document in numbers],
            texts=[self.texts[sentence] for sentence in own],
            units=moved(self.units[sentence] for sentence in own),
            repeats={new: moved(self.repeats[old]) for new, old in enumerate(own) if old in self.repeats},
            ordinals=self.ordinals[sentences],
            positions=self.positions[sentences],
            lengths=self.lengths[sentences],
            concept_ids={name: concept for concept, name in enumerate(names[:concepts])},
            incidence=Sparse(
                rows.rows, np.searchsorted(used, rows.columns), rows.values, (len(own), concepts)
            ).compact(),
            function_words=names[concepts:],
            terms=terms,
            term_starts=np.cumsum([0, *np.diff(self.term_starts)[sentences].tolist()]),
        )
        return Subset(taken, sentences, used)

    @cached_property
    def term_counts(self) -> Ints:
        return count_each(self.terms, len(self.term_names))

    @cached_property
    def memo(self) -> dict[object, Any]:
        """Where other modules keep what they work out from it, so that a second question costs less."""
        return {}

    @cached_property
    def term_names(self) -> list[str]:
        return [*self.concept_ids, *self.function_words]

    @property
    def places(self) -> list[tuple[int, Unit]]:
        """Each sentence with each place where it stands: all first places, and then the repeats."""
        repeats = [(sentence, unit) for sentence, units in self.repeats.items() for unit in units]
        return [*enumerate(self.units), *repeats]

    @cached_property
    def copies(self) -> Ints:
        """How often each sentence occurs."""
        copies = np.ones(len(self), np.intp)
        copies[list(self.repeats)] += np.array([len(places) for places in self.repeats.values()], np.intp)
        return copies

    @cached_property
    def document_numbers(self) -> Ints:
        return np.array([unit.document for unit in self.units], np.intp)

    @cached_property
    def structure(self) -> Structure:
        return Structure(self.units)

    @cached_property
    def spoken(self) -> Mask:
        return np.array([unit.block.is_spoken for unit in self.units], bool)

    @cached_property
    def confidence(self) -> Floats:
        """The recognizer's, as a share of that in a well recognized sentence; 1 where there is none."""
        known = np.array([unit.place.confidence for unit in self.units], float)
        if np.isnan(known).all():
            return np.ones(len(self))
        shares: Floats = np.nan_to_num(known / (np.nanpercentile(known, 90) or 1), nan=1).clip(0.01, 1)
        return shares

    @cached_property
    def main_language(self) -> str:
        sizes: Counter[str] = Counter()
        for document, language in zip(self.documents, self.languages, strict=True):
            sizes[language.code] += len(document.text)
        return max(sizes, key=sizes.__getitem__, default="und")

    @property
    def main_lists(self) -> Language:
        """The main language itself, with its word lists."""
        return next(each for each in self.languages if each.code == self.main_language)


class Subset(NamedTuple):
    collection: Collection
    # The number in the whole collection of each of its sentences, and of each of its terms.
    sentences: Ints
    terms: Ints


def analyze(documents: Sequence[Document], languages: Sequence[Language], asides: bool = False) -> Collection:
    """With `asides`, table rows, lines of code, captions, and front and back matter count too."""
    texts: list[str] = []
    units: list[Unit] = []
    repeats: dict[int, list[Unit]] = defaultdict(list)
    # By fingerprint, since the statements themselves would be another copy of the input.
    first_saying: dict[int, int] = {}
    ordinals, document_sizes = array("q"), array("q")
    # Where each document's sentences start, and the last one's end.
    starts = [0]
    for number, (document, language) in enumerate(zip(documents, languages, strict=True)):
        found = find_units(document, number, language, asides)
        for ordinal, (text, unit) in enumerate(found):
            first = first_saying.setdefault(fingerprint(text), len(texts))
            if first < len(texts) and say_the_same(text, texts[first], language.code):
                repeats[first].append(unit)
            else:
                ordinals.append(ordinal)
                texts.append(text)
                units.append(unit)
        document_sizes.extend([len(found)] * (len(texts) - starts[-1]))
        starts.append(len(texts))
    del first_saying
    vocabulary, lengths = Vocabulary(), array("q")
    for language, run in groupby(range(len(documents)), languages.__getitem__):
        numbers = list(run)
        lengths.extend(vocabulary.add(texts[starts[numbers[0]] : starts[numbers[-1] + 1]], language))
    words = vocabulary.terms()
    return Collection(
        documents=documents,
        languages=languages,
        texts=texts,
        units=units,
        repeats=dict(repeats),
        ordinals=np.asarray(ordinals),
        positions=np.asarray(ordinals) / np.asarray(document_sizes),
        lengths=np.maximum(np.asarray(lengths), 1),
        concept_ids=words.concept_ids,
        incidence=words.incidence(),
        function_words=words.function_words,
        terms=words.terms,
        term_starts=words.starts,
    )
