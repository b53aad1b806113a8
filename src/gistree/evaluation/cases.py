"""A case is a task with its answers. The two are kept apart, and a method is only ever handed the task."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from gistree.batch.articles import as_task, task_lines
from gistree.batch.lines import Record, blaming, field, parse_record, record_id
from gistree.batch.tasks import Task, TaskFiles, make_task
from gistree.errors import InputError, Notice
from gistree.evaluation.answers import AnswerKey
from gistree.evaluation.pairs import references_of, texts_of
from gistree.readers.file import ReadOptions
from gistree.readers.objects import frame_records, is_frame
from gistree.reports.compare import PARTS, by_group
from gistree.text.languages import language_code


@dataclass(frozen=True)
class Answers:
    references: list[str]
    # Passages of the documents that people marked.
    highlights: tuple[str, ...] = ()
    # The first and last of some lines of the first document, from 0.
    turns: tuple[tuple[int, int], ...] = ()
    # For a comparison, the references of each of its three summaries.
    parts: tuple[list[str], ...] = ()
    # For a question, what a summary must hold to answer it.
    key: AnswerKey | None = None


@dataclass(frozen=True)
class Case:
    id: str
    task: Task
    answers: Answers
    # Cases on one topic are kept in one fold.
    topic: str | None = None


def read_cases(name: str, limit: dict[str, Any], options: ReadOptions, notices: list[Notice]) -> list[Case]:
    cases, files = [], TaskFiles.beside(name, options)
    for line in task_lines(name, options, notices):
        with blaming(f"{name}, line {line.number}"):
            record = as_task(parse_record(line, options.max_size), line.number, options)
            cases.append(_case(record, limit, files))
    return cases


def make_cases(records: Iterable[Record], limit: dict[str, Any], options: ReadOptions) -> list[Case]:
    cases = []
    for number, record in enumerate(frame_records(records) if is_frame(records) else records, 1):
        with blaming(f"task {number}"):
            if not isinstance(record, dict):
                raise InputError(f"a task is a dict, not {type(record).__name__}")
            cases.append(_case(as_task(record, number, options), limit, TaskFiles(Path(), options)))
    return cases


def _case(record: Record, limit: dict[str, Any], files: TaskFiles) -> Case:
    """`limit`, unless it is empty, replaces the task's own."""
    name, task = str(record_id(record)), make_task(record, files)
    task = replace(task, limit=limit or task.limit, language=task.language and language_code(task.language))
    of_this_length = (field(record, "references_by_words", dict) or {}).get(str(task.limit.get("words")))
    parts = _parts(record, task) if task.is_comparison else ()
    key = _answer_key(record)
    if of_this_length:
        references = references_of({"references": of_this_length})
    elif parts and "references" not in record:
        references = [text for part in parts for text in part]
    elif key and not (record.get("references") or record.get("reference")):
        references = [*(key.answers or key.evidence)]
    else:
        references = references_of(record)
    highlights = texts_of(record.get("highlights"), "highlights")
    turns = tuple(map(_turns, field(record, "relevant_turns", list) or []))
    topic = None if record.get("topic") is None else str(record["topic"])
    return Case(name, task, Answers(references, tuple(highlights), turns, parts, key), topic)


def _answer_key(record: Record) -> AnswerKey | None:
    answers, evidence = (texts_of(record.get(name), name) for name in ("answers", "evidence"))
    return AnswerKey(answers, evidence) if answers or evidence else None


def _parts(record: Record, task: Task) -> tuple[list[str], ...]:
    """A side's references stand under its group's name, or under `a` or `b`."""
    given = {
        key.strip().casefold(): texts
        for key, texts in (field(record, "references_by_group", dict) or {}).items()
    }
    names = (*by_group(task.documents)[2], "common")
    parts = tuple(
        texts_of(given.get(name.casefold(), given.get(part)), "references_by_group")
        for name, part in zip(names, PARTS, strict=True)
    )
    if not (parts[0] and parts[1]):
        raise InputError(f"a comparison needs 'references_by_group' for {names[0]!r} and {names[1]!r}")
    return parts


def _turns(entry: object) -> tuple[int, int]:
    try:
        first, last = map(int, entry if isinstance(entry, list | tuple) else [str(entry)] * 2)
    except (TypeError, ValueError, OverflowError):
        raise InputError("'relevant_turns' must be a list of [first, last] line numbers") from None
    return first, last
