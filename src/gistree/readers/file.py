"""What a reader is given."""

import datetime
from dataclasses import dataclass, replace
from functools import cached_property

from gistree.document import MAX_SIZE, Document
from gistree.document.dates import parse_date
from gistree.document.front_matter import front_matter
from gistree.errors import InputError, Notice
from gistree.readers.decoding import check_encoding, decode
from gistree.readers.source import Source

SPEECH_MODEL = "openai/whisper-base"


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    encoding: str | None = None
    max_size: float = MAX_SIZE
    text_field: str | None = None
    id_field: str | None = None
    date_field: str | None = None
    group_field: str | None = None
    speech_model: str = SPEECH_MODEL
    # That of the speech in recordings; detected if it is None.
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

    @cached_property
    def data(self) -> bytes:
        return self.source.read(self.most)

    @cached_property
    def text(self) -> str:
        return decode(self.data, self.options.encoding)

    def note(self, code: str, message: str) -> None:
        self.notices.append(Notice(code, f"{self.source.name}: {message}"))

    def date(self, spelling: str | None) -> datetime.date | None:
        """None, with a notice, for a date that is malformed or ambiguous."""
        try:
            return parse_date(spelling) if spelling else None
        except InputError as error:
            self.note("unread-date", str(error))
            return None


def with_front_matter(document: Document, file: File) -> Document:
    fields, _ = front_matter(file.text)
    return replace(document, title=fields.get("title", document.title), date=file.date(fields.get("date")))
