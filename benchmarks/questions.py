"""Answers found, beside BM25 and cross-validated by document; and how often a question is refused."""

import argparse
import random
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean
from unittest.mock import patch

from held_out import FOLDS
from tasks import Task, meets

from gistree.batch.tasks import make_task
from gistree.budget import one_budget
from gistree.engine.scoring import answer_ranker
from gistree.engine.summarizer import Summarizer
from gistree.summary import Summary

sys.path.append(str(Path(__file__).parents[1] / "scripts"))
from build_answers import BROAD, MULTILINGUAL, QUESTIONS, Example, fit, load_examples

# For each row of the table and each system, whether each question's answer was found.
Found = dict[str, dict[str, list[bool]]]
POOLED = "The seven, pooled"


class Asker:
    """Answers as `gistree.summarize` does, but analyses each document once."""

    def __init__(self) -> None:
        self._summarizers: dict[tuple[int, str], Summarizer] = {}

    def ask(self, example: Example, question: str, method: str = "learned", meaning: bool = False) -> Summary:
        task, key = example.task, (id(example.collection), method)
        if key not in self._summarizers:
            documents = make_task(task, files=None).documents
            self._summarizers[key] = Summarizer(
                documents, query=question, method=method, language=task["language"]
            )
        asked = self._summarizers[key].asking(question, meaning)
        return asked.summary(one_budget(**task["limit"]), fill=False, order=None)


def folds(examples: Sequence[Example]) -> Iterator[tuple[list[Example], list[Example]]]:
    """The questions to train on, and those to test. A document and its translations are in one fold."""

    def document(task: Task) -> str:
        first = task["documents"][0]
        return first.get("id") or first["text"]

    names = list(dict.fromkeys(document(each.task) for each in examples))
    for fold in range(FOLDS):
        held_out = set(names[fold::FOLDS])
        yield (
            [each for each in examples if document(each.task) not in held_out],
            [each for each in examples if document(each.task) in held_out and each.corpus not in BROAD],
        )


def answers_found(examples: Sequence[Example], asker: Asker, meaning: bool) -> Found:
    found: Found = defaultdict(lambda: defaultdict(list))
    for training, testing in folds(examples):
        with patch.object(answer_ranker, "shipped_weights", return_value=fit(training, meaning)):
            for each in testing:
                systems = {"bm25": {"method": "bm25"}, "default": {}}
                rows = [f"xquad, {each.task['language']}"]
                if each.corpus != MULTILINGUAL:
                    rows = [each.corpus, POOLED]
                    systems |= {"meaning": {"meaning": True}} if meaning else {}
                for system, options in systems.items():
                    summary = asker.ask(each, each.task["query"], **options)
                    for row in rows:
                        found[row][system].append(each.key.is_found([s.text for s in summary.sentences]))
    return found


def report(found: Found) -> list[bool]:
    means = {row: {system: mean(each) for system, each in own.items()} for row, own in found.items()}
    for row, own in means.items():
        figures = " | ".join(f"{value:.3f}" for value in own.values())
        print(f"| {row} | {len(found[row]['bm25'])} | {figures} |")
    verdicts = []
    for row, own in means.items():
        least = 1.05 if row == POOLED else 0.9 if row in QUESTIONS else 1
        verdicts.append(meets(f"{row}, over BM25", own["default"] / own["bm25"], at_least=least))
    if "meaning" in (pooled := means[POOLED]):
        verdicts.append(meets("With meaning, over BM25", pooled["meaning"] / pooled["bm25"], at_least=1.15))
    return verdicts


def report_refusals(examples: Sequence[Example], asker: Asker, meaning: bool) -> None:
    """The wrong document is one of another corpus, since one contract may well answer for another."""
    examples, chance = [each for each in examples if each.corpus in QUESTIONS], random.Random(0)
    wrong = [chance.choice([other for other in examples if other.corpus != each.corpus]) for each in examples]
    for by_meaning in (False, True) if meaning else (False,):
        for name, places in ("its own", examples), ("a wrong", wrong):
            summaries = [
                asker.ask(place, each.task["query"], meaning=by_meaning)
                for each, place in zip(examples, places, strict=True)
            ]
            refused = mean(any(notice.code == "no-match" for notice in each.notices) for each in summaries)
            print(f"Refused on {name} document, meaning={by_meaning}: {refused:.1%}", flush=True)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of corpora")
    parser.add_argument("--meaning", action="store_true", help="also with the models: about half an hour")
    arguments, asker = parser.parse_args(), Asker()
    examples = load_examples(arguments.folder)
    verdicts = report(answers_found(examples, asker, arguments.meaning))
    report_refusals(examples, asker, arguments.meaning)
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(not main())
