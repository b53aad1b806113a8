"""Timelines beside plain summaries: their dates, ROUGE-2 and cost; and what dating lines costs."""

import argparse
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

from tasks import Task, load, meets

import gistree
from gistree.batch.tasks import make_task
from gistree.engine.conflicts import Conflicts
from gistree.engine.outline import citing

_ROUNDS = 3


def made(kind: Callable[..., gistree.Summary], task: Task) -> gistree.Summary:
    given = make_task(task, files=None)
    return kind(given.documents, query=given.query, **given.limit)


def undated(task: Task) -> gistree.Summary:
    """A plain summary without the work for `when` and `differs`."""
    with patch.object(citing, "when", lambda *_: None), patch.object(Conflicts, "_find", lambda *_: []):
        return made(gistree.summarize, task)


def seconds(work: Callable[[Task], object], task: Task) -> float:
    start = time.process_time()
    work(task)
    return time.process_time() - start


def costs(tasks: list[Task]) -> bool:
    kinds: list[Callable[[Task], object]] = [
        undated,
        lambda task: made(gistree.summarize, task),
        lambda task: made(gistree.timeline, task),
    ]
    totals = [0.0] * len(kinds)
    for task in tasks:
        rounds = [[seconds(kind, task) for kind in kinds] for _ in range(_ROUNDS)]
        totals = [total + min(times) for total, *times in zip(totals, *rounds, strict=True)]
    bare, plain, timeline = totals
    return all(
        [
            meets("a timeline's time over a summary's", timeline / plain, at_most=2),
            meets("a summary's time over that without dates", plain / bare, at_most=1.1),
        ]
    )


def quality(tasks: list[Task]) -> bool:
    summaries = {
        kind.__name__: {task["id"]: made(kind, task) for task in tasks}
        for kind in (gistree.timeline, gistree.summarize)
    }
    evaluation = gistree.evaluate(tasks, summaries=summaries, bounds=False)
    print(evaluation)
    shared = [
        any(part.heading in dates for dates in task["timelines"])
        for task in tasks
        for part in summaries["timeline"][task["id"]].parts
    ]
    score, plain = (evaluation[name].figures["rouge-2-recall"].mean for name in summaries)
    return all(
        [
            meets(f"of {len(shared)} dates, % in a journalist's timeline", 100 * fmean(shared), at_least=60),
            meets("R-2", score, at_least=plain),
        ]
    )


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "corpus", type=Path, metavar="TASKS.jsonl", help="without `timelines`, it is only timed"
    )
    tasks = load(parser.parse_args().corpus)
    return all(["timelines" not in tasks[0] or quality(tasks), costs(tasks)])


if __name__ == "__main__":
    sys.exit(not main())
