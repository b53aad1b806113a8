"""The blind reading of the sentences that `opinions` displays.

`sheet` prints a sample without its sides; each aspect is listed beside another of the same reviews.
`record` unblinds the answers into the label file, and `report` compares that with the targets.
"""

import argparse
import csv
import hashlib
import random
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from tasks import load, meets

import gistree
from gistree.batch.tasks import make_task

LABELS = Path(__file__).with_name("opinion-labels.csv")
CORPORA = {"opinosis-a": 30, "cocotrip-dev": 70}
_INSTRUCTIONS = """\
Each sentence of a review is followed by two aspects. For each aspect, say what the sentence holds about it:
p for praise, f for a fault, n if it speaks of it without either or with both alike, x if it is not about it.
Answer with a line for each sentence, as code,first,second; such as: 17,p,x"""


class Item(NamedTuple):
    corpus: str
    task: str
    side: str
    text: str
    # Its own and a decoy, in either order.
    aspects: list[str]
    own: int


def displayed(corpus: str, folder: Path, chance: random.Random) -> Iterator[Item]:
    """Every other task; the rules were written on the rest."""
    for task in load(folder / f"{corpus}.jsonl")[1::2]:
        documents = make_task(task, files=None).documents
        for group in dict.fromkeys(document.group for document in documents):
            aspects = gistree.opinions(each for each in documents if each.group == group).aspects
            for aspect in aspects:
                others = [each.label for each in aspects if each is not aspect] or ["price"]
                for side, line in ("p", aspect.praise), ("f", aspect.fault):
                    pair = chance.sample([aspect.label, chance.choice(others)], 2)
                    if line:
                        yield Item(corpus, task["id"], side, line.text, pair, pair.index(aspect.label))


def sample(folder: Path, seed: int) -> list[Item]:
    chance = random.Random(seed)
    items = [
        item
        for name in CORPORA
        for item in chance.sample(list(displayed(name, folder, chance)), CORPORA[name])
    ]
    return chance.sample(items, len(items))


def record(items: list[Item], answers: Path) -> None:
    given = {int(code): labels for code, *labels in csv.reader(answers.read_text().split())}
    with LABELS.open("w", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["corpus", "task", "fingerprint", "shown as", "read as"])
        for code, item in enumerate(items, 1):
            fingerprint = hashlib.sha256(item.text.encode()).hexdigest()[:12]
            writer.writerow([item.corpus, item.task, fingerprint, item.side, given[code][item.own]])


def report() -> bool:
    with LABELS.open(newline="") as file:
        rows = list(csv.DictReader(file))
    side = fmean(row["shown as"] == row["read as"] for row in rows)
    aspect = fmean(row["read as"] != "x" for row in rows)
    return all(
        [
            meets("on the right side, %", 100 * side, at_least=85),
            meets("under the right aspect, %", 100 * aspect, at_least=85),
        ]
    )


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["sheet", "record", "report"])
    parser.add_argument("folder", type=Path, nargs="?", help="of corpora")
    parser.add_argument("sample", type=int, nargs="?", help="a seed; take a new one after any change")
    parser.add_argument("answers", type=Path, nargs="?")
    arguments = parser.parse_args()
    if arguments.action == "report":
        return report()
    items = sample(arguments.folder, arguments.sample)
    if arguments.action == "record":
        record(items, arguments.answers)
    else:
        print(_INSTRUCTIONS)
        for code, item in enumerate(items, 1):
            print(f"\n{code}. {item.text}\n   {' | '.join(item.aspects)}")
    return True


if __name__ == "__main__":
    sys.exit(not main())
