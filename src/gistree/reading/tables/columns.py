"""Which column is which."""

import re
from difflib import get_close_matches
from statistics import fmean

from gistree.errors import InputError
from gistree.reading.tables.table import Table, key

TEXT_NAMES = frozenset(
    """text body content review reviewtext reviewbody comment comments message description feedback answer
    response 评论 内容 正文""".split()
)
TITLE_NAMES = ("title", "subject", "reviewtitle", "标题")
DATE_NAMES = ("date", "reviewdate", "created", "createdat", "datetime", "日期")
_WORD = re.compile(r"[\u3040-\u9fff]{1,2}|(?<!\S)[^\W\d_]+")
_FEWEST_WORDS = 3
# A column with this many times the words of another is plainly the text.
_CLEAR_LEAD = 2.5
_SAMPLE, _MOST_LISTED = 1000, 30


def named_column(table: Table, name: str) -> str:
    if key(name) in table.columns:
        return key(name)
    nearest = get_close_matches(key(name), table.columns, n=1)
    hint = f"did you mean {table.columns[nearest[0]]!r}? Its" if nearest else "its"
    raise InputError(f"no column {name!r}; {hint} columns are {_listing(table)}")


def usual_column(table: Table, names: tuple[str, ...]) -> str | None:
    return next((name for name in names if name in table.columns), None)


def text_column(table: Table) -> str:
    sample = table.rows[:: len(table.rows) // _SAMPLE + 1]
    words = {
        column: fmean(len(_WORD.findall(row.cells.get(column, "")[:2000])) for row in sample)
        for column in table.columns
    }
    most = max(words.values(), default=0)
    wordy = [column for column, count in words.items() if count and count * _CLEAR_LEAD > most]
    named = [column for column in wordy if column in TEXT_NAMES]
    if len(named) == 1:
        return named[0]
    if len(wordy) == 1 and (most >= _FEWEST_WORDS or len(words) == 1):
        return wordy[0]
    raise InputError(f"name the column of text with --text-field; its columns are {_listing(table)}")


def _listing(table: Table) -> str:
    names = [repr(name[:40]) for name in table.columns.values()]
    return ", ".join(names[:_MOST_LISTED]) + (", …" if len(names) > _MOST_LISTED else "")
