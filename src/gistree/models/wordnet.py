"""What gistree keeps of WordNet 3.0. A sense is the number of its synonym set."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from gistree.models.background import checksums
from gistree.models.file import FOLDER
from gistree.text.sparse import find_sorted

PATH = FOLDER / "wordnet.npz"


class _Lists:
    """A list of numbers for each row, stored end to end."""

    def __init__(self, name: str) -> None:
        with np.load(PATH) as table:
            self._values, sizes = table[name], table[f"{name} sizes"]
        self._starts = np.concatenate([[0], np.cumsum(sizes, dtype=np.intp)])

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, row: int) -> list[int]:
        values: list[int] = self._values[self._starts[row] : self._starts[row + 1]].tolist()
        return values


_lists = cache(_Lists)


def senses_of(stems: Sequence[str]) -> list[list[int]]:
    """For each English stem, its commonest senses in order."""
    senses = _lists("senses")
    rows, found = find_sorted(_stems(), checksums(stems))
    return [senses[row] if is_found else [] for row, is_found in zip(rows.tolist(), found, strict=True)]


def is_noun(sense: int) -> bool:
    # Nouns are numbered first, and only they have links.
    return sense < len(_lists("links"))


def hypernyms(sense: int) -> list[int]:
    """The senses that this one is a kind of; for an adjective, those that it is similar to."""
    return _lists("hypernyms")[sense]


def links(noun: int) -> list[int]:
    """The senses that this noun is a part or member of, and its opposites."""
    return _lists("links")[noun]


@cache
def _stems() -> NDArray[np.uint32]:
    with np.load(PATH) as table:
        stems: NDArray[np.uint32] = table["stems"]
    return stems
