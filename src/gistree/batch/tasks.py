"""A task: documents to summarize, and how."""

import re
from dataclasses import dataclass
from typing import Any

from gistree.batch.lines import Record, field
from gistree.budget import UNITS, one_budget
from gistree.dates import parse_date
from gistree.document import Document, DocumentList
from gistree.errors import InputError, Notice, unknown


@dataclass(frozen=True)
class Task:
    """Only what a method may see: a task's references are never read into it."""

    documents: DocumentList
    query: str | None
    language: str | None
    limit: dict[str, Any]


def make_task(record: Record) -> Task:
    entries = field(record, "documents", list)
    if not entries:
        raise InputError("a task needs a list of 'documents'")
    documents = DocumentList()
    documents.extend(_document(entry, number, documents.notices) for number, entry in enumerate(entries))
    limit = {unit: _number(size) for unit, size in (field(record, "limit", dict) or {}).items()}
    check_limit(limit)
    return Task(documents, field(record, "query", str), field(record, "language", str), limit)


def check_limit(limit: dict[str, Any]) -> None:
    for unit in limit:
        if unit not in UNITS:
            raise unknown("limit", unit, UNITS)
    one_budget(**limit)


def _number(size: object) -> object:
    """Tables export 100 as 100.0 or "100"."""
    whole = re.fullmatch(r"\s*(\d{1,15})(?:\.0*)?\s*", str(size))
    return int(whole[1]) if whole else size


def _document(entry: object, number: int, notices: list[Notice]) -> Document:
    if not isinstance(entry, dict) or not isinstance(entry.get("text"), str):
        raise InputError(f"document {number} needs a 'text' string")
    name = None if entry.get("id") is None else str(entry["id"])
    try:
        date = parse_date(str(entry["date"])) if entry.get("date") else None
    except InputError as error:
        date = None
        notices.append(Notice("unread-date", f"{name or number}: {error}"))
    return Document(entry["text"], id=name, title=field(entry, "title", str), date=date)
