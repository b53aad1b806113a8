"""The dates that a sentence mentions, and the date of what it tells.

A date here is an ISO string as exact as the text: "2031-03-05", "2031-03" or "2031". Such strings sort by
time. dateparser is not used: it takes 3 ms a sentence, ignores tense, and reads "the sun" as Sunday.
"""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from gistree.text.collection import Collection
from gistree.text.languages.calendars import FUTURE, PAST, PRESENT, Calendar, calendar_of, in_figures
from gistree.text.languages.language import Language
from gistree.text.languages.unspaced import simplified
from gistree.text.units import Unit

YEAR, MONTH, DAY = len("2031"), len("2031-03"), len("2031-03-05")

# A history gives the year once, and goes on with "on 5 March". So a year reaches this many characters.
_REACH = 1500
# In characters. The slow patterns for dates are tried only this near to a match of the quick one, `hint`.
_LONGEST_SPELLING = 30
# Time zones and late editions put an event just after its document's date.
_SLACK = timedelta(2)
# Without a tense, a date that lacks its year is taken only if it is this near.
_NEAR = timedelta(120)

# The groups of a spelling that matched, as numbers.
_Fields = dict[str, int]


class Mention(NamedTuple):
    """A date in a sentence. `date` is None where there is nothing to count it from."""

    date: str | None
    # Whether the sentence tells what happened then, and does not only refer to that time.
    is_told: bool
    # Whether it is only when something was said, as in "police said on Friday".
    is_of_saying: bool


def when(collection: Collection, text: str, unit: Unit) -> str | None:
    """The date of what the sentence at that place tells, if it or a heading above it says so."""
    found = mentions(collection, text, unit)
    return told_date(found) if any(each.is_told for each in found) else heading_date(collection, unit)


def is_past(text: str, language: Language) -> bool:
    """False only if the sentence's first verb is known to be in another tense."""
    return calendar_of(language.code).tense("", text) in (PAST, None)


def told_date(found: list[Mention]) -> str | None:
    """Of "Police said on Friday that he fled on Monday", Monday. Of two events' dates, the first day."""
    told = [mention for mention in found if mention.is_told]
    if not told or not all(mention.date for mention in told):
        return None
    said = [str(mention.date) for mention in told if mention.is_of_saying]
    dates = list(dict.fromkeys(str(mention.date) for mention in told if not mention.is_of_saying))
    if said:
        # What is said to be coming, or to have been in some month or year, is less news than the saying.
        dates = [each for each in dates if len(each) == DAY and each < said[0]] or said[:1]
    return dates[0] if len(dates) == 1 or (len(dates) == 2 and len(dates[0]) == DAY) else None


def mentions(collection: Collection, text: str, unit: Unit) -> list[Mention]:
    """Every date in the sentence at that place, in order."""
    calendar = calendar_of(collection.languages[unit.document].code)
    text = simplified(text)
    found: list[Mention] = []
    for spelling, fields in _spelled(text, calendar):
        before, after = text[: spelling.start()], text[spelling.end() :]
        today = _today(collection, unit)
        tense = fields.get("side") or calendar.tense(before, after)
        is_yearless = "month" in fields and not fields.keys() & {"year", "years"}
        story = _story_so_far(collection, unit, before) if is_yearless else None
        if story and today and story < str(today) and _leaves_the_past(collection, unit, text, tense):
            story = None
        if story and (not today or abs(int(story[:YEAR]) - today.year) > 1):
            # In a dated document, only the same paragraph is sure to go on with another year's events.
            is_sure = not today or _story_so_far(collection, unit, before, unit.block.start)
            resolved = _following(story, fields) if is_sure else None
        else:
            resolved = _resolve(fields, today, tense)
        is_today = bool(today) and resolved == str(today)
        is_told = calendar.is_adverbial(before, after) and (
            is_today or calendar.is_in_main_clause(before, after)
        )
        # Beside a verb in the present, "today" means nowadays, and a month or year dates some other event.
        is_loose = fields == {"days": 0} or (len(resolved or "") < DAY and len(before) > len("In "))
        is_told = is_told and not (tense == PRESENT and is_loose)
        found.append(Mention(resolved, is_told, calendar.is_of_saying(before, after)))
    return found


def heading_date(collection: Collection, unit: Unit) -> str | None:
    """The date of the nearest heading that is mostly a date, as in a diary or a list of releases."""
    calendar = calendar_of(collection.languages[unit.document].code)
    for heading in reversed(unit.headings):
        spelled = list(_spelled(simplified(heading.text), calendar))
        if len(spelled) == 1:
            [(spelling, fields)] = spelled
            is_label = spelling.start() == 0 or 3 * len(spelling[0]) > len(heading.text)
            if is_label and "year" in fields:
                return _iso(fields["year"], fields)
            if is_label and "day" in fields:
                return _resolve(fields, collection.documents[unit.document].date, None)
    return None


def _today(collection: Collection, unit: Unit) -> date | None:
    """The day on which the sentence was written."""
    written = collection.documents[unit.document].date
    entry = None if written else heading_date(collection, unit)
    return date.fromisoformat(entry) if entry and len(entry) == DAY else written


