"""What comes out."""

import datetime
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from gistree.errors import Notice
from gistree.printable import printable_line
from gistree.version import __version__

_ALWAYS_PRESENT = ("title", "date", "parent")


@dataclass(frozen=True, kw_only=True)
class DocumentInfo:
    source: str
    title: str | None
    date: datetime.date | None
    language: str
    author: str | None = None
    group: str | None = None


@dataclass(frozen=True, kw_only=True)
class Citation:
    """A place in a document; `start` and `end` index its text in code points."""

    document: int
    source: str
    start: int
    end: int
    # The start and end of each piece of a sentence that something interrupts; empty for any other.
    spans: tuple[tuple[int, int], ...] = ()
    line: int | None = None
    page: int | None = None
    speaker: str | None = None
    # In seconds.
    time: float | None = None
    time_end: float | None = None
    # The document's own.
    metadata: Mapping[str, Any] | None = field(default=None, hash=False)


@dataclass(frozen=True, kw_only=True)
class Sentence(Citation):
    """A line of the outline. `also` holds the other places that say the same."""

    text: str
    number: str
    parent: str | None
    rank: int
    score: float
    # The words and phrases that earned it its place, for a method that scores those.
    concepts: tuple[str, ...] = ()
    # What it shares with its parent; `barrier > pump` is a word of the parent's that subsumes one of its own.
    ties: tuple[str, ...] = ()
    section: str | None = None
    confidence: float | None = None
    acoustics: Mapping[str, float] | None = field(default=None, hash=False)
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
            "  " * (line.depth - 1) + printable_line(f"{line.number} {said(line)} [{cite(line)}]")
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
            "documents": list(map(document_dict, self.documents)),
            "sentences": [sentence_dict(sentence) for sentence in self.sentences],
        }


def cite(place: Citation) -> str:
    """Such as `notes.md:12`, `report.pdf, p. 3` or `call.vtt, 12:04`."""
    if place.page:
        return f"{place.source}, p. {place.page}"
    if place.line:
        return f"{place.source}:{place.line}"
    return place.source if place.time is None else f"{place.source}, {_clock(place.time)}"


def said(sentence: Sentence) -> str:
    """The text, after its time and speaker where they are known: `[12:04] Chair: We start.`"""
    time = "" if sentence.time is None else f"[{_clock(sentence.time)}] "
    speaker = f"{'Speaker ' * sentence.speaker.isdigit()}{sentence.speaker}: " if sentence.speaker else ""
    return time + speaker + sentence.text


def _clock(seconds: float) -> str:
    hours, rest = divmod(int(seconds), 3600)
    return f"{f'{hours}:' if hours else ''}{rest // 60:02}:{rest % 60:02}"


def citation_dict(place: Citation) -> dict[str, Any]:
    return _known(vars(place) | {"spans": [list(span) for span in place.spans] or None})


def sentence_dict(sentence: Sentence) -> dict[str, Any]:
    also = [citation_dict(place) for place in sentence.also]
    lists = {"concepts": list(sentence.concepts), "ties": list(sentence.ties), "also": also or None}
    return _known({"text": sentence.text} | citation_dict(sentence) | lists | {"cut": sentence.cut or None})


def document_dict(info: DocumentInfo) -> dict[str, Any]:
    return _known(vars(info) | {"date": info.date and info.date.isoformat()})


def _known(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None or name in _ALWAYS_PRESENT}
