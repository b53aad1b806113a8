"""Rows under named columns."""

import json
import re
from collections.abc import Iterator, Mapping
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


def from_json_lines(text: str) -> Table:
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
    table = Table({}, [])
    for line, record in records:
        if not isinstance(record, dict):
            raise InputError(f"line {line} is not a JSON object")
        fields = dict(_flattened(record, "", 3))
        table.columns.update((key(name), name) for name in fields if key(name) not in table.columns)
        table.rows.append(Row(line, {key(name): value for name, value in fields.items()}))
    return table


def _flattened(record: dict[str, Any], prefix: str, depth: int) -> Iterator[tuple[str, str]]:
    for name, value in record.items():
        if isinstance(value, dict) and depth:
            yield from _flattened(value, f"{prefix}{name}.", depth - 1)
        elif isinstance(value, list) and all(isinstance(each, str) for each in value):
            yield prefix + name, "\n\n".join(value)
        else:
            yield prefix + name, str(value).strip() if isinstance(value, str | int | float) else ""
