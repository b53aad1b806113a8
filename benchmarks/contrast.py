"""The two particular summaries of a comparison, beside a separate summary of each side."""

import argparse
import sys
from pathlib import Path

from tasks import Task, load, meets, summarize

import gistree
from gistree.batch.tasks import make_task

F, SHARED = "rouge-1-f", "shared-words"


def separately(task: Task) -> gistree.Comparison:
    a, b = (
        summarize(
            task | {"documents": [each for each in task["documents"] if each["group"] == side]}, fill=False
        )
        for side in "ab"
    )
    return gistree.Comparison(a=a, b=b, common=a, pairs=(), names=("a", "b"))


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, metavar="TASKS.jsonl")
    tasks = load(parser.parse_args().corpus)
    print(gistree.evaluate(tasks, rouge={"measures": "1,2"}, bounds=False).table(score="f"))
    # Without references for the common part, only the two sides are scored.
    tasks = [task | {"references_by_group": task["references_by_group"] | {"common": []}} for task in tasks]
    summaries = {
        "separate": {task["id"]: separately(task) for task in tasks},
        "compare": {task["id"]: make_task(task, files=None).run() for task in tasks},
    }
    evaluation = gistree.evaluate(tasks, summaries=summaries, rouge={"measures": "1,2"}, bounds=False)
    print(evaluation.table(score="f"))
    separate, compared = ({name: each.mean for name, each in row.figures.items()} for row in evaluation.rows)
    return all(
        [
            meets(
                "fall in shared content words, %",
                100 * (1 - compared[SHARED] / separate[SHARED]),
                at_least=25,
            ),
            meets("ROUGE-1 F lost", separate[F] - compared[F], at_most=0.01),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
