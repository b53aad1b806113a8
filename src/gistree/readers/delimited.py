"""CSV as spreadsheets and people save it."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import islice, zip_longest
from typing import NamedTuple

from gistree.document import Document
from gistree.document.punctuation import ends_sentence
from gistree.errors import InputError
from gistree.readers.file import File
from gistree.readers.tables import (
    DATE_NAMES,
    TEXT_NAMES,
    Kind,
    Row,
    Table,
    column_keys,
    documents,
    from_json_lines,
    key,
    kind,
)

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


def read(file: File) -> list[Document]:
    if file.text.lstrip().startswith("{") or file.source.name.lower().endswith(("jsonl", "json")):
        return documents(from_json_lines(file.text), file)
    return documents(from_delimited(file), file)


def from_delimited(file: File) -> Table:
    # Excel's own note of the delimiter.
    text = re.sub(r'\A"?sep=."?[\t;,|]*(?=[\r\n])', "", file.text)
    text_names = TEXT_NAMES | {key(file.options.text_field or "text")}
    delimiter, width = find_delimiter(text, text_names)
    rows = list(records(text, delimiter))
    names = [""] * width
    if header := find_header(rows, width, text_names):
        line, names, _ = rows[header.number]
        if not header.signs:
            file.note(
                "guessed-header", f"line {line} is taken as the header; if it is a row, add a header above"
            )
        heading = list(map(str.casefold, names))
        rows = [row for row in rows[header.start :] if list(map(str.casefold, row.cells)) != heading]
    _check_widths(rows, len(names), delimiter)
    if shifted := _shifted_lines(rows, len(names), delimiter):
        more = f" (and {len(shifted) - 1:,} more)" if shifted[1:] else ""
        file.note(
            "uneven-rows",
            f"line {shifted[0]}{more} has words in a column of numbers, so its text may be cut; "
            f"put text that holds {delimiter!r} or a line break in quotes",
        )
    names = _distinct(names)
    keys = column_keys([names])
    columns = {keys[name]: name for name in names}
    return Table(columns, [Row(row.line, dict(zip(columns, row.cells, strict=False))) for row in rows])


def _distinct(names: list[str]) -> list[str]:
    """A column with no name, or with another's, gets its number."""
    found: dict[str, None] = {}
    for column, name in enumerate(names, 1):
        while not name or name in found:
            name = f"{name} {column}".strip()
        found[name] = None
    return list(found)


def _check_widths(rows: list[Record], width: int, delimiter: str) -> None:
    for row in rows:
        if any(row.cells[width:]):
            advice = f"put text that holds {delimiter!r} in quotes"
            raise InputError(f"line {row.line} has more fields than the header; {advice}")
    # Some programs leave out empty cells at the end of a row, but then other rows are short too.
    short = [row for row in rows if len(row.cells) < width]
    if len(rows) > 1 and short == rows[-1:] and not short[0].raw.endswith(("\n", "\r")):
        raise InputError(f"line {short[0].line} stops in the middle of a row; the file may be cut short")


def _shifted_lines(rows: list[Record], width: int, delimiter: str) -> list[int]:
    """Where an unquoted delimiter or line break seems to have pushed text into a column of numbers."""
    numeric = set()
    for column in range(width if delimiter else 0):
        kinds = [kind(row.cells[column]) for row in rows[:_SAMPLE] if column < len(row.cells)]
        if Kind.NUMBER in kinds and 2 * kinds.count(Kind.NUMBER) >= len(kinds) - kinds.count(Kind.EMPTY):
            numeric.add(column)
    return [
        row.line
        for row in rows
        if any(_is_stray(cell, row, delimiter) for at, cell in enumerate(row.cells) if at in numeric)
    ]


def _is_stray(cell: str, row: Record, delimiter: str) -> bool:
    if cell.isdigit() or (own := kind(cell)) not in (Kind.LABEL, Kind.PROSE):
        return False
    return f"{delimiter} {cell}" in row.raw or (own is Kind.PROSE and f'"{cell}"' not in row.raw)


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


