"""The time and the label that may open a line of a transcript."""

import re
from functools import cache
from typing import NamedTuple

from gistree.document.transcripts.cue import seconds

_CLOCK = r"\d{1,2}:\d{1,2}(?::\d{1,2})?(?:[.,]\d{1,3})?(?![\d:]\d)"
# A time of day, or a date and time as in a chat, is no place in a recording.
_STAMP = (
    rf"[\[(]?(?P<day>\d{{1,4}}[-./]\d\d?[-./]\d{{1,4}},? )?(?P<time>{_CLOCK})(?P<noon> ?[AaPp][Mm]\b)?"
    rf"(?: ?-+>? ?(?P<end>{_CLOCK}))?[\])]?"
)
_LONGEST = 150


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
    return ":" in line[:_LONGEST] or "：" in line[:_LONGEST]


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
    elif len(line) < _LONGEST and not stamp and (stamp := trailing.search(line)):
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
    label = rf"(?P<label>(?:[^:：]|(?<=\d):(?=\d)){{1,{_LONGEST}}}?)"
    return (
        re.compile(rf"{_STAMP}(?::(?= |$))?(?: [-–] | |$)"),
        re.compile(rf" {_STAMP}\**$"),
        re.compile(rf"{label}(?::\**(?: |$|(?=[^\0-\u2e7f]|[A-Z][a-z' ]))|：\** ?)"),
    )
