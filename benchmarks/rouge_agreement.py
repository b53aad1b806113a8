"""Our ROUGE against NIST's published scores, and against the Perl script under each of its options."""

import argparse
import random
import sys
from collections.abc import Sequence
from pathlib import Path

import perl_rouge
from perl_rouge import Scores
from tasks import Task, load, meets

import gistree

ALL = "-n 4 -w 1.2 -2 4 -u"
# The script's flags, and our arguments for the same.
OPTIONS = {
    f"{ALL} -m": {},
    ALL: {"stem": False},
    f"{ALL} -m -s": {"remove_stop_words": True},
    f"{ALL} -m -f B": {"best": True},
    f"{ALL} -m -l 100": {"words": 100},
    f"{ALL} -m -l 7": {"words": 7},
    f"{ALL} -m -b 665": {"bytes": 665},
    f"{ALL} -m -b 75": {"bytes": 75},
    f"{ALL} -m -b 20": {"bytes": 20},
    f"{ALL} -m -s -f B": {"remove_stop_words": True, "best": True},
    "-m -w 2 -2 0": {"measures": "L,W-2,S0"},
    "-m -x -2 9 -U": {"measures": "S9,SU9"},
    "-m -x -2 -1 -U": {"measures": "S*,SU*"},
}
_AWKWARD = [
    *"rain rain rain fell the the roads shut went go U.S. 4.5 well-fed - café it's".split(),
    "\n",
    "\n ",
    "\n\n",
]


def awkward_pairs(count: int) -> list[Task]:
    """Short texts of few words, in which ties, repeats, indents and empty lines abound."""
    chance = random.Random(0)

    def text() -> str:
        return " ".join([*chance.choices(_AWKWARD, k=chance.randrange(30)), "flood"])

    return [{"summary": text(), "references": [text() for _ in range(1 + n % 3)]} for n in range(count)]


def agrees(name: str, pairs: Sequence[Task], expected: Sequence[Scores], **options: object) -> bool:
    found = [
        gistree.rouge(each["summary"], each["references"], tokenizer="nist", **options) for each in pairs
    ]
    gaps = [
        max(
            abs(a - b)
            for key, score in ours.to_dict()["scores"].items()
            for a, b in zip(score, theirs[key], strict=True)
        )
        for ours, theirs in zip(found, expected, strict=True)
    ]
    equal = meets(f"{name}: equal cases of {len(gaps)}, %", 100 * gaps.count(0) / len(gaps), at_least=95)
    return meets("  largest difference", max(gaps), at_most=0.005) and equal


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "cases", type=Path, metavar="CASES.jsonl", help="summary, references and NIST's scores"
    )
    cases = load(parser.parse_args().cases)
    verdicts = [agrees("NIST's scores", cases, [case["scores"] for case in cases])]
    pairs = cases[::9] + awkward_pairs(460)
    for flags, options in OPTIONS.items():
        verdicts.append(agrees(flags, pairs, perl_rouge.score(pairs, flags)[0], **options))
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(not main())
