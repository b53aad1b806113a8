"""A line of output."""

from typing import NamedTuple, Self

from gistree.batch.lines import Record
from gistree.reports.rendering.json import json_text


class Result(NamedTuple):
    text: str
    # Where and why the entry failed, if it did.
    failure: str

    @classmethod
    def of(cls, record: Record) -> Self:
        failure = f"line {record['line']}: {record['error']}" if "error" in record else ""
        return cls(json_text(record) + "\n", failure)
