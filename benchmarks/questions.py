"""Questions: answers found beside BM25, cross-validated by document; refusals; broad questions; and speed."""

import argparse
import random
import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import mean, median
from timeit import timeit
from unittest.mock import patch

import bm25s
import Stemmer
from held_out import FOLDS
from tasks import Task, meets

import gistree
from gistree.batch.tasks import make_task
from gistree.budget import one_budget
from gistree.engine.scoring import answer_ranker
from gistree.engine.scoring.answer_ranker import is_pointed, shares_too_little
from gistree.engine.summarizer import Summarizer
from gistree.summary import Summary

sys.path.append(str(Path(__file__).parents[1] / "scripts"))
from build_answers import BROAD, MULTILINGUAL, QUESTIONS, Example, fit, load_examples

# For each row of the table and each system, whether each question's answer was found.
Found = dict[str, dict[str, list[bool]]]
Changes = dict[str, list[float | None]]
POOLED = "The seven, pooled"
WORDS_IN_100_PAGES = 50_000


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


def document(task: Task) -> str:
    return task["documents"][0]["id"]


def folds(examples: Sequence[Example]) -> Iterator[tuple[list[Example], list[Example]]]:
    """The questions to train on, and those to test. A document and its translations are in one fold."""

    names = list(dict.fromkeys(document(each.task) for each in examples))
    for fold in range(FOLDS):
        held_out = set(names[fold::FOLDS])
        yield (
            [each for each in examples if document(each.task) not in held_out],
            [each for each in examples if document(each.task) in held_out],
        )


def cross_validate(examples: Sequence[Example], asker: Asker, meaning: bool) -> tuple[Found, Changes]:
    found: Found = defaultdict(lambda: defaultdict(list))
    changes: Changes = defaultdict(list)
    for training, testing in folds(examples):
        with patch.object(answer_ranker, "shipped_weights", return_value=fit(training, meaning)):
            for each in testing:
                if each.corpus in BROAD:
                    changes[each.corpus].append(change_in_rouge(each))
                    continue
                systems = {"bm25": {"method": "bm25"}, "default": {}}
                rows = [f"xquad, {each.task['language']}"]
                if each.corpus != MULTILINGUAL:
                    rows = [each.corpus, POOLED]
                    systems |= {"meaning": {"meaning": True}} if meaning else {}
                for system, options in systems.items():
                    summary = asker.ask(each, each.task["query"], **options)
                    for row in rows:
                        found[row][system].append(each.key.is_found([s.text for s in summary.sentences]))
    return found, changes


def change_in_rouge(example: Example) -> float | None:
    """What a broad question's ROUGE-2 recall gains by being taken as pointed, or refused; None if neither."""
    collection, query, task = example.collection, example.query, example.task
    if not query or not (is_pointed(collection, query) or shares_too_little(collection, query)):
        return None
    documents, scores = make_task(task, files=None).documents, []
    for as_topic in False, True:
        summarizer = Summarizer(documents, query=task["query"], as_topic=as_topic)
        text = summarizer.summary(one_budget(**task["limit"]), fill=True, order=None).text
        scores.append(gistree.rouge(text, task["references"], measures=["2"], **task["limit"])["2"].recall)
    return scores[0] - scores[1]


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


def report_changes(changes: Changes) -> Iterator[bool]:
    for corpus, own in changes.items():
        changed = [each for each in own if each is not None]
        print(f"{corpus}: {len(changed)} of {len(own)} taken as pointed, or refused")
        yield meets(f"{corpus}, change in R-2", sum(changed) / len(own), at_least=-0.002)


def report_speed(examples: Sequence[Example], meaning: bool) -> bool:
    """On papers that come to 100 pages. The peer is given the sentences, ready cut."""
    papers, questions = {}, []
    for each in examples:
        if sum(len(text.split()) for text in papers.values()) < WORDS_IN_100_PAGES:
            papers[document(each.task)] = each.task["documents"][0]["text"]
            questions.append(each.task["query"])
    text, stemmer = "\n\n".join(papers.values()), Stemmer.Stemmer("english")
    analysis, sentences = gistree.analyze(text), Summarizer(text).collection.texts

    def search(question: str) -> None:
        peer = bm25s.BM25()
        peer.index(bm25s.tokenize(sentences, stemmer=stemmer, show_progress=False), show_progress=False)
        peer.retrieve(bm25s.tokenize(question, stemmer=stemmer, show_progress=False), show_progress=False)

    systems = {"bm25s": search, "default": lambda question: analysis.summary(query=question)}
    if meaning:
        systems["meaning"] = lambda question: analysis.summary(query=question, meaning=True)
    usual = {}
    for system, ask in systems.items():
        first, *later = (
            timeit(partial(ask, each), timer=time.process_time, number=1) for each in questions[:12]
        )
        usual[system] = median(later)
        print(f"{system}: {first * 1000:.0f} ms for the first question, then {usual[system] * 1000:.0f} ms")
    return meets("A question on 100 pages, over bm25s", usual["default"] / usual["bm25s"], at_most=3)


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
    found, changes = cross_validate(examples, asker, arguments.meaning)
    verdicts = [*report(found), *report_changes(changes), report_speed(examples, arguments.meaning)]
    report_refusals(examples, asker, arguments.meaning)
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(not main())
