"""The blind comparison of three orderings (the thesis's Table 21).

`sheet` prints unnamed summaries for one rater. `record` unblinds that rater's answers into the label file.
"""

import argparse
import csv
import hashlib
import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tasks import Task, load, summarize

LABELS = Path(__file__).with_name("ordering-labels.csv")
TOPICS = 20
_INSTRUCTIONS = """\
Rate how well each summary reads as a text of its own: whether each sentence follows from what came before,
whether related matters stand together, and whether it is clear who and what is meant.
Ignore how much it covers.
Use 1 (very poor), 2 (poor), 3 (barely acceptable), 4 (good) or 5 (very good). Ties are allowed.
Answer with a line for each summary, such as: 7B,3"""


class Item(NamedTuple):
    topic: str
    system: str
    text: str

    @property
    def fingerprint(self) -> str:
        """Ties a label to its summary, whose text cannot be published."""
        return hashlib.sha256(self.text.encode()).hexdigest()[:12]


def topics(tasks: list[Task]) -> list[list[Item]]:
    return [list(_orderings(task)) for task in random.Random(0).sample(tasks, TOPICS)]


def _orderings(task: Task) -> Iterator[Item]:
    """Whole sentences without their numbers, which would give the outline away."""
    yield Item(task["id"], "hierarchical", summarize(task, method="hierarchical", fill=False).text)
    ranked = summarize(task, method="sequential", order="rank", fill=False)
    dated = sorted(
        ranked.sentences, key=lambda line: (ranked.documents[line.document].date, line.document, line.start)
    )
    yield Item(task["id"], "by date", "\n".join(line.text for line in dated))
    yield Item(task["id"], "by rank", ranked.text)


def _blinded(tasks: list[Task], rater: str) -> dict[str, Item]:
    """Each rater gets the topics, and the systems within each, in an order of their own."""
    chance = random.Random(rater)
    return {
        f"{number}{letter}": item
        for number, items in enumerate(chance.sample(topics(tasks), TOPICS), 1)
        for letter, item in zip("ABC", chance.sample(items, 3), strict=True)
    }


def read_labels() -> list[dict[str, str]]:
    with LABELS.open(newline="") as file:
        return list(csv.DictReader(file))


def _record(items: dict[str, Item], rater: str, answers: Path) -> None:
    scores = dict(line.split(",") for line in answers.read_text().split())
    rows = [row for row in (read_labels() if LABELS.exists() else []) if row["rater"] != rater]
    rows += [
        {
            "rater": rater,
            "topic": item.topic,
            "system": item.system,
            "fingerprint": item.fingerprint,
            "score": scores[code],
        }
        for code, item in sorted(items.items(), key=lambda entry: entry[1])
    ]
    with LABELS.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["sheet", "record"])
    parser.add_argument("corpus", type=Path, metavar="duc2006.jsonl")
    parser.add_argument("rater")
    parser.add_argument("answers", type=Path, nargs="?")
    arguments = parser.parse_args()
    items = _blinded(load(arguments.corpus), arguments.rater)
    if arguments.action == "sheet":
        print(_INSTRUCTIONS, *(f"## {code}\n{item.text}" for code, item in items.items()), sep="\n\n")
    else:
        _record(items, arguments.rater, arguments.answers or parser.error("record needs a file of answers"))


if __name__ == "__main__":
    main()
