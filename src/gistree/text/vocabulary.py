"""From sentences to integer ids, with each distinct word found and stemmed only once.

A chunk is what stands between two spaces, such as `"Pumps,`. Sentences are first only split into chunks,
which is fast. Words are then found in the distinct chunks, and stems for the distinct words.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gistree.text.languages import unspaced
from gistree.text.languages.language import Language, count_words
from gistree.text.sparse import Ints, Sparse, ranges

# Working on so many sentences at a time keeps the temporary arrays small.
_SENTENCES_AT_ONCE = 20_000


class Terms(NamedTuple):
    """The words of some sentences. A term is a concept or, with an id after theirs, a function word."""

    concept_ids: dict[str, int]
    function_words: list[str]
    # Every word as its term, and where each sentence starts among them and the last one ends.
    terms: Ints
    starts: Ints

    def incidence(self) -> Sparse:
        """How often each sentence has each concept."""
        concepts = len(self.concept_ids)

        def parts() -> Iterator[Sparse]:
            for first, last in _batches(len(self.starts) - 1):
                terms = self.terms[self.starts[first] : self.starts[last]]
                sentences = np.repeat(np.arange(last - first), np.diff(self.starts[first : last + 1]))
                is_concept = terms < concepts
                yield Sparse.counting(sentences[is_concept], terms[is_concept], (last - first, concepts))

        return Sparse.stacking(parts(), concepts, int(np.count_nonzero(self.terms < concepts)))


class Vocabulary:
    """Takes sentences, a document at a time. Terms are numbered by language, and then as they come."""

    def __init__(self) -> None:
        new_id = count().__next__
        self._chunk_ids: dict[Language, dict[str, int]] = defaultdict(lambda: defaultdict(new_id))
        # The id of every chunk in order, an array a document; and how many chunks each sentence has.
        self._chunks: list[NDArray[np.int32]] = [np.empty(0, np.int32)]
        self._sizes: list[int] = []

    def add(self, sentences: list[str], language: Language) -> list[int]:
        """Takes sentences with single spaces, and gives their lengths in words as a budget counts them."""
        chunks: Iterable[list[str]]
        if all(map(str.isascii, sentences)) or not any(map(unspaced.occurs_in, sentences)):
            chunks = map(str.split, sentences)
            lengths = sizes = [sentence.count(" ") + 1 for sentence in sentences]
        else:
            # In Chinese, where a word ends depends on its neighbours, so a sentence is one chunk.
            chunks = [[each] if unspaced.occurs_in(each) else each.split() for each in sentences]
            sizes = list(map(len, chunks))
            lengths = [count_words(sentence, language.code) for sentence in sentences]
        ids = map(self._chunk_ids[language].__getitem__, chain.from_iterable(chunks))
        self._chunks.append(np.fromiter(ids, np.int32, sum(sizes)))
        self._sizes += sizes
        return lengths

    def terms(self) -> Terms:
        """Those of all the sentences."""
        lexicon, of_chunk = self._lexicon()
        chunks = np.concatenate(self._chunks)
        self._chunks = [chunks]
        chunk_starts = np.cumsum([0, *self._sizes])
        word_counts = np.diff(lexicon.starts)
        terms = np.empty(word_counts[of_chunk].astype(np.int32)[chunks].sum(), np.intp)
        starts = np.zeros(len(chunk_starts), np.intp)
        for first, last in _batches(len(self._sizes)):
            entries = of_chunk[chunks[chunk_starts[first] : chunk_starts[last]]]
            _, words = ranges(lexicon.starts[entries], lexicon.starts[entries + 1])
            last_chunks = chunk_starts[first + 1 : last + 1] - chunk_starts[first] - 1
            starts[first + 1 : last + 1] = starts[first] + np.cumsum(word_counts[entries])[last_chunks]
            terms[starts[first] : starts[last]] = lexicon.terms[words]
        return lexicon._replace(terms=terms, starts=starts)

    def _lexicon(self) -> tuple[Terms, Ints]:
        """The terms of the distinct chunks, as if each were a sentence; and the place of each chunk id."""
        concept_ids: dict[str, int] = {}
        function_ids: dict[str, int] = {}
        parts, sizes, order = [np.empty(0, np.intp)], [0], list[int]()
        for language, chunk_ids in self._chunk_ids.items():
            distinct, words, word_counts = _words_of(chunk_ids, language)
            # Function words count down from -1, until the number of concepts is known.
            term_of_word = [
                -1 - function_ids.setdefault(word, len(function_ids))
                if stem is None
                else concept_ids.setdefault(stem, len(concept_ids))
                for word, stem in zip(distinct, language.concepts(distinct), strict=True)
            ]
            parts.append(np.array(term_of_word, np.intp)[words])
            sizes += word_counts
            order += chunk_ids.values()
        terms = np.concatenate(parts)
        terms = np.where(terms < 0, len(concept_ids) - 1 - terms, terms)
        return Terms(concept_ids, list(function_ids), terms, np.cumsum(sizes)), np.argsort(order)


def _words_of(chunks: Iterable[str], language: Language) -> tuple[list[str], Ints, list[int]]:
    """The distinct words; every word of the chunks, as an index among those; and how many each chunk has."""
    ids: dict[str, int] = defaultdict(count().__next__)
    words: list[int] = []
    sizes = []
    for chunk in chunks:
        # Most chunks are one plain word, which needs no pattern.
        letters = chunk.strip(".,;:?!()\"'`")
        if letters.isalpha() and letters.isascii():
            words.append(ids[letters.lower()])
            sizes.append(1)
        else:
            found = language.words(chunk)
            words += map(ids.__getitem__, found)
            sizes.append(len(found))
    return list(ids), np.array(words, np.intp), sizes


def _batches(sentences: int) -> Iterator[tuple[int, int]]:
    for first in range(0, sentences, _SENTENCES_AT_ONCE):
        yield first, min(first + _SENTENCES_AT_ONCE, sentences)
