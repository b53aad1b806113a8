"""`gistree minutes` against people's minutes, and against those in meetings/.

python benchmarks/minutes.py CORPORA [recall | own | reading | rouge | cost]...
"""

import csv
import sys
import time
import tomllib
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path

from tasks import Task, load, meets, summarize

import gistree
from gistree.batch.tasks import make_task
from gistree.engine.summarizer import Summarizer
from gistree.models.file import Model
from gistree.reports.minutes import Minutes
from gistree.reports.minutes.talk import Talk
from gistree.training.minutes import Example, fit, from_labels, from_minutes, recalls, stems

HERE = Path(__file__).parent
FOLDS = 4
# ROUGE-2 recall of release 0.1, with --fill at each task's own length.
EARLIER = {"minutes-ami": 0.0745, "minutes-icsi": 0.0489, "minutes-elitr": 0.0465, "threads": 0.1719}


def analysed(task: Task) -> Summarizer:
    return Summarizer(make_task(task, files=None).documents)


def examples(corpora: Path) -> dict[tuple[str, str], list[Example]]:
    """By corpus and task: all of AMI, and the meetings and threads that have model labels."""
    found = {
        ("minutes-ami", task["id"]): from_minutes(Talk(analysed(task).collection), task)
        for task in load(corpora / "minutes-ami-dev.jsonl")
    }
    labels: dict[str, dict[str, dict[str, str]]] = defaultdict(lambda: defaultdict(dict))
    with (HERE / "minutes-labels.csv").open(encoding="utf-8") as rows:
        for row in csv.DictReader(rows):
            labels[row["corpus"]][row["task"]][row["checksum"]] = row["model_label"]
    for corpus, by_task in labels.items():
        for task in load(corpora / f"{corpus}-dev.jsonl"):
            if task["id"] in by_task:
                found[corpus, task["id"]] = from_labels(Talk(analysed(task).collection), by_task[task["id"]])
    return found


def fold_of(name: str) -> int:
    """The meetings of one AMI series, such as ES2002a to ES2002d, share a fold."""
    return zlib.crc32(name[:6].encode()) % FOLDS


def recalled(tasks: list[Task], model_for: Callable[[Task], Model]) -> dict[str, float]:
    """The share of people's items that stand under their own heading, at 600 words."""
    found: Counter[str] = Counter()
    listed: Counter[str] = Counter()
    for task in tasks:
        summary = Minutes(analysed(task), model_for(task)).summary(gistree.Budget(600))
        for key, kind in ("decisions", "decisions"), ("actions", "actions"), ("problems", "open"):
            lines = [
                stems(line.text) for line in summary.sentences if summary.parts[line.part or 0].kind == kind
            ]
            for item in task.get(key, []):
                listed[key] += 1
                found[key] += any(recalls(line, stems(said)) for said in item["evidence"] for line in lines)
    return {key: found[key] / listed[key] for key in listed}


def recall(corpora: Path) -> bool:
    known = examples(corpora)
    models = [
        fit(
            [
                each
                for (corpus, name), each in known.items()
                if corpus != "minutes-ami" or fold_of(name) != fold
            ]
        )
        for fold in range(FOLDS)
    ]
    ami = recalled(load(corpora / "minutes-ami-dev.jsonl"), lambda task: models[fold_of(task["id"])])
    without_icsi = fit([each for (corpus, _), each in known.items() if corpus != "minutes-icsi"])
    icsi = recalled(load(corpora / "minutes-icsi-dev.jsonl"), lambda task: without_icsi)
    print(f"ICSI's decisions, by a model that never saw ICSI: {icsi['decisions']:.3f}")
    print(f"AMI's problems, as open questions: {ami['problems']:.3f}")
    decisions = meets("AMI's decisions", ami["decisions"], at_least=0.25)
    return meets("AMI's actions", ami["actions"], at_least=0.65) and decisions


def score(name: str, right: Task) -> Counter[str]:
    """One of the meetings in meetings/, by the rules at the top of minutes.toml."""
    summary = gistree.minutes(gistree.read(HERE / "meetings" / f"{name}.txt"))
    counts: Counter[str] = Counter()
    for kind in "decisions", "actions", "open":
        lines = [line for line in summary.sentences if summary.parts[line.part or 0].kind == kind]
        for item in right.get(kind, []):
            holders = [line for line in lines if item["says"] in line.text]
            heads = [head for head in lines for line in holders if head.number == line.number.split(".")[0]]
            counts["items"] += 1
            counts["found"] += bool(holders)
            counts["with owner and due"] += any(
                (head.owner, head.due) == (item.get("owner"), item.get("due")) for head in heads
            )
        allowed = [item["says"] for item in right.get(kind, [])] + right.get("also", [])
        counts["wrong lines"] += sum(not any(words in line.text for words in allowed) for line in lines)
    return counts


def own(corpora: Path) -> bool:
    for name, right in tomllib.loads((HERE / "meetings" / "minutes.toml").read_text("utf-8")).items():
        print(name, "(held out)" if right.get("held_out") else "", dict(score(name, right)))
    return True


def reading(corpora: Path) -> bool:
    """A blind reading of meetings and threads that gave no training labels."""
    with (HERE / "minutes-reading.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    true = [row for row in rows if row["model_label"] in ("both", row["heading"].removesuffix("s"))]
    print("true:", Counter(row["heading"] for row in true), "of", Counter(row["heading"] for row in rows))
    owners = [row["owner"] == row["model_owner"] for row in true if row["owner"]]
    are_true = meets("true items", len(true) / len(rows), at_least=0.75)
    return meets(f"right owners, of {len(owners)}", sum(owners) / len(owners), at_least=0.9) and are_true


def rouge(corpora: Path) -> bool:
    """Of a plain summary."""
    verdicts = []
    for corpus, earlier in EARLIER.items():
        tasks = load(corpora / f"{corpus}-dev.jsonl")
        summaries = {"plain": {task["id"]: summarize(task) for task in tasks}}
        figures = gistree.evaluate(tasks, [], summaries=summaries, fill=True, bounds=False)["plain"].figures
        verdicts.append(meets(f"{corpus} R-2", figures["rouge-2-recall"].mean, at_least=earlier))
    return all(verdicts)


def seconds(make: Callable[..., object], text: str) -> float:
    def once() -> float:
        start = time.process_time()
        make(text, words=600)
        return time.process_time() - start

    return min(once() for _ in range(3))


def cost(corpora: Path) -> bool:
    """People say about 10,000 words an hour."""
    texts = [task["documents"][0]["text"] for task in load(corpora / "minutes-icsi-dev.jsonl")]
    hour, ten_hours = (" ".join("\n".join(texts).split(" ")[:words]) for words in (10_000, 100_000))
    own_times = [seconds(gistree.minutes, text) for text in (hour, ten_hours)]
    plain_times = [seconds(gistree.summarize, text) for text in (hour, ten_hours)]
    return all(
        [
            meets("an hour, over a plain summary", own_times[0] / plain_times[0], at_most=2),
            meets("ten hours, over a plain summary", own_times[1] / plain_times[1], at_most=2),
            meets("ten hours over one", own_times[1] / own_times[0], at_most=12),
        ]
    )


if __name__ == "__main__":
    parts = {"recall": recall, "own": own, "reading": reading, "rouge": rouge, "cost": cost}
    results = [parts[name](Path(sys.argv[1])) for name in sys.argv[2:] or parts]
    sys.exit(not all(results))
