"""Reruns the thesis's experiments, and writes each table between its marks in docs/thesis.md."""

import argparse
import re
import sys
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from statistics import fmean

import experiments
import ordering
from experiments import GENERIC, Published, Sweep, Table
from held_out import unseen_models
from tables import Rows, number, ours, stars, write
from tasks import Task, load, meets, summarize

import gistree
from gistree.evaluation.statistics import estimates

PAGE = "thesis.md"
FIGURES = ["rouge-1-recall", "rouge-2-recall", "rouge-su4-recall"]
TIME = "cpu-seconds"


def theirs(published: float, estimate: gistree.Estimate, digits: int = 4) -> str:
    mark = "" if estimate.low <= published <= estimate.high else "†"
    return number(published, digits) + mark


def beside(published: Published, figures: Mapping[str, gistree.Estimate]) -> str:
    return " / ".join(theirs(value, figures[name]) for value, name in zip(published, FIGURES, strict=False))


def comparison(table: Table, tasks: list[Task]) -> gistree.Evaluation:
    methods = [name for name in table.rows if name != GENERIC]
    generic = {
        task["id"]: summarize(task | {"query": None}, method="hierarchical")
        for task in tasks
        if GENERIC in table.rows
    }
    summaries = {GENERIC: generic} if generic else {}
    return gistree.evaluate(tasks, methods, summaries=summaries, fill=True, bounds=table.bounds)


def combiners(table: Table, tasks: list[Task]) -> gistree.Evaluation:
    models = unseen_models({table.corpus: tasks}, "word-saliency")
    summaries = {
        name: {
            task["id"]: summarize(task, model=models[table.corpus, task["id"]], settings={"combiner": name})
            for task in tasks
        }
        for name in table.rows
    }
    return gistree.evaluate(tasks, summaries=summaries, fill=True, bounds=False)


def comparison_rows(table: Table, evaluation: gistree.Evaluation) -> Rows:
    yield ["System", "R-1", "R-2", "R-SU4", "Content", "In the thesis", "Its R-1 / R-2 / R-SU4"]
    for name in dict.fromkeys([*table.rows, *(row.name for row in evaluation.rows)]):
        row, (their_name, published) = evaluation[name], table.rows.get(name, ("", ()))
        content = row.figures["content-recall"]
        figures = [*(ours(row.figures[each]) for each in FIGURES), number(content.mean, 3) + stars(content)]
        yield [name if name == GENERIC else f"`{name}`", *figures, their_name, beside(published, row.figures)]


def concept_rows(table: Table, tasks: list[Task], verdicts: list[bool]) -> Rows:
    """Chapter 5. The figures of `hlda` are means over three seeds."""
    yield ["System", "R-1", "R-2", "R-SU4", "Differ", "Time", "In the thesis", "Its R-1 / R-2 / R-SU4"]
    first: dict[str, dict[str, float]] = {}
    for name, (their_name, published) in table.rows.items():
        runs = [f"{name},seed={seed}" for seed in range(3)] if "hlda" in name else [name]
        rows = gistree.evaluate(tasks, runs, fill=True, bounds=False).rows
        by_task = {
            task: {figure: fmean(row.tasks[task][figure] for row in rows) for figure in [*FIGURES, TIME]}
            for task in rows[0].tasks
        }
        figures, first = estimates(by_task, first, seed=0), first or by_task
        time = figures[TIME].mean / fmean(each[TIME] for each in first.values())
        differ = fmean(picks(task, name) != picks(task, "hierarchical") for task in tasks)
        if least := experiments.CONCEPT_TARGETS.get((table.corpus, name)):
            verdicts.append(meets(f"{table.corpus} {name} R-2", figures[FIGURES[1]].mean, at_least=least))
        if name in ("phrase", "synset"):
            verdicts.append(meets(f"{name}, times as long as hierarchical", time, at_most=2))
        cells = [*(ours(figures[each]) for each in FIGURES), f"{differ:.0%}", f"{time:.1f}"]
        yield [f"`{name}`", *cells, their_name, beside(published, figures)]


