"""Lines of `Speaker: text` or of timed speech: telling them from prose, and reading them as cues."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from gistree.document.punctuation import ends_sentence
from gistree.document.transcripts.cues import LATEST_START, Cue
from gistree.document.transcripts.labels import (
    Opening,
    is_field,
    is_role,
    looks_like_name,
    looks_like_person,
    may_be_name,
    may_have_label,
    opening_of,
)

# In characters: how much of a text decides what it is.
_SAMPLE = 20_000
# In words: of a title above the first turn, and of an unmarked heading between turns.
_LONGEST_TITLE, _LONGEST_HEADING = 8, 4
# With labels on this share of the lines, any label is a speaker.
_DENSE_LABELS = 0.4
_LEADING_NUMBER = r"\s*+[\[(#]?(\d{1,5})(?:[.:)\]]?\s++|$)"
_HEADING_MARK = r"#{1,6} "
# The words and questions of people who talk to each other.
_PERSONAL = r"(?i:\b(?:i|we|you|our|my|let's|yes|yeah|ok|okay|thanks|je|nous|vous|ich|wir)\b)|[?？我你]"
# What meeting programs add.
_NOT_SAID = (
    r"(?:Meeting|Transcription|Session) ended after \d|Transcribed by |"
    r"This (?:editable )?transcript was|.{1,60} (?:started|stopped) transcription$"
)


class _Line(NamedTuple):
    opening: Opening
    # Set where a turn starts.
    speaker: str | None


class _Turn(NamedTuple):
    speaker: str
    first_line: str


_BLANK = _Line(Opening(None, "", ""), None)


def labelled_cues(text: str) -> list[Cue] | None:
    """None unless the text is surely a transcript."""
    sample = text[:_SAMPLE].splitlines()
    if not _has_labels(sample):
        return None
    lines = _attributed(sample)
    if not (_is_dialogue(lines) or _is_timed_speech(lines)):
        return None
    cues = list(_cues(_attributed(re.split("\r\n?|\n", text))))
    if next((cue.time for cue in cues if cue.time is not None), 0) >= LATEST_START:
        return [cue._replace(time=None, time_end=None) for cue in cues]
    return cues


def is_speech(text: str) -> bool:
    """Whether it is more than the value of a field, or a title."""
    return ends_sentence(text) or len(text.split()) > 3 or len(text.encode(errors="replace")) > 24


def _has_labels(lines: list[str]) -> bool:
    """A quick look, which nearly all prose fails."""
    candidates = list(filter(_may_open_turn, lines))
    fewest = max(2, len(lines) / 100)
    if len(candidates) < fewest:
        return False
    # Even the wordiest turns have only a few paragraphs each.
    openers = [line for above, line in pairwise(lines) if not above and line[:1] != "#"]
    fewest = max(fewest, sum(line.count(" ") > _LONGEST_TITLE for line in openers) / 5)
    if len(candidates) < fewest:
        return False
    openings = map(opening_of, _without_numbers(candidates, in_sequence=False))
    return sum(each.is_stamped or may_be_name(each.label or "") for each in openings) >= fewest


def _may_open_turn(line: str) -> bool:
    return may_have_label(line) or "Q. " in line[:15]


def _attributed(texts: Sequence[str]) -> list[_Line]:
    """Which lines start a turn, and whose. A label is judged by the company it keeps."""
    openings = _with_lone_names([opening_of(text) for text in _without_numbers(texts)])
    named = [each for each in openings if each.label and may_be_name(each.label)]
    counts = Counter(each.label for each in named)
    uses_colons = 2 * sum(each.has_colon for each in named) >= len(named)
    is_dense = len(named) >= _DENSE_LABELS * sum(bool(each.whole) for each in openings)
    lines, has_begun = [], False
    for opening in openings:
        name = opening.label if opening.label in counts and opening.has_colon == uses_colons else None
        if name and counts[name] == 1:
            # A label that is seen once may be part of a turn, or a field of the header.
            is_in_header = not has_begun and opening.rest and not is_speech(opening.rest)
            is_likely = is_dense or looks_like_name(name) or (not uses_colons and len(name.split()) <= 2)
            if is_in_header or not is_likely:
                name = None
        has_begun |= bool(name)
        # As in "The train leaves at 10:30", where the time is part of the speech.
        ends_in_time = opening.label and not opening.has_colon and opening.label != opening.whole
        if ends_in_time and not name:
            opening = Opening(None, opening.whole, opening.whole)
        lines.append(_Line(opening, name))
    return lines


def _without_numbers(texts: Sequence[str], *, in_sequence: bool = True) -> Sequence[str]:
    """Without the numbers of turns or lines, if they count up. A court's "Q." and "A." become labels."""
    pattern = re.compile(_LEADING_NUMBER)
    numbered = {at: found for at, text in enumerate(texts) if (found := pattern.match(text))}
    if in_sequence:
        counting = set()
        for (above, first), (below, second) in pairwise(numbered.items()):
            if int(second[1]) == int(first[1]) + 1:
                counting |= {above, below}
        # A list in someone's turn counts up too, but then most labelled lines have no number.
        labelled = {at for at, text in enumerate(texts) if _may_open_turn(text)}
        below_number = {at + 1 for at in counting if texts[at].strip().isdigit()}
        if 2 * len(labelled & (counting | below_number)) <= len(labelled):
            return texts
        # A wrapped line may open with a number of its own, which breaks the count for its neighbours.
        numbered = {at: found for at, found in numbered.items() if at in counting or at in labelled}
    return [
        re.sub(r"^([QA])\.\s", r"\1: ", text[numbered[at].end() :]) if at in numbered else text
        for at, text in enumerate(texts)
    ]


