"""Lines of `Speaker: text` or of timed speech: telling them from prose, and reading them as cues."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gistree.document.punctuation import ends_sentence
from gistree.document.transcripts.cues import Cue
from gistree.document.transcripts.labels import (
    Opening,
    has_colon,
    is_field,
    looks_like_name,
    looks_like_person,
    may_be_name,
    opening_of,
)

# In words, of a title above the first turn.
LONGEST_TITLE = 8
# With labels on this share of the lines, any label is a speaker.
_DENSE = 0.4


class Line(NamedTuple):
    opening: Opening
    # Set where a turn starts.
    speaker: str | None


def attributed(texts: Sequence[str]) -> list[Line]:
    openings = _with_lone_names(list(map(opening_of, texts)))
    named = [each for each in openings if each.label and may_be_name(each.label)]
    counts = Counter(each.label for each in named)
    with_colons = 2 * sum(each.has_colon for each in named) >= len(named)
    is_dense = len(named) >= _DENSE * sum(bool(each.whole) for each in openings)
    lines, begun = [], False
    for each in openings:
        name = each.label if each.label in counts and each.has_colon == with_colons else None
        if name and counts[name] == 1:
            # A label that is seen once may be part of a turn, or a field of the header.
            is_field = not begun and each.rest and not is_speech(each.rest)
            is_likely = is_dense or looks_like_name(name) or (not with_colons and len(name.split()) <= 2)
            name = name if is_likely and not is_field else None
        begun |= bool(name)
        ends_in_time = each.label and not each.has_colon and each.label != each.whole
        lines.append(Line(Opening(None, each.whole, each.whole) if ends_in_time and not name else each, name))
    return lines


def is_speech(text: str) -> bool:
    """And not the value of a field."""
    return ends_sentence(text) or len(text.split()) > 3 or len(text.encode(errors="replace")) > 24


def _with_lone_names(openings: list[Opening]) -> list[Opening]:
    """Teams puts the name on a line of its own, between a span of time and the speech."""
    marked = openings.copy()
    for number, (above, line, below) in enumerate(zip(openings, openings[1:], openings[2:], strict=False), 1):
        is_between = above.time_end is not None and not above.whole and below.whole and not below.is_stamped
        if is_between and not line.label and not ends_sentence(line.whole) and may_be_name(line.whole):
            marked[number] = line._replace(label=line.whole, rest="", has_colon=True)
    return marked


_SAMPLE = 20_000
# What meeting programs add.
_NOT_SAID = (
    r"Meeting ended after|Transcribed by |"
    r"This (?:editable )?transcript was|.{1,60} (?:started|stopped) transcription$"
)


def labelled_cues(text: str) -> list[Cue] | None:
    """None unless the text is a transcript."""
    sample = text[:_SAMPLE].splitlines()
    # Nearly all prose has too few colons, and so never needs the patterns.
    if not (sum(map(has_colon, sample)) >= max(2, len(sample) / 100) and is_transcript(attributed(sample))):
        return None
    return list(_cues(attributed(re.split("\r\n?|\n", text))))


def _cues(lines: list[Line]) -> Iterator[Cue]:
    """A line without a name goes on with the turn, as does a sentence on the same speaker's next line."""
    speaker, time, time_end, opens = None, None, None, True
    # Whether the last time is still waiting for its speech.
    is_fresh = False
    for number, (line, name) in enumerate(lines, 1):
        if line.is_stamped or (name and not is_fresh):
            time, time_end = line.time, line.time_end
        speaker, text = name or speaker, line.rest if name else line.whole
        is_fresh = not text and (is_fresh or line.is_stamped)
        is_header = speaker is None and time is None and _is_header(line, opens)
        if not is_header and not re.match(_NOT_SAID, text):
            yield Cue(text, speaker, time, time_end, line=number, opens=opens and not name)
        opens = is_header or (not text and not name and not line.is_stamped)


def _is_header(line: Opening, opens: bool) -> bool:
    """A title or a field, above the first turn. Prose there is kept."""
    if line.label:
        return is_field(line.label) or not is_speech(line.rest)
    return opens and len(line.whole.split()) <= LONGEST_TITLE and not ends_sentence(line.whole)


_PERSONAL = r"(?i:\b(?:i|we|you|our|my|let's|yes|yeah|ok|okay|thanks|je|nous|vous|ich|wir)\b)|[?？我你]"


def is_transcript(lines: list[Line]) -> bool:
    return _is_dialogue(lines) or _is_timed_speech(lines)


def _survey(lines: list[Line]) -> tuple[list[tuple[str, str]], int, int]:
    """Each turn's speaker and first line; and how many other paragraphs stand above them, and among them."""
    turns: list[tuple[str, str]] = []
    introduction = others = 0
    padded = [Line(opening_of(""), None), *lines, Line(opening_of(""), None)]
    for (above, above_speaker), (line, speaker), (below, _) in zip(padded, lines, padded[2:], strict=False):
        if speaker:
            turns.append((speaker, line.rest or below.whole))
        elif turns and line.label and is_field(line.label):
            others += 1
        elif line.whole and (not above.whole or (ends_sentence(above.whole) and not above_speaker)):
            others += bool(turns) and not (above.is_stamped and not above.whole) and not line.is_stamped
            introduction += not turns and len(line.whole.split()) > LONGEST_TITLE
    return turns, introduction, others


def _is_dialogue(lines: list[Line]) -> bool:
    turns, introduction, others = _survey(lines)
    if len(turns) < 2 or introduction > max(2, len(turns) / 8):
        return False
    speakers = {speaker for speaker, _ in turns}
    is_timed = sum(line.is_stamped for line, _ in lines) >= len(turns)
    by_people = 4 * sum(looks_like_person(speaker) for speaker, _ in turns) > 3 * len(turns)
    is_personal = 3 * sum(bool(re.search(_PERSONAL, said)) for _, said in turns) >= len(turns)
    is_sentence = is_speech if is_personal or is_timed else ends_sentence
    is_spoken = 2 * sum(is_sentence(said) for _, said in turns) >= len(turns)
    # A turn may have several paragraphs, but an advice column's "A:" is prose.
    may_run_on = len(turns) >= 6 and by_people and is_personal and not speakers <= {"Q", "A"}
    if others > len(turns) * (3 if may_run_on else 1 if is_personal else 0.5):
        return False
    if not ((is_personal and not introduction) or (by_people and (is_spoken or is_personal))):
        return False
    # In a glossary, no label comes back.
    comes_back = len(speakers) <= 0.8 * len(turns) and (len(speakers) > 1 or not others)
    is_numbered = all(speaker.lower().startswith("speaker") for speaker in speakers)
    is_only_talk = is_personal and is_spoken and by_people and not others and not introduction
    return comes_back or is_timed or is_numbered or is_only_talk


def _is_timed_speech(lines: list[Line]) -> bool:
    """Spans of time, or times on lines of their own. One time before a line makes a log or an agenda."""
    filled = [line for line, _ in lines if line.whole or line.is_stamped]
    times = [line.time for line in filled if line.time is not None and (line.time_end or not line.whole)]
    starts_early = len(times) >= 2 and times[0] < 120
    has_speech = any(line.whole for line in filled)
    return starts_early and has_speech and 3 * len(times) >= len(filled) and times == sorted(times)
