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

# Long work is done a piece at a time, which keeps its temporary arrays small.
_PAIRS_AT_ONCE, _ENTRIES_AT_ONCE, _SENTENCES_AT_ONCE = 1_000_000, 100_000, 20_000


@dataclass(frozen=True)
class Sparse:
    """A matrix as its entries, sorted by row and then by column.

    A large one may hold its arrays in 32 bits, so never multiply `rows` or `columns`: use `counting`.
    """

    rows: Ints
    columns: Ints
    values: Floats
    shape: tuple[int, int]

    @classmethod
    def counting(cls, rows: Ints, columns: Ints, shape: tuple[int, int]) -> Self:
        """The matrix of how often each pair of row and column occurs."""
        order, opens = _runs(rows.astype(np.intp, copy=False) * shape[1] + columns)
        starts = np.flatnonzero(opens)
        counts = np.diff(starts, append=len(order)).astype(float)
        return cls(rows[order[starts]], columns[order[starts]], counts, shape)

    @classmethod
    def highest(cls, rows: Ints, columns: Ints, values: Floats | float, shape: tuple[int, int]) -> Self:
        """The matrix of the highest value for each pair of row and column, or 0 if that is higher."""
        keys, entries = distinct(rows.astype(np.intp, copy=False) * shape[1] + columns)
        highest = np.zeros(len(keys))
        np.maximum.at(highest, entries, values)
        return cls(*np.divmod(keys, max(shape[1], 1)), highest, shape)

    @classmethod
    def stacking(cls, parts: Iterable["Sparse"], width: int, most_entries: int) -> Self:
        """The parts one below another. They are taken as they come, so that only one is held at a time."""
        rows, columns = empty_ids(most_entries), empty_ids(most_entries)
        values: NDArray[Any] = np.empty(most_entries, np.float32 if rows.dtype == np.int32 else float)
        height = size = 0
        for part in parts:
            entries = slice(size, size + len(part.rows))
            rows[entries], columns[entries], values[entries] = part.rows + height, part.columns, part.values
            height, size = height + part.shape[0], entries.stop
        # The system gives no memory to the ends of these arrays that were never written.
        return cls(rows[:size], columns[:size], values[:size], (height, width))

    def compact(self) -> "Sparse":
        """The same, in 32 bits if it is large."""
        return Sparse.stacking([self], self.shape[1], len(self.rows))

    @cached_property
    def starts(self) -> Ints:
        """Where each row's entries start, and where the last one's end."""
        return np.searchsorted(self.rows, np.arange(self.shape[0] + 1, dtype=self.rows.dtype))

    @cached_property
    def transposed(self) -> "Sparse":
        order = sorting_order(self.columns)
        return Sparse(self.columns[order], self.rows[order], self.values[order], self.shape[::-1])

    def row(self, row: int) -> Ints:
        """The columns that the row has."""
        return self.columns[self.starts[row] : self.starts[row + 1]]

    def take_rows(self, rows: Ints) -> "Sparse":
        origins, entries = ranges(self.starts[rows], self.starts[rows + 1])
        columns, values = self.columns[entries], self.values[entries]
        shape = len(rows), self.shape[1]
        return Sparse(origins, columns.astype(np.intp, copy=False), values.astype(float, copy=False), shape)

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

    def row_totals(self, by_column: Floats) -> Floats:
        """For each row, the sum of `by_column` over the columns that it has, however often."""
        return _gather(np.add, by_column, self.columns, self.rows, self.shape[0])

    def column_totals(self, by_row: Floats) -> Floats:
        """For each column, the sum of `by_row` over the rows that have it."""
        return _gather(np.add, by_row, self.rows, self.columns, self.shape[1])

    def column_highest(self, by_row: Floats) -> Floats:
        """For each column, the highest of `by_row` among the rows that have it, or 0 if that is higher."""
        return _gather(np.maximum, by_row, self.rows, self.columns, self.shape[1])

    def column_sums(self) -> Floats:
        """For each column, the sum of its own values."""
        sums = np.zeros(self.shape[1])
        for piece in _pieces(len(self.rows)):
            np.add.at(sums, self.columns[piece], self.values[piece].astype(float, copy=False))
        return sums

    def column_sizes(self) -> Ints:
        return count_each(self.columns, self.shape[1])

    def firsts(self, groups: Ints) -> Iterator["Sparse"]:
        """Of each column, only its first entry in each group of neighbouring rows; a piece at a time.

        `groups` has a number for each row, such as that of a sentence's document.
        """
        last_groups = np.full(self.shape[1], -1)
        for piece in _pieces(len(self.rows)):
            rows, columns = self.rows[piece], self.columns[piece]
            own = groups[rows]
            order, opens = _runs(own * self.shape[1] + columns)
            is_first = np.zeros(len(rows), bool)
            is_first[order[opens]] = True
            is_first &= own > last_groups[columns]
            np.maximum.at(last_groups, columns, own)
            kept = np.flatnonzero(is_first)
            yield Sparse(rows[kept], columns[kept], self.values[piece][kept], self.shape)

    def group_counts(self, groups: Ints) -> Ints:
        """For each column, how many of the groups have it."""
        return sum((piece.column_sizes() for piece in self.firsts(groups)), np.zeros(self.shape[1], np.intp))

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