def _with_lone_names(openings: list[Opening]) -> list[Opening]:
    """Teams puts the name on a line of its own, between a span of time and the speech."""
    marked = openings.copy()
    for number, (above, line, below) in enumerate(zip(openings, openings[1:], openings[2:], strict=False), 1):
        is_between = above.time_end is not None and not above.whole and below.whole and not below.is_stamped
        if is_between and not line.label and not ends_sentence(line.whole) and may_be_name(line.whole):
            marked[number] = line._replace(label=line.whole, rest="", has_colon=True)
    return marked


def _survey(lines: list[_Line]) -> tuple[list[_Turn], int, int]:
    """The turns; and how many other paragraphs stand above them, and how many among them."""
    turns: list[_Turn] = []
    paragraphs_above = paragraphs_among = 0
    padded = [_BLANK, *lines, _BLANK]
    for (above, above_speaker), (line, speaker), (below, _) in zip(padded, lines, padded[2:], strict=False):
        opens_paragraph = not above.whole or (ends_sentence(above.whole) and not above_speaker)
        if speaker:
            turns.append(_Turn(speaker, line.rest or below.whole))
        elif turns and line.label and is_field(line.label):
            paragraphs_among += 1
        elif not line.whole or not opens_paragraph or line.whole.startswith("#"):
            continue
        elif not turns:
            paragraphs_above += len(line.whole.split()) > _LONGEST_TITLE
        elif not line.is_stamped and not (above.is_stamped and not above.whole):
            paragraphs_among += 1
    return turns, paragraphs_above, paragraphs_among


