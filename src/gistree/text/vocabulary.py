"""From sentences to integer ids, with each distinct word found and stemmed only once.

A chunk is what stands between two spaces, such as `"Pumps,`. Sentences are first only split into chunks,
which is fast. Words are then found in the distinct chunks, and stems for the distinct words.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from gistree.text.languages import unspaced
from gistree.text.languages.language import Language, count_words
from gistree.text.sparse import Ints, Sparse, batches, count_each, empty_ids, ranges, sorting_order

# The chunks of this many sentences fit in the processor's cache.
_SPLIT_AT_ONCE = 100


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
            for batch in batches(len(self.starts) - 1):
                sentences, terms = words_in(batch, self.terms, self.starts)
                kept = np.flatnonzero(terms < concepts)
                yield Sparse.counting(sentences[kept], terms[kept], (batch.stop - batch.start, concepts))

        return Sparse.stacking(parts(), concepts, int(np.count_nonzero(self.terms < concepts)))


def words_in(batch: slice, terms: Ints, starts: Ints) -> tuple[Ints, Ints]:
    """For every word of a run of sentences: its sentence, counted from the run's first, and its term."""
    sizes = np.diff(starts[batch.start : batch.stop + 1])
    own = terms[starts[batch.start] : starts[batch.stop]]
    return np.arange(len(sizes)).repeat(sizes), own.astype(np.intp, copy=False)


class Vocabulary:
    """Takes sentences, a language at a time. Terms are numbered by language, and then as they come."""

    def __init__(self) -> None:
        new_id = count().__next__
        self._chunk_ids: dict[Language, dict[str, int]] = defaultdict(lambda: defaultdict(new_id))
        # The id of every chunk in order, and how many chunks each sentence has.
        self._chunks = array("I")
        self._sizes: list[int] = []

    def add(self, sentences: list[str], language: Language) -> list[int]:
        """Takes sentences with single spaces, and gives their lengths in words as a budget counts them."""
        lengths: list[int] = []
        for start in range(0, len(sentences), _SPLIT_AT_ONCE):
            run = sentences[start : start + _SPLIT_AT_ONCE]
            text = " ".join(run)
            if unspaced.occurs_in(text):
                # In Chinese, where a word ends depends on its neighbours, so a sentence is one chunk.
                split = [[each] if unspaced.occurs_in(each) else each.split() for each in run]
                chunks, sizes = list(chain.from_iterable(split)), list(map(len, split))
                lengths += [count_words(sentence, language.code) for sentence in run]
            else:
                # "Pumps," and "pumps" need not be two chunks.
                text = text.lower() if text.isascii() else text
                chunks = text.replace(", ", " ").split(" ")
                sizes = [sentence.count(" ") + 1 for sentence in run]
                lengths += sizes
            self._chunks.fromlist(list(map(self._chunk_ids[language].__getitem__, chunks)))
            self._sizes += sizes
        return lengths

    def terms(self) -> Terms:
        """The terms of all the sentences."""
        lexicon, of_chunk = self._lexicon()
        chunks, chunk_starts = np.asarray(self._chunks), np.cumsum([0, *self._sizes])
        word_counts = np.diff(lexicon.starts)
        terms = empty_ids(int(count_each(chunks, len(of_chunk)) @ word_counts[of_chunk]))
        starts = np.zeros(len(chunk_starts), np.intp)
        for batch in batches(len(self._sizes)):
            first, last = batch.start, batch.stop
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
        places = sorting_order(np.array(order, np.intp))
        return Terms(concept_ids, list(function_ids), terms, np.cumsum(sizes)), places


def _words_of(chunks: Iterable[str], language: Language) -> tuple[list[str], Ints, list[int]]:
    """The distinct words; every word of the chunks, as an index among those; and how many each chunk has."""
    words: list[str] = []
    sizes = []
    for chunk in chunks:
        # Most chunks are one plain word, which needs no pattern.
        letters = chunk.strip(".,;:?!()\"'`")
        if letters.isalpha() and letters.isascii():
            words.append(letters.lower())
            sizes.append(1)
        else:
            found = language.words(chunk)
            words += found
            sizes.append(len(found))
    ids = dict(zip(dict.fromkeys(words), count()))
    return list(ids), np.fromiter(map(ids.__getitem__, words), np.intp, len(words)), sizes
