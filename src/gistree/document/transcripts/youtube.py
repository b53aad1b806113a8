"""A video's transcript as pasted from YouTube: a time for each few words, and the titles of chapters."""

import re
from itertools import pairwise
from statistics import median

from gistree.document.transcripts.cues import Cue, seconds
from gistree.document.transcripts.labels import opening_of

_CLOCK = r"(?:\d\d?:)?\d\d?:\d\d"
# The page also spells each time out for screen readers, as in "1 minute, 2 seconds". The words that follow
# may be joined to it, so each language's units are listed, in the singular and the plural.
_UNITS = [
    ("hour|minute|second", "hours|minutes|seconds"),
    ("Stunde|Minute|Sekunde", "Stunden|Minuten|Sekunden"),
    ("heure|minute|seconde", "heures|minutes|secondes|seconde"),
    ("hora|minuto|segundo", "horas|minutos|segundos|segundo"),
    ("ora|minuto|secondo", "ore|minuti|secondi"),
    ("uur|minuut|seconde", "uur|minuten|seconden"),
    ("час|минута|секунда", "час(?:а|ов)?|минут[аы]?|секунд[аы]?"),
    ("小时|分钟|秒钟", "小时|分钟|秒钟"),
    ("時間|分|秒", "時間|分|秒"),
    ("시간|분|초", "시간|분|초"),
]
_AND = "(?:(?:,| et| y| e| en| und)? |(?<=[时钟間分]))"
# In seconds. An agenda or a list of chapters has times that lie further apart.
_LATEST_START, _LONGEST_USUAL_CAPTION = 120, 15
# In characters: how much of a text decides what it is.
_SAMPLE = 10_000


def youtube_cues(text: str) -> list[Cue] | None:
    """None unless the text is surely such a transcript."""
    sample = text[:_SAMPLE].splitlines()
    spelt_time = _spelt_time(sample)
    if not _is_transcript(sample, spelt_time):
        return None
    return _cues(re.split("\r\n?|\n", text), spelt_time)


def _spelt_time(lines: list[str]) -> str:
    """The pattern for the spelt-out time in the page's language, or "" if the paste has none."""
    text = "\n".join(" ".join(line.split()) for line in lines if line.strip())
    clocks = len(re.findall(f"(?m)^{_CLOCK}", text))
    best, most_letters = "", 0
    for singular, plural in _UNITS:
        amount = rf"(?:1 ?(?:{singular})|\d\d? ?(?:{plural}))"
        pattern = rf"{amount}(?:{_AND}{amount}){{0,2}}"
        found = re.findall(rf"(?m)^{_CLOCK}\s?({pattern})", text)
        if 2 * len(found) > clocks and len("".join(found)) > most_letters:
            best, most_letters = pattern, len("".join(found))
    return best


def _cues(lines: list[str], spelt_time: str) -> list[Cue]:
    """The first line of words after a time is its caption. Any other is a chapter's title, if it can be."""
    stamp = re.compile(
        rf"({_CLOCK})(?: ?{spelt_time}| |$)" if spelt_time else rf"[\[(]?({_CLOCK})[\])]?(?: |$)"
    )
    cues, time, awaits_caption = [], None, False
    for number, raw in enumerate(lines, 1):
        line = " ".join(raw.split())
        if stamped := stamp.match(line):
            time, awaits_caption = seconds(stamped[1]), True
            line = line[stamped.end() :].strip()
        elif awaits_caption and re.fullmatch(spelt_time, line):
            continue
        if line:
            is_title = not (awaits_caption or line[0].islower() or line.endswith(".") or len(line) > 100)
            cues.append(Cue(line, time=None if is_title else time, line=number, is_heading=is_title))
            awaits_caption = False
    return cues


def _is_transcript(lines: list[str], spelt_time: str) -> bool:
    cues = _cues(lines, spelt_time)
    times = list(dict.fromkeys(cue.time for cue in cues if cue.time is not None))
    # Nearly every line of words has a time of its own.
    if len(times) < 2 or times != sorted(times) or len(cues) > 1.5 * len(times) + 1:
        return False
    if spelt_time:
        return True
    # With speakers or spans of time, it is another kind of transcript.
    if 2 * sum(each.has_colon or each.time_end is not None for each in map(opening_of, lines)) >= len(times):
        return False
    usual_gap = median(later - earlier for earlier, later in pairwise(times))
    return len(times) > 2 and times[0] < _LATEST_START and usual_gap <= _LONGEST_USUAL_CAPTION
