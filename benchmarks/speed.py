"""CPU time from raw text to summary, beside sumy's LexRank, task by task in one process."""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

import sumy_peer
from tasks import Task, load, meets, summarize

TARGETS = {"learned": 40, "hierarchical": 30, "lexrank": 60}


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, metavar="TASKS.jsonl")
    parser.add_argument("--tasks", type=int, help="only the first so many; sumy takes seconds for each")
    arguments = parser.parse_args()
    tasks = load(arguments.corpus)[: arguments.tasks]
    systems: dict[str, Callable[[Task], object]] = {"sumy": sumy_peer.lexrank}
    systems |= {method: partial(summarize, method=method) for method in TARGETS}
    seconds: Counter[str] = Counter()
    for task in tasks:
        for name, system in systems.items():
            start = time.process_time()
            system(task)
            seconds[name] += time.process_time() - start
    print(
        *(f"{name}: {1000 * total / len(tasks):.0f} ms a task" for name, total in seconds.items()), sep="\n"
    )
    verdicts = [
        meets(f"{method}, times faster", seconds["sumy"] / seconds[method], at_least=target)
        for method, target in TARGETS.items()
    ]
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(not main())
