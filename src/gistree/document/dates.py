"""Dates as people spell them in file names, front matter, tables and tasks."""

import datetime
import re
from collections.abc import Iterable

from gistree.errors import InputError

_MONTHS = "january february march april may june july august september october november december".split()
_MONTH = "(?<![a-z])(?P<month>" + "|".join(f"{name[:3]}(?:{name[3:]})?" for name in _MONTHS) + "|sept)"
_YEAR = r"(?P<year>(?:1[6-9]|20)\d\d)"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_SPELLINGS = (
    rf"(?<!\d){_YEAR}(?:[-_./ 年]|\. )(?P<month>\d\d?)(?:[-_./ 月]|\. ){_DAY}(?!\d)",
    rf"(?<!\d){_YEAR}(?P<month>\d\d)(?P<day>\d\d)(?:\d{{4}}|\d{{6}})?(?!\d)",
    rf"(?<!\d){_YEAR}[-_./ ]?{_MONTH}[-_./ ]?{_DAY}(?!\d)",
    rf"(?<!\d){_DAY}(?: of)?[-_./ ]*{_MONTH}[-_.,/ ]*{_YEAR}(?!\d)",
    rf"{_MONTH}[-_./ ]*{_DAY}[-_.,/ ]+{_YEAR}(?!\d)",
    rf"(?<!\d)(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?{_YEAR}(?!\d)",
)
_EITHER_ORDER = rf"(?<!\d)(\d\d?)[-_./ ](\d\d?)[-_./ ]{_YEAR}(?!\d)"
_SHORT_YEAR = re.compile(r"(\d\d?([-./ ])(?:\d\d?|[A-Za-z]{3,9})\2)(\d\d)(?=$|,?\s)")
# From 1982 to 2064.
_SPREADSHEET_DAY = re.compile(r"([345]\d{4})(?:[.,]\d+)?")
# Seconds or milliseconds, from 1973 to 2033. Later seconds would look like YYYYMMDDHH.
_EPOCH = re.compile(r"(1\d{9}|[1-9]\d{8})(?:\.\d+)?|(1\d{9}|[3-9]\d{8})\d{3}(?:\.0)?")


def find_date(text: str, day_first: bool | None = None) -> datetime.date | None:
    """The full date in `text`, if any. Raises InputError where day and month could be swapped."""
    for spelling in _SPELLINGS:
        for found in re.finditer(spelling, text.lower()):
            if date := _date(found["year"], found["month"], found["day"]):
                return date
    if either := re.search(_EITHER_ORDER, text):
        first, second, year = either.groups()
        orders = {False: _date(year, first, second), True: _date(year, second, first)}
        readings = sorted({date for order, date in orders.items() if date and day_first in (None, order)})
        if len(readings) > 1:
            raise InputError(
                f"the date {either[0]} may be {readings[0]} or {readings[1]}; write one of those"
            )
        return readings[0] if readings else None
    return None


def parse_date(text: str, day_first: bool | None = None) -> datetime.date:
    """Like `find_date`, for text that is meant to be a date."""
    if date := find_date(text, day_first):
        return date
    raise InputError(f"cannot read the date {text!r}; write it as YYYY-MM-DD")


def in_full(spelling: str) -> str:
    """Writes out a short year, a Unix time or a spreadsheet's day, which elsewhere are only numbers."""
    if day := _SPREADSHEET_DAY.fullmatch(spelling):
        return str(datetime.date(1899, 12, 30) + datetime.timedelta(int(day[1])))
    if epoch := _EPOCH.fullmatch(spelling):
        return str(datetime.datetime.fromtimestamp(int(epoch[1] or epoch[2]), datetime.UTC).date())
    if short := _SHORT_YEAR.match(spelling):
        # The centuries part where POSIX has it.
        return short[1] + ("19" if int(short[3]) >= 69 else "20") + spelling[short.start(3) :]
    return spelling


def day_comes_first(spellings: Iterable[str]) -> bool | None:
    """For dates that are all spelt alike; None if none of them shows it, or if they disagree."""
    found = filter(None, (re.search(_EITHER_ORDER, spelling) for spelling in spellings))
    orders = {int(each[1]) > 12 for each in found if max(int(each[1]), int(each[2])) > 12}
    return orders.pop() if len(orders) == 1 else None


def _date(year: str, month: str, day: str) -> datetime.date | None:
    number = int(month) if month.isdigit() else [name[:3] for name in _MONTHS].index(month[:3]) + 1
    try:
        return datetime.date(int(year), number, int(day))
    except ValueError:
        return None
