"""Methods that find the best whole set of sentences, by integer linear programming with HiGHS."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gistree.engine.concepts.ngrams import find_ngrams
from gistree.engine.methods.method import Method
from gistree.engine.methods.settings import setting
from gistree.engine.scoring.graph import products
from gistree.engine.scoring.vectors import centrality, unit_vectors
from gistree.engine.selection.draft import CAREFUL_PICKS, Draft, Selector
from gistree.engine.selection.selectors import Gains, picked, select_greedily
from gistree.errors import Notice
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Floats, Ints, Sparse, largest, of_highest

EXTRA = ("ilp", "highspy")
# Problems this small are solved sooner by branching at once than by the solver's searches for a good start.
_SOLVER_OPTIONS = {
    "output_flag": False,
    "mip_allow_restart": False,
    "mip_heuristic_run_rens": False,
    "mip_heuristic_run_rins": False,
    "mip_heuristic_run_root_reduced_cost": False,
    "mip_pscost_minreliable": 0,
}
# A pair counts if this many documents have it. With fewer documents, each sentence counts as one.
_FEWEST_DOCUMENTS = 3
# With fewer such pairs than this, the rarer ones are needed too, at a share of their weight.
_ENOUGH_PAIRS, _RARE = 20, 0.1


@dataclass(frozen=True)
class IlpSettings:
    redundancy: float = setting(1.0, "The weight of the cosine of each two picks.", between=(0, 10))
    max_sentences: int = setting(30, "How many sentences the solver chooses among.", between=(1, 500))
    time_limit: float = setting(10.0, "The seconds that the solver may take.", between=(0, 86_400))


def score_ilp(collection: Collection, query: Query | None, settings: IlpSettings) -> Selector:
    """The set of most relevance less redundancy (McDonald)."""
    vectors = unit_vectors(collection.incidence)
    closeness = of_highest(centrality(vectors, collection, query))

    def select(draft: Draft) -> None:
        # By size, or many short sentences would always beat a few full ones.
        relevance: Floats = draft.boosted(closeness) * draft.sizes / draft.sizes.mean()

        def gains(picks: list[int]) -> Floats:
            summary = vectors.take_rows(np.array(picks, np.intp))
            overlap = vectors.sum_rows(vectors.values * summary.sum_columns(summary.values)[vectors.columns])
            return relevance - settings.redundancy * overlap

        def program(pool: Ints, picks: list[int]) -> Program:
            penalties = settings.redundancy * np.tril(products(vectors.take_rows(pool), with_self=False))
            pairs = np.argwhere(penalties)
            links = Sparse.counting(np.arange(len(pairs)).repeat(2), pairs.ravel(), (len(pairs), len(pool)))
            return Program(gains(picks)[pool], -penalties[penalties > 0], links)

        select_exactly(draft, gains, program, settings.max_sentences, settings.time_limit)

    return select


ILP = Method(
    "ilp",
    "The set with the most relevance less redundancy, found exactly.",
    score_ilp,
    IlpSettings,
    extra=EXTRA,
)


@dataclass(frozen=True)
class IlpConceptsSettings:
    max_sentences: int = setting(500, "How many sentences the solver chooses among.", between=(1, 10_000))
    time_limit: float = setting(10.0, "The seconds that the solver may take.", between=(0, 86_400))


def score_ilp_concepts(
    collection: Collection, query: Query | None, settings: IlpConceptsSettings
) -> Selector:
    """The set that covers the most widespread word pairs (Gillick and Favre)."""
    ngrams = find_ngrams(collection, query)
    pairs = ngrams.incidence.take_columns(np.flatnonzero(ngrams.is_pair))
    weights = _weights(pairs, collection, query)

    def select(draft: Draft) -> None:
        # The program weighs pairs and not sentences, so a pair takes the highest boost of its sentences.
        boosts = pairs.max_columns(draft.boosted(np.ones(len(collection)))[pairs.rows])

        def uncovered(picks: list[int]) -> Floats:
            """Each pair's weight, or 0 if a pick has it."""
            left = weights * boosts
            left[pairs.take_rows(np.array(picks, np.intp)).columns] = 0
            return left

        def gains(picks: list[int]) -> Floats:
            return pairs.sum_rows(uncovered(picks)[pairs.columns])

        def program(pool: Ints, picks: list[int]) -> Program:
            holders, left = pairs.take_rows(pool).transposed, uncovered(picks)
            wanted = np.flatnonzero(left * np.diff(holders.starts))
            return Program(np.zeros(len(pool)), left[wanted], holders.take_rows(wanted))

        select_exactly(draft, gains, program, settings.max_sentences, settings.time_limit)

    return select


