"""The blind reading of the default beside `hierarchical` and sumy, line by line and as whole summaries.

`sheet` prints a sample without the systems' names. `record` unblinds the answers into the label file, and
`report` compares that with the targets.
"""

import argparse
import csv
import hashlib
import random
import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import sumy_peer
from tasks import Task, load, meets, summarize

LABELS = Path(__file__).with_name("reading-labels.csv")
NEWS = ("duc2001", "duc2002", "duc2006", "duc2002-single")
# Lines from each news corpus, and summaries from each corpus.
LINES = {"learned": 50, "hierarchical": 15, "sumy": 15}
WHOLE = dict.fromkeys(
    ["duc2002", "duc2006", "duc2002-single", "qmsum-val", "squality-dev", "opinosis-a"], 3
) | {"cocotrip-dev": 2}
_LINES_A_SUMMARY, _TOPIC_WORDS = 3, 35
_INSTRUCTIONS = {
    "lines": """\
Each line comes from some summary of the news described above it. Judge each line by itself.
Alone: 1 if a reader who knows only the topic understands it. 0 if it is a fragment, caption or boilerplate,
or leans on text that is not there: an opening connective, a pronoun or "the proposal" with nothing to refer
to, "he added", a quotation with no speaker, the surname of someone whom the topic does not introduce.
On topic: 1 if it is about the topic or a part of it; 0 if it is about something else, or about nothing.
Answer with a line for each, as code,alone,on topic; such as: 17,1,0""",
    "whole": """\
Each group has three summaries of the same source, after the question if there was one, and a person's summary
to show what the source holds. Rank the three by how well they serve a reader: the main point or answer comes
first, the rest covers what matters, each line can be understood, and nothing is repeated or beside the point.
Answer with a line for each summary, as code,rank, where 1 is best and ties are allowed; such as: 7B,2""",
}


class Item(NamedTuple):
    corpus: str
    task: str
    system: str
    heading: str
    text: str


def _lines_of(task: Task, system: str) -> list[str]:
    if system == "sumy":
        return sumy_peer.lexrank(task)
    return summarize(task, method=system, fill=False).text.splitlines()


def _heading(task: Task, part: str) -> str:
    """For lines, a whole reference would supply the context that they lack."""
    words = task["references"][0].split()
    if part == "lines":
        return task.get("query") or " ".join(words[:_TOPIC_WORDS]) + "…"
    return "\n".join(filter(None, [task.get("query"), " ".join(words)]))


def _items(folder: Path, part: str, sample: int) -> Iterator[Item]:
    for corpus in NEWS if part == "lines" else WHOLE:
        tasks = load(folder / f"{corpus}.jsonl")
        random.Random(f"{part} {sample}").shuffle(tasks)
        for system, count in LINES.items():
            found = _drawn(corpus, tasks, system, part, sample)
            yield from (next(found) for _ in range(count if part == "lines" else WHOLE[corpus]))


def _drawn(corpus: str, tasks: list[Task], system: str, part: str, sample: int) -> Iterator[Item]:
    chance = random.Random(sample)
    for task in tasks:
        lines = _lines_of(task, system)
        texts = (
            chance.sample(lines, min(len(lines), _LINES_A_SUMMARY)) if part == "lines" else ["\n".join(lines)]
        )
        yield from (Item(corpus, task["id"], system, _heading(task, part), text) for text in texts)


def _blinded(folder: Path, part: str, sample: int) -> dict[str, Item]:
    """Those of one task stand together, in a random order."""
    items = list(_items(folder, part, sample))
    random.Random(sample).shuffle(items)
    place = cache(lambda heading: random.Random(heading).random())
    items.sort(key=lambda item: place(item.heading))
    return {
        str(number + 1) if part == "lines" else f"{number // 3 + 1}{'ABC'[number % 3]}": item
        for number, item in enumerate(items)
    }


def _sheet(items: dict[str, Item], part: str) -> None:
    print(_INSTRUCTIONS[part])
    heading = None
    for code, item in items.items():
        if item.heading != heading:
            print(f"\n## {(heading := item.heading)}\n")
        print(f"{code}. {item.text}" if part == "lines" else f"### {code}\n{item.text}\n")


def _read_labels() -> list[dict[str, str]]:
    with LABELS.open(newline="") as file:
        return list(csv.DictReader(file))


def _record(items: dict[str, Item], part: str, sample: int, answers: Path) -> None:
    given = {code: values for code, *values in csv.reader(answers.read_text().split())}
    rows = [row for row in (_read_labels() if LABELS.exists() else []) if row["part"] != part]
    for code, item in sorted(items.items(), key=lambda entry: entry[1]):
        # The fingerprint ties a label to its text, which cannot be published.
        known = item._asdict() | {"fingerprint": hashlib.sha256(item.text.encode()).hexdigest()[:12]}
        labels = zip(["alone", "on topic"] if part == "lines" else ["rank"], given[code], strict=True)
        rows.append({"part": part, "sample": str(sample), **known, **dict(labels)})
    columns = ["part", "sample", "corpus", "task", "system", "fingerprint", "alone", "on topic", "rank"]
    with LABELS.open("w", newline="") as file:
        writer = csv.DictWriter(file, columns, extrasaction="ignore", lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def _report() -> bool:
    rows, verdicts = _read_labels(), []
    for system in LINES:
        for label in "alone", "on topic":
            share = 100 * fmean(int(row[label]) for row in rows if row["system"] == system and row[label])
            verdicts.append(meets(f"{system}, % {label}", share, at_least=95 if system == "learned" else 0))
    ranks = {(row["corpus"], row["task"], row["system"]): int(row["rank"]) for row in rows if row["rank"]}
    for rival in "hierarchical", "sumy":
        gaps = [
            ranks[corpus, task, rival] - rank
            for (corpus, task, own), rank in ranks.items()
            if own == "learned"
        ]
        record = Counter((gap > 0) - (gap < 0) for gap in gaps)
        name = f"against {rival}, {record[1]} won, {record[0]} tied, {record[-1]} lost; lead"
        verdicts.append(meets(name, record[1] - record[-1], at_least=1))
    return all(verdicts)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    actions = parser.add_subparsers(dest="action", required=True)
    actions.add_parser("report")
    sheet, record = actions.add_parser("sheet"), actions.add_parser("record")
    for action in sheet, record:
        action.add_argument("folder", type=Path, help="of corpora")
        action.add_argument("part", choices=list(_INSTRUCTIONS))
        action.add_argument("sample", type=int, help="a seed; take a new one after any change")
    record.add_argument("answers", type=Path)
    arguments = parser.parse_args()
    if arguments.action == "report":
        return _report()
    items = _blinded(arguments.folder, arguments.part, arguments.sample)
    if arguments.action == "sheet":
        _sheet(items, arguments.part)
    else:
        _record(items, arguments.part, arguments.sample, arguments.answers)
    return True


if __name__ == "__main__":
    sys.exit(not main())
