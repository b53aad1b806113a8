"""One file as a reader sees it: its bytes, its text, the user's options, and a place for notices."""

import datetime
import sys
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from io import BufferedReader
from pathlib import Path
from typing import Self, cast

from gistree.document import MAX_SIZE, Document, check_size, labelled
from gistree.document.dates import day_comes_first, in_full, parse_date
from gistree.document.front_matter import front_matter
from gistree.errors import InputError, Notice
from gistree.readers.decoding import check_encoding, decode

# In bytes. A larger buffer is slow to get for each of many small files.
_CHUNK = 1 << 16


@dataclass(frozen=True)
class Source:
    """A file, or standard input when `path` is None."""

    path: Path | None
    named_outright: bool
    size: int = 0

    @property
    def name(self) -> str:
        return self.path.as_posix() if self.path else "stdin"

    def read(self, max_size: float) -> bytes:
        if self.path is None and sys.stdin is None:
            raise InputError("standard input is closed")
        chunks: list[bytes] = []
        size = 0
        try:
            with self.path.open("rb") if self.path else nullcontext(sys.stdin.buffer) as file:
                # A pipe has no size to check beforehand, and a full `read` of one may sleep through Ctrl-C.
                while chunk := cast("BufferedReader", file).read1(_CHUNK):
                    size += len(chunk)
                    check_size(size, max_size, "the file")
                    chunks.append(chunk)
        except OSError as error:
            raise InputError(cause_of(error)) from None
        return b"".join(chunks)

    def reject(self, cause: str, notices: list[Notice]) -> None:
        if self.named_outright:
            raise InputError(f"{self.name}: {cause}") from None
        notices.append(Notice("skipped-file", f"skipped {self.name}: {cause}"))


@dataclass(frozen=True, kw_only=True)
class Upload(Source):
    """A file in memory. Its label is cited and hints at its format, and is never a path."""

    label: str
    data: bytes

    @classmethod
    def of(cls, label: str, data: bytes) -> Self:
        return cls(None, named_outright=True, size=len(data), label=label, data=data)

    @property
    def name(self) -> str:
        return self.label

    def read(self, max_size: float) -> bytes:
        return self.data


def cause_of(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


SPEECH_MODEL = "openai/whisper-base"


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """The arguments of `gistree.read`, which describes them."""

    encoding: str | None = None
    max_size: float = MAX_SIZE
    text_field: str | None = None
    id_field: str | None = None
    date_field: str | None = None
    group_field: str | None = None
    speech_model: str = SPEECH_MODEL
    # The language of the speech in recordings; detected if it is None.
    language: str | None = None
    # Whether long work shows a bar when standard error is a terminal.
    progress: bool = False

    def __post_init__(self) -> None:
        check_encoding(self.encoding)


@dataclass(frozen=True)
class File:
    """A reader's errors and notices leave out the file's name, which is added for it."""

    source: Source
    options: ReadOptions
    notices: list[Notice]
    # The megabytes that may be read, which for a format with pictures or attachments exceeds its text.
    most: float
    _noted: set[Notice] = field(default_factory=set, init=False, repr=False)

    @cached_property
    def data(self) -> bytes:
        return self.source.read(self.most)

    @cached_property
    def text(self) -> str:
        return decode(self.data, self.options.encoding, self.note)

    def note(self, code: str, message: str) -> None:
        notice = Notice(code, f"{self.source.name}: {message}")
        if notice not in self._noted:
            self._noted.add(notice)
            self.notices.append(notice)

    def date(self, spelling: str | None) -> datetime.date | None:
        """None, with a notice, for a date that is malformed or ambiguous."""
        try:
            return parse_date(spelling) if spelling else None
        except InputError as error:
            self.note("unread-date", str(error))
            return None

    def dates(self, spellings: list[str]) -> list[datetime.date | None]:
        """Dates that are all spelt alike, as in a column: one 25/03 shows how every 03/04 is meant."""
        full = {spelling: in_full(spelling) for spelling in spellings if spelling}
        day_first = day_comes_first(full.values())
        dates, errors = {}, []
        for spelling in full:
            try:
                dates[spelling] = parse_date(full[spelling], day_first)
            except InputError as error:
                errors.append(str(error))
        if errors:
            self.note("unread-date", errors[0] + (f" (and {len(errors) - 1:,} more)" if errors[1:] else ""))
        return [dates.get(spelling) for spelling in spellings]


def with_front_matter(document: Document, file: File) -> Document:
    fields, _ = front_matter(file.text)
    return labelled(document, title=fields.get("title", document.title), date=file.date(fields.get("date")))
