"""Lines of `Speaker: text`, told apart from prose that merely has colons."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from gistree.punctuation import ends_sentence
from gistree.transcripts.cue import Cue, seconds

_SAMPLE = 20_000
# In words, of a title or list of attendees above the first turn.
_LONGEST_HEADER = 8
_CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d+)?"
_PARTICLES = frozenset("de da di del der den van von la le al el bin of the and for &".split())
# What forms, logs and manuals put before a colon.
_NOT_NAMES = (
    r"(?:notes?|nb|ps|warning|caution|important|attention|tips?|hint|example|step|part|section|chapter|article|item"
    r"|rule|figure|fig|table|option|phase|day|week|q[1-4]|date|time|when|where|what|why|how|who|location|venue"
    r"|duration|from|to|cc|re|sent|subject|title|topic|agenda|attendees|present|participants|speakers|apologies"
    r"|name|author|source|url|link|e-?mail|phone|address|status|type|category|tags?|description|summary|details"
    r"|pros?|cons?|rating|review|price|cost|total|problem|issue|cause|solution|fix|results?|reason|action|decision"
    r"|risk|impact|owner|goal|update|todo|error|info|debug|warn|input|output|usage|returns|default|expected|actual"
    r"|myth|fact|before|after|background|methods?|conclusions?|ingredients|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
    r"|注意?|备注|時間|时间|地点|地點|日期|标题|主题|来源|作者|问题|原因|结论)(?:\W*\d+)?"
)
_PERSONAL = r"(?i:\b(?:i|we|you|our|my|let's|yes|yeah|okay|thanks)\b)|[?？我你]"


class Label(NamedTuple):
    speaker: str
    time: float | None
    # What follows it on its line.
    rest: str


def labelled_cues(text: str) -> list[Cue] | None:
    """None unless the text is a transcript."""
    lines = text[:_SAMPLE].splitlines()
    # Nearly all prose fails this quick test, and so never needs the patterns.
    if sum(map(_has_colon, lines)) < max(2, len(lines) / 100) or not _is_transcript(lines):
        return None
    return list(_cues(re.split("\r\n?|\n", text)))


def find_label(line: str) -> Label | None:
    """As in `Ann: …`, `[12:04] Ann: …`, `Ann (12:04): …`, or `Ann  12:04` above what she says."""
    if not _has_colon(line):
        return None
    line = " ".join(line.split())
    for pattern in _patterns():
        found = pattern.match(line)
        if found and is_name(name := found["name"].strip()):
            clock = found["early"] or found["late"]
            return Label(name, seconds(clock) if clock else None, line[found.end() :])
    return None


def is_name(label: str) -> bool:
    words = re.split(r" ?[(,]", label)[0].split()
    is_capitalised = all(not word[0].islower() or word in _PARTICLES for word in words)
    return (
        0 < len(words) <= 6
        and (is_capitalised or len(words) == 1)
        and (label.isascii() or len(words) > 1 or len(words[0].encode(errors="replace")) <= 24)
        and not re.fullmatch(_NOT_NAMES, label.lower())
    )


def _has_colon(line: str) -> bool:
    return ":" in line[:150] or "：" in line[:150]


@cache
def _patterns() -> list[re.Pattern[str]]:
    name = r"(?P<name>[^\W\d_][\w .,'’&/#@|-]{0,60}?(?: ?\((?!\d)[^:：]{1,90}\))?)"
    early = rf"(?:[\[(]?(?P<early>{_CLOCK})(?: *-+>? *{_CLOCK})?[\])]?[\s–-]*)?"
    late = rf"[\[(]?(?P<late>{_CLOCK})[\])]?"
    return [
        re.compile(rf"(?:>>\s*)?{early}{name}(?:\s+{late})?\s?(?::(?:\s+|$|(?=[^\0-\u2e7f]))|：\s*)"),
        re.compile(rf"(?P<early>)\[?{name}\]?\s+{late}$"),
    ]


def _is_transcript(lines: list[str]) -> bool:
    turns: list[Label] = []
    other_paragraphs = 0
    for above, line, below in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        if label := find_label(line):
            turns.append(label._replace(rest=label.rest or below.strip()))
        elif line.strip() and (not above.strip() or ends_sentence(above)) and not find_label(above):
            other_paragraphs += bool(turns) or len(line.split()) > _LONGEST_HEADER
            if other_paragraphs > 2 and not turns:
                # An article that quotes a dialogue.
                return False
    speakers = {turn.speaker for turn in turns}
    # A turn may have several paragraphs, but an advice column's "A:" is prose.
    may_run_on = len(turns) >= 6 and not speakers <= {"Q", "A"}
    if len(turns) < 2 or other_paragraphs > 1 + len(turns) * (3 if may_run_on else 0.5):
        return False
    if 2 * sum(map(_is_spoken, turns)) < len(turns):
        return False
    is_personal = 3 * sum(bool(re.search(_PERSONAL, turn.rest)) for turn in turns) >= len(turns)
    if any(name.islower() for name in speakers) and not is_personal:
        return False
    # In a glossary, no label comes back.
    comes_back = len(speakers) <= 0.8 * len(turns) and (len(speakers) > 1 or not other_paragraphs)
    is_timed = all(turn.time is not None or turn.speaker.lower().startswith("speaker") for turn in turns)
    return comes_back or is_timed or (is_personal and not other_paragraphs and len(speakers) > 1)


def _is_spoken(turn: Label) -> bool:
    """And not the value of a field."""
    return (
        ends_sentence(turn.rest) or len(turn.rest.split()) > 3 or len(turn.rest.encode(errors="replace")) > 24
    )


def _cues(lines: Iterable[str]) -> Iterator[Cue]:
    """A line without a label goes on with the turn. Before the first turn, only prose is kept."""
    speaker, time, opens = None, None, True
    for number, line in enumerate(lines, 1):
        if label := find_label(line):
            # One speaker's sentence may run over several labelled lines.
            speaker, time, line = label
        if speaker or ends_sentence(line):
            yield Cue(line, speaker, time, line=number, opens=opens and not label)
        opens = not line.strip() and not label
