"""Rebuilds the tables of how common each term is: build_background.py FOLDER_OF_CORPORA."""

import sys
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from corpora import TRAINING, load

from gistree.evaluation.cases import Case, make_cases
from gistree.models.background import ROW, checksums, table_path
from gistree.readers.file import ReadOptions
from gistree.text.languages import get_language
from gistree.text.languages.detection import choose_languages
from gistree.training.fitting import topic_groups

LANGUAGES = ("en", "zh")
# Rarer terms say more about one topic than about the language.
FEWEST_TOPICS = 5


def documents_of(cases: list[Case], code: str) -> list[Counter[str]]:
    """The terms of each distinct document in the language."""
    language, texts = get_language(code), {}
    for task in (case.task for case in cases):
        languages = choose_languages(task.documents, task.language, (), [])
        texts |= {
            each.text: None for each, own in zip(task.documents, languages, strict=True) if own.code == code
        }
    words = map(language.words, texts)
    return [
        Counter(stem or word for word, stem in zip(each, language.concepts(each), strict=True))
        for each in words
    ]


def build(topics: list[list[Counter[str]]]) -> np.ndarray:
    """Each term is counted without the topic that uses it most, so that no text is its own background."""
    uses = defaultdict(list)
    for documents in topics:
        holders = Counter(term for document in documents for term in document)
        counts = Counter(term for document in documents for term in document.elements())
        for term, count in counts.items():
            uses[term].append((count, holders[term]))
    documents = [document for topic in topics for document in topic]
    rows = {0: (sum(document.total() for document in documents), len(documents), 0.0)}
    common = [term for term in uses if len(uses[term]) >= FEWEST_TOPICS]
    for term, checksum in zip(common, checksums(common).tolist(), strict=True):
        counts, holders = np.array(sorted(uses[term])[:-1]).T
        shares = counts / counts.sum()
        rows[checksum] = (counts.sum(), holders.sum(), -(shares * np.log(shares)).sum())
    return np.array([(checksum, *row) for checksum, row in sorted(rows.items())], ROW)


def main(folder: Path) -> None:
    cases = [case for corpus in TRAINING for case in make_cases(load(folder, corpus), {}, ReadOptions())]
    groups = [[cases[number] for number in group] for group in topic_groups(cases)]
    for code in LANGUAGES:
        table = build([documents_of(group, code) for group in groups])
        np.save(table_path(code), table)
        print(f"{code}: {len(table) - 1:,} terms, from {table['count'][0]:,.0f} words")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
