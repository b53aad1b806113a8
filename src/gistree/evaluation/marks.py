"""Agreement with the sentences that people marked."""

import re
from collections.abc import Iterator, Sequence

from gistree.evaluation.cases import Answers
from gistree.text.collection import Collection
from gistree.text.units import Unit


def marked_sentences(collection: Collection, answers: Answers) -> set[int]:
    """Those that start in a relevant turn, or that share half of themselves or of a highlight with it."""
    passages = [place for text in answers.highlights for place in _places(text, collection)]

    def is_marked(unit: Unit) -> bool:
        in_turn = unit.document == 0 and any(
            first < (unit.line or 0) <= last + 1 for first, last in answers.turns
        )
        return in_turn or any(
            2 * (min(end, unit.end) - max(start, unit.start)) >= min(end - start, unit.end - unit.start)
            for document, start, end in passages
            if document == unit.document
        )

    return {
        sentence
        for sentence, unit in enumerate(collection.units)
        if any(map(is_marked, [unit, *collection.repeats.get(sentence, [])]))
    }


def agreement(picked: Sequence[int | None], marked: set[int]) -> dict[str, float]:
    """`picked` has None for a sentence that is not in the documents."""
    hits = len(marked.intersection(picked))
    return {
        "sentence-precision": hits / (len(picked) or 1),
        "sentence-recall": hits / len(marked),
        "sentence-f": 2 * hits / (len(picked) + len(marked)),
    }


def _places(highlight: str, collection: Collection) -> Iterator[tuple[int, int, int]]:
    """Its first place in each document, wherever the lines break."""
    pattern = re.compile(r"\s+".join(map(re.escape, highlight.split())))
    for number, document in enumerate(collection.documents):
        if found := pattern.search(document.text):
            yield number, *found.span()