def empty_ids(size: int) -> Ints:
    """Room for so many ids. Many take 32 bits each, which halves the memory but is slower to index with."""
    return np.empty(size, np.int32 if size > _ENTRIES_AT_ONCE else np.intp)


def batches(sentences: int) -> Iterator[slice]:
    """Runs of so many sentences, each short enough to work on at once."""
    for first in range(0, sentences, _SENTENCES_AT_ONCE):
        yield slice(first, min(first + _SENTENCES_AT_ONCE, sentences))


def _pieces(entries: int) -> Iterator[slice]:
    return (slice(start, start + _ENTRIES_AT_ONCE) for start in range(0, entries, _ENTRIES_AT_ONCE))


def _gather(combine: np.ufunc, values: Floats, sources: Ints, targets: Ints, size: int) -> Floats:
    """Starting from zeros, combines the value at each source into the result at its target."""
    result, values = np.zeros(size), values.astype(float, copy=False)
    for piece in _pieces(len(sources)):
        combine.at(result, targets[piece], values[sources[piece]])
    return result


def count_each(ids: Ints, size: int) -> Ints:
    """How often each id below `size` occurs. `np.bincount` would first copy ids of 32 bits into 64."""
    counts = np.zeros(size, np.intp)
    for piece in _pieces(len(ids)):
        counts += np.bincount(ids[piece], minlength=size)
    return counts


def sorting_order(ids: Ints) -> Ints:
    """A stable `np.argsort` for numbers from 0 up, in linear time: numpy sorts 16-bit digits by radix."""
    shifts = range(0, int(ids.max(initial=1)).bit_length(), 16)
    return np.lexsort([(ids >> shift).astype(np.uint16) for shift in shifts])


def distinct(ids: Ints) -> tuple[Ints, Ints]:
    """The distinct ids in order, and the place of each id among them."""
    order, opens = _runs(ids)
    places = np.empty(len(ids), np.intp)
    places[order] = np.cumsum(opens) - 1
    return ids[order[opens]], places


def _runs(ids: Ints) -> tuple[Ints, Mask]:
    """The order that sorts the ids, and which of them then differ from the one before."""
    order = sorting_order(ids)
    in_order, opens = ids[order], np.ones(len(ids), bool)
    opens[1:] = in_order[1:] != in_order[:-1]
    return order, opens


def ranges(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """The ranges end to end, as two arrays: the index of each number's range, and the number itself.

    Starts [2, 7] and ends [4, 8] give [0, 0, 1] and [2, 3, 7].
    """
    sizes = ends - starts
    origins = np.arange(len(sizes)).repeat(sizes)
    return origins, np.arange(len(origins)) + (ends - sizes.cumsum())[origins]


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
