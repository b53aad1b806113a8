"""What is particular to each of two sets of documents, and what they share."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from gistree.budget import Budget, one_budget
from gistree.document import MAX_SIZE, DocumentList
from gistree.engine.preparing import Documents, as_documents
from gistree.engine.summarizer import Summarizer
from gistree.errors import InputError, Notice
from gistree.models.file import ModelSource
from gistree.reports.report import Report, Section, Table
from gistree.reports.sides import Sides, aspect_pairs
from gistree.summary import Sentence, Summary, sentence_dict

PARTS = ("a", "b", "common")


@dataclass(frozen=True, kw_only=True)
class Pair:
    """What each side says about one aspect."""

    aspect: str
    a: Sentence
    b: Sentence


@dataclass(frozen=True, kw_only=True)
class Comparison(Report):
    """Each of the three summaries lists the documents of both sides."""

    a: Summary
    b: Summary
    common: Summary
    pairs: tuple[Pair, ...]
    names: tuple[str, str]
    notices: tuple[Notice, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {
            "names": list(self.names),
            "notices": list(map(asdict, self.notices)),
            **{part: getattr(self, part).to_dict() for part in PARTS},
            "pairs": [
                {"aspect": each.aspect, "a": sentence_dict(each.a), "b": sentence_dict(each.b)}
                for each in self.pairs
            ],
        }

    def _sections(self) -> Iterator[Section]:
        yield Section(f"Particular to {self.names[0]}", self.a)
        yield Section(f"Particular to {self.names[1]}", self.b)
        yield Section("In both", self.common)
        if self.pairs:
            yield Section(
                "Side by side", Table(self.names, [(each.aspect, each.a, each.b) for each in self.pairs])
            )


def compare(
    a: Documents,
    b: Documents | None = None,
    *,
    words: int | None = None,
    sentences: int | None = None,
    characters: int | None = None,
    bytes: int | None = None,
    ratio: float | None = None,
    budget: Budget | None = None,
    fill: bool = False,
    query: str | None = None,
    method: str | None = None,
    model: ModelSource | None = None,
    settings: Mapping[str, object] | None = None,
    language: str | None = None,
    stop_words: Iterable[str] = (),
    max_size: float = MAX_SIZE,
) -> Comparison:
    """How two sets of documents differ. Without `b`, the documents must be in two groups.

    The keywords are those of `summarize`, and the length is that of each of the three summaries.
    """
    budget = one_budget(
        budget, words=words, sentences=sentences, characters=characters, bytes=bytes, ratio=ratio
    )
    documents, is_first, names = by_group(as_documents(a, max_size)) if b is None else _joined(a, b, max_size)
    summarizer = Summarizer(
        documents,
        query=query,
        method=method,
        model=model,
        settings=settings,
        language=language,
        stop_words=stop_words,
        max_size=max_size,
    )
    sides = Sides(summarizer.collection, np.array(is_first, bool), names)
    first, second, common = (part.summary for part in sides.parts(summarizer, budget, fill))
    notices = tuple(dict.fromkeys(first.notices + second.notices + common.notices))
    pairs = tuple(
        Pair(aspect=aspect, a=left, b=right) for aspect, left, right in aspect_pairs(summarizer, sides)
    )
    return Comparison(a=first, b=second, common=common, pairs=pairs, names=names, notices=notices)


_Split = tuple[DocumentList, list[bool], tuple[str, str]]


def _joined(a: Documents, b: Documents, max_size: float) -> _Split:
    first, second = as_documents(a, max_size), as_documents(b, max_size)
    documents = DocumentList(first + second, first.notices + second.notices)
    return documents, [True] * len(first) + [False] * len(second), ("a", "b")


def by_group(documents: DocumentList) -> _Split:
    """As people type them: "North" and "north " are one group."""
    names: dict[str, str] = {}
    keys = [str(document.group or "").strip().casefold() for document in documents]
    for number, (key, document) in enumerate(zip(keys, documents, strict=True)):
        if not key:
            name = document.id or f"document {number}"
            raise InputError(f"{name} has no group; give two sides, or a group for each document")
        names.setdefault(key, str(document.group).strip())
    if len(names) != 2:
        listed = ", ".join(map(repr, list(names.values())[:5]))
        raise InputError(
            f"a comparison needs two groups, and the documents have {len(names)}: {listed or 'none'}"
        )
    first, second = sorted(names) if names.keys() == {"a", "b"} else names
    return documents, [key == first for key in keys], (names[first], names[second])
