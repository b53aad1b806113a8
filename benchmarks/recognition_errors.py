"""ROUGE of summaries of transcripts with simulated recognition errors."""

import argparse
import random
import re
from collections import defaultdict
from pathlib import Path

from tasks import Task, load

import gistree
from gistree.text.languages import unspaced

RATES = (0, 0.1, 0.2, 0.3)
METHODS = ("learned", "hierarchical", "lexrank", "lead")
# Recognizers mostly substitute.
_KINDS = {"substitute": 0.6, "delete": 0.25, "insert": 0.15}
# A speaker's label or a marker, which is left alone; or a word, which in Chinese is a character.
_PIECE = re.compile(
    rf"^[^:\n]{{1,90}}: |\{{\w+\}}|(?P<word>[{unspaced.HAN}]|[A-Za-z]+(?:'[a-z]+)?)", re.MULTILINE
)


def with_errors(text: str, rate: float) -> str:
    """Wrong words come from the text's own vocabulary, with the same first letter where there is one."""
    chance = random.Random(f"{rate} {text}")
    alike = defaultdict(list)
    for word in sorted({found["word"] for found in _PIECE.finditer(text) if found["word"]}):
        alike[word[0] * word.isascii()].append(word)

    def misheard(found: re.Match[str]) -> str:
        word = found["word"]
        if not word or chance.random() >= rate:
            return found[0]
        others = alike[word[0] * word.isascii()]
        wrong = next((each for each in chance.sample(others, min(2, len(others))) if each != word), "uh")
        (kind,) = chance.choices(list(_KINDS), list(_KINDS.values()))
        return {"substitute": wrong, "delete": "", "insert": word + " " * word.isascii() + wrong}[kind]

    return _PIECE.sub(misheard, text)


def noisy(task: Task, rate: float) -> Task:
    documents = [each | {"text": with_errors(each["text"], rate)} for each in task["documents"]]
    return task | {"documents": documents, "highlights": None}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path, metavar="TASKS.jsonl")
    print("| Corpus | Simulated errors |", " | ".join(f"`{method}`" for method in METHODS), "|")
    print("|---" * (2 + len(METHODS)) + "|")
    for corpus in parser.parse_args().corpora:
        tasks = load(corpus)
        for rate in RATES:
            rows = gistree.evaluate(
                [noisy(task, rate) for task in tasks], METHODS, fill=True, bounds=False
            ).rows
            cells = (
                " / ".join(f"{row.figures[f'rouge-{n}-recall'].mean:.3f}"[1:] for n in (1, 2)) for row in rows
            )
            print(f"| {corpus.stem} | {rate:.0%} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
