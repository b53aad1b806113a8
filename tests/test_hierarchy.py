"""The word relations of thesis 4.2.1: worked examples, and the fast paths against plain versions."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from texts import incidence

from gistree.engine.concepts.relations import by_pairs, by_sets, coverage_table, hal_table

ROOT = "root"
SIZE = 7
matrices = st.lists(st.sets(st.integers(0, SIZE - 1)), min_size=1, max_size=14)


def edges(hierarchy):
    size = hierarchy.edges.shape[1]
    return {
        (ROOT if parent == size else parent, child): hierarchy.edges[parent, child]
        for parent, child in np.argwhere(hierarchy.edges).tolist()
    }


def test_coverage_is_the_share_of_a_words_sentences_that_hold_the_other():
    table = coverage_table(incidence({0, 1}, {0, 1}, {0, 2}, {0}, {1, 2}))
    assert table == pytest.approx(np.array([[0, 0, 0], [2 / 3, 0, 0], [1 / 2, 1 / 2, 0]]))


def test_a_word_hangs_from_one_that_covers_more_than_the_threshold():
    table = coverage_table(incidence({0, 1}, {0, 1}, {0, 2}, {0}, {1, 2}))
    assert edges(by_pairs(table, 0.5)) == {(ROOT, 0): 1, (0, 1): 2 / 3, (ROOT, 2): 1}


def test_transitive_reduction_drops_the_long_edge():
    table = coverage_table(incidence({0, 1, 2}, {0, 1}, {0}))
    assert edges(by_pairs(table, 0.8)) == {(ROOT, 0): 1, (0, 1): 1, (1, 2): 1}


def test_hal_counts_a_nearby_word_by_its_distance_within_one_document():
    words = incidence({0, 1}, {1}, {1}, {1})
    table = hal_table(words, documents=np.array([0, 0, 0, 1]), ordinals=np.array([0, 1, 2, 0]))
    assert table[1, 0] == pytest.approx((1 + 1 / 2 + 1 / 3 + 0) / 4)


def test_two_words_can_cover_a_third_together():
    words = incidence({0}, {0}, {0, 2}, {1}, {1, 2})
    assert edges(by_pairs(coverage_table(words), 0.8))[ROOT, 2] == 1
    assert edges(by_sets(words, 0.5, 0.8)) == {(ROOT, 0): 1, (ROOT, 1): 1, (0, 2): 0.5, (1, 2): 0.5}


def plain_walk(rows, relative_coverage, threshold):
    found = {}

    def below(node):
        children = {child for parent, child in found if parent == node}
        return children.union(*map(below, children))

    for word in range(SIZE):
        span = [row for row in rows if word in row]

        def coverage(words, span=span):
            return sum(bool(row & words) for row in span) / max(len(span), 1)

        least = relative_coverage * max((coverage({other}) for other in range(word)), default=0)
        stops, waiting = {}, [ROOT]
        while waiting:
            node = waiting.pop()
            family = coverage(below(node) | {node})
            if node != ROOT and (not family or family < least - 1e-9):
                continue
            if coverage(below(node)) >= threshold:
                waiting += [child for parent, child in found if parent == node]
            elif node != ROOT:
                stops[node] = family
        direct = {node: weight for node, weight in stops.items() if not below(node) & stops.keys()}
        found |= {(node, word): weight for node, weight in (direct or {ROOT: 1}).items()}
    return found


@given(matrices, st.sampled_from([0.25, 0.5, 1]), st.sampled_from([0.5, 0.8]))
def test_set_insertion_equals_the_walk_from_the_root(rows, relative_coverage, threshold):
    fast = by_sets(incidence(*rows, size=SIZE), relative_coverage, threshold)
    assert edges(fast) == pytest.approx(plain_walk(rows, relative_coverage, threshold))


@given(matrices)
def test_hal_equals_its_definition(rows):
    numbers = np.arange(len(rows))
    table = hal_table(incidence(*rows, size=SIZE), numbers // 5, numbers % 5)
    for word, other in zip(*np.tril_indices(SIZE, -1), strict=True):
        nearness = [
            max((1 / (abs(i - j) + 1) for j in numbers if other in rows[j] and i // 5 == j // 5), default=0)
            for i in numbers
            if word in rows[i]
        ]
        assert table[word, other] == pytest.approx(np.mean(nearness) if nearness else 0)
