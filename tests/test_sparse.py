"""The sparse arithmetic equals its plain form, and large input, done in pieces, reads like small."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from texts import REPORTS

import gistree
from gistree.engine.concepts import ngrams
from gistree.engine.parts import stories
from gistree.text import sparse
from gistree.text.sparse import Sparse, distinct, sorting_order


@pytest.fixture
def work_in_pieces(monkeypatch):
    def start():
        monkeypatch.setattr(sparse, "_ENTRIES_AT_ONCE", 7)
        monkeypatch.setattr(sparse, "_SENTENCES_AT_ONCE", 5)
        monkeypatch.setattr(stories, "_JOINING_AT_ONCE", 2)

    return start


@settings(max_examples=30)
@given(st.lists(st.sampled_from([0, 1, 2**16, 2**16 + 1, 2**40]) | st.integers(0, 2**62)))
def test_the_radix_sort_is_a_stable_sort(numbers):
    ids = np.array(numbers, np.intp)
    assert sorting_order(ids).tolist() == sorted(range(len(ids)), key=numbers.__getitem__)
    found, places = distinct(ids)
    assert found.tolist() == sorted(set(numbers))
    assert found[places].tolist() == numbers


@pytest.mark.parametrize("seed", range(3))
def test_sums_in_pieces_equal_those_of_a_dense_table(seed, work_in_pieces):
    work_in_pieces()
    chance = np.random.default_rng(seed)
    dense = chance.poisson(0.5, (12, 9))
    rows, columns = (np.repeat(each, dense[dense > 0]) for each in np.nonzero(dense))
    matrix, has = Sparse.counting(rows, columns, dense.shape).compact(), dense > 0
    by_row, by_column, groups = chance.random(12), chance.random(9), np.sort(chance.integers(0, 4, 12))
    assert matrix.columns.dtype == np.int32
    assert matrix.column_sums() == pytest.approx(dense.sum(axis=0))
    assert matrix.row_totals(by_column) == pytest.approx(has @ by_column)
    assert matrix.column_totals(by_row) == pytest.approx(by_row @ has)
    assert matrix.column_highest(by_row) == pytest.approx((has * by_row[:, None]).max(axis=0))
    assert matrix.group_counts(groups).tolist() == [len(set(groups[holders])) for holders in has.T]


def test_ids_of_32_bits_do_not_overflow_when_counted():
    ids = np.array([99_999, 3, 99_999], np.int32)
    matrix = Sparse.counting(ids, ids, (100_000, 100_000))
    assert (matrix.rows.tolist(), matrix.values.tolist()) == ([3, 99_999], [1, 2])


@pytest.mark.parametrize("query", [None, "Describe the flood and its cost."])
@pytest.mark.parametrize("joined", [False, True])
def test_a_summary_is_the_same_when_made_in_pieces(query, joined, work_in_pieces, monkeypatch):
    documents = gistree.read(REPORTS)
    given = "\n\n".join(each.text for each in documents) if joined else documents
    whole = gistree.summarize(given, words=150, query=query)
    work_in_pieces()
    words = sum(len(each.text.split()) for each in documents)
    # Room for every n-gram, but not surely so, which is when they are counted first.
    monkeypatch.setattr(ngrams, "_MOST_NGRAMS", int(1.5 * words))
    assert str(gistree.summarize(given, words=150, query=query)) == str(whole)