def _is_dialogue(lines: list[_Line]) -> bool:
    turns, paragraphs_above, paragraphs_among = _survey(lines)
    if len(turns) < 2 or paragraphs_above > max(2, len(turns) / 8):
        return False
    speakers = {turn.speaker for turn in turns}
    is_timed = sum(line.opening.is_stamped for line in lines) >= len(turns)
    by_people = sum(looks_like_person(turn.speaker) for turn in turns) > 3 / 4 * len(turns)
    is_personal = 3 * sum(bool(re.search(_PERSONAL, turn.first_line)) for turn in turns) >= len(turns)
    is_sentence = is_speech if is_personal or is_timed else ends_sentence
    in_sentences = 2 * sum(is_sentence(turn.first_line) for turn in turns) >= len(turns)

    # A turn may have several paragraphs, but an advice column's "A:" is prose.
    if len(turns) >= 6 and by_people and is_personal and not speakers <= {"Q", "A"}:
        most_paragraphs_a_turn = 3.0
    else:
        most_paragraphs_a_turn = 1 if is_personal else 0.5
    if paragraphs_among > most_paragraphs_a_turn * len(turns):
        return False
    sounds_like_talk = (is_personal and not paragraphs_above) or (by_people and (in_sentences or is_personal))
    if not sounds_like_talk:
        return False

    # Labels that never recur may be a glossary's terms, or the places of a forecast.
    labels_recur = len(speakers) <= 0.8 * len(turns) and (len(speakers) > 1 or not paragraphs_among)
    if labels_recur or is_timed or all(map(is_role, speakers)):
        return True
    is_only_talk = is_personal and in_sentences and by_people and not (paragraphs_above or paragraphs_among)
    return is_only_talk and (len(speakers) < len(turns) or any(map(is_role, speakers)))


def _is_timed_speech(lines: list[_Line]) -> bool:
    """Spans of time, or times on lines of their own. One time before a line makes a log or an agenda."""
    filled = [line for line, _ in lines if line.whole or line.is_stamped]
    times = [line.time for line in filled if line.time is not None and (line.time_end or not line.whole)]
    starts_early = len(times) >= 2 and times[0] < 120
    has_speech = any(line.whole for line in filled)
    return starts_early and has_speech and 3 * len(times) >= len(filled) and times == sorted(times)


def _cues(lines: list[_Line]) -> Iterator[Cue]:
    """A line without a name goes on with the turn, as does a sentence on the same speaker's next line."""
    speakers = {line.speaker for line in lines}
    speaker, time, time_end = None, None, None
    has_begun = time_awaits_speech = False
    opens = after_sentence = True
    for number, ((line, name), (below, _)) in enumerate(pairwise([*lines, _BLANK]), 1):
        if line.is_stamped or (name and not time_awaits_speech):
            time, time_end = line.time, line.time_end
        text = line.rest if name else line.whole
        stands_apart = after_sentence and not (name or line.is_stamped or below.whole[:1].islower())
        if stands_apart and text.strip("*- ") in speakers:
            name, text = text.strip("*- "), ""
        speaker = name or speaker
        has_begun = has_begun or speaker is not None or time is not None
        time_awaits_speech = not text and (time_awaits_speech or line.is_stamped)
        is_header = not has_begun and _is_header(line, opens)
        if not name and (re.match(_HEADING_MARK, text) or (has_begun and stands_apart and _is_heading(text))):
            speaker = None
            yield Cue(text.lstrip("# "), line=number, is_heading=True)
            continue
        if not is_header and not re.match(_NOT_SAID, text):
            yield Cue(text, speaker, time, time_end, line=number, opens=opens and not name)
        opens = is_header or not (text or name or line.is_stamped)
        if text or name or line.is_stamped:
            after_sentence = ends_sentence(text)


def _is_header(line: Opening, opens: bool) -> bool:
    """A title or a field, above the first turn. Prose there is kept."""
    if line.label:
        return is_field(line.label) or not is_speech(line.rest)
    return opens and len(line.whole.split()) <= _LONGEST_TITLE and not ends_sentence(line.whole)


def _is_heading(text: str) -> bool:
    """A few capitalised words, such as "Other Business" or the name of someone who has not spoken."""
    words = text.split()
    if not 0 < len(words) <= _LONGEST_HEADING or not text[-1].isalpha() or re.search(_PERSONAL, text):
        return False
    return text[0].isupper() and all(word[0].isupper() for word in words if len(word) > 3)
