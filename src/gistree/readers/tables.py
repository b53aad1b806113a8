"""Rows under named columns, as documents: a row each, or one transcript if the rows are turns of speech."""

import html
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches
from enum import Enum, auto
from itertools import pairwise
from typing import Any, NamedTuple

from gistree.document import Document, transcript_of
from gistree.document.blocks import Mark
from gistree.document.punctuation import ends_sentence
from gistree.document.transcripts.cues import LATEST_START, Cue, in_seconds, seconds
from gistree.errors import InputError, UnclearColumnError
from gistree.readers.file import File
from gistree.readers.notation import raised


class Row(NamedTuple):
    line: int | None
    # By the key of their column.
    cells: Mapping[str, str]


class Table(NamedTuple):
    # Each column's name as it is spelt, by its key.
    columns: dict[str, str]
    rows: list[Row]


class Kind(Enum):
    """What a cell holds."""

    EMPTY = auto()
    # An amount, a date or a time.
    NUMBER = auto()
    # One word with a digit, as ids are.
    CODE = auto()
    LABEL = auto()
    PROSE = auto()


class _Wording(NamedTuple):
    """How much text a column holds."""

    filled_cells: int
    words_a_cell: float
    # Whether it repeats a few short values, such as the names of products.
    is_labels: bool

    @property
    def words(self) -> float:
        return self.filled_cells * self.words_a_cell


# The keys of the usual names of columns.
TEXT_NAMES = frozenset(
    """text body content review reviewtext reviewbody comment comments message description feedback answer
    response remarks transcript utterance 评论 内容 正文""".split()
)
DATE_NAMES = ("date", "reviewdate", "created", "createdat", "datetime", "日期")
_TITLE_NAMES = ("title", "subject", "reviewtitle", "标题")
_SPEECH_NAMES = (
    "text",
    "transcript",
    "transcription",
    "utterance",
    "speech",
    "dialogue",
    "content",
    "sentence",
)
_SPEAKER_NAMES = ("speaker", "speakername", "speakerlabel", "speakerid")
# These are speakers only beside the times of a recording.
_PERSON_NAMES = ("name", "participant", "person", "who", "character")
_UNITS = ("", "time", "s", "sec", "seconds", "ms", "times", "timems")
_START_NAMES = (
    *(name + unit for name in ("start", "begin") for unit in _UNITS),
    "time",
    "timestamp",
    "timecode",
)
_END_NAMES = tuple(name + unit for name in ("end", "stop") for unit in _UNITS)
_TURN_NUMBER_NAMES = ("id", "line", "turn", "no", "number", "index")

# What exports write in an empty cell.
_NOTHING = frozenset(["", "-", "na", "n/a", "#n/a", "nan", "null", "none"])
_WORD = re.compile(r"[\u3040-\u9fff]{1,2}|(?<!\S)[^\W\d_]+")
_NUMBER = re.compile(
    r"(?=.*\d)(?:[\W\d年月日]|(?<![a-z])(?:[tz]|[ap]m|utc|gmt|st|nd|rd|th)(?![a-z]))+"
    r"|(?:\d\d?\W[a-z]{3,9}|[a-z]{3,9}\W+\d\d?)\W+\d\d[\W\d]*(?:[ap]m)?",
    re.IGNORECASE,
)
# Seconds or a clock. Video editors add the number of a frame.
_TIME = re.compile(r"\[?(\d{1,9}(?:[:;]\d\d?){0,2}(?:[.,]\d{1,20})?)(?:[:;]\d\d)?\]?")
_LONGEST_NUMBER = 40
# In words: the most in a cell that is a label, and the usual number in a column of text or of labels.
_LONGEST_LABEL, _SHORTEST_TEXT, _LONGEST_REPEATED_LABEL = 3, 3, 8
# A column with this many times the words of another is plainly the text.
_CLEAR_LEAD = 2.5
_SAMPLE_CELLS, _MOST_COLUMNS_LISTED = 1000, 30
# How deep an inner object's fields are still columns.
_DEEPEST_FIELD = 3

# Only HTML's own tags, with attributes that have values, so that "a <b and c> d" and "<name>" stay.
_ATTRIBUTES = (
    r"""(?:\s++[\w:-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]++)(?:\s++[\w-]++(?!\s*=))*+)*+\s*+/?>"""
)
_BLOCK_TAG = re.compile(
    r"</?(?:br|hr|p|div|li|ul|ol|dl|dt|dd|h[1-6]|blockquote|pre|table|thead|tbody|tfoot|tr|td|th|center"
    rf"|html|head|body|section|article|header|footer|figure|figcaption){_ATTRIBUTES}",
    re.IGNORECASE,
)
_INLINE_TAG = re.compile(
    r"</?(?:a|b|i|u|s|q|em|strong|span|font|img|code|tt|sub|sup|small|big|strike|del|ins|mark|abbr|cite"
    rf"|kbd|wbr|meta|link|col|colgroup|iframe|video|o:p){_ATTRIBUTES}"
    r"|<(style|script)\b[^<>]*+>[^<]*+</\1>|<!(?:--|doctype)[^<>]*+>",
    re.IGNORECASE,
)
_STRUCK_OUT = re.compile(r"<(del|s|strike)>[^<]*+</\1> ?", re.IGNORECASE)
_EXPONENT = re.compile(r"(?<=\w)<sup>([-−+]?\d{1,4})</sup>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{2,8};")


