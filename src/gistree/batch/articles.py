"""Tasks from a plain table, as data sets come: a row has an article, and perhaps its summary."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from string import digits

from gistree.batch.lines import Line, Record, blaming, read_lines
from gistree.errors import InputError, Notice
from gistree.readers.delimited import delimited_table
from gistree.readers.file import File, ReadOptions, Source
from gistree.readers.tables import Table, is_empty, key, named_column

# The usual names of each column, as their `key`.
_ARTICLE = """article document text fulltext articletext content body dialogue transcript report review input
sourcetext source context passage 正文 内容""".split()
# The likeliest first.
_SUMMARY = """summary summaries reference references referencesummary highlights abstract tldr target output
摘要""".split()
_QUERY = ["query", "question"]
# A column with this many times the text of another is plainly the one with the articles.
_CLEAR_LEAD = 2.5


def task_lines(name: str, options: ReadOptions, notices: list[Notice]) -> Iterator[Line]:
    """A JSON object for each line of a JSON Lines file, or for each row of a CSV file."""
    if Path(name).suffix.lower() in (".csv", ".tsv"):
        file = File(Source(Path(name), named_outright=True), options, [], options.max_size)
        with blaming(name):
            if not file.text.lstrip().startswith("{"):
                return _row_lines(_articles(file, notices), options)
    return read_lines(name, options.encoding, options.max_size)


def _articles(file: File, notices: list[Notice]) -> Table:
    """The file's table, in which only the column of articles has a name for articles."""
    table, options = delimited_table(file), file.options
    if options.id_field:
        named_column(table, options.id_field)  # It raises for a wrong name.
    article = named_column(table, options.text_field) if options.text_field else _likeliest_column(table)
    name = table.columns[article]
    is_known = _is_article(name, options)
    # A known name shows that the header was rightly guessed.
    notices += [each for each in file.notices if not (is_known and each.code == "guessed-header")]
    others = {column: each for column, each in table.columns.items() if not _is_article(each, options)}
    return table._replace(columns=others | {article: name if is_known else "article"})


def _likeliest_column(table: Table) -> str:
    """By size as well as by name, since `source` may hold a publisher and `document` a file's name."""
    sizes = {
        column: sum(len(row.cells.get(column, "")) for row in table.rows)
        for column, name in table.columns.items()
        if key(name).rstrip(digits) not in _SUMMARY
    }
    largest = max(sizes.values(), default=0)
    wordy = [column for column, size in sizes.items() if size * _CLEAR_LEAD >= largest]
    named = [column for column in wordy if key(table.columns[column]) in _ARTICLE]
    likely = [column for column in named if key(table.columns[column]) == "article"] or named or wordy
    if len(likely) != 1:
        listing = ", ".join(repr(name[:40]) for name in list(table.columns.values())[:30])
        raise InputError(f"name one column, that of the articles, 'article'; there are {listing}")
    return likely[0]


def _row_lines(table: Table, options: ReadOptions) -> Iterator[Line]:
    id_column = _column(table.columns.values(), [key(options.id_field or "id")]) or "id"
    for number, row in enumerate(table.rows, 1):
        record: dict[str, object] = {
            name: row.cells.get(column, "") for column, name in table.columns.items()
        }
        record[id_column] = record.get(id_column) or number
        yield Line(row.line or number, json.dumps(record, ensure_ascii=False))


def as_task(record: Record, number: int, options: ReadOptions) -> Record:
    """A row in the task format. `number` is its id if it has none. A task is given back as it is."""
    columns = [name for name in record if _is_article(name, options)]
    if not columns or isinstance(record.get("documents"), list):
        return record
    article = max(columns, key=lambda name: len(_text(record[name])))
    text = _text(record[article])
    if not text:
        raise InputError(f"{article!r} must hold the text of an article")
    name = row_id(record, options)
    return {
        "id": number if name is None else name,
        "documents": [{"text": text, "title": _text(_value(record, ["title"]))}],
        "query": _text(_value(record, _QUERY)) or None,
        "limit": record["limit"] if isinstance(record.get("limit"), dict) else None,
        "references": _references({name: value for name, value in record.items() if name != article}),
    }


def row_id(record: Record, options: ReadOptions) -> object:
    """What the column of ids holds, or else a task's own `id`."""
    named = _value(record, [key(options.id_field or "id")])
    return record.get("id") if named is None or isinstance(record.get("documents"), list) else named


def _references(record: Record) -> list[object]:
    """From the likeliest column, and those numbered like it: `summary_1`, `summary_2`."""
    for usual in _SUMMARY:
        found = [value for name, value in record.items() if key(str(name)).rstrip(digits) == usual]
        if found:
            return [each for value in found for each in _summaries(value, usual)]
    return []


def _summaries(value: object, column: str) -> list[object]:
    """A list holds several summaries if the column's name says so; otherwise, the sentences of one."""
    if isinstance(value, list):
        return value if column in ("summaries", "references") else [value]
    return [value] if _text(value) else []


def _is_article(name: str, options: ReadOptions) -> bool:
    return key(str(name)) in ([key(options.text_field)] if options.text_field else _ARTICLE)


def _column(names: Iterable[str], usual: list[str]) -> str | None:
    """The name, as it is spelt, of the first of the usual columns that is there."""
    spelt = {key(str(name)): name for name in names}
    return next((spelt[each] for each in usual if each in spelt), None)


def _value(record: Record, usual: list[str]) -> object:
    column = _column(record, usual)
    return None if column is None else record[column]


def _text(value: object) -> str:
    """A cell's text, which may be a list of paragraphs. Empty if it has none."""
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        value = "\n\n".join(value)
    return value if isinstance(value, str) and not is_empty(value.strip()) else ""