def picks(task: Task, system: str) -> set[str]:
    method, _, setting = system.partition(":")
    settings = dict([setting.split("=")]) if setting else {}
    return {line.text for line in summarize(task, method=method, settings=settings).sentences}


def length_rows(tasks: list[Task]) -> Rows:
    yield ["Words", "System", "R-1", "R-2", "The thesis's R-1 / R-2"]
    names = list(experiments.BY_LENGTH)
    for column, words in enumerate(experiments.LENGTHS):
        for pair in zip(names[::2], names[1::2], strict=True):
            for row in gistree.evaluate(tasks, pair, limit={"words": words}, fill=True, bounds=False).rows:
                figures = [ours(row.figures[name]) for name in FIGURES[:2]]
                yield [
                    str(words),
                    f"`{row.name}`",
                    *figures,
                    beside(experiments.BY_LENGTH[row.name][column], row.figures),
                ]


def sweep_rows(sweep: Sweep, tasks: list[Task]) -> Rows:
    """Each value is tested against the system's default."""
    yield ["x", *(f"`{system.format('x')}`" for system in sweep.systems)]
    columns = []
    for system in sweep.systems:
        default = re.sub(r"[:,]\w+={}", "", system)
        evaluation = gistree.evaluate(
            tasks, [default, *map(system.format, sweep.values)], fill=True, bounds=False
        )
        figures = ([row.figures[name] for name in FIGURES[:2]] for row in evaluation.rows[1:])
        columns.append([" / ".join(number(each.mean) + stars(each) for each in pair) for pair in figures])
    yield from ([f"{value:g}", *cells] for value, *cells in zip(sweep.values, *columns, strict=True))


def readability_rows(tasks: list[Task]) -> Rows:
    labels = ordering.read_labels()
    scores = defaultdict(lambda: defaultdict(list))
    for label in labels:
        scores[label["system"]][label["topic"]].append(int(label["score"]))
    means = {
        system: {topic: {"mean": fmean(each)} for topic, each in own.items()}
        for system, own in scores.items()
    }
    current = {item.fingerprint for items in ordering.topics(tasks) for item in items}
    yield [
        "Order",
        "Rating",
        "Topics above / level with / below the first",
        "Still today's output",
        "In the thesis",
    ]
    first = means["hierarchical"]
    for system, (their_name, published) in experiments.READABILITY.items():
        own = means[system]
        estimate = estimates(own, {} if own is first else first, seed=0)["mean"]
        gaps = [round(own[topic]["mean"] - first[topic]["mean"], 9) for topic in own]
        record = f"{sum(gap > 0 for gap in gaps)} / {gaps.count(0)} / {sum(gap < 0 for gap in gaps)}"
        unchanged = {label["fingerprint"] for label in labels if label["system"] == system} & current
        yield [
            system,
            ours(estimate, 2),
            "" if own is first else record,
            f"{len(unchanged)} of {len(own)}",
            f"{their_name}, {theirs(published, estimate, 2)}",
        ]


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with duc2002.jsonl, duc2004.jsonl and duc2006.jsonl")
    folder = parser.parse_args().folder
    corpus = cache(lambda name: load(folder / f"{name}.jsonl"))
    verdicts: list[bool] = []
    for name, table in experiments.TABLES.items():
        evaluation = comparison(table, corpus(table.corpus))
        write(PAGE, name, comparison_rows(table, evaluation))
        if "hierarchical" in table.rows:
            figures = evaluation["hierarchical"].figures
            for figure, least in zip(FIGURES, experiments.TARGETS[table.corpus], strict=False):
                verdicts.append(meets(f"{table.corpus} {figure}", figures[figure].mean, at_least=least))
    for name, table in experiments.CONCEPTS.items():
        write(PAGE, name, concept_rows(table, corpus(table.corpus), verdicts))
    table = experiments.COMBINERS
    write(PAGE, "combiners", comparison_rows(table, combiners(table, corpus(table.corpus))))
    write(PAGE, "lengths", length_rows(corpus("duc2004")))
    for name, sweep in experiments.SWEEPS.items():
        write(PAGE, name, sweep_rows(sweep, corpus(sweep.corpus)))
    write(PAGE, "readability", readability_rows(corpus("duc2006")))
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(not main())
