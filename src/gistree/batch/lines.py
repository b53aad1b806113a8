"""JSON Lines in and out: one object a line."""

import io
import json
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple, Self, TextIO, TypeVar

from gistree.document import check_size
from gistree.errors import GistreeError, InputError
from gistree.reports.rendering import json_text

T = TypeVar("T")
Record = Mapping[str, Any]
_TYPE_NAMES: dict[type, str] = {str: "a string", list: "a list", dict: "an object"}
_CHUNK = 1 << 20


class Line(NamedTuple):
    number: int
    # Cut just past the size limit, if it is longer.
    text: str


def read_lines(name: str, encoding: str | None, max_size: float) -> Iterator[Line]:
    """The lines that are not blank, of a file or of `-` (standard input)."""
    longest = int(min(max_size * 1e6, 2**62)) + 1
    try:
        file = open(sys.stdin.fileno() if name == "-" else name, "rb", closefd=name != "-")  # noqa: SIM115
    except OSError as error:
        raise InputError(f"{name}: {str(error.strerror).lower()}") from None
    encoding = encoding or json.detect_encoding(file.peek(4)[:4])
    with io.TextIOWrapper(file, encoding, errors="surrogateescape") as lines, blaming(name):
        try:
            yield from _numbered(lines, longest)
        except UnicodeError:
            raise InputError(f"not {encoding} text, or cut short; try another --encoding") from None


def _numbered(lines: TextIO, longest: int) -> Iterator[Line]:
    for number, text in enumerate(iter(lambda: lines.readline(longest), ""), 1):
        # Skip the rest of a line that is over the limit.
        rest = text
        while rest and not rest.endswith("\n"):
            rest = lines.readline(_CHUNK)
        if "\0" in text and number == 1:
            raise InputError("a binary file, not JSON Lines")
        if text.strip():
            yield Line(number, text)


def parse_record(line: Line, max_size: float) -> Record:
    check_size(len(line.text), max_size, "the line")
    if not line.text.isascii() and re.search("[\udc80-\udcff]", line.text):
        raise InputError("not UTF-8; name the file's encoding with --encoding")
    text = line.text.strip().removeprefix("\ufeff")
    if text.startswith("[") or text == "{":
        raise InputError("each entry is a JSON object on a line of its own, not indented or in an array")
    try:
        record = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}") from None
    except (RecursionError, ValueError):
        raise InputError("not usable JSON: too deeply nested, or a number of thousands of digits") from None
    if not isinstance(record, dict):
        raise InputError("each entry is a JSON object on a line of its own")
    return record


def record_id(record: Record) -> str | int:
    name = record.get("id")
    if not isinstance(name, str | int) or isinstance(name, bool):
        raise InputError("an entry needs an 'id', a string or a whole number")
    return name


def field(record: Record, name: str, kind: type[T]) -> T | None:
    """An optional field, checked for its type."""
    value = record.get(name)
    if value is not None and not isinstance(value, kind):
        raise InputError(f"{name!r} must be {_TYPE_NAMES[kind]}")
    return value


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Names the place of an error. Even a wrong option is a fault of the input, when it stands in a file."""
    try:
        yield
    except GistreeError as error:
        raise InputError(f"{place}: {error}") from None


class Result(NamedTuple):
    """A line of output."""

    text: str
    # Where and why the entry failed, if it did.
    failure: str

    @classmethod
    def of(cls, record: Record) -> Self:
        failure = f"line {record['line']}: {record['error']}" if "error" in record else ""
        return cls(json_text(record) + "\n", failure)
