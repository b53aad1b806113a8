"""The analysed input."""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gistree.analysis.sparse import Floats, Ints, Mask, Sparse
from gistree.analysis.units import Unit, find_units
from gistree.analysis.vocabulary import NO_CONCEPT, Vocabulary
from gistree.document import Document
from gistree.languages.language import Language
from gistree.languages.words import count_words

_QUOTES = re.compile("[\"'`“”‘’]")


@dataclass(frozen=True)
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

    def __len__(self) -> int:
        return len(self.texts)

    def language_of(self, sentence: int) -> Language:
        return self.languages[self.units[sentence].document]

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


def analyze(documents: Sequence[Document], languages: Sequence[Language]) -> Collection:
    texts: list[str] = []
    units: list[Unit] = []
    repeats: dict[int, list[Unit]] = defaultdict(list)
    first_saying: dict[str, int] = {}
    vocabulary = Vocabulary()
    words, word_counts, lengths, ordinals, document_sizes = (array("q") for _ in range(5))
    for number, (document, language) in enumerate(zip(documents, languages, strict=True)):
        ordinal = -1
        for ordinal, (text, unit) in enumerate(find_units(document, number, language)):
            first = first_saying.setdefault(wording(text), len(texts))
            if first < len(texts):
                repeats[first].append(unit)
                continue
            found = language.words(text)
            words.extend(vocabulary.ids(found, language))
            word_counts.append(len(found))
            lengths.append(count_words(text, language.code))
            ordinals.append(ordinal)
            texts.append(text)
            units.append(unit)
        document_sizes.extend([ordinal + 1] * (len(texts) - len(document_sizes)))

    concept_ids, concept_of_word = vocabulary.concepts()
    concepts = concept_of_word[np.asarray(words)]
    sentences = np.repeat(np.arange(len(texts)), word_counts)
    content = concepts != NO_CONCEPT
    return Collection(
        documents=documents,
        languages=languages,
        texts=texts,
        units=units,
        repeats=dict(repeats),
        ordinals=np.asarray(ordinals),
        positions=np.asarray(ordinals) / np.asarray(document_sizes),
        lengths=np.maximum(np.asarray(lengths), 1),
        concept_ids=concept_ids,
        incidence=Sparse.counting(sentences[content], concepts[content], (len(texts), len(concept_ids))),
    )


def wording(text: str) -> str:
    """Equal for sentences that differ only in case, quotes or final stop, never in a number or a "not"."""
    return _QUOTES.sub("", text.lower()).rstrip(".!。！ ")
