"""The blind reading of the default's outlines beside those of release 0.1.

`sheets` writes, for each task, its source and both outlines without the systems' names. A reader answers
beside each sheet. `record` unblinds the answers into the label file, and `report` sums that up.
"""

import argparse
import csv
import hashlib
import json
import os
import random
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import Any

from tasks import RELEASE_0_1, Task, load, meets, source_of_release

from gistree.batch.tasks import TaskFiles, make_task
from gistree.readers.file import ReadOptions

LABELS = Path(__file__).with_name("reading-labels.csv")
OURS, RELEASED = "default", "0.1"
JUDGEMENTS = ("worth", "understood", "detail")
# The share of children is asked of summaries of at least so many words.
LONG_SUMMARY = 200
# Of a longer source, the start and the end are shown.
SOURCE_CHARACTERS = 24_000
INSTRUCTIONS = """\
Two systems outlined the source below in its own sentences. Judge as a demanding reader who wants to know
what the source says, and would send the better outline on. Mark each line, 1 for yes and 0 for no:

- worth: it deserves a place in a summary of this length. It is no trivia, boilerplate or repetition.
- understood: you understand it where it stands, from the title, headings and lines above it in its outline.
- detail: only for an indented line. It explains, quantifies, exemplifies or follows from the line that it
  stands under, which is the more general. Shared words are not enough. Leave it empty for a top-level line.

Answer in a file of this one's name that ends in `.csv`. Write a row for each line, as
code,worth,understood,detail, such as `A1,1,1,` or `B2.1,0,1,0`. End with a row
`better,A`, `better,B` or `better,tie`.
"""

Row = dict[str, Any]


def summaries(tasks: Path, source: Path | None = None) -> list[Row]:
    """The JSON of each task's summary, by the gistree in `source` if given."""
    environment = os.environ | {"PYTHONPATH": str(source)} if source else None
    output = subprocess.check_output([sys.executable, "-m", "gistree", "batch", tasks], env=environment)
    return [json.loads(line) for line in output.splitlines()]


def shown_outline(summary: Row, letter: str) -> Iterator[str]:
    yield f"\n## Outline {letter}\n"
    if len(summary["documents"]) == 1 and summary["documents"][0]["title"]:
        yield f"Title: {summary['documents'][0]['title']}"
    part = None
    for line in summary["sentences"]:
        if line.get("part") not in (None, part):
            part = line["part"]
            yield f"**{summary['parts'][part]['heading']}**"
        text = " ".join((line.get("tidy") or line["text"]).split())
        yield f"{'    ' * line['number'].count('.')}{letter}{line['number']}  {text}"


def shown_source(task: Task, folder: Path) -> Iterator[str]:
    documents = make_task(task, TaskFiles(folder, ReadOptions())).documents
    room = SOURCE_CHARACTERS // len(documents)
    for number, document in enumerate(documents, 1):
        text = document.text
        if len(text) > room:
            text = f"{text[: room * 2 // 3]}\n\n[…]\n\n{text[-room // 3 :]}"
        yield f"\n## Source {number}: {document.title or ''}\n\n{text}"


def write_sheets(tasks: Path, folder: Path) -> None:
    """The key is written beside the folder, out of the reader's sight."""
    with source_of_release(RELEASE_0_1) as source:
        outlines = {OURS: summaries(tasks), RELEASED: summaries(tasks, source)}
    folder.mkdir(parents=True, exist_ok=True)
    chance, key = random.Random(0), []
    for number, task in enumerate(load(tasks)):
        sheet = [INSTRUCTIONS]
        for letter, system in zip("AB", chance.sample(list(outlines), 2), strict=True):
            summary = outlines[system][number]
            sheet += shown_outline(summary, letter)
            known = {
                "sheet": number + 1,
                "task": task["id"],
                "words": task["limit"]["words"],
                "system": system,
            }
            # The fingerprint ties a label to its text, which cannot be published.
            key += [
                known | {"code": letter + line["number"], "fingerprint": fingerprint(line["text"])}
                for line in summary["sentences"]
            ]
        sheet += shown_source(task, tasks.parent)
        (folder / f"{number + 1}.md").write_text("\n".join(sheet), encoding="utf-8")
    folder.with_suffix(".key").write_text(json.dumps(key))


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def record(folder: Path) -> None:
    rows = json.loads(folder.with_suffix(".key").read_text())
    for row in rows:
        answers = csv.reader((folder / f"{row['sheet']}.csv").read_text().split())
        given = {code: marks for code, *marks in answers}
        row.update(zip(JUDGEMENTS, given[row["code"]], strict=True))
        row["preferred"] = int(given["better"] == [row["code"][0]])
    with LABELS.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def figures(rows: list[Row]) -> dict[str, float]:
    """Of one system's lines."""
    shares = {name: [int(row[name]) for row in rows if row[name]] for name in JUDGEMENTS}
    shares["children"] = ["." in row["code"] for row in rows if int(row["words"]) >= LONG_SUMMARY]
    shares["preferred"] = list({row["task"]: int(row["preferred"]) for row in rows}.values())
    return {name: 100 * fmean(marks) for name, marks in shares.items()}


def report() -> bool:
    with LABELS.open(newline="") as file:
        rows = list(csv.DictReader(file))
    ours, released = (figures([row for row in rows if row["system"] == each]) for each in (OURS, RELEASED))
    print("Release 0.1:", ", ".join(f"{name} {share:.1f}%" for name, share in released.items()))
    targets = {"worth": 75, "understood": 95, "detail": 85, "children": 25, "preferred": 83}
    verdicts = [meets(f"% {name}", ours[name], at_least=least) for name, least in targets.items()]
    return all(verdicts)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    actions = parser.add_subparsers(dest="action", required=True)
    sheets = actions.add_parser("sheets")
    sheets.add_argument("tasks", type=Path, help="a task file, with limits in words")
    sheets.add_argument("folder", type=Path)
    actions.add_parser("record").add_argument("folder", type=Path)
    actions.add_parser("report")
    arguments = parser.parse_args()
    if arguments.action == "sheets":
        write_sheets(arguments.tasks, arguments.folder)
        return True
    if arguments.action == "record":
        record(arguments.folder)
    return report()


if __name__ == "__main__":
    sys.exit(not main())