def table_documents(table: Table, file: File, name: str | None = None) -> list[Document]:
    """`name` is what the rows are cited by, if not the file's name."""
    if not table.rows:
        raise InputError("the table has no rows")
    options = file.options
    fields = options.id_field, options.group_field, options.date_field
    if not any(fields) and (cues := _cues(table, options.text_field)):
        return [transcript_of(cues, id=name)]
    text = named_column(table, options.text_field) if options.text_field else text_column(table)
    row_id, group, date = (named_column(table, field) if field else "" for field in fields)
    title = usual_column(table, _TITLE_NAMES)
    date = date or usual_column(table, DATE_NAMES)
    texts = [_without_html(row.cells.get(text, "")) for row in table.rows]
    filled = [at for at, words in enumerate(texts) if not is_empty(words)]
    dates = file.dates([_value(table.rows[at], date) for at in filled])
    documents = []
    for at, day in zip(filled, dates, strict=True):
        line, cells = table.rows[at]
        document = Document(
            texts[at],
            id=cells.get(row_id) or f"{name or file.source.name}#{at + 1}",
            title=cells.get(title) or None,
            date=day,
            group=cells.get(group) or None,
        )
        # A line means nothing beside an id that names no file.
        documents.append(replace(document, marks=(Mark(0, None if cells.get(row_id) else line),)))
    if not documents:
        raise InputError(f"the column {table.columns[text]!r} is empty")
    return documents


def table_of_objects(objects: Iterable[tuple[int | None, dict[str, Any]]]) -> Table:
    """From each row's line and object. The fields of an inner object are named as `review.text`."""
    rows = [Row(line, dict(_flattened(record, "", _DEEPEST_FIELD))) for line, record in objects]
    keys = column_keys(row.cells for row in rows)
    columns: dict[str, str] = {}
    for name, column in keys.items():
        columns.setdefault(column, name)
    return Table(columns, [Row(line, {keys[name]: cells[name] for name in cells}) for line, cells in rows])


def _flattened(record: dict[str, Any], prefix: str, depth: int) -> Iterator[tuple[str, str]]:
    for name, value in record.items():
        if isinstance(value, dict) and depth:
            yield from _flattened(value, f"{prefix}{name}.", depth - 1)
        elif isinstance(value, list) and all(isinstance(each, str) for each in value):
            yield prefix + name, "\n\n".join(value)
        else:
            yield prefix + name, str(value).strip() if isinstance(value, str | int | float) else ""


def key(name: str) -> str:
    """Equal for `Review Text`, `review_text` and `reviewText`."""
    return re.sub(r"[\W_]+", "", name.casefold()) or name


def column_keys(rows: Iterable[Collection[str]]) -> dict[str, str]:
    """Each name's key. Names that share both a key and a row, as `id` and `_id` may, are their own keys."""
    shapes = dict.fromkeys(map(tuple, rows))
    keys = {name: key(name) for names in shapes for name in names}
    shared = {each for names in shapes for each, count in Counter(map(keys.get, names)).items() if count > 1}
    return {name: name if each in shared else each for name, each in keys.items()}


def kind(cell: str) -> Kind:
    if is_empty(cell):
        return Kind.EMPTY
    if len(cell) <= _LONGEST_NUMBER and _NUMBER.fullmatch(cell):
        return Kind.NUMBER
    words = _word_count(cell[:200])
    if words > _LONGEST_LABEL or (words > 1 and ends_sentence(cell)):
        return Kind.PROSE
    return Kind.CODE if " " not in cell and any(map(str.isdigit, cell)) else Kind.LABEL


def _cues(table: Table, text_field: str | None) -> list[Cue]:
    """The rows as speech; none unless they have speakers or spans of time, in the order of a recording."""
    text = usual_column(table, (text_field,) if text_field else _SPEECH_NAMES)
    speaker, start, end = (usual_column(table, names) for names in (_SPEAKER_NAMES, _START_NAMES, _END_NAMES))
    duration, title = usual_column(table, ("duration",)), usual_column(table, _TITLE_NAMES)
    # A programme of talks also has times and speakers, but a title for each.
    if not text or len({_value(row, title) for row in table.rows}) > 1:
        return []
    if not speaker and _has_elapsed_times(table, start):
        speaker = usual_column(table, _PERSON_NAMES)
    if not speaker and not (start and (end or duration)):
        return []
    cues = []
    for row in table.rows:
        if said := _without_html(row.cells.get(text, "")):
            time, time_end, length = (_time(_value(row, column)) for column in (start, end, duration))
            if time_end is None and time is not None and length:
                time_end = round(time + length, 3)
            cues.append(Cue(said, _value(row, speaker) or None, time, time_end, line=row.line))
    if not start:
        # With other columns, such as a date, the rows may be whole speeches.
        has_only_turns = table.columns.keys() <= {text, speaker, *_TURN_NUMBER_NAMES}
        return cues if has_only_turns and len({cue.speaker for cue in cues}) < len(cues) else []
    times = [cue.time for cue in cues if cue.time is not None]
    steps = [later - earlier for earlier, later in pairwise(times)]
    # Speakers may overlap, so a few rows may be out of order.
    if 2 * len(times) <= len(cues) or 4 * sum(step < 0 for step in steps) > len(steps):
        return []
    if not any(re.search("[:;]", _value(row, start)) for row in table.rows):
        cues = in_seconds(cues)
    first = next(cue.time for cue in cues if cue.time is not None)
    if first < LATEST_START:
        return cues
    # These are times of day, or else no times at all.
    return [cue._replace(time=None, time_end=None) for cue in cues] if speaker and first < 24 * 3600 else []