def _spelled(text: str, calendar: Calendar) -> Iterator[tuple[re.Match[str], _Fields]]:
    """The text's dates in order."""
    hints = [hint.start() for hint in calendar.hint.finditer(text)]
    if not hints:
        return
    start, end = max(0, hints[0] - _LONGEST_SPELLING), hints[-1] + _LONGEST_SPELLING
    by_start: dict[int, re.Match[str]] = {}
    taken: set[int] = set()
    for pattern in calendar.spellings:
        for spelling in pattern.finditer(text, start, end):
            if taken.isdisjoint(span := range(*spelling.span())):
                taken.update(span)
                by_start[spelling.start()] = spelling
    for _, spelling in sorted(by_start.items()):
        words = {name: word.lower() for name, word in spelling.groupdict().items() if word}
        if all(word in calendar.numbers or in_figures(word).isdecimal() for word in words.values()):
            yield spelling, {name: _number(word, calendar) for name, word in words.items()}


def _number(word: str, calendar: Calendar) -> int:
    return calendar.numbers[word] if word in calendar.numbers else int(in_figures(word))


def _story_so_far(collection: Collection, unit: Unit, before: str, earliest: int = 0) -> str | None:
    """The last date in the text shortly before, counted from the last year that it or its heading gives."""
    calendar = calendar_of(collection.languages[unit.document].code)
    start = max(earliest, unit.start - _REACH, unit.headings[-1].start if unit.headings else 0)
    earlier = collection.documents[unit.document].text[start : unit.start]
    story = heading_date(collection, unit)
    for _, fields in _spelled(
        simplified(" ".join(earlier.split())) + " " + calendar.less_asides(before), calendar
    ):
        if "year" in fields:
            story = _iso(fields["year"], fields)
        elif story and "month" in fields:
            story = _following(story, fields)
    return story


def _leaves_the_past(collection: Collection, unit: Unit, text: str, tense: int | None) -> bool:
    """Whether the sentence turns from a history to the time of writing, as "It will reopen on 5 May" does."""
    calendar = calendar_of(collection.languages[unit.document].code)
    if tense == FUTURE:
        return calendar.is_still_to_come(text)
    # A chronicle may be in the present throughout, so it takes a change of tense.
    earlier = collection.documents[unit.document].text[
        max(unit.block.start, unit.start - _REACH) : unit.start
    ]
    return tense == PRESENT and calendar.tense(earlier, "") == PAST


def _following(story: str, fields: _Fields) -> str | None:
    """A story that goes from November to January has passed into the next year."""
    is_next_year = len(story) >= MONTH and int(story[YEAR + 1 : MONTH]) - fields["month"] > 6
    return _iso(int(story[:YEAR]) + is_next_year, fields)


def _resolve(fields: _Fields, today: date | None, tense: int | None) -> str | None:
    """The date that a spelling means. One without a year is counted from today, as the tense directs."""
    if "year" in fields:
        return _iso(fields["year"], fields)
    if not today or not date.min.year + 1 < today.year < date.max.year - 1:
        return None
    if "years" in fields:
        return _iso(today.year + fields["years"], fields)
    if "months" in fields:
        return _in_month(today, fields["months"], fields)
    if "days" in fields or "ago" in fields:
        return str(today + timedelta(fields.get("days", 0) - fields.get("ago", 0)))
    if "weekday" in fields:
        return _weekday(fields, today, tense)
    if "month" in fields:
        options = [_iso(today.year + shift, fields) for shift in (-1, 0, 1)]
    else:
        options = [_in_month(today, shift, fields) for shift in (-1, 0, 1)]
    if fields.get("side"):
        # "Last March" is never this month.
        options = [each for each in options if each != str(today)[:MONTH]]
    elif tense == PAST and "day" not in fields and fields["month"] == today.month % 12 + 1:
        # Next month is likelier to be meant than eleven months ago, and the tense misread.
        return None
    return _nearest([each for each in options if each], today, tense)


def _weekday(fields: _Fields, today: date, tense: int | None) -> str | None:
    ahead = fields["weekday"] - today.weekday()
    if "weeks" in fields:
        return str(today + timedelta(ahead + 7 * fields["weeks"]))
    if not tense:
        return None if ahead else str(today)
    days = ahead * tense % 7
    if tense == PAST and days == 6 and not fields.get("side"):
        # Tomorrow is as likely: a time zone is ahead, or the tense was misread.
        return None
    if fields.get("side") and days < 2:
        # Nobody calls yesterday "last Monday".
        days += 7
    return str(today + timedelta(days * tense))


def _nearest(options: list[str], today: date, tense: int | None) -> str | None:
    if tense == PAST:
        return max((each for each in options if each <= str(today + _SLACK)), default=None)
    if tense == FUTURE:
        return min((each for each in options if each >= str(today - _SLACK)[: len(each)]), default=None)
    near = [each for each in options if abs(first_day(each) - today) <= _NEAR]
    return min(near, key=lambda each: abs(first_day(each) - today), default=None)


def first_day(period: str) -> date:
    return date.fromisoformat(f"{period}-01-01"[:DAY])


def _in_month(today: date, shift: int, fields: _Fields) -> str | None:
    year, month = divmod(today.year * 12 + today.month - 1 + shift, 12)
    return _iso(year, fields | {"month": month + 1})


def _iso(year: int, fields: _Fields) -> str | None:
    """None for a date that does not exist."""
    length = DAY if "day" in fields else MONTH if "month" in fields else YEAR
    try:
        return str(date(year, fields.get("month", 1), fields.get("day", 1)))[:length]
    except ValueError:
        return None
