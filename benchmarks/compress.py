"""How often `compress` keeps the answer when it shortens ten passages to a fifth.

python benchmarks/compress.py FOLDER_OF_CORPORA

A document is cut into passages of about 100 words. One holds the answer, and the other nine are those that
BM25 retrieves from the corpus among the passages that do not. All ten stand in BM25's order, as a retriever
would hand them over.
"""

import re
import sys
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

import bm25s
import numpy as np
import Stemmer
from tasks import Task, load, meets

import gistree
from gistree.evaluation.answers import AnswerKey
from gistree.text.languages import get_language
from gistree.text.units import find_units

QUESTION_CORPORA = ["qasper", "nq", "contracts", "trial-questions", "policy", "covidqa", "wikiqa"]
PASSAGES, PASSAGE_WORDS, SHARE = 10, 100, 0.2
ENGLISH = get_language("en")
Shortener = Callable[[list[str], str, int], list[str]]


@cache
def sentences(text: str) -> list[str]:
    """With headings and any other line, so that the baselines see all that `compress` does."""
    units = find_units(gistree.Document(text, language="en"), 0, ENGLISH, asides=True)
    return [sentence for sentence, _ in units]


@cache
def passages_of(text: str) -> list[str]:
    """Cut between sentences, and before a heading rather than after it."""
    document = gistree.Document(text, language="en")
    passages, start = [], 0
    for _, unit in find_units(document, 0, ENGLISH, asides=True):
        if len(document.text[start : unit.end].split()) >= PASSAGE_WORDS:
            passages.append(document.text[start : unit.end].strip())
            start = unit.end
    return passages + [document.text[start:].strip()] * bool(document.text[start:].strip())


def searcher(texts: list[str]) -> Callable[[str], list[int]]:
    """Gives the texts' numbers for a question, the best by BM25 first."""
    stemmer = Stemmer.Stemmer("english")

    def stems(text: str) -> list[str]:
        return stemmer.stemWords([w for w in re.findall(r"\w+", text.lower()) if w not in ENGLISH.stop_words])

    index = bm25s.BM25(k1=1.2, b=0.75)
    index.index([stems(text) or ["-"] for text in texts], show_progress=False)
    return lambda question: np.argsort(-index.get_scores(stems(question) or ["-"]), kind="stable").tolist()


def retrievals(tasks: list[Task]) -> Iterator[tuple[list[str], str, AnswerKey]]:
    """For each question whose answer some passage of its document holds."""
    texts = dict.fromkeys(document["text"] for task in tasks for document in task["documents"])
    corpus = list(dict.fromkeys(passage for text in texts for passage in passages_of(text)))
    search = searcher(corpus)
    for task in tasks:
        evidence = () if "xquad" in task["corpus"] else task.get("evidence") or ()
        key = AnswerKey(task.get("answers") or (), evidence)
        own = {passage for document in task["documents"] for passage in passages_of(document["text"])}
        ranked = [corpus[number] for number in search(task["query"])]
        answer = next((each for each in ranked if each in own and key.is_found(sentences(each))), None)
        if answer:
            others = [each for each in ranked[:100] if not key.is_found(sentences(each))][: PASSAGES - 1]
            yield sorted([answer, *others], key=ranked.index), task["query"], key


def cut_tail(passages: list[str], question: str, words: int) -> list[str]:
    lines = []
    for sentence in (each for passage in passages for each in sentences(passage)):
        lines.append(" ".join(sentence.split()[: max(words, 0)]))
        words -= len(sentence.split())
    return lines


def best_by_bm25(passages: list[str], question: str, words: int) -> list[str]:
    candidates, lines = [each for passage in passages for each in sentences(passage)], []
    for number in searcher(candidates)(question):
        if (size := len(candidates[number].split())) <= words:
            lines.append(candidates[number])
            words -= size
    return lines


def compress(passages: list[str], question: str, words: int) -> list[str]:
    result = gistree.compress(passages, question, words=words, language="en")
    assert len(result.text.split()) <= words
    return [line.text for line in result.sentences]


SHORTENERS: dict[str, Shortener] = {"the tail cut": cut_tail, "BM25": best_by_bm25, "compress": compress}


def measure(folder: Path, name: str) -> list[list[bool]]:
    """For each question, whether each way of shortening kept the answer."""
    tasks = [task | {"corpus": name} for task in load(folder / f"{name}-dev.jsonl")]
    kept = []
    for passages, question, key in retrievals([task for task in tasks if task.get("language", "en") == "en"]):
        words = int(SHARE * sum(len(passage.split()) for passage in passages))
        kept.append([key.is_found(shorten(passages, question, words)) for shorten in SHORTENERS.values()])
    return kept


def report(name: str, kept: list[list[bool]]) -> dict[str, float]:
    shares = dict(zip(SHORTENERS, np.mean(kept, axis=0).tolist(), strict=True))
    print(
        f"{name} ({len(kept)}):", ", ".join(f"{way} {share:.3f}" for way, share in shares.items()), flush=True
    )
    return shares


def main(folder: Path) -> bool:
    pooled = []
    for name in QUESTION_CORPORA:
        pooled += (kept := measure(folder, name))
        report(name, kept)
    report("xquad, English", measure(folder, "xquad"))
    shares = report("the question corpora", pooled)
    ratios = {way: shares["compress"] / shares[way] for way in ("the tail cut", "BM25")}
    return all([meets(f"answers kept, against {way}", ratio, at_least=1) for way, ratio in ratios.items()])  # noqa: C419


if __name__ == "__main__":
    sys.exit(not main(Path(sys.argv[1])))
