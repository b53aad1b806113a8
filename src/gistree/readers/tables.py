"""Rows under named columns: a row is a document."""

import datetime
import html
import json
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from enum import Enum, auto
from typing import Any, NamedTuple

from gistree.document import Document
from gistree.document.blocks import Mark
from gistree.document.dates import day_comes_first, in_full, parse_date
from gistree.document.punctuation import ends_sentence
from gistree.errors import InputError
from gistree.readers.file import File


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


def documents(table: Table, file: File) -> list[Document]:
    if not table.rows:
        raise InputError("the table has no rows")
    options = file.options
    text = named_column(table, options.text_field) if options.text_field else text_column(table)
    name, group, date = (
        named_column(table, field) if field else ""
        for field in (options.id_field, options.group_field, options.date_field)
    )
    title = usual_column(table, TITLE_NAMES)
    dates = _dates(table, date or usual_column(table, DATE_NAMES), file)
    found = []
    for number, (line, cells) in enumerate(table.rows, 1):
        if not is_empty(words := without_html(cells.get(text, ""))):
            document = Document(
                words,
                id=cells.get(name) or f"{file.source.name}#{number}",
                title=cells.get(title or "") or None,
                date=dates[number - 1],
                group=cells.get(group) or None,
            )
            # A line means nothing beside an id that names no file.
            found.append(replace(document, marks=(Mark(0, None if cells.get(name) else line),)))
    if not found:
        raise InputError(f"the column {table.columns[text]!r} is empty")
    return found


def _dates(table: Table, column: str | None, file: File) -> list[datetime.date | None]:
    """One 25/03 shows how every 03/04 of its column is meant."""
    cells = [in_full(row.cells.get(column or "", "")) for row in table.rows]
    spellings = [cell for cell in dict.fromkeys(cells) if not is_empty(cell)]
    day_first, dates, errors = day_comes_first(spellings), {}, []
    for spelling in spellings:
        try:
            dates[spelling] = parse_date(spelling, day_first)
        except InputError as error:
            errors.append(str(error))
    if errors:
        file.note("unread-date", errors[0] + (f" (and {len(errors) - 1:,} more)" if errors[1:] else ""))
    return list(map(dates.get, cells))


TEXT_NAMES = frozenset(
    """text body content review reviewtext reviewbody comment comments message description feedback answer
    response remarks 评论 内容 正文""".split()
)
TITLE_NAMES = ("title", "subject", "reviewtitle", "标题")
DATE_NAMES = ("date", "reviewdate", "created", "createdat", "datetime", "日期")
_FEWEST_WORDS, _MOST_LABEL_WORDS = 3, 8
# A column with this many times the words of another is plainly the text.
_CLEAR_LEAD = 2.5
_SAMPLE_ROWS, _MOST_LISTED = 1000, 30


class _Size(NamedTuple):
    cells: int
    # In a cell that is not empty.
    words: float
    is_labels: bool


def named_column(table: Table, name: str) -> str:
    if found := usual_column(table, (name,)):
        return found
    nearest = get_close_matches(key(name), table.columns, n=1)
    hint = f"did you mean {table.columns[nearest[0]]!r}? Its" if nearest else "its"
    raise InputError(f"no column {name!r}; {hint} columns are {_listing(table)}")


def usual_column(table: Table, names: tuple[str, ...]) -> str | None:
    """That of the first name which has one. The closest spelling wins."""
    for name in names:
        for spelling in (str, str.casefold, key):
            for column, spelt in table.columns.items():
                if spelling(spelt) == spelling(name):
                    return column
    return None


def text_column(table: Table) -> str:
    sizes = _sizes(table)
    named = [column for column in sizes if key(column) in TEXT_NAMES]
    texts = {column: size for column, size in sizes.items() if not size.is_labels} or sizes
    # A sparse column may lead by the cell and a full one in all, and either may be the text.
    longest = max((size.words for size in texts.values()), default=0)
    most = max((size.words * size.cells for size in texts.values()), default=0)
    wordy = [
        column
        for column, (cells, words, _) in texts.items()
        if words * _CLEAR_LEAD > longest or words * cells * _CLEAR_LEAD > most
    ]
    if named:
        full = [
            column
            for column, (cells, words, _) in texts.items()
            if words >= _FEWEST_WORDS and 2 * cells >= len(table.rows)
        ]
        likely = [column for column in named if column in wordy or column in full]
    else:
        likely = wordy if longest >= _FEWEST_WORDS or len(table.columns) == 1 else []
    if len(likely) == 1:
        return likely[0]
    raise InputError(f"name the column of text with --text-field; its columns are {_listing(table)}")


