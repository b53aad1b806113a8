"""The time and the speaker's name that may open a line of a transcript."""

import re
from functools import cache
from typing import NamedTuple

from gistree.document.transcripts.cues import seconds

_CLOCK = r"\d{1,2}:\d{1,2}(?::\d{1,2})?(?:[.,]\d{1,3})?(?![\d:]\d)"
# A time of day, or a date and time as in a chat, is no place in a recording.
_STAMP = (
    rf"[\[(]?(?P<day>\d{{1,4}}[-./]\d\d?[-./]\d{{1,4}},? )?(?P<time>{_CLOCK})(?P<noon> ?[AaPp][Mm]\b)?"
    rf"(?: ?-+>? ?(?P<end>{_CLOCK}))?[\])]?"
)
_LONGEST_LABEL = 150


class Opening(NamedTuple):
    # Whatever stands before a colon, or beside a time on a line of its own. It need not be a name.
    label: str | None
    # The line without its times, and also without its label.
    whole: str
    rest: str
    is_stamped: bool = False
    time: float | None = None
    time_end: float | None = None
    has_colon: bool = False


def has_colon(line: str) -> bool:
    return ":" in line[:_LONGEST_LABEL] or "：" in line[:_LONGEST_LABEL]


def opening_of(line: str) -> Opening:
    """As in `Ann: …`, `[12:04] Ann: …`, `Ann (12:04): …`, `Ann: 12:04 …`, `Ann 12:04` or a time alone."""
    line = " ".join(line.split())
    if not has_colon(line):
        return Opening(None, line, line)
    leading, trailing, colon = _patterns()
    stamp = leading.match(line)
    whole = rest = line[stamp.end() :] if stamp else line
    label = None
    if found := colon.match(whole):
        label, rest = found["label"], whole[found.end() :]
        own = trailing.search(label)
        label = label[: own.start()] if own else label
        # "Ann: 10:30 suits me" holds no stamp.
        after = leading.match(rest)
        if after and (rest[0] in "[(" or after.end() == len(rest) or after["time"].count(":") > 1):
            own, rest = after, rest[after.end() :]
        stamp = stamp or own
    elif stamp and whole:
        label, rest = whole, ""
    elif len(line) < _LONGEST_LABEL and not stamp and (stamp := trailing.search(line)):
        label, rest = line[: stamp.start()], ""
    in_recording = stamp and not (stamp["day"] or stamp["noon"])
    times = [
        seconds(stamp[name]) if stamp and in_recording and stamp[name] else None for name in ("time", "end")
    ]
    return Opening(_bare(label) if label else None, whole, rest, bool(stamp), times[0], times[1], bool(found))


def _bare(label: str) -> str | None:
    label = re.sub(r"^\[(.*)\]$", r"\1", label.strip(" *>-–"))
    # As in Zoom's chat.
    return re.sub(r"^From (.+?)(?: [Tt]o .+)?$", r"\1", label) or None


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    label = rf"(?P<label>(?:[^:：]|(?<=\d):(?=\d)){{1,{_LONGEST_LABEL}}}?)"
    return (
        re.compile(rf"{_STAMP}(?::(?= |$))?(?: [-–] | |$)"),
        re.compile(rf" {_STAMP}\**$"),
        re.compile(rf"{label}(?::\**(?: |$|(?=[^\0-\u2e7f]|[A-Z][a-z' ]))|：\** ?)"),
    )


_PARTICLES = frozenset("de da di del der den van von la le al el bin of the and for &".split())
# What forms, logs, manuals and lists put before a colon.
_FIELDS = (
    r"(?:notes?|nb|ps|warning|caution|important|attention|tips?|hint|example|step|part|section|chapter"
    r"|article|item|rule|figure|fig|table|options?|phase|(?:day|week)(?=\W*\d)|q[1-4]|date|time|when|where"
    r"|what|why|how|who|location|venue|duration|from|to|cc|re|sent|subject|title|topic|agenda|attendees"
    r"|present|participants|speakers|apologies|name|author|source|url|link|e-?mail|address|status|type"
    r"|category|tags?|description|summary|details|pros?|cons?|rating|review|total|problem|issue|cause"
    r"|solution|fix|results?|reason|action|decision|risk|impact|goal|update|todo|error|info|debug|warn"
    r"|critical|fatal|notice|input|output|usage|returns|default|expected|actual|myth|fact|before|after"
    r"|background|methods?|conclusions?|ingredients|question|answer|motion|welcome|keynote|lunch|remember"
    r"|look|listen|first|second|third|next|finally|also|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
    r"|files?|copyright|licen[cs]e|version|comments?|claim|proof|cost|price|use|format"
    r"|注意?|备注|時間|时间|地点|地點|日期|标题|主题|来源|作者|问题|原因|结论)(?:\W*\d+)?"
)
_CLAUSE = (
    r"[!?，。！？;\"“=]|[a-z]{5}\. "
    r"|\b(?:an?|is|are|was|were|has|have|had|we|I|you|it|to|at|that|said|one|two)\b"
)
_COMMON_ENDING = r"[a-z]{3}(?:ed|ing|ance|ence|[st]ions?|ments?|ity|ics)$"


def is_field(label: str) -> bool:
    return re.fullmatch(_FIELDS, label.lower()) is not None


def may_be_name(label: str) -> bool:
    """Also what a meeting program shows: `bob ray`, `Ann's iPhone 12` or a phone number."""
    head = _head(label)
    is_number = re.fullmatch(r"[\d\W]+", head) and sum(map(str.isdigit, head)) < 7
    is_short = 0 < len(head.split()) <= 6 and len(re.findall("[\u2e80-\u9fff]", head)) <= 8
    is_dated = re.search(r"\d,? (?:19|20)\d\d\b|[a-z] (?:19|20)\d\d,", label)
    return is_short and not (is_number or is_dated) and not is_field(label) and not re.search(_CLAUSE, head)


def looks_like_name(label: str) -> bool:
    words = _head(label).split()
    is_capitalised = all(not word[0].islower() or word in _PARTICLES for word in words)
    return may_be_name(label) and label[0].isalpha() and not label[0].islower() and is_capitalised


def looks_like_person(label: str) -> bool:
    """And not like a heading such as "Added" or "Finance"."""
    return looks_like_name(label) and (" " in label or not re.search(_COMMON_ENDING, label.lower()))


def _head(label: str) -> str:
    """Without a role or firm after it."""
    return re.split(r" ?[(\[,|]| [-–] ", label)[0]
