"""Intervals and paired tests. A table has a row for each task; NaN marks a figure that does not apply."""

from collections.abc import Mapping

import numpy as np

from gistree.evaluation.results import Estimate, EvaluationRow
from gistree.text.sparse import Floats

ByTask = Mapping[str, Mapping[str, float]]
_RESAMPLES, _FLIPS = 2000, 10_000
# Drawing this many resamples at a time keeps memory in step with the number of tasks.
_AT_ONCE = 100


def make_rows(figures: Mapping[str, ByTask], seed: int) -> tuple[EvaluationRow, ...]:
    """From each system's figures for each task. A system without any has no row."""
    first = next(iter(figures))
    return tuple(
        EvaluationRow(
            name=name, figures=estimates(own, {} if name == first else figures[first], seed), tasks=own
        )
        for name, own in figures.items()
        if own
    )


def estimates(own: ByTask, baseline: ByTask, seed: int) -> dict[str, Estimate]:
    names = list(dict.fromkeys(name for figures in own.values() for name in figures))
    if not names:
        return {}
    table, other = (
        np.array([[each.get(task, {}).get(name, np.nan) for name in names] for task in own], float)
        for each in (own, baseline)
    )
    means = np.nanmean(table, axis=0).tolist()
    lows, highs = intervals(table, seed).tolist()
    p_values = [None if np.isnan(p) else p for p in paired_p_values(table - other, seed).tolist()]
    counts = np.isfinite(table).sum(axis=0).tolist()
    return dict(zip(names, map(Estimate, means, lows, highs, p_values, counts), strict=True))


def intervals(table: Floats, seed: int) -> Floats:
    """The low and high end of each column's 95% percentile bootstrap interval for the mean."""
    random, tasks = np.random.default_rng(seed), len(table)
    known, values = np.isfinite(table).astype(float), np.nan_to_num(table)
    means = []
    for _ in range(_RESAMPLES // _AT_ONCE):
        draws = random.multinomial(tasks, np.full(tasks, 1 / tasks), _AT_ONCE).astype(float)
        with np.errstate(invalid="ignore"):
            means.append(draws @ values / (draws @ known))
    ends: Floats = np.nanpercentile(np.concatenate(means), [2.5, 97.5], axis=0)
    return ends


def paired_p_values(differences: Floats, seed: int) -> Floats:
    """For each column, how often random signs give a sum at least as far from zero; NaN without a pair."""
    random, values = np.random.default_rng(seed), np.nan_to_num(differences)
    observed = np.abs(values.sum(axis=0)) * (1 - 1e-9) - 1e-12
    extreme = np.zeros(values.shape[1])
    for _ in range(_FLIPS // _AT_ONCE):
        signs = random.choice([-1.0, 1.0], (_AT_ONCE, len(values)))
        extreme += (np.abs(signs @ values) >= observed).sum(axis=0)
    return np.where(np.isfinite(differences).any(axis=0), (extreme + 1) / (_FLIPS + 1), np.nan)
