"""What the default gains on meeting queries by matching them with embeddings, cross-validated."""

import argparse
import sys
from pathlib import Path

from held_out import unseen_models
from tables import ours, write
from tasks import Task, summarize

import gistree
from gistree.models.file import Model

sys.path.append(str(Path(__file__).parents[1] / "scripts"))
import corpora

CORPUS = "qmsum-val"
UNRELATED = (
    "Who won the chess tournament?",
    "How is sourdough baked?",
    "Which planets have rings?",
    "Why do volcanoes erupt?",
    "Who sang the opera?",
    "Where do penguins breed?",
)


def unanswered(tasks: list[Task], matching: str) -> str:
    """Each unrelated query is put to each meeting once."""
    meetings = {str(task["documents"]): task for task in tasks}.values()
    summaries = [
        summarize(task | {"query": query}, settings={"matching": matching})
        for task in meetings
        for query in UNRELATED
    ]
    return f"{sum(not summary.sentences for summary in summaries)} of {len(summaries)}"


def measure(tasks: list[Task], models: dict[tuple[str, str], Model]) -> None:
    summaries = {
        matching: {
            task["id"]: summarize(task, model=models[CORPUS, task["id"]], settings={"matching": matching})
            for task in tasks
        }
        for matching in ("stems", "embeddings")
    }
    rows = [
        [
            f"`{row.name}`",
            *(ours(row.figures[name]) for name in ("rouge-2-recall", "sentence-recall")),
            unanswered(tasks, row.name),
        ]
        for row in gistree.evaluate(tasks, summaries=summaries, fill=True, bounds=False).rows
    ]
    heading = ["`matching`", "ROUGE-2 recall", "Sentence recall", "Unrelated queries with `no-match`"]
    write("language-models.md", "matching", [heading, *rows])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of corpora")
    folder = parser.parse_args().folder
    training = {corpus: corpora.load(folder, corpus) for corpus in corpora.TRAINING}
    measure(training[CORPUS], unseen_models(training, "learned"))


if __name__ == "__main__":
    main()