_USUAL_NAME = re.compile(
    "|".join(DATE_NAMES) + r"|id|name|author|user|speaker|stars|rating|score|timestamp|(?:q|col|column)\d+"
)
_DEEPEST, _ROWS_BELOW = 30, 30
_VALUES = (Kind.NUMBER, Kind.CODE)
# The share of a column that one kind fills when the column is steady.
_STEADY = 0.8


class Header(NamedTuple):
    # Its place among the records, and that of the first row.
    number: int
    start: int
    # How many signs show that it is no row; 0 for a guess.
    signs: int


class _Look(NamedTuple):
    """How a record compares with those below it."""

    number: int
    # Of three: a text's name over text, another usual name, and words right above a run of values.
    signs: int
    has_value: bool
    has_prose: bool
    is_row: bool
    is_full: bool


def find_header(records: list[Record], width: int, text_names: Container[str]) -> Header | None:
    """Of the records above the first that is plainly a row, the one most unlike those below it."""
    top = [record.cells for record in records[: _DEEPEST + _ROWS_BELOW]]
    for number, cells in enumerate(top[1:], 1):
        # Qualtrics writes names, then questions, then this.
        if cells[0].startswith('{"ImportId"'):
            return Header(max(number - 2, 0), number + 1, 3)
    looks = []
    for number, cells in enumerate(top[:_DEEPEST]):
        # A lone first cell is a title.
        if width == 1 or any(cells[1:]):
            if (look := _look(top, number, width, text_names)).is_row:
                break
            looks.append(look)
    # A header may hold a value, such as a year, but then needs more to show for it.
    likely = sorted((look for look in looks if look.signs > look.has_value), key=_rank, reverse=True)
    if likely:
        best = likely[0]
        is_tied = any(
            _rank(other) == _rank(best) and top[other.number] != top[best.number] for other in likely
        )
        may_be_row = best.has_prose and best.signs == 1 and best is not looks[0]
        return Header(best.number, best.number + 1, 0 if is_tied or may_be_row else best.signs)
    first = next((look for look in looks if look.is_full), looks[0] if looks else None)
    if first is None or first.has_value or first.has_prose:
        return None
    return Header(first.number, first.number + 1, 0)


def _rank(look: _Look) -> tuple[int, bool]:
    return look.signs - 2 * look.has_value, look.is_full


def _look(top: list[list[str]], number: int, width: int, text_names: Container[str]) -> _Look:
    cells = top[number]
    # Joined files repeat their header.
    below = [row for row in top[number + 1 :][:_ROWS_BELOW] if row != cells]
    names_text = is_usual = heads_values = has_value = has_prose = is_misfit = False
    for cell, *column in zip_longest(cells, *below, fillvalue=""):
        if (own := kind(cell)) is Kind.EMPTY:
            continue
        kinds = [each for each in map(kind, column) if each is not Kind.EMPTY]
        values = sum(each in _VALUES for each in kinds) / max(len(kinds), 1)
        if cell not in column and _USUAL_NAME.fullmatch(key(cell)):
            is_usual = True
        elif own is Kind.NUMBER or (own is Kind.CODE and Kind.CODE in kinds):
            has_value = True
            continue
        if values >= 1 / 2:
            is_misfit = True
            heads_values |= values >= _STEADY and kinds[0] in _VALUES
        names_text |= key(cell) in text_names and cell not in column and _holds_text(kinds, below)
        has_prose |= own is Kind.PROSE and not cell.endswith(("?", "？", ":"))
    signs = names_text + is_usual + heads_values
    # The very first line may be a long title, unless it reads as a sentence.
    fits = not signs and not is_misfit and (number > 0 or any(map(ends_sentence, cells)))
    is_row = has_prose and (fits or (has_value and signs < 2 and not is_misfit))
    is_full = len(cells) >= width and bool(cells[width - 1])
    return _Look(number, signs, has_value, has_prose, is_row, is_full)


def _holds_text(kinds: Sequence[Kind], rows: list[list[str]]) -> bool:
    """Beside prose, a column of labels does not: "Feedback" there is one of the labels."""
    if Kind.PROSE in kinds or not kinds:
        return True
    return not any(kind(cell) is Kind.PROSE for row in rows for cell in row)
