"""How often `compress` keeps the answer when it shortens ten passages to a fifth.

python benchmarks/compress.py FOLDER_OF_CORPORA

A document is cut into passages of about 100 words. One holds the answer, and the other nine are those that
BM25 retrieves from the corpus among the passages that do not. All ten stand in BM25's order, as a retriever
would hand them over. The ranker's weights are cross-validated by document.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from unittest.mock import patch

import bm25s
import numpy as np
import Stemmer
from questions import folds
from tasks import meets

import gistree
from gistree.engine.scoring import answer_ranker
from gistree.text.languages import get_language
from gistree.text.units import find_units

sys.path.append(str(Path(__file__).parents[1] / "scripts"))
from build_answers import QUESTIONS, Example, fit, load_examples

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
    """Cut between sentences."""
    document = gistree.Document(text, language="en")
    passages, start = [], 0
    for _, unit in find_units(document, 0, ENGLISH, asides=True):
        if len(document.text[start : unit.end].split()) >= PASSAGE_WORDS:
            passages.append(document.text[start : unit.end].strip())
            start = unit.end
    rest = document.text[start:].strip()
    return [*passages, rest] if rest else passages


def searcher(texts: list[str]) -> Callable[[str], list[int]]:
    """Gives the texts' numbers for a question, the best by BM25 first."""
    stemmer = Stemmer.Stemmer("english")

    def stems(text: str) -> list[str]:
        return stemmer.stemWords([w for w in re.findall(r"\w+", text.lower()) if w not in ENGLISH.stop_words])

    index = bm25s.BM25(k1=1.2, b=0.75)
    index.index([stems(text) or ["-"] for text in texts], show_progress=False)
    return lambda question: np.argsort(-index.get_scores(stems(question) or ["-"]), kind="stable").tolist()


def own_passages(example: Example) -> list[str]:
    return [passage for document in example.task["documents"] for passage in passages_of(document["text"])]


def retrievals(examples: list[Example], corpus: list[Example]) -> Iterator[tuple[Example, list[str]]]:
    """The ten passages of each question whose answer some passage of its document holds."""
    passages = list(dict.fromkeys(passage for each in corpus for passage in own_passages(each)))
    search = searcher(passages)
    for example in examples:
        own, key = set(own_passages(example)), example.key
        ranked = [passages[number] for number in search(example.task["query"])]
        answer = next((each for each in ranked if each in own and key.is_found(sentences(each))), None)
        if answer:
            others = [each for each in ranked[:100] if not key.is_found(sentences(each))][: PASSAGES - 1]
            yield example, sorted([answer, *others], key=ranked.index)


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


def answers_kept(example: Example, passages: list[str]) -> list[bool]:
    """Whether each way of shortening kept the answer."""
    words = int(SHARE * sum(len(passage.split()) for passage in passages))
    question = example.task["query"]
    return [example.key.is_found(shorten(passages, question, words)) for shorten in SHORTENERS.values()]


def measure(examples: list[Example]) -> dict[str, list[list[bool]]]:
    kept = defaultdict(list)
    for training, testing in folds(examples):
        with patch.object(answer_ranker, "shipped_weights", return_value=fit(training, meaning=False)):
            for name in QUESTIONS:
                held_out = [each for each in testing if each.corpus == name]
                corpus = [each for each in examples if each.corpus == name]
                kept[name] += [answers_kept(*each) for each in retrievals(held_out, corpus)]
    return kept


def report(name: str, kept: list[list[bool]]) -> dict[str, float]:
    shares = dict(zip(SHORTENERS, np.mean(kept, axis=0).tolist(), strict=True))
    print(
        f"{name} ({len(kept)}):", ", ".join(f"{way} {share:.3f}" for way, share in shares.items()), flush=True
    )
    return shares


def main(folder: Path) -> bool:
    pooled = []
    for name, kept in measure(load_examples(folder)).items():
        report(name, kept)
        pooled += kept
    shares = report("The seven, pooled", pooled)
    verdicts = [
        meets(f"Answers kept, over {way}", shares["compress"] / shares[way], at_least=1)
        for way in ("the tail cut", "BM25")
    ]
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(not main(Path(sys.argv[1])))
