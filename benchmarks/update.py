"""Update summaries: their score, and how much they repeat the known documents, beside plain summaries.

A corpus without `known` is split by date: the earlier half of each task is known, and the references keep
only the sentences that the later half supports at least as well.
"""

import argparse
import sys
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from tasks import Task, load, meets, summarize

import gistree
from gistree.text.languages import get_language

ENGLISH = get_language("en")


def pairs(*texts: str) -> set[tuple[str, str]]:
    """Of content words that are neighbours once the function words are gone."""
    return {pair for text in texts for pair in pairwise(filter(None, ENGLISH.concepts(ENGLISH.words(text))))}


def texts(documents: list[Task]) -> list[str]:
    return [document["text"] for document in documents]


def split_by_date(task: Task) -> Task:
    ordered = sorted(task["documents"], key=lambda document: document["date"] or "")
    known, new = ordered[: len(ordered) // 2], ordered[len(ordered) // 2 :]
    old_pairs, new_pairs = pairs(*texts(known)), pairs(*texts(new))
    references = [
        "\n".join(
            line for line in text.splitlines() if len(pairs(line) & new_pairs) >= len(pairs(line) & old_pairs)
        )
        for text in task["references"]
    ]
    return task | {
        "documents": new,
        "known": known,
        "references": [*filter(None, references)] or task["references"],
        "limit": {"words": 100},
    }


def repetition(summary: gistree.Summary, task: Task) -> float:
    own = pairs(*summary.text.splitlines())
    return len(own & pairs(*texts(task["known"]))) / max(len(own), 1)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, metavar="TASKS.jsonl")
    given = load(parser.parse_args().corpus)
    tasks = [task if "known" in task else split_by_date(task) for task in given]
    summaries = {
        "update": {task["id"]: summarize(task) for task in tasks},
        "plain": {task["id"]: summarize(task | {"known": []}) for task in tasks},
    }
    evaluation = gistree.evaluate(tasks, summaries=summaries, fill=True, bounds=False)
    print(evaluation)
    update, plain = (
        100 * fmean(repetition(own[task["id"]], task) for task in tasks if task["known"])
        for own in summaries.values()
    )
    score = evaluation["update"].figures["rouge-2-recall"].mean
    return all(
        [
            meets("R-2", score, at_least=0.105 if "known" in given[0] else 0),
            meets("word pairs that were known, %", update, at_most=plain),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
