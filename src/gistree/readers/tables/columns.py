"""Which column is which."""

from difflib import get_close_matches
from typing import NamedTuple

from gistree.document.punctuation import ends_sentence
from gistree.errors import InputError
from gistree.readers.tables.cells import is_empty, word_count
from gistree.readers.tables.table import Table, key

TEXT_NAMES = frozenset(
    """text body content review reviewtext reviewbody comment comments message description feedback answer
    response remarks 评论 内容 正文""".split()
)
TITLE_NAMES = ("title", "subject", "reviewtitle", "标题")
DATE_NAMES = ("date", "reviewdate", "created", "createdat", "datetime", "日期")
_FEWEST_WORDS, _LONGEST_LABEL = 3, 8
# A column with this many times the words of another is plainly the text.
_CLEAR_LEAD = 2.5
_SAMPLE, _MOST_LISTED = 1000, 30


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
        sample = cells[:: len(cells) // _SAMPLE + 1]
        if words := sum(map(word_count, sample)) / max(len(sample), 1):
            repeats = 2 * len(set(sample)) <= len(sample)
            is_labels = repeats and words < _LONGEST_LABEL and not any(map(ends_sentence, sample))
            sizes[column] = _Size(len(cells), words, is_labels)
    return sizes


def _listing(table: Table) -> str:
    names = [repr(name[:40]) for name in table.columns.values()]
    return ", ".join(names[:_MOST_LISTED]) + (", …" if len(names) > _MOST_LISTED else "")
