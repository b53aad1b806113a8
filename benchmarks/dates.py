"""The blind readings of `when` and of `differs`.

`sheet` prints a sample, among decoys that are wrong on purpose. `record` unblinds the answers into the label
file, and `report` compares that with the targets. The rules were written on every other task of DUC 2001,
2002 and 2006; the samples are from the rest, and from DUC 2004. Those of `differs` were then tightened on
the errors of a first reading, outside DUC 2004.
"""

import argparse
import csv
import datetime
import hashlib
import random
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from tasks import Task, load, meets, summarize

from gistree.batch.tasks import make_task
from gistree.engine.summarizer import Summarizer
from gistree.text.collection import Collection
from gistree.text.languages import facts
from gistree.text.when import DAY, first_day

LABELS = Path(__file__).with_name("date-labels.csv")
SIZES, TARGETS = {"when": 200, "differs": 100}, {"when": 95, "differs": 80}
_DECOYS = 20
_INSTRUCTIONS = {
    "when": """\
Each item is a sentence from the news, with the day on which its article was written and a proposed date.
Is the proposed date that of what the sentence tells: its main event, or the statement that it reports?
A month or a year is right if the sentence is no more exact. Say y if it is right, and n if it is miscounted,
or is the date of something that the sentence only mentions in passing.""",
    "differs": """\
Each item is two sentences from news articles, each after the day on which it was written. In the second,
one figure is marked [[so]]. Does the first sentence give another figure for the same thing: the same
quantity of the same event or object, whether the sources disagree or the count has moved on? Say y if so,
and n if they count different things, or if the first has no such figure.""",
}


class Item(NamedTuple):
    task: str
    shown: str
    is_decoy: bool = False


def held_out(folder: Path) -> list[Task]:
    halves = [load(folder / f"{name}.jsonl")[1::2] for name in ("duc2001", "duc2002", "duc2006")]
    return [task for tasks in [*halves, load(folder / "duc2004.jsonl")] for task in tasks]


def dated_lines(tasks: list[Task], chance: random.Random) -> Iterator[Item]:
    """The lines of 250-word summaries that have a `when`, and each again with a wrong one."""
    lines = dated = 0
    for task in tasks:
        summary = summarize(task | {"limit": {"words": 250}}, fill=False)
        lines += len(summary.sentences)
        for line in summary.sentences:
            if line.when:
                dated += 1
                written = summary.documents[line.document].date
                shown = f"{line.text}\n   Written: {written and _with_weekday(str(written))}. Proposed: "
                days = chance.choice([-7, -2, -1, 1, 7]) if len(line.when) == DAY else -365
                wrong = str(first_day(line.when) + datetime.timedelta(days))[: len(line.when)]
                yield Item(task["id"], shown + _with_weekday(line.when))
                yield Item(task["id"], shown + _with_weekday(wrong), is_decoy=True)
    print(f"{dated} of {lines} lines have a date", file=sys.stderr)


def _with_weekday(date: str) -> str:
    return f"{first_day(date):%A} {date}" if len(date) == DAY else date


def flagged_lines(tasks: list[Task], chance: random.Random) -> Iterator[Item]:
    """Every sentence with a `differs`, beside the first of them, and again beside any other figure."""
    sentences = flagged = 0
    for task in tasks:
        summarizer = Summarizer(make_task(task, files=None).documents)
        collection = summarizer.collection
        figures = [
            (at, found[0]) for at, text in enumerate(collection.texts) if (found := facts.FIGURE.search(text))
        ]
        sentences += len(collection)
        for sentence in range(len(collection)):
            if conflicts := summarizer.retellings.conflicts(sentence):
                flagged += 1
                yield Item(task["id"], _pair(collection, sentence, *conflicts[0]))
                yield Item(task["id"], _pair(collection, sentence, *chance.choice(figures)), is_decoy=True)
    print(f"{flagged} of {sentences} sentences are flagged", file=sys.stderr)


def _pair(collection: Collection, sentence: int, other: int, figure: str) -> str:
    first, second = (collection.documents[collection.units[at].document].date for at in (sentence, other))
    found = next(each for each in facts.FIGURE.finditer(collection.texts[other]) if each[0] == figure)
    marked = f"{found.string[: found.start()]}[[{figure}]]{found.string[found.end() :]}"
    return f"{first}: {collection.texts[sentence]}\n   {second}: {marked}"


def sample(field: str, folder: Path, seed: int) -> list[Item]:
    chance = random.Random(seed)
    found = (dated_lines if field == "when" else flagged_lines)(held_out(folder), chance)
    items = list({item.shown: item for item in found}.values())
    real, decoys = ([item for item in items if item.is_decoy == wanted] for wanted in (False, True))
    items = chance.sample(real, min(SIZES[field], len(real))) + chance.sample(decoys, _DECOYS)
    return chance.sample(items, len(items))


def labels() -> list[dict[str, str]]:
    return list(csv.DictReader(LABELS.read_text().splitlines())) if LABELS.exists() else []


def record(field: str, items: list[Item], answers: Path) -> None:
    given = dict(csv.reader(answers.read_text().split()))
    rows = [list(row.values()) for row in labels() if row["field"] != field]
    for code, item in enumerate(items, 1):
        fingerprint = hashlib.sha256(item.shown.encode()).hexdigest()[:12]
        rows.append([field, item.task, fingerprint, "decoy" if item.is_decoy else "given", given[str(code)]])
    with LABELS.open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(
            [["field", "task", "fingerprint", "kind", "right"], *rows]
        )


def report(field: str) -> bool:
    given, decoys = (
        [row["right"] == "y" for row in labels() if (row["field"], row["kind"]) == (field, kind)]
        for kind in ("given", "decoy")
    )
    print(f"{sum(decoys)} of {len(decoys)} decoys were taken for right")
    return meets(f"right of {len(given)}, %", 100 * fmean(given), at_least=TARGETS[field])


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("field", choices=list(SIZES))
    parser.add_argument("action", choices=["sheet", "record", "report"])
    parser.add_argument("folder", type=Path, nargs="?", help="of corpora")
    parser.add_argument("sample", type=int, nargs="?", help="a seed; take a new one after any change")
    parser.add_argument("answers", type=Path, nargs="?")
    arguments = parser.parse_args()
    if arguments.action == "report":
        return report(arguments.field)
    items = sample(arguments.field, arguments.folder, arguments.sample)
    if arguments.action == "record":
        record(arguments.field, items, arguments.answers)
    else:
        print(_INSTRUCTIONS[arguments.field], "Answer with a line for each item, such as: 17,y", sep="\n")
        for code, item in enumerate(items, 1):
            print(f"\n{code}. {item.shown}")
    return True


if __name__ == "__main__":
    sys.exit(not main())
