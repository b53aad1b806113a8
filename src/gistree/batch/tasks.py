"""The task file: one JSON object a line."""

import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from gistree.budget import UNITS
from gistree.dates import parse_date
from gistree.document import Document, DocumentList, check_size
from gistree.errors import InputError, Notice, unknown

T = TypeVar("T")
_KINDS: dict[type, str] = {str: "a string", list: "a list", dict: "an object"}
_CHUNK = 1 << 20


class TaskLine(NamedTuple):
    number: int
    # Cut just past the size limit, if it is longer.
    text: str


@dataclass(frozen=True)
class Task:
    """Only what a method may see: a task's references are never read into it."""

    documents: DocumentList
    query: str | None
    language: str | None
    limit: dict[str, Any]


def task_lines(
    file: io.BufferedReader, name: str, encoding: str | None, max_size: float
) -> Iterator[TaskLine]:
    encoding = encoding or json.detect_encoding(file.peek(4)[:4])
    longest = int(min(max_size * 1e6, 2**62)) + 1
    with io.TextIOWrapper(file, encoding, errors="surrogateescape") as lines:
        for number, text in enumerate(iter(lambda: lines.readline(longest), ""), 1):
            rest = text
            while rest and not rest.endswith("\n"):
                rest = lines.readline(_CHUNK)
            if "\0" in text and number == 1:
                raise InputError(f"{name}: a binary file, not JSON Lines")
            if text.strip():
                yield TaskLine(number, text)


def parse_record(line: TaskLine, max_size: float) -> dict[str, Any]:
    check_size(len(line.text), max_size, "the task")
    if not line.text.isascii() and re.search("[\udc80-\udcff]", line.text):
        raise InputError("not UTF-8; name the file's encoding with --encoding")
    try:
        record = json.loads(line.text.strip().removeprefix("\ufeff"), strict=False)
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}") from None
    if not isinstance(record, dict):
        raise InputError("a task is a JSON object on a line of its own")
    if type(record.get("id")) not in (str, int):
        raise InputError("a task needs an 'id', a string or a whole number")
    return record


def make_task(record: dict[str, Any]) -> Task:
    entries = _field(record, "documents", list)
    if not entries:
        raise InputError("a task needs a list of 'documents'")
    documents = DocumentList()
    documents.extend(_document(entry, number, documents.notices) for number, entry in enumerate(entries))
    limit = _field(record, "limit", dict) or {}
    for unit in limit:
        if unit not in UNITS:
            raise unknown("limit", unit, UNITS)
    return Task(documents, _field(record, "query", str), _field(record, "language", str), limit)


def _document(entry: object, number: int, notices: list[Notice]) -> Document:
    if not isinstance(entry, dict) or not isinstance(entry.get("text"), str):
        raise InputError(f"document {number} needs a 'text' string")
    name = None if entry.get("id") is None else str(entry["id"])
    try:
        date = parse_date(str(entry["date"])) if entry.get("date") else None
    except InputError as error:
        date = None
        notices.append(Notice("unread-date", f"{name or number}: {error}"))
    return Document(entry["text"], id=name, title=_field(entry, "title", str), date=date)


def _field(record: dict[str, Any], name: str, kind: type[T]) -> T | None:
    value = record.get(name)
    if value is not None and not isinstance(value, kind):
        raise InputError(f"{name!r} must be {_KINDS[kind]}")
    return value
