"""Documents that are nearly the same, found without comparing all pairs."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from gistree.text.collection import Collection
from gistree.text.sparse import Sparse

_BANDS, _HASHES_A_BAND = 16, 4
# The share of their runs of three words that two have in common.
_ALIKE = 0.6
_MOST_COMPARED = 20


def near_duplicates(collection: Collection, held: Sparse) -> list[list[int]]:
    """Groups of documents, by MinHash. `held` has each document's sentences."""
    documents = np.flatnonzero(np.diff(held.starts))
    signatures = _signatures(collection, held.take_rows(documents))
    groups: dict[int, list[int]] = {}
    buckets: dict[tuple[int, bytes], list[int]] = defaultdict(list)
    for row, signature in enumerate(signatures):
        own = [buckets[band, part.tobytes()] for band, part in enumerate(signature.reshape(_BANDS, -1))]
        rivals = sorted({first for bucket in own for first in bucket[:_MOST_COMPARED]})
        first = next((each for each in rivals if np.mean(signatures[each] == signature) >= _ALIKE), row)
        groups.setdefault(first, []).append(int(documents[row]))
        for bucket in own if first == row else ():
            bucket.append(row)
    return [group for group in groups.values() if group[1:]]


def _signatures(collection: Collection, held: Sparse) -> NDArray[np.uint64]:
    chance, starts = np.random.default_rng(0), collection.term_starts
    sentences = np.repeat(np.arange(len(collection)), np.diff(starts))
    terms = collection.terms.astype(np.uint64) + np.uint64(1)
    runs = terms.copy()
    for back in 1, 2:
        runs[back:] += (terms[:-back] * (sentences[back:] == sentences[:-back])) << np.uint64(21 * back)
    runs ^= runs * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(29)
    # The last place serves a sentence without a word.
    runs = np.append(runs, np.uint64(1))
    columns = [
        np.minimum.reduceat(np.minimum.reduceat(runs * factor, starts)[held.columns], held.starts[:-1])
        for factor in chance.integers(2**64, size=_BANDS * _HASHES_A_BAND, dtype=np.uint64) | np.uint64(1)
    ]
    return np.column_stack(columns)