def _weights(pairs: Sparse, collection: Collection, query: Query | None) -> Floats:
    """Document frequency. With a query, a document counts as much as its best match that has the pair."""
    sentences, documents = _places(collection)
    held = pairs.take_rows(sentences)
    matches = query.relevance[sentences[held.rows]] if query else 1
    shape = documents.max() + 1, pairs.shape[1]
    counts = Sparse.highest(documents[held.rows], held.columns, matches, shape).without_zeros()
    weights, spread = counts.sum_columns(counts.values), counts.column_sizes()
    for least in (_FEWEST_DOCUMENTS, 2):
        if np.count_nonzero(spread >= least) >= _ENOUGH_PAIRS:
            return np.where(spread >= least, weights, 0)
    return np.where(spread > 1, weights, _RARE * weights)


def _places(collection: Collection) -> tuple[Ints, Ints]:
    """The sentence and the document of every occurrence. With few documents, each sentence counts as one."""
    every = np.arange(len(collection))
    if len(collection.documents) < _FEWEST_DOCUMENTS:
        return every, every
    sentences, documents = np.array([(sentence, unit.document) for sentence, unit in collection.places]).T
    return sentences, documents


ILP_CONCEPTS = Method(
    "ilp-concepts",
    "The set that covers the word pairs of the most documents, found exactly.",
    score_ilp_concepts,
    IlpConceptsSettings,
    extra=EXTRA,
)


class Program(NamedTuple):
    """Maximize own·x + extra·y, where x marks the picks and each y, from 0 to 1, has a row of `links`.

    A y of positive weight is a reward, earned by any sentence in its row. A negative one is a penalty,
    paid when all of them are picked.
    """

    own: Floats
    extra: Floats
    links: Sparse


def select_exactly(
    draft: Draft, gains: Gains, program: Callable[[Ints, list[int]], Program], most: int, seconds: float
) -> None:
    """`program` states the problem for a pool of sentences, given the picks so far."""
    deadline = time.monotonic() + seconds
    notices: dict[str, str] = {}
    # A pick can bar its near repeats or open the next tier, and then the room left is a new problem.
    while "time-limit" not in notices and len(draft.picks) < CAREFUL_PICKS:
        added = gains(picked(draft))
        useful = draft.candidates & (draft.costs <= draft.room) & (added > 0)
        pool = np.sort(largest(added / np.sqrt(draft.costs), useful, most))
        if not len(pool):
            break
        if len(pool) < useful.sum():
            message = f"the solver chose among the {len(pool):,} best of {useful.sum():,} candidates"
            notices.setdefault("candidates-limited", message)
        chosen, is_best = _solve(program(pool, picked(draft)), draft.costs[pool], draft.room, deadline)
        if not is_best:
            notices["time-limit"] = (
                f"the solver stopped at time_limit={seconds:g}; a better summary may exist"
            )
        if not len(chosen):
            break
        _add_all(draft, pool[chosen], gains)
    draft.notices.extend(Notice(*each) for each in notices.items())
    select_greedily(draft, gains)


def _add_all(draft: Draft, chosen: Ints, gains: Gains) -> None:
    """Add the chosen sentences, the one that adds most first, as long as they stay candidates."""
    while True:
        chosen = chosen[draft.candidates[chosen] & (draft.costs[chosen] <= draft.room)]
        if not len(chosen):
            return
        added = gains(picked(draft))[chosen]
        draft.add(int(chosen[added.argmax()]), added.max())


def _solve(program: Program, costs: Ints, room: int, deadline: float) -> tuple[Ints, bool]:
    """The best set of sentences found by the deadline, and whether it is proven optimal."""
    import highspy

    own, extra, links = program
    size, count = len(own), len(own) + len(extra)
    solver = highspy.Highs()  # type: ignore[no-untyped-call, unused-ignore]
    for option, value in _SOLVER_OPTIONS.items():
        solver.setOptionValue(option, value)
    solver.setOptionValue("time_limit", max(deadline - time.monotonic(), 0.0))
    solver.addVars(count, np.zeros(count), np.ones(count))
    solver.changeColsCost(count, np.arange(count), -np.concatenate([own, extra]))
    solver.changeColsIntegrality(size, np.arange(size), np.full(size, highspy.HighsVarType.kInteger))
    solver.addRow(0, min(room, costs.sum()), size, np.arange(size), costs.astype(float))
    # Each row is sum(x) − y. It is at least 0 for a reward, and under the row's size for a penalty.
    ends, rows = links.starts[1:], np.arange(len(extra))
    columns = np.insert(links.columns, ends, size + rows)
    values = np.insert(np.ones(len(links.rows)), ends, -1)
    lowest = np.where(extra > 0, 0, -np.inf)
    highest = np.where(extra > 0, np.inf, np.diff(links.starts) - 1)
    solver.addRows(len(rows), lowest, highest, len(columns), links.starts[:-1] + rows, columns, values)
    solver.run()
    solution = solver.getSolution()
    chosen = np.flatnonzero(np.array(solution.col_value[:size] if solution.value_valid else []) > 0.5)
    return chosen, solver.getModelStatus() == highspy.HighsModelStatus.kOptimal
