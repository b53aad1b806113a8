"""A task: documents to summarize, and how."""

import inspect
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, Self

from gistree.batch.lines import Record, blaming, field
from gistree.budget import UNITS, one_budget
from gistree.document import Document, DocumentList, transcript_of
from gistree.document.dates import parse_date
from gistree.document.transcripts.cues import Cue
from gistree.engine.summarize import summarize
from gistree.errors import InputError, Notice, unknown
from gistree.readers import find_sources, read_all
from gistree.readers.file import ReadOptions
from gistree.reports.compare import Comparison, compare
from gistree.reports.compress import compress
from gistree.reports.minutes import minutes
from gistree.reports.timeline import timeline
from gistree.summary import Summary

# The call that answers each `kind` of task. Its own signature says which options it takes.
KINDS: dict[str, Callable[..., Summary | Comparison]] = {
    "summarize": summarize,
    "update": summarize,
    "compare": compare,
    "compress": compress,
    "minutes": minutes,
    "timeline": timeline,
}


@dataclass(frozen=True)
class Task:
    """Only what a method may see: a task's references are never read into it."""

    documents: DocumentList
    query: str | None
    language: str | None
    limit: dict[str, Any]
    known: Sequence[Document] = ()
    kind: str = "summarize"

    @property
    def is_comparison(self) -> bool:
        return self.kind == "compare"

    def takes(self, option: str) -> bool:
        return option in _parameters(KINDS[self.kind])

    def run(self, **options: Any) -> Summary | Comparison:
        return KINDS[self.kind](self.documents, **self.keywords(**options))

    def keywords(self, **options: Any) -> dict[str, Any]:
        """The keywords for its call. An option that this kind does not take is an error, unless unset."""
        options |= {"query": self.query, "language": self.language, "known": self.known, **self.limit}
        for name in sorted(options.keys() - _parameters(KINDS[self.kind])):
            if options.pop(name):
                raise InputError(f"a task of the kind {self.kind!r} takes no {name!r}")
        return options


@cache
def _parameters(call: Callable[..., object]) -> frozenset[str]:
    return frozenset(inspect.signature(call).parameters)


@dataclass(frozen=True)
class TaskFiles:
    """How the files that a task names by `path` are opened."""

    folder: Path
    options: ReadOptions

    @classmethod
    def beside(cls, task_file: str, options: ReadOptions) -> Self:
        """Paths start at the task file's folder. Its encoding says nothing about that of the documents."""
        return cls(Path(task_file).parent, replace(options, encoding=None))

    def read(self, path: str, notices: list[Notice]) -> list[Document]:
        # As an absolute path, "-" is a file and not standard input.
        name = (self.folder / path).absolute() if path == "-" else self.folder / path
        return read_all(find_sources(name, (), notices), self.options, notices)


def make_task(record: Record, files: TaskFiles | None) -> Task:
    """The task that a line of a task file states. Without `files`, a document's `path` is refused."""
    entries = field(record, "documents", list)
    if not entries:
        raise InputError("a task needs a list of 'documents', or the text of an 'article'")
    documents = DocumentList()
    language = field(record, "language", str)
    if files:
        files = replace(files, options=replace(files.options, language=language))
    for number, entry in enumerate(entries):
        documents += _documents(entry, number, files, documents.notices)
    known: list[Document] = []
    with blaming("'known'"):
        for number, entry in enumerate(field(record, "known", list) or []):
            known += _documents(entry, number, files, documents.notices)
    kind = (field(record, "kind", str) or "summarize").strip().lower()
    if kind not in KINDS:
        raise unknown("kind", kind, KINDS)
    if known and kind == "compare":
        raise InputError("a comparison takes no 'known' documents")
    limit = {unit: _number(size) for unit, size in (field(record, "limit", dict) or {}).items()}
    check_limit(limit)
    return Task(documents, field(record, "query", str), language, limit, known, kind)


def check_limit(limit: dict[str, Any]) -> None:
    for unit in limit:
        if unit not in UNITS:
            raise unknown("limit", unit, UNITS)
    one_budget(**limit)


def _number(size: object) -> object:
    """Tables export 100 as 100.0 or "100"."""
    whole = re.fullmatch(r"\s*(\d{1,15})(?:\.0*)?\s*", str(size))
    return int(whole[1]) if whole else size


def _documents(entry: object, number: int, files: TaskFiles | None, notices: list[Notice]) -> list[Document]:
    """An entry's documents: a file may hold several. The entry's own fields override the file's."""
    entry = entry if isinstance(entry, dict) else {}
    given: dict[str, Any] = {
        name: str(entry[name]) for name in ("id", "group", "author") if entry.get(name) is not None
    }
    if title := field(entry, "title", str):
        given["title"] = title
    if metadata := field(entry, "metadata", dict):
        given["metadata"] = metadata
    if entry.get("date"):
        try:
            given["date"] = parse_date(str(entry["date"]))
        except InputError as error:
            notices.append(Notice("unread-date", f"{given.get('id', number)}: {error}"))
    if isinstance(entry.get("text"), str):
        if speakers := field(entry, "speakers", list):
            return [_transcript(entry["text"], speakers, given)]
        return [Document(entry["text"], **given)]
    if not (path := field(entry, "path", str)):
        raise InputError(f"document {number} needs a 'text' string or a 'path'")
    if files is None:
        raise InputError(f"document {number} has a 'path', and no file may be opened here")
    documents = files.read(path, notices)
    if len(documents) > 1:
        given.pop("id", None)
    return [replace(document, **given) for document in documents]


def _transcript(text: str, speakers: list[Any], metadata: dict[str, Any]) -> Document:
    """Each paragraph, or else each line, is the turn of one of the speakers."""
    text = re.sub("\r\n?", "\n", text.removeprefix("\ufeff"))
    paragraphs = list(re.finditer(r"\S.*(?:\n[ \t]*\S.*)*", text))
    turns = paragraphs if len(paragraphs) == len(speakers) else list(re.finditer(r"\S.*", text))
    if len(turns) != len(speakers):
        raise InputError(f"'speakers' has {len(speakers)} entries for {len(paragraphs)} paragraphs")
    cues, line, counted_to = [], 1, 0
    for turn, speaker in zip(turns, speakers, strict=True):
        line += text.count("\n", counted_to, turn.start())
        counted_to = turn.start()
        name = None if speaker is None else str(speaker)
        said = turn[0].removeprefix(f"{name}:").removeprefix(f"{name}：")
        cues.append(Cue(said, name, line=line, opens=True))
    return transcript_of(cues, **metadata)
