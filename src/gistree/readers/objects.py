"""From what a Python caller holds to documents: texts, a mapping of them, or a pandas or polars table.

Neither library is imported. Their objects are known by the names of their classes.
"""

import datetime
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, replace
from typing import Any, Protocol

from gistree.document import Document, DocumentList, check_size
from gistree.errors import InputError, Notice


class Frame(Protocol):
    """A pandas or polars DataFrame."""

    @property
    def columns(self) -> Any: ...


Documents = str | Document | Iterable[str | Document] | Mapping[Any, str | Document] | Frame
# The name of a column added to a frame's own.
_CITED_BY = "(cited by)"


def as_documents(given: Documents, max_size: float) -> DocumentList:
    """The documents, together within the size limit."""
    documents = DocumentList(notices=given.notices if isinstance(given, DocumentList) else ())
    size = 0
    for document in _each_document(given, documents.notices):
        size += len(document.text)
        check_size(size, max_size, "the input")
        documents.append(document)
    return documents


def _each_document(given: Any, notices: list[Notice]) -> Iterator[Document]:
    if isinstance(given, Mapping):
        _check_not_a_record(given)
        yield from (_named(name, text) for name, text in given.items())
    elif _is_a(given, "Series"):
        yield from (_named(name, cell) for name, cell in _cells(given) if cell is not None)
    elif is_frame(given):
        yield from _rows(given, notices)
    elif _is_collection(given):
        yield from map(_document, given)
    else:
        yield _document(given)


def _is_collection(given: object) -> bool:
    # An array of no dimensions claims to be iterable, and is not.
    is_single = isinstance(given, str | bytes | bytearray) or getattr(given, "ndim", None) == 0
    return isinstance(given, Iterable) and not is_single


def _document(given: object) -> Document:
    if isinstance(given, Document):
        return given
    if isinstance(given, str):
        return Document(given)
    kind = type(given).__name__
    if isinstance(given, os.PathLike):
        advice = "gistree.read opens files"
    elif isinstance(given, bytes | bytearray):
        advice = "decode it, or let gistree.read open the file"
    elif isinstance(given, Mapping):
        advice = "for a record, give gistree.Document(text, id=..., title=...)"
    elif type(given).__module__.startswith(("langchain", "llama_index")):
        kind = f"{type(given).__module__.partition('.')[0]}'s {kind}"
        advice = "give its text, or see gistree.integrations"
    elif _is_a(given, "LazyFrame"):
        advice = "call its collect() first"
    else:
        advice = "give several as a list, a mapping of ids to texts, or a pandas or polars frame or column"
    raise InputError(f"a document is a string or a Document, not {kind}; {advice}")


def _named(name: object, given: object) -> Document:
    """A document's own id overrides the name that it stands under."""
    if isinstance(given, str):
        return Document(given, id=str(name))
    if isinstance(given, Document):
        return given if given.id else replace(given, id=str(name))
    raise InputError(f"the document {name!r} must be a string or a Document, not {type(given).__name__}")


def _check_not_a_record(mapping: Mapping[Any, Any]) -> None:
    """Taken as ids and texts, `{"id": "a", "text": "…"}` would be two documents."""
    names = {each.name for each in fields(Document)}
    if "text" in mapping and len(mapping) > 1 and all(name in names for name in mapping):
        raise InputError("a mapping is of ids to texts; for one record, give gistree.Document(**record)")


def is_frame(given: object) -> bool:
    return _is_a(given, "DataFrame")


def _is_a(given: object, class_name: str) -> bool:
    """Whether it is of that class of pandas or polars, or of a subclass."""
    return any(
        each.__name__ == class_name and each.__module__.partition(".")[0] in ("pandas", "polars")
        for each in type(given).__mro__
    )


def _labels(table: Any) -> Iterable[object]:
    """pandas labels its rows. In polars they have only a position."""
    return table.index if hasattr(table, "index") else range(len(table))


def _cells(column: Any) -> Iterator[tuple[object, object]]:
    """Each row's label and its value, which is None where it is missing."""
    is_missing = column.isna() if hasattr(column, "isna") else column.is_null()
    for label, value, missing in zip(_labels(column), column.to_list(), is_missing.to_list(), strict=True):
        yield label, None if missing else value


def frame_records(frame: Any) -> list[dict[str, Any]]:
    """Each row by its columns' names, with None for what is missing."""
    names = list(frame.columns)
    if len(set(map(str, names))) < len(names):
        raise InputError("the frame has two columns of one name; rename or drop one")
    records: list[dict[str, Any]] = [{} for _ in range(len(frame))]
    for name in names:
        for record, (_, value) in zip(records, _cells(frame[name]), strict=True):
            record[str(name)] = value.isoformat() if isinstance(value, datetime.date) else value
    return records


def _rows(frame: Any, notices: list[Notice]) -> list[Document]:
    """As the rows of a CSV file. Columns named `id` and `group` need no option to say so."""
    # Imported late, since most callers give no table.
    from gistree.readers import tables
    from gistree.readers.file import File, ReadOptions, Upload

    if not (records := frame_records(frame)):
        return []
    table = tables.table_of_objects([(None, record) for record in records])
    try:
        text = tables.text_column(table)
    except InputError:
        listing = ", ".join(map(repr, list(frame.columns)[:30]))
        raise InputError(
            f"give the column of text itself, as frame[name]; the columns are {listing}"
        ) from None
    ids, groups = (tables.usual_column(table, (name,)) for name in ("id", "group"))
    # A row without an id is cited by its label.
    cited_rows = [
        row._replace(cells={**row.cells, _CITED_BY: row.cells.get(ids) or str(label)})
        for row, label in zip(table.rows, _labels(frame), strict=True)
    ]
    options = ReadOptions(
        text_field=table.columns[text], id_field=_CITED_BY, group_field=table.columns.get(groups)
    )
    table = table._replace(columns=table.columns | {_CITED_BY: _CITED_BY}, rows=cited_rows)
    return tables.table_documents(table, File(Upload.of("the frame", b""), options, notices, most=0))
