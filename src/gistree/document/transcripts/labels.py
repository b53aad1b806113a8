"""The time and the speaker's name that may open a line of a transcript.

The patterns are kept as strings, so that they are compiled only for a text that needs them.
"""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from gistree.document.transcripts.cues import seconds

_CLOCK = r"\d{1,2}:\d{1,2}(?::\d{1,2})?(?:[.,]\d{1,3})?(?![\d:]\d)"
_STAMP = (
    rf"[\[(]?(?P<day>\d{{1,4}}[-./]\d\d?[-./]\d{{1,4}},? )?(?P<time>{_CLOCK})(?P<noon> ?[AaPp][Mm]\b)?"
    rf"(?: ?-+>? ?(?P<end>{_CLOCK}))?[\])]?"
)
_SECONDS = r"\d{1,5}[.,]\d{1,6}"
# In characters, with its times.
_LONGEST_LABEL = 150

_NAME_PARTICLES = frozenset("de da di del der den van von la le al el bin of the and for &".split())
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
# Labels that only a transcript has.
_ROLES = r"(?:speaker|spk|chair(?:man|woman|person)?|host|interviewer|moderator|facilitator|主持人)[\W_]*\d*"
# The punctuation and small words of a clause, which no name has.
_CLAUSE = (
    r"[!?，。！？;\"“=]|[a-z]{5}\. "
    r"|\b(?:an?|is|are|was|were|has|have|had|we|I|you|it|to|at|that|said|one|two)\b"
)
_COMMON_WORD_ENDING = r"[a-z]{3}(?:ed|ing|ance|ence|[st]ions?|ments?|ity|ics)$"


class Opening(NamedTuple):
    """How a line opens."""

    # Whatever stands before a colon, or beside a time on a line of its own. It need not be a name.
    label: str | None
    # The line without its times, and also without its label.
    whole: str
    rest: str
    is_stamped: bool = False
    # In seconds. A stamp with a date or "PM" has neither, as it is no place in a recording.
    time: float | None = None
    time_end: float | None = None
    # Whether a colon or a tab ends the label.
    has_colon: bool = False


def may_have_label(line: str) -> bool:
    start = line[:_LONGEST_LABEL]
    return ":" in start or "：" in start or "\t" in start


def opening_of(line: str) -> Opening:
    """As in `Ann: …`, `[12:04] Ann: …`, `Ann (12:04): …`, `Ann: 12:04 …`, `Ann 12:04` or a time alone."""
    if "\t" in line and (opening := _opening_in_columns(line)):
        return opening
    line = " ".join(line.split())
    if not may_have_label(line):
        return Opening(None, line, line)
    leading_stamp, trailing_stamp, label_and_colon = _patterns()
    stamp = leading_stamp.match(line)
    whole = rest = line[stamp.end() :] if stamp else line
    label = None
    if labelled := label_and_colon.match(whole):
        label, rest = labelled["label"], whole[labelled.end() :]
        if inner := trailing_stamp.search(label):
            label = label[: inner.start()]
        after = leading_stamp.match(rest)
        # "Ann: 10:30 suits me" holds no stamp.
        if after and (rest[0] in "[(" or after.end() == len(rest) or after["time"].count(":") > 1):
            inner, rest = after, rest[after.end() :]
        stamp = stamp or inner
    elif stamp and whole:
        label, rest = whole, ""
    elif not stamp and len(line) < _LONGEST_LABEL and (stamp := trailing_stamp.search(line)):
        label, rest = line[: stamp.start()], ""
    return Opening(_bare(label) if label else None, whole, rest, bool(stamp), *_times(stamp), bool(labelled))


def is_field(label: str) -> bool:
    return re.fullmatch(_FIELDS, label.lower()) is not None


def is_role(label: str) -> bool:
    return re.fullmatch(_ROLES, label.lower()) is not None


@lru_cache(256)
def may_be_name(label: str) -> bool:
    """Also what a meeting program shows: `bob ray`, `Ann's iPhone 12` or a phone number."""
    name = _without_affiliation(label)
    if not 0 < len(name.split()) <= 6 or len(re.findall("[\u2e80-\u9fff]", name)) > 8:
        return False
    is_number = re.fullmatch(r"[\d\W]+", name) and sum(map(str.isdigit, name)) < 7
    is_dated = re.search(r"\d,? (?:19|20)\d\d\b|[a-z] (?:19|20)\d\d,", label)
    return not (is_number or is_dated or is_field(label) or re.search(_CLAUSE, name))


def looks_like_name(label: str) -> bool:
    """Whether it may be a name, and has a name's capitals."""
    words = _without_affiliation(label).split()
    is_capitalised = all(not word[0].islower() or word in _NAME_PARTICLES for word in words)
    return is_capitalised and may_be_name(label) and label[0].isalpha() and not label[0].islower()


def looks_like_person(label: str) -> bool:
    """Whether it looks like a name, and not like a heading such as "Added" or "Finance"."""
    return looks_like_name(label) and (" " in label or not re.search(_COMMON_WORD_ENDING, label.lower()))


def _opening_in_columns(line: str) -> Opening | None:
    """A name, up to two times and the speech, parted by tabs."""
    *cells, speech = (" ".join(cell.split()) for cell in line.strip().split("\t"))
    cells = list(filter(None, cells))
    if len(cells) > 3:
        return None
    stamps = [cell for cell in cells if re.fullmatch(f"{_STAMP}|{_SECONDS}", cell)]
    names = [cell for cell in cells if cell not in stamps]
    if len(names) != 1 or may_have_label(names[0]) or len(names[0]) > _LONGEST_LABEL:
        return None
    if re.fullmatch(_STAMP, speech) or not may_be_name(names[0]):
        return None
    time, time_end = _times_in(stamps[0]) if stamps else (None, None)
    if len(stamps) == 2:
        time_end, _ = _times_in(stamps[1])
    # One number may as well be that of a clause.
    elif stamps and ":" not in stamps[0]:
        return None
    return Opening(names[0], f"{names[0]} {speech}", speech, bool(stamps), time, time_end, has_colon=True)


def _times_in(cell: str) -> tuple[float | None, float | None]:
    return _times(re.fullmatch(_STAMP, cell)) if ":" in cell else (seconds(cell), None)


def _times(stamp: re.Match[str] | None) -> tuple[float | None, float | None]:
    if not stamp or stamp["day"] or stamp["noon"]:
        return None, None
    return seconds(stamp["time"]), seconds(stamp["end"]) if stamp["end"] else None


def _bare(label: str) -> str | None:
    """Without bullets, bold marks and brackets, nor the "From … to …" of a meeting's chat."""
    label = re.sub(r"^\[(.*)\]$", r"\1", label.strip(" *>-–—"))
    return re.sub(r"^From (.+?)(?: [Tt]o .+)?$", r"\1", label) or None


def _without_affiliation(label: str) -> str:
    """Without a role or firm after it."""
    return re.split(r" ?[(\[,|]| [-–] ", label)[0]


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    """A stamp that opens a text, one that ends it, and a label with its colon."""
    label = rf"(?P<label>(?:[^:：]|(?<=\d):(?=\d)){{1,{_LONGEST_LABEL}}}?)"
    return (
        re.compile(rf"{_STAMP}(?::(?= |$))?(?: [-–] | |$)"),
        re.compile(rf" {_STAMP}\**$"),
        re.compile(rf"{label}(?::\**(?: |$|(?=[^\0-\u2e7f]|[A-Z][a-z' ]))|：\** ?)"),
    )
