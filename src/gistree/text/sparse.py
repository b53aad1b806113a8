"""Sparse rows in plain numpy, since importing scipy would double the start-up time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

_PAIRS_AT_ONCE = 1_000_000


@dataclass(frozen=True)
class Sparse:
    """A matrix as its entries, sorted by row and then by column."""

    rows: Ints
    columns: Ints
    values: Floats
    shape: tuple[int, int]

    @classmethod
    def counting(cls, rows: Ints, columns: Ints, shape: tuple[int, int]) -> Self:
        """The matrix of how often each pair of row and column occurs."""
        keys, counts = np.unique(rows * shape[1] + columns, return_counts=True)
        return cls(*np.divmod(keys, max(shape[1], 1)), counts.astype(float), shape)

    @classmethod
    def highest(cls, rows: Ints, columns: Ints, values: Floats | float, shape: tuple[int, int]) -> Self:
        """The matrix of the highest value for each pair of row and column, or 0 if that is higher."""
        keys, entries = np.unique(rows * shape[1] + columns, return_inverse=True)
        highest = np.zeros(len(keys))
        np.maximum.at(highest, entries, values)
        return cls(*np.divmod(keys, max(shape[1], 1)), highest, shape)

    @classmethod
    def stacking(cls, parts: Iterable["Sparse"], width: int, most_entries: int) -> Self:
        """The parts one below another. They are taken as they come, so that only one is held at a time."""
        # The system gives no memory to the ends of these arrays that are never written.
        rows, columns = np.empty(most_entries, np.intp), np.empty(most_entries, np.intp)
        values = np.empty(most_entries)
        height = size = 0
        for part in parts:
            entries = slice(size, size + len(part.rows))
            rows[entries], columns[entries], values[entries] = part.rows + height, part.columns, part.values
            height, size = height + part.shape[0], entries.stop
        return cls(rows[:size], columns[:size], values[:size], (height, width))

    @cached_property
    def starts(self) -> Ints:
        """Where each row's entries start, and where the last one's end."""
        return np.searchsorted(self.rows, np.arange(self.shape[0] + 1))

    @cached_property
    def transposed(self) -> "Sparse":
        order = np.argsort(self.columns, kind="stable")
        return Sparse(self.columns[order], self.rows[order], self.values[order], self.shape[::-1])

    def row(self, row: int) -> Ints:
        """The columns that the row has."""
        return self.columns[self.starts[row] : self.starts[row + 1]]

    def take_rows(self, rows: Ints) -> "Sparse":
        origins, entries = ranges(self.starts[rows], self.starts[rows + 1])
        return Sparse(origins, self.columns[entries], self.values[entries], (len(rows), self.shape[1]))

    def take_columns(self, columns: Ints) -> "Sparse":
        return self.transposed.take_rows(columns).transposed

    def with_values(self, values: Floats) -> "Sparse":
        return Sparse(self.rows, self.columns, values, self.shape)

    def without_zeros(self) -> "Sparse":
        kept = self.values != 0
        return Sparse(self.rows[kept], self.columns[kept], self.values[kept], self.shape)

    def in_parts(self) -> Iterator["Sparse"]:
        """Runs of rows, each few enough that its `pairs` take little memory."""
        pairs_so_far = np.cumsum(np.diff(self.starts) ** 2) // _PAIRS_AT_ONCE
        for rows in np.split(np.arange(self.shape[0]), np.flatnonzero(np.diff(pairs_so_far)) + 1):
            yield self.take_rows(rows)

    def sum_rows(self, values: Floats) -> Floats:
        """For each row, the sum of `values`, which has one number an entry."""
        return np.bincount(self.rows, values, self.shape[0]).astype(float, copy=False)

    def sum_columns(self, values: Floats) -> Floats:
        return np.bincount(self.columns, values, self.shape[1]).astype(float, copy=False)

    def max_columns(self, values: Floats) -> Floats:
        """For each column, the highest of `values`, or 0 if that is higher."""
        highest = np.zeros(self.shape[1])
        np.maximum.at(highest, self.columns, values)
        return highest

    def column_sizes(self) -> Ints:
        return np.bincount(self.columns, minlength=self.shape[1])

    def products(self) -> Floats:
        """The dot product of every two different rows, as a table; so only for a few hundred rows."""
        is_shared = self.column_sizes() > 1
        kept = is_shared[self.columns]
        dense = np.zeros((self.shape[0], np.count_nonzero(is_shared)), np.float32)
        dense[self.rows[kept], (np.cumsum(is_shared) - 1)[self.columns[kept]]] = self.values[kept]
        return (dense @ dense.T).astype(float)

    def pairs(self) -> tuple[Ints, Ints]:
        """Every two entries that share a row, as the indexes of the later ones and of the earlier ones."""
        return ranges(self.starts[self.rows], np.arange(len(self.rows)))


def ranges(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """The ranges end to end, as two arrays: the index of each number's range, and the number itself.

    Starts [2, 7] and ends [4, 8] give [0, 0, 1] and [2, 3, 7].
    """
    sizes = ends - starts
    origins = np.repeat(np.arange(len(sizes)), sizes)
    return origins, np.arange(len(origins)) + (ends - np.cumsum(sizes))[origins]


def find_sorted(known: NDArray[Any], wanted: NDArray[Any]) -> tuple[Ints, Mask]:
    """The place of each wanted value among the sorted known ones, and whether it is really there."""
    places = np.searchsorted(known, wanted).clip(max=len(known) - 1)
    return places, known[places] == wanted


def of_highest(values: Floats) -> Floats:
    """The values divided by the highest of them."""
    return values / (values.max(initial=0) or 1)


def largest(values: Floats, among: Mask, count: int) -> Ints:
    """The indexes of the `count` largest values where `among` holds, largest first and ties in order."""
    indexes = np.flatnonzero(among)
    return indexes[np.argsort(-values[indexes], kind="stable")[:count]]
