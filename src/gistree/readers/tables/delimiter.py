"""Which character, if any, parts the columns."""

import re
from collections import Counter
from collections.abc import Container
from itertools import islice

from gistree.readers.tables.cells import Kind, kind
from gistree.readers.tables.header import find_header
from gistree.readers.tables.records import Record, records
from gistree.readers.tables.table import key

_DELIMITERS = "\t;|,"
_SAMPLE = 200


def find_delimiter(text: str, text_names: Container[str]) -> tuple[str, int]:
    """The delimiter and the usual number of fields; "" and 1 for a single column."""
    best, found = 0.0, ("", 1)
    for delimiter in filter(text.__contains__, _DELIMITERS):
        sample = list(islice(records(text, delimiter, strict=False), _SAMPLE))
        widths = Counter(len(record.cells) for record in sample if record.cells[1:])
        for width, _ in widths.most_common(1):
            if (fit := _fit(sample, delimiter, width, text_names)) > best:
                best, found = fit, (delimiter, width)
    return found


def _fit(sample: list[Record], delimiter: str, width: int, text_names: Container[str]) -> float:
    """The share of rows that have the usual width; 0 where the delimiter is only the text's punctuation."""
    header = find_header(sample, width, text_names)
    signs = header.signs if header else 0
    rows = sample[header.number :] if header and signs else sample
    even = [record for record in rows if len(record.cells) == width]
    share = len(even) / len(rows)
    # A writer puts a space after a comma, and a program does not.
    tight = re.compile(re.escape(delimiter) + '(?! +[^" ])')
    is_spaced = delimiter != "\t" and 2 * sum(bool(tight.search(each.raw)) for each in even) <= len(even)
    first, *others = sample[0].cells
    if signs > (is_spaced and not others):
        # A header counts for more than commas that happen to fall evenly.
        return share + 1
    if not others and key(first) in text_names and delimiter != "\t":
        return 0
    has_numbers = any(
        all(kind(record.cells[column]) is Kind.NUMBER for record in even) for column in range(width)
    )
    return share if share >= 1 / 2 and (has_numbers or not is_spaced) else 0
