"""The methods on five corpora: docs/comparison.md's table, all-methods.csv, and the survey's findings."""

import argparse
import csv
import sys
from collections.abc import Iterator
from pathlib import Path

from method_scores import CORPORA, R1, R2, SECONDS, Scores, measure, read_scores
from tables import Rows, number, write
from tasks import meets

import gistree
from gistree.engine.methods import method_names
from gistree.evaluation.statistics import estimates

WITH_FEEDBACK = [f"klm:clarity=true,relevance={model}" for model in ("rm", "wrm", "trm")]
RISKS = ["risk:loss=similarity", "risk:loss=mmr", "risk:loss=mmr,listwise=true"]
VARIANTS = [
    *("klm:clarity=true", "klm:relevance=rm", *WITH_FEEDBACK),
    *("embedding:scoring=graph", "embedding:scoring=lm"),
    *(f"neural:network={network}" for network in ("cnn", "rnn", "cnn-rnn")),
    *RISKS,
    *(f"risk:prior=uniform,loss={loss}" for loss in ("zero-one", "similarity", "mmr")),
]
# quality.py measures the default, and questions.py measures bm25, which needs a query.
METHODS = [name for name in method_names() if name not in ("learned", "bm25")]
ROWS = [row for name in METHODS for row in [name, *VARIANTS] if row.partition(":")[0] == name]
DETAILS = Path(__file__).with_name("all-methods.csv")
# Each claims that its first row beats its second.
FINDINGS = {
    "Clarity and relevance models help KLM": [
        *((row, "klm") for row in ("klm:clarity=true", "klm:relevance=rm", *WITH_FEEDBACK)),
        *((row, "klm:clarity=true") for row in WITH_FEEDBACK),
    ],
    "Supervised beats unsupervised": [
        (row, rival)
        for row in ("svm", "ranksvm", "neural:network=cnn-rnn")
        for rival in ("vsm", "klm", "lexrank", "submodular", "ilp", "ilp-concepts")
    ],
    "Risk beats its own prior": [(row, "bayes") for row in ("risk", *RISKS)],
}
SUPERVISED = ("bayes", "gmm", "svm", "ranksvm", "perceptron", "gclm", "crf", "neural", "risk")


def table(scores: Scores) -> Rows:
    yield ["Method", *(f"`{corpus}`" for corpus in CORPORA)]
    for row, by_corpus in scores.items():
        recalls = [estimates(by_corpus[corpus], {}, seed=0)[R2].mean for corpus in CORPORA]
        fewer = any(len(by_corpus[corpus]) < len(scores["random"][corpus]) for corpus in CORPORA)
        yield [f"`{row}` †" if fewer else f"`{row}`", *map(number, recalls)]


def details(scores: Scores) -> Rows:
    yield ["method", "corpus", "rouge-1", "rouge-2", "rouge-2-low", "rouge-2-high", "cpu-ms"]
    for row, by_corpus in scores.items():
        for corpus in CORPORA:
            figures = estimates(by_corpus[corpus], {}, seed=0)
            recalls = number(figures[R1].mean, 3), number(figures[R2].mean)
            interval = number(figures[R2].low, 3), number(figures[R2].high, 3)
            yield [row, corpus, *recalls, *interval, f"{figures[SECONDS].mean * 1000:.0f}"]


def gain(scores: Scores, row: str, rival: str, corpus: str) -> gistree.Estimate:
    """In R-2, on the tasks that both have."""
    own, other = scores[row][corpus], scores[rival][corpus]
    gains = {task: {R2: own[task][R2] - other[task][R2]} for task in own if task in other}
    return estimates(gains, {task: {R2: 0} for task in gains}, seed=0)[R2]


def verdicts(scores: Scores) -> Iterator[bool]:
    for row in scores:
        is_supervised = row.partition(":")[0] in SUPERVISED and "prior=uniform" not in row
        if row == "random":
            continue
        for rival in ["random", "vsm"] if is_supervised else ["random"]:
            for corpus in CORPORA:
                yield meets(
                    f"{row} over {rival}, {corpus}", gain(scores, row, rival, corpus).mean, at_least=1e-9
                )


def print_findings(scores: Scores) -> None:
    for finding, pairs in FINDINGS.items():
        print(f"\n{finding}: the gain in R-2 on {', '.join(CORPORA)}")
        for row, rival in pairs:
            if row in scores and rival in scores:
                gains = (gain(scores, row, rival, corpus) for corpus in CORPORA)
                print(
                    *(f"{each.mean:+.4f} (p {each.p:.3f})" for each in gains), f"{row} over {rival}", sep="  "
                )


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of corpora")
    parser.add_argument(
        "cache", type=Path, help="a folder for scores and models; delete those that are out of date"
    )
    parser.add_argument(
        "rows", nargs="*", help="to measure, if not all; the page is written once all are there"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - set(ROWS):
        parser.error(f"no row {min(unknown)!r}; choose from {' '.join(ROWS)}")
    measure(
        list(dict.fromkeys(["random", "vsm", *(arguments.rows or ROWS)])), arguments.folder, arguments.cache
    )
    scores = read_scores(ROWS, arguments.cache)
    if len(scores) == len(ROWS):
        write("comparison.md", "all-methods", table(scores))
        with DETAILS.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows(details(scores))
    else:
        print(*(" | ".join(row) for row in details(scores)), sep="\n")
    met = list(verdicts(scores))
    print_findings(scores)
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
