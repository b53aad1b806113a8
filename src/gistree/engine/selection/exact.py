"""The best whole set of sentences, by integer linear programming with HiGHS."""

import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gistree.engine.selection.draft import CAREFUL_PICKS, Draft
from gistree.engine.selection.greedy import Gains, picked, select_greedily
from gistree.errors import Notice
from gistree.text.sparse import Floats, Ints, Sparse, largest

EXTRA = ("ilp", "highspy")
# Problems this small are solved sooner by branching at once than by the solver's searches for a good start.
_OPTIONS = {
    "output_flag": False,
    "mip_allow_restart": False,
    "mip_heuristic_run_rens": False,
    "mip_heuristic_run_rins": False,
    "mip_heuristic_run_root_reduced_cost": False,
    "mip_pscost_minreliable": 0,
}


class Program(NamedTuple):
    """Maximize own·x + extra·y, where x marks the picks and each y, from 0 to 1, has a row of `links`.

    A y of positive worth is a reward, earned by any sentence in its row. One of negative worth is a penalty,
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
        worth = gains(picked(draft))
        useful = draft.candidates & (draft.costs <= draft.room) & (worth > 0)
        pool = np.sort(largest(worth / np.sqrt(draft.costs), useful, most))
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
    """Those that stay candidates, the one that adds most first."""
    while len(chosen := chosen[draft.candidates[chosen] & (draft.costs[chosen] <= draft.room)]):
        worth = gains(picked(draft))[chosen]
        draft.add(int(chosen[worth.argmax()]), worth.max())


def _solve(program: Program, costs: Ints, room: int, deadline: float) -> tuple[Ints, bool]:
    """The best set found, and whether there is none better."""
    import highspy

    own, extra, links = program
    size, count = len(own), len(own) + len(extra)
    solver = highspy.Highs()  # type: ignore[no-untyped-call, unused-ignore]
    for option, value in _OPTIONS.items():
        solver.setOptionValue(option, value)
    solver.setOptionValue("time_limit", max(deadline - time.monotonic(), 0.0))
    solver.addVars(count, np.zeros(count), np.ones(count))
    solver.changeColsCost(count, np.arange(count), -np.concatenate([own, extra]))
    solver.changeColsIntegrality(size, np.arange(size), np.full(size, highspy.HighsVarType.kInteger))
    solver.addRow(0, min(room, costs.sum()), size, np.arange(size), costs.astype(float))
    # Each row is sum(x) − y. It is at least 0 for a reward, and under the row's size for a penalty.
    ends, rows = links.starts[1:], np.arange(len(extra))
    columns, values = (
        np.insert(links.columns, ends, size + rows),
        np.insert(np.ones(len(links.rows)), ends, -1),
    )
    lowest = np.where(extra > 0, 0, -np.inf)
    highest = np.where(extra > 0, np.inf, np.diff(links.starts) - 1)
    solver.addRows(len(rows), lowest, highest, len(columns), links.starts[:-1] + rows, columns, values)
    solver.run()
    solution = solver.getSolution()
    chosen = np.flatnonzero(np.array(solution.col_value[:size] if solution.value_valid else []) > 0.5)
    return chosen, solver.getModelStatus() == highspy.HighsModelStatus.kOptimal
