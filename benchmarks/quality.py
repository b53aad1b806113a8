"""The default's scores: cross-validated on the corpora that it trains on, and as shipped on the others."""

import argparse
import sys
from pathlib import Path
from typing import NamedTuple

from held_out import Models, kept_models
from tasks import Task, load, meets, summarize

import gistree

sys.path.append(str(Path(__file__).parents[1] / "scripts"))
import corpora

UNSEEN = ("duc2004", "cocotrip-dev")
RIVALS = ("hierarchical", "lead")
# ROUGE-2 recall of release 0.1 on the same tasks, cross-validated on the corpora that it trained on.
RELEASED = {
    "papers-dev": 0.1936,
    "papers-medical-dev": 0.1872,
    "proposals-dev": 0.1063,
    "wiki-dev": 0.1482,
    "reports-dev": 0.2141,
    "duc2004": 0.1084,
    "duc2006": 0.1057,
    "duc2001": 0.0825,
    "duc2002": 0.0948,
    "duc2002-single": 0.2433,
    "multiling2011-a": 0.1997,
    "vcsum-segments-dev": 0.1848,
    "vcsum-meetings-dev": 0.1478,
    "qmsum-val": 0.0808,
    "squality-dev": 0.0687,
    "opinosis-a": 0.1154,
    "cocotrip-dev": 0.0764,
}
# Long documents must gain so many times. The rest may give a little ROUGE for lines that read better.
GAINS = dict(zip(corpora.LONG_DOCUMENTS, (1.25, 1.15, 1.12, 1.08, 1), strict=True))
FLOORS, MOST_LOSS = {"duc2004": 0.105, "duc2006": 0.102}, 0.003
R1, R2, CONTENT = "rouge-1-recall", "rouge-2-recall", "content-recall"


class Scores(NamedTuple):
    rouge_2: float
    # Content recall, less that of `hierarchical`.
    content_gain: float


def measure(corpus: str, tasks: list[Task], models: Models) -> Scores:
    """Prints a row of the table."""
    summaries = {
        name: {
            task["id"]: summarize(task, model=models.get((corpus, task["id"])), fill=fill) for task in tasks
        }
        for name, fill in [("filled", True), ("hard", False)]
    }
    evaluation = gistree.evaluate(tasks, RIVALS, summaries=summaries, fill=True, bounds=False)
    means = {row.name: {name: each.mean for name, each in row.figures.items()} for row in evaluation.rows}
    own = evaluation["filled"].figures[R2]
    cells = [
        f"{own.mean:.4f} ({own.low:.3f}–{own.high:.3f})",
        f"{RELEASED[corpus]:.4f}",
        f"{means['hard'][R2]:.3f}",
        " / ".join(f"{means[name][R2]:.3f}" for name in RIVALS),
        f"{means['filled'][R1]:.3f}",
        " / ".join(f"{means[name][CONTENT]:.3f}" for name in ("filled", "hierarchical")),
    ]
    print(f"| `{corpus}` |", " | ".join(cells).replace("0.", "."), "|", flush=True)
    return Scores(own.mean, means["filled"][CONTENT] - means["hierarchical"][CONTENT])


def judge(corpus: str, scores: Scores) -> bool:
    released = RELEASED[corpus]
    least = GAINS[corpus] * released if corpus in GAINS else FLOORS.get(corpus, released - MOST_LOSS)
    verdicts = [meets(f"{corpus} R-2", scores.rouge_2, at_least=least)]
    if corpus in FLOORS:
        verdicts.append(meets(f"{corpus} content over `hierarchical`", scores.content_gain, at_least=0))
    return all(verdicts)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of corpora")
    parser.add_argument("models", type=Path, help="a folder that keeps the cross-validated models")
    arguments = parser.parse_args()
    tasks = {corpus: corpora.load(arguments.folder, corpus) for corpus in corpora.training_corpora("learned")}
    models = kept_models(tasks, ["learned"], arguments.models)["learned"]
    for corpus in UNSEEN:
        # The comparisons are taken as plain piles of reviews.
        tasks[corpus] = [task | {"kind": None} for task in load(arguments.folder / f"{corpus}.jsonl")]
    results = {corpus: measure(corpus, tasks[corpus], models) for corpus in RELEASED}
    verdicts = [judge(corpus, scores) for corpus, scores in results.items()]
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(not main())