def _sizes(table: Table) -> dict[str, _Size]:
    """Of the columns that hold words."""
    filled: dict[str, list[str]] = {column: [] for column in table.columns}
    for row in table.rows:
        for column, cell in row.cells.items():
            if not is_empty(cell):
                filled[column].append(cell)
    sizes = {}
    for column, cells in filled.items():
        sample = cells[:: len(cells) // _SAMPLE_ROWS + 1]
        if words := sum(map(word_count, sample)) / max(len(sample), 1):
            repeats = 2 * len(set(sample)) <= len(sample)
            is_labels = repeats and words < _MOST_LABEL_WORDS and not any(map(ends_sentence, sample))
            sizes[column] = _Size(len(cells), words, is_labels)
    return sizes


def _listing(table: Table) -> str:
    names = [repr(name[:40]) for name in table.columns.values()]
    return ", ".join(names[:_MOST_LISTED]) + (", …" if len(names) > _MOST_LISTED else "")


# What exports write in an empty cell.
_NOTHING = frozenset(["", "-", "na", "n/a", "#n/a", "nan", "null", "none"])
_WORD = re.compile(r"[\u3040-\u9fff]{1,2}|(?<!\S)[^\W\d_]+")
# Amounts, dates and times.
_NUMBER = re.compile(
    r"(?=.*\d)(?:[\W\d年月日]|(?<![a-z])(?:[tz]|[ap]m|utc|gmt|st|nd|rd|th)(?![a-z]))+"
    r"|(?:\d\d?\W[a-z]{3,9}|[a-z]{3,9}\W+\d\d?)\W+\d\d[\W\d]*(?:[ap]m)?",
    re.IGNORECASE,
)
_LONGEST_NUMBER, _LONGEST_LABEL = 40, 3

# Only HTML's own names, with attributes that have values, so that "a <b and c> d" and "<name>" stay.
_ATTRIBUTES = (
    r"""(?:\s++[\w:-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]++)(?:\s++[\w-]++(?!\s*=))*+)*+\s*+/?>"""
)
_BLOCKS = "br|hr|p|div|li|ul|ol|dl|dt|dd|h[1-6]|blockquote|pre|table|thead|tbody|tfoot|tr|td|th|center|"
_BLOCKS += "html|head|body|section|article|header|footer|figure|figcaption"
_INLINES = "a|b|i|u|s|q|em|strong|span|font|img|code|tt|sub|sup|small|big|strike|del|ins|mark|abbr|cite|"
_INLINES += "kbd|wbr|meta|link|col|colgroup|iframe|video|o:p"
_BREAK = re.compile(rf"</?(?:{_BLOCKS}){_ATTRIBUTES}", re.IGNORECASE)
_INLINE = re.compile(
    rf"</?(?:{_INLINES}){_ATTRIBUTES}|<(style|script)\b[^<>]*+>[^<]*+</\1>|<!(?:--|doctype)[^<>]*+>",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&#?\w{2,8};")


class Kind(Enum):
    EMPTY = auto()
    NUMBER = auto()
    # One word with a digit, as ids are.
    CODE = auto()
    LABEL = auto()
    PROSE = auto()


def is_empty(cell: str) -> bool:
    return cell.lower() in _NOTHING


def word_count(cell: str) -> int:
    return len(_WORD.findall(cell[:2000]))


def kind(cell: str) -> Kind:
    if is_empty(cell):
        return Kind.EMPTY
    if len(cell) <= _LONGEST_NUMBER and _NUMBER.fullmatch(cell):
        return Kind.NUMBER
    words = word_count(cell[:200])
    if words > _LONGEST_LABEL or (words > 1 and ends_sentence(cell)):
        return Kind.PROSE
    return Kind.CODE if " " not in cell and any(map(str.isdigit, cell)) else Kind.LABEL


def without_html(text: str) -> str:
    """Exports from web forms and help desks keep their markup."""
    text = _INLINE.sub("", _BREAK.sub("\n\n", re.sub("\r\n?", "\n", text)))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text).strip()
