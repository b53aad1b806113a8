"""Tells a transcript from prose that merely has colons."""

import re

from gistree.document.punctuation import ends_sentence
from gistree.document.transcripts.labels import opening_of
from gistree.document.transcripts.lines import LONGEST_TITLE, Line, is_speech
from gistree.document.transcripts.names import is_field, looks_like_person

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
