"""The default's scores: cross-validated on the corpora that it trains on, and as shipped on the others."""

import argparse
import sys
from pathlib import Path

from held_out import unseen_models
from tasks import Task, load, meets, summarize

import gistree
from gistree.models.file import Model

sys.path.append(str(Path(__file__).parents[1] / "scripts"))
import corpora

UNSEEN = ("duc2004", "cocotrip-dev")
RIVALS = ("hierarchical", "lexrank", "lead")
LEAST_ROUGE_2 = {
    "duc2004": 0.108,
    "duc2006": 0.102,
    "qmsum-val": 0.08,
    "squality-dev": 0.068,
    "opinosis-a": 0.105,
}
ABOVE_RIVALS = ("duc2002-single", "multiling2011-a", "vcsum-segments-dev")
R1, R2, CONTENT = "rouge-1-recall", "rouge-2-recall", "content-recall"
Means = dict[str, dict[str, float]]


def measure(corpus: str, tasks: list[Task], models: dict[tuple[str, str], Model]) -> Means:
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
        f"{means['filled'][R1]:.3f} / {own.mean:.4f} ({own.low:.3f}–{own.high:.3f})",
        f"{means['hard'][R1]:.3f} / {means['hard'][R2]:.4f}",
        " / ".join(f"{means[name][CONTENT]:.3f}" for name in ("filled", "hierarchical")),
        " / ".join(f"{means[name][R2]:.3f}" for name in RIVALS),
    ]
    print(f"| `{corpus}` |", " | ".join(cells).replace("0.", "."), "|", flush=True)
    return means


def judge(results: dict[str, Means]) -> list[bool]:
    verdicts = [meets("duc2004 R-1", results["duc2004"]["filled"][R1], at_least=0.4)]
    for corpus, least in LEAST_ROUGE_2.items():
        verdicts.append(meets(f"{corpus} R-2", results[corpus]["filled"][R2], at_least=least))
    for corpus in ABOVE_RIVALS:
        best = max(results[corpus][rival][R2] for rival in RIVALS)
        verdicts.append(meets(f"{corpus} R-2", results[corpus]["filled"][R2], at_least=best))
    for corpus in "duc2004", "duc2006":
        filled, hard, hierarchical = (results[corpus][name] for name in ("filled", "hard", "hierarchical"))
        verdicts.append(meets(f"{corpus} content recall", filled[CONTENT], at_least=hierarchical[CONTENT]))
        verdicts.append(meets(f"{corpus} R-2 lost to a hard limit", filled[R2] - hard[R2], at_most=0.007))
    return verdicts


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of corpora")
    folder = parser.parse_args().folder
    training = {corpus: corpora.load(folder, corpus) for corpus in corpora.TRAINING}
    models = unseen_models(training, "learned")
    # The comparisons are taken as plain piles of reviews.
    tasks = {
        name: [task | {"kind": None} for task in load(folder / f"{name}.jsonl")] for name in UNSEEN
    } | training
    return all(judge({corpus: measure(corpus, own, models) for corpus, own in tasks.items()}))


if __name__ == "__main__":
    sys.exit(not main())
