"""Delimited text as records of cells. Unlike the csv module, this keeps a quote that encloses no cell."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gistree.errors import InputError

LINE_END = re.compile(r"\r\n?|\n")
_DOUBLED, _ESCAPED = r'(?:[^"]++|"")*+', r'(?:[^"\\]++|\\.)*+'
_UNCLOSED = re.compile(rf' *+"{_DOUBLED}\Z')


class Record(NamedTuple):
    line: int
    cells: list[str]
    raw: str


def records(text: str, delimiter: str, *, strict: bool = True) -> Iterator[Record]:
    """Those that are not blank. With "" for a delimiter, there is one column."""
    field = _field(text, delimiter)
    # Tabs need no quoting, so a lone quote among them is text, unless the file stops short.
    must_close = strict and (delimiter != "\t" or not text.endswith(("\n", "\r")))
    line, start, cells = 1, 0, []
    for found in field.finditer(text):
        if (cell := found["bare"]) is not None:
            if must_close and '"' in cell and _UNCLOSED.match(text, found.start()):
                line += len(LINE_END.findall(text, start, found.start()))
                raise InputError(
                    f"a quote that opens on line {line} is never closed; the file may be cut short"
                )
        elif (cell := found["doubled"]) is not None:
            cell = cell.replace('""', '"')
        else:
            cell = re.sub(r'\\(["\\])', r"\1", found["escaped"])
        cells.append(cell.strip())
        if not delimiter or found["end"] != delimiter:
            raw = text[start : found.end()]
            if any(cells):
                yield Record(line, cells, raw)
            line, start, cells = line + len(LINE_END.findall(raw)), found.end(), []


def _field(text: str, delimiter: str) -> re.Pattern[str]:
    mark = re.escape(delimiter)
    quoted = [f'"(?P<doubled>{_DOUBLED})"', f'"(?P<escaped>{_ESCAPED})"']
    # `"5\", wide"` can be read both ways; a `\"` in the middle of a cell shows which the file means.
    if re.search(rf'\\"[^"{mark}\r\n]', text):
        quoted.reverse()
    # Where each line is a whole row, two stray quotes must not join the rows between them.
    closes = r'(?="(?:[^"\t\r\n]++|"")*+"|"[^\t\r\n]*\\")' if delimiter == "\t" and _is_grid(text) else ""
    end = rf"(?P<end>\r\n|[{mark}\r\n]|\Z)"
    return re.compile(rf"(?: *+{closes}(?:{'|'.join(quoted)}) *+|(?P<bare>[^{mark}\r\n]*+)){end}", re.DOTALL)


def _is_grid(text: str) -> bool:
    tabs = [line.count("\t") for line in LINE_END.split(text) if line.strip()]
    top = next((number for number, count in enumerate(tabs) if count), 0)
    return len(set(tabs[top:])) == 1
