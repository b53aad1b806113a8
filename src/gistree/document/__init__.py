"""What goes in: a document, with its structure and the way back to its source."""

import datetime
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, Self

from gistree.document.blocks import Block, Body, Mark
from gistree.document.dates import parse_date
from gistree.document.transcripts import speech_in
from gistree.errors import InputError, Notice, OptionError

if TYPE_CHECKING:
    from gistree.document.transcripts.cues import Cue

# Megabytes of text in one summary, unless the caller allows more.
MAX_SIZE = 100.0


class Recording(Protocol):
    """The sound that a document was recognized from."""

    @property
    def path(self) -> Path: ...

    def measure(self, start: float, end: float) -> dict[str, float]:
        """The acoustic features of the stretch between these seconds."""


@dataclass(frozen=True)
class Document:
    """One text to summarize, with what is known about it.

    A plain string does as well, unless you have some of these details. `read` makes documents from files.

    Args:
        text: Prose is kept as given, and a sentence's `start` and `end` index it. Only where it is surely
            a transcript or a chat does `text` become the speech alone; each sentence then has its speaker.
        id: What a summary cites. Documents without one are numbered.
        title: Helps to rank the sentences, and is never picked.
        date: A `datetime.date`, or a spelling such as "2031-03-14" or "14 March 2031".
        language: A code or name, such as "fr" or "French". It is detected if not given.
        author: Shown with the document's citations.
        group: A name that documents share, such as the product that they review.
        metadata: Anything of yours. It is handed on to each sentence taken from the document.

    >>> report = Document("The river flooded the town.", id="report", date="14 March 2031")
    >>> report.date
    datetime.date(2031, 3, 14)
    >>> Document("Ann: Can we open on Friday?\\nBob: We can.\\nAnn: Good.").text
    'Can we open on Friday?\\n\\nWe can.\\n\\nGood.'
    """

    text: str
    _: KW_ONLY
    id: str | None = None
    title: str | None = None
    date: datetime.date | None = None
    language: str | None = None
    author: str | None = None
    group: str | None = None
    metadata: Mapping[str, Any] | None = field(default=None, hash=False)
    # The rest is set by readers. Without blocks, the text is laid out as plain prose during analysis.
    blocks: tuple[Block, ...] | None = field(default=None, repr=False)
    # Where there are any, lines come from them and not from the blocks.
    marks: tuple[Mark, ...] = field(default=(), repr=False)
    recording: Recording | None = field(default=None, repr=False, compare=False)
    # The text as written, where `text` is without its Markdown or its speakers' names.
    original: str | None = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise InputError(f"a document's text must be a string, not {type(self.text).__name__}")
        if self.blocks is None:
            object.__setattr__(self, "text", self.text.removeprefix("\ufeff"))
            if not self.marks and (speech := speech_in(self.text)):
                for name, value in (_fields(speech) | {"original": self.text}).items():
                    object.__setattr__(self, name, value)
        if self.date is not None and type(self.date) is not datetime.date:
            object.__setattr__(self, "date", parse_date(str(self.date)))

    @classmethod
    def from_sentences(cls, sentences: Iterable[str], **metadata: Any) -> Self:
        """A document of exactly these units, a line each, which gistree will not split again.

        The keywords are those of `Document`, such as `id`.
        """
        if isinstance(sentences, str):
            raise OptionError("from_sentences takes a list of strings, not one string")
        units = list(sentences)
        blocks, start, line = [], 0, 1
        for unit in units:
            blocks.append(Block("sentence", start, start + len(unit), line))
            start += len(unit) + 1
            line += unit.count("\n") + 1
        return cls("\n".join(units), blocks=tuple(blocks), **metadata)


def document_of(body: Body, **metadata: Any) -> Document:
    return Document(**_fields(body), **metadata)


def labelled(document: Document, **details: str | datetime.date | None) -> Document:
    """A copy with another id, title or date. `dataclasses.replace` would search its text for speech again."""
    copied = copy(document)
    vars(copied).update(details)
    return copied


def transcript_of(cues: Iterable["Cue"], **metadata: Any) -> Document:
    # Imported late, so that prose does not wait for its patterns to compile.
    from gistree.document.transcripts.cues import spoken_body

    return document_of(spoken_body(cues), **metadata)


def _fields(body: Body) -> dict[str, Any]:
    return {"text": body.text, "blocks": tuple(body.blocks), "marks": tuple(body.marks)}


class DocumentList(list[Document]):
    """Documents, with the notices from reading them, which a summary of them repeats."""

    def __init__(self, documents: Iterable[Document] = (), notices: Iterable[Notice] = ()) -> None:
        super().__init__(documents)
        self.notices = list(notices)


def check_size(size: float, max_size: float, what: str) -> None:
    """Refuse `size` bytes when they pass `max_size` megabytes."""
    if not max_size > 0:
        raise OptionError(f"max_size must be above 0, not {max_size}")
    if size > max_size * 1e6:
        raise InputError(
            f"{what} is over the limit of {max_size:g} MB for one summary; raise it with --max-size"
        )
