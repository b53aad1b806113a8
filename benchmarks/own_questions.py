"""Thirty questions in a user's words, written before the documents were read: how many two lines answer.

The documents are the manual of GNU Wget 1.21 as plain text, the Mozilla Public License 2.0, and the
Congressional Research Service's 2019 overview of the Renewable Fuel Standard. Questions and keys are
model-labelled. A key lists the phrases, of which a line or its heading must hold one.
"""

import argparse
import csv
from collections import Counter
from pathlib import Path

import gistree

DOCUMENTS = ("manual", "licence", "report")
SYSTEMS = {"bm25": ("bm25", False), "default": ("learned", False), "meaning": ("learned", True)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in DOCUMENTS:
        parser.add_argument(name, type=Path)
    paths = vars(parser.parse_args())
    with Path(__file__).with_name("own-questions.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    for system, (method, meaning) in SYSTEMS.items():
        analyses = {name: gistree.analyze(gistree.read(path), method=method) for name, path in paths.items()}
        answered: Counter[str] = Counter()
        for row in rows:
            summary = analyses[row["document"]].summary(query=row["question"], meaning=meaning)
            shown = " ".join(f"{line.section or ''}: {line.text}" for line in summary.sentences[:2])
            is_answered = any(phrase in shown for phrase in row["answer"].split("|"))
            answered[row["document"]] += is_answered
            print(f"  {'yes' if is_answered else 'NO '} {row['question']} {shown[:300]!r}")
        print(f"{system}: {answered.total()} of {len(rows)}", dict(answered), flush=True)


if __name__ == "__main__":
    main()
