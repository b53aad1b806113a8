"""ROUGE-2 and CPU time of the classic methods beside sumy's, task by task in one process."""

import argparse
import sys
import time
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path

import sumy_peer
import tables
from tasks import Task, load, meets, summarize

import gistree

TIMES_FASTER = {"lexrank": 20, "textrank": 20, "lsa": 3, "luhn": 3, "sumbasic": 3}
MARGIN = 0.003
LEAST_ROUGE_2 = {"ilp-concepts": 0.09, "submodular": 0.09}
Scores, Times = dict[str, gistree.Estimate], dict[str, float]


def ours(task: Task, method: str) -> str:
    return summarize(task, method=method).text


def theirs(task: Task, method: str) -> str:
    return "\n".join(sumy_peer.summarize(task, method, fill=True))


def measure(tasks: list[Task]) -> tuple[Scores, Times]:
    """For each system, its ROUGE-2 and its milliseconds a task."""
    systems = {f"our {name}": partial(ours, method=name) for name in TIMES_FASTER | LEAST_ROUGE_2}
    systems |= {f"sumy {name}": partial(theirs, method=name) for name in TIMES_FASTER}
    # Neither side is timed while it imports.
    for system in systems.values():
        system(tasks[0])
    summaries: dict[str, dict[str, str]] = defaultdict(dict)
    seconds: Counter[str] = Counter()
    for task in tasks:
        for name, system in systems.items():
            start = time.process_time()
            summaries[name][task["id"]] = system(task)
            seconds[name] += time.process_time() - start
    evaluation = gistree.evaluate(tasks, [], summaries=summaries, fill=True, bounds=False)
    scores = {name: evaluation[name].figures["rouge-2-recall"] for name in systems}
    return scores, {name: 1000 * total / len(tasks) for name, total in seconds.items()}


def rows(scores: Scores, times: Times) -> tables.Rows:
    yield ["Method", "R-2", "sumy's R-2", "ms a task", "sumy's ms", "Times faster"]
    for name in TIMES_FASTER:
        own, peer = f"our {name}", f"sumy {name}"
        recalls = tables.number(scores[own].mean), tables.number(scores[peer].mean)
        spent = f"{times[own]:.0f}", f"{times[peer]:,.0f}"
        yield [f"`{name}`", *recalls, *spent, f"{times[peer] / times[own]:.1f}"]


def judge(scores: Scores, times: Times) -> list[bool]:
    least = {name: round(scores[f"sumy {name}"].mean - MARGIN, 4) for name in TIMES_FASTER} | LEAST_ROUGE_2
    return [
        meets(f"{name} R-2", scores[f"our {name}"].mean, at_least=each) for name, each in least.items()
    ] + [
        meets(f"{name}, times faster", times[f"sumy {name}"] / times[f"our {name}"], at_least=each)
        for name, each in TIMES_FASTER.items()
    ]


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, metavar="TASKS.jsonl")
    parser.add_argument("--tasks", type=int, help="only the first so many")
    parser.add_argument("--write", action="store_true", help="put the table in docs/comparison.md")
    arguments = parser.parse_args()
    scores, times = measure(load(arguments.corpus)[: arguments.tasks])
    if arguments.write:
        tables.write("comparison.md", "sumy", rows(scores, times))
    else:
        print(*(" | ".join(row) for row in rows(scores, times)), sep="\n")
    return all(judge(scores, times))


if __name__ == "__main__":
    sys.exit(not main())
