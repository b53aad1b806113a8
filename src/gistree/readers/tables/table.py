"""Rows under named columns."""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from gistree.errors import InputError


class Row(NamedTuple):
    line: int | None
    cells: Mapping[str, str]


class Table(NamedTuple):
    # Each column's name as it is spelt, by its key.
    columns: dict[str, str]
    rows: list[Row]


def key(name: str) -> str:
    """Equal for `Review Text`, `review_text` and `reviewText`."""
    return re.sub(r"[\W_]+", "", name.casefold()) or name


def column_keys(rows: Iterable[Collection[str]]) -> dict[str, str]:
    """Each name's key. Names that share both a key and a row, as `id` and `_id` may, are their own keys."""
    shapes = dict.fromkeys(map(tuple, rows))
    keys = {name: key(name) for names in shapes for name in names}
    shared = {each for names in shapes for each, count in Counter(map(keys.get, names)).items() if count > 1}
    return {name: name if each in shared else each for name, each in keys.items()}


def from_json_lines(text: str) -> Table:
    if text.lstrip().startswith("["):
        with suppress(InputError, ValueError, RecursionError):
            return from_records([(None, each) for each in json.loads(text, strict=False)])
        raise InputError("not one whole JSON array of objects, nor an object on each line")
    records = []
    for number, line in enumerate(re.split("\r\n?|\n", text), 1):
        if line.strip():
            try:
                records.append((number, json.loads(line.strip().removeprefix("\ufeff"), strict=False)))
            except (ValueError, RecursionError):
                raise InputError(f"line {number} is not a whole JSON object, or is cut short") from None
    return from_records(records)


def from_records(records: list[tuple[Any, Any]]) -> Table:
    """From each one's line and object. The fields of an inner object are named as `review.text`."""
    rows = []
    for line, record in records:
        if not isinstance(record, dict):
            raise InputError(f"line {line} is not a JSON object")
        rows.append(Row(line, dict(_flattened(record, "", 3))))
    keys = column_keys(row.cells for row in rows)
    columns: dict[str, str] = {}
    for name, each in keys.items():
        columns.setdefault(each, name)
    return Table(columns, [Row(line, {keys[name]: cells[name] for name in cells}) for line, cells in rows])


def _flattened(record: dict[str, Any], prefix: str, depth: int) -> Iterator[tuple[str, str]]:
    for name, value in record.items():
        if isinstance(value, dict) and depth:
            yield from _flattened(value, f"{prefix}{name}.", depth - 1)
        elif isinstance(value, list) and all(isinstance(each, str) for each in value):
            yield prefix + name, "\n\n".join(value)
        else:
            yield prefix + name, str(value).strip() if isinstance(value, str | int | float) else ""