def _has_elapsed_times(table: Table, column: str) -> bool:
    """Whether a column opens as a recording's clock does, with no hours."""
    return re.match(r"\[?00?:\d\d", _value(table.rows[0], column)) is not None


def _time(cell: str) -> float | None:
    found = _TIME.fullmatch(cell)
    return seconds(found[1].replace(";", ":")) if found else None


def named_column(table: Table, name: str) -> str:
    if found := usual_column(table, (name,)):
        return found
    nearest = get_close_matches(key(name), table.columns, n=1)
    hint = f"did you mean {table.columns[nearest[0]]!r}? Its" if nearest else "its"
    raise InputError(f"no column {name!r}; {hint} columns are {_listing(table)}")


def usual_column(table: Table, names: tuple[str, ...]) -> str:
    """The column of the first name that has one, or "". The closest spelling wins."""
    for name in names:
        for spelling in (str, str.casefold, key):
            for column, spelt in table.columns.items():
                if spelling(spelt) == spelling(name):
                    return column
    return ""


def text_column(table: Table) -> str:
    """The one column of prose with a usual name; with no such name, the one with by far the most words."""
    wordings = _wordings(table)
    texts = {column: each for column, each in wordings.items() if not each.is_labels} or wordings
    # A sparse column may lead by the cell and a full one in all, and either may be the text.
    most_a_cell = max((each.words_a_cell for each in texts.values()), default=0)
    most = max((each.words for each in texts.values()), default=0)
    wordy = [
        column
        for column, each in texts.items()
        if each.words_a_cell * _CLEAR_LEAD > most_a_cell or each.words * _CLEAR_LEAD > most
    ]
    if named := [column for column in wordings if key(column) in TEXT_NAMES]:
        full = [
            column
            for column, each in texts.items()
            if each.words_a_cell >= _SHORTEST_TEXT and 2 * each.filled_cells >= len(table.rows)
        ]
        likely = [column for column in named if column in wordy or column in full]
    else:
        likely = wordy if most_a_cell >= _SHORTEST_TEXT or len(table.columns) == 1 else []
    if len(likely) != 1:
        error = UnclearColumnError(
            f"name the column of text with --text-field; its columns are {_listing(table)}"
        )
        error.columns = tuple(table.columns.values())
        raise error
    return likely[0]


def _wordings(table: Table) -> dict[str, _Wording]:
    """For the columns that hold any words."""
    filled: dict[str, list[str]] = {column: [] for column in table.columns}
    for row in table.rows:
        for column, cell in row.cells.items():
            if not is_empty(cell):
                filled[column].append(cell)
    wordings = {}
    for column, cells in filled.items():
        sample = cells[:: len(cells) // _SAMPLE_CELLS + 1]
        if words := sum(map(_word_count, sample)) / max(len(sample), 1):
            repeats = 2 * len(set(sample)) <= len(sample)
            is_labels = repeats and words < _LONGEST_REPEATED_LABEL and not any(map(ends_sentence, sample))
            wordings[column] = _Wording(len(cells), words, is_labels)
    return wordings


def _listing(table: Table) -> str:
    names = [repr(name[:40]) for name in table.columns.values()]
    return ", ".join(names[:_MOST_COLUMNS_LISTED]) + (", …" if len(names) > _MOST_COLUMNS_LISTED else "")


def _value(row: Row, column: str) -> str:
    cell = row.cells.get(column, "")
    return "" if is_empty(cell) else cell


def is_empty(cell: str) -> bool:
    return cell.lower() in _NOTHING


def _word_count(cell: str) -> int:
    return len(_WORD.findall(cell[:2000]))


def _without_html(text: str) -> str:
    """Exports from web forms and help desks keep their markup."""
    text = re.sub("\r\n?", "\n", text)
    if "<" in text:
        text = _EXPONENT.sub(lambda exponent: raised(exponent[1]), _STRUCK_OUT.sub("", text))
        text = _INLINE_TAG.sub("", _BLOCK_TAG.sub("\n\n", text))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text).strip()
