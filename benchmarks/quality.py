"""ROUGE recall of each method on task files that have references."""

import argparse
import sys
from pathlib import Path

import perl_rouge
from tasks import load, meets, summarize

# Each is a method, and perhaps one setting.
SYSTEMS = [
    "hierarchical",
    "hierarchical:relations=cooccurrence",
    "hierarchical:relations=hal",
    "sequential",
    "sequential:position=false",
    "mmr",
    "lexrank",
    "lead",
]
TARGETS = {"duc2004": {"1": 0.383, "2": 0.095}, "duc2006": {"1": 0.412, "2": 0.092}}


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path, metavar="TASKS.jsonl")
    parser.add_argument("--system", action="append", metavar="METHOD[:KEY=VALUE]")
    arguments = parser.parse_args()
    verdicts = []
    for corpus in arguments.corpora:
        tasks = load(corpus)
        for system in arguments.system or SYSTEMS:
            method, *pairs = system.split(":")
            settings = dict(pair.split("=") for pair in pairs)
            summaries = [summarize(task, method=method, settings=settings).text for task in tasks]
            scores = perl_rouge.recall(summaries, tasks)
            print(
                corpus.stem, system, *(f"R-{name} {score:.4f}" for name, score in scores.items()), flush=True
            )
            targets = TARGETS.get(corpus.stem, {}) if system == "hierarchical" else {}
            verdicts += [
                meets(f"  R-{name}", scores[name], at_least=least) for name, least in targets.items()
            ]
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(not main())
