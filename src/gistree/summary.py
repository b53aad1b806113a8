"""What comes out."""

import datetime
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from gistree.errors import Notice
from gistree.printable import printable_line
from gistree.version import __version__


@dataclass(frozen=True, kw_only=True)
class DocumentInfo:
    source: str
    title: str | None
    date: datetime.date | None
    language: str


@dataclass(frozen=True, kw_only=True)
class Citation:
    """A place in a document; `start` and `end` index its text in code points."""

    document: int
    source: str
    start: int
    end: int
    line: int | None = None


@dataclass(frozen=True, kw_only=True)
class Sentence(Citation):
    """A line of the outline. `also` holds the other places that say the same."""

    text: str
    number: str
    parent: str | None
    rank: int
    score: float
    section: str | None = None
    cut: bool = False
    also: tuple[Citation, ...] = ()

    @property
    def depth(self) -> int:
        """1 for a top-level line."""
        return self.number.count(".") + 1


@dataclass(frozen=True, kw_only=True)
class Summary:
    """Sentences in reading order, with where they came from and how they were chosen."""

    sentences: tuple[Sentence, ...]
    documents: tuple[DocumentInfo, ...]
    method: str
    settings: Mapping[str, Any]
    language: str
    query: str | None = None
    notices: tuple[Notice, ...] = ()

    @property
    def text(self) -> str:
        """The sentences alone, one a line."""
        return "\n".join(sentence.text for sentence in self.sentences)

    def __str__(self) -> str:
        return "\n".join(
            "  " * (line.depth - 1) + printable_line(f"{line.number} {line.text} [{line.source}:{line.line}]")
            for line in self.sentences
        )

    def to_dict(self) -> dict[str, Any]:
        """The summary as plain data, as `--format json` prints it."""
        return {
            "text": self.text,
            "method": self.method,
            "settings": dict(self.settings),
            "language": self.language,
            "query": self.query,
            "version": __version__,
            "notices": [asdict(notice) for notice in self.notices],
            "documents": [
                vars(info) | {"date": info.date and info.date.isoformat()} for info in self.documents
            ],
            "sentences": [_sentence_dict(sentence) for sentence in self.sentences],
        }


def _sentence_dict(sentence: Sentence) -> dict[str, Any]:
    fields = {"text": sentence.text} | vars(sentence)
    fields["also"] = [dict(vars(place)) for place in sentence.also]
    only_where_known = ("line", "section", "cut", "also")
    return {name: value for name, value in fields.items() if value or name not in only_where_known}
