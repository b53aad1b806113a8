"""Where a long text changes its subject."""

from itertools import pairwise

import numpy as np

from gistree.engine.scoring.vectors import unit_vectors
from gistree.text.collection import Collection
from gistree.text.sparse import Floats, Ints, Sparse

MOST_TOPICS = 10
# The smallest topic, as a share of the words and in sentences.
_SMALLEST_SHARE, _FEWEST_SENTENCES = 0.04, 4


def topic_starts(collection: Collection, most: int = MOST_TOPICS) -> list[int]:
    """The first sentence of each topic: 0, and then the clearest change first.

    So the first few, sorted, are the same text in fewer topics. A stretch holds together as far as its
    sentences' vectors point one way, which is the length of their sum. Each cut is the one that adds most to
    the total of those lengths.
    """
    vectors = unit_vectors(collection.incidence)
    words_before = np.cumsum([0, *collection.lengths.tolist()])
    paragraphs = collection.structure.paragraphs
    # Text with hardly any paragraphs may be cut at any sentence.
    may_start = paragraphs.places == 0 if len(paragraphs) >= 2 * most else np.ones(len(collection), bool)

    def best_cut(start: int, end: int) -> tuple[float, int]:
        cuts = np.arange(start + _FEWEST_SENTENCES, end - _FEWEST_SENTENCES + 1)
        shorter = np.minimum(words_before[cuts] - words_before[start], words_before[end] - words_before[cuts])
        cuts = cuts[may_start[cuts] & (shorter >= _SMALLEST_SHARE * words_before[-1])]
        if not len(cuts):
            return 0, start
        forwards = _lengths_of_sums(vectors, np.arange(start, end))
        backwards = _lengths_of_sums(vectors, np.arange(end - 1, start - 1, -1))
        gains = forwards[cuts - start - 1] + backwards[end - cuts - 1] - forwards[-1]
        return gains.max(), int(cuts[gains.argmax()])

    starts, stretches = [0], {(0, len(collection)): best_cut(0, len(collection))}
    while len(starts) < most:
        start, end = max(stretches, key=stretches.__getitem__)
        gain, cut = stretches.pop((start, end))
        if gain <= 0:
            break
        starts.append(cut)
        stretches |= {half: best_cut(*half) for half in pairwise((start, cut, end))}
    return starts


def topic_numbers(starts: list[int], sentences: int) -> Ints:
    """The topic of each sentence, counted in the order of the text."""
    return np.searchsorted(sorted(starts), np.arange(sentences), "right") - 1


def _lengths_of_sums(vectors: Sparse, sentences: Ints) -> Floats:
    """The length of the sum of the first sentence's vector, of the first two, and so on."""
    by_concept = vectors.take_rows(sentences).transposed
    totals = np.cumsum(by_concept.values) - by_concept.values
    earlier = totals - totals[by_concept.starts[by_concept.rows]]
    # Adding v to a sum s adds v² + 2sv to its square.
    added = by_concept.sum_columns(by_concept.values * (by_concept.values + 2 * earlier))
    lengths: Floats = np.sqrt(np.cumsum(added))
    return lengths
