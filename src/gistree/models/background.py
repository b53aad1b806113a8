"""How common terms are in general. The table holds checksums of the terms, and no text."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from gistree.models.file import FOLDER
from gistree.text.collection import Collection
from gistree.text.sparse import Floats, find_sorted

# The first row holds the totals, under the checksum of an empty term.
ROW = np.dtype([("checksum", "<u4"), ("count", "<f4"), ("documents", "<f4"), ("entropy", "<f4")])


class Background(NamedTuple):
    """An entry a term, which is 0 for those that the table lacks."""

    checksums: NDArray[np.uint32]
    counts: Floats
    documents: Floats
    # Over topics: high for a word that turns up everywhere.
    entropy: Floats
    all_words: float
    all_documents: float
    # A checksum for every term, even one that the table lacks.
    all_checksums: NDArray[np.uint32]


def table_path(language: str) -> Path:
    return FOLDER / f"background-{language}.npy"


def checksums(terms: Sequence[str]) -> NDArray[np.uint32]:
    return np.array([crc32(term.encode(errors="replace")) for term in terms], np.uint32)


def look_up(terms: Sequence[str], language: str) -> Background:
    table, wanted = _table(language), checksums(terms)
    places, is_there = find_sorted(table["checksum"], wanted)
    rows, found = table[places], is_there & (wanted != 0)
    counts, documents, entropy = (
        rows[name] * found.astype(float) for name in ("count", "documents", "entropy")
    )
    totals = float(table["count"][0]), float(table["documents"][0])
    return Background(wanted * found, counts, documents, entropy, *totals, wanted)


_known: WeakKeyDictionary[Collection, Background] = WeakKeyDictionary()


def background_of(collection: Collection) -> Background:
    """The background of its terms, in its main language. It is cached, since several stages ask."""
    if collection not in _known:
        _known[collection] = look_up(collection.term_names, collection.main_language)
    return _known[collection]


@cache
def _table(language: str) -> NDArray[np.void]:
    path = table_path(language)
    table: NDArray[np.void] = np.load(path) if path.exists() else np.zeros(1, ROW)
    return table
