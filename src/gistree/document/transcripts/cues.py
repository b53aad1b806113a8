"""Cues, which every transcript is read into, and how they join into turns of speech."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from gistree.document.blocks import BlockKind, Body, Mark
from gistree.document.punctuation import STOPS, ends_sentence


class Cue(NamedTuple):
    """A word, caption or paragraph of speech. Times are in seconds."""

    text: str
    speaker: str | None = None
    time: float | None = None
    time_end: float | None = None
    confidence: float | None = None
    line: int | None = None
    # Whether a new turn starts here, even if no new speaker is named.
    opens: bool = False
    # Whether it goes on with the last word, as "-19" does after "COVID".
    glued: bool = False
    # A heading, such as a video's chapter, stands among the speech but was not said.
    is_heading: bool = False


class _Stretch(NamedTuple):
    cues: Sequence[Cue]
    # Whether clear pauses stand at both its ends, so that it may pass for a sentence.
    is_sentence: bool = False


class _Stop(NamedTuple):
    """The block in which a speaker last stopped, and how many words had been said by then."""

    start: int
    last_cue: Cue
    words_said: int


# Times that start later than this are those of a clock on the wall, and not of a recording.
LATEST_START = 5 * 3600
# In seconds.
_SLOWEST_LETTER = 10
# Even an unfinished sentence does not go on after this many seconds of silence.
_LONGEST_PAUSE = 4.0
# A sentence goes on after others have put in up to so many words, within so many seconds.
_LONGEST_INTERRUPTION, _LONGEST_WAIT = 12, 10.0
# Speech with fewer stops than one in this many bytes is taken to have no punctuation.
_BYTES_A_STOP = 500
_STOP = re.compile(rf"[{STOPS}](?!\w)|[。！？]")
_UNSPACED_JOINT = re.compile("[\u2e80-\u9fff\uff00-\uffef]{2}")

# Notes on sounds, such as "[Music]" or "(laughs softly)".
_SOUND = (
    r"(?:(?:laugh|chuckl|giggl|applaud|clapp?|cheer|cough|sigh|gasp|groan|grunt|sniff|sobb?|scream|whisper"
    r"|sing|beep|ring|paus|mumbl|interrupt)(?:e?s?|ing|ter|ion)|applause|music|noises?|silence|inaudible"
    r"|indistinct|unintelligible|cross-?talk|overlapping|clears throat|chatter|foreign|phonetic|blank_audio"
    r"|disfmarker|(?:non)?vocalsound|gap|comment|unk|rires?|risas|musique|música|musik|applaudissements"
    r"|笑[声聲]?|掌[声聲]|音[乐樂]|鼓掌)"
)
_NOTE_WORDS = rf"(?i:(?:[^\W\d]+ ){{0,2}}{_SOUND}(?: (?:\w+ly|playing|plays|continues|fades|[\d:]+))?\.?)"
_NOTE = (
    # Brackets also hold asides and editors' insertions, which stay.
    rf"[\[({{<（【*] ?{_NOTE_WORDS} ?[\])}}>）】*]|\[[\d:._ ]{{2,12}}\]|[♪♫]+"
    # Between sentences, they can only be a note.
    r"|(?:^|(?<=[.!?。] )|(?<=[\])] ))(?:\[[^\[\]]{1,60}\]|\([A-Z][A-Z ']{3,40}\))(?= [^a-z]|$)"
)
# A removed note leaves a null character for a moment, so that no space is left before a stop.
_GAP_BEFORE_STOP = re.compile(r"(?<![ \0]) *+\0[ \0]*+(?=[.,!?])")
_NEW_SPEAKER = re.compile(r"(?:^|\s)>>+\s*")
# The first and last pieces of "[Background music]", when it comes a word at a time.
_OPENS_NOTE, _CLOSES_NOTE = re.compile(r"\[[^\]]*$"), re.compile(r"[^\[\]]*+\]\W*$")
_MOST_CUES_IN_NOTE = 6

# In speech without punctuation, the evidence for a sentence's end is counted in seconds of pause.
# A clear pause ends a sentence of the shortest size, and a certain one ends any.
_CLEAR_PAUSE, _CERTAIN_PAUSE = 0.7, 1.4
# In bytes of UTF-8. A sentence that grows too long is cut at its likeliest end, if possible a late one.
_SHORTEST_SENTENCE, _EARLIEST_FORCED_END, _LONGEST_SENTENCE = 30, 80, 320
_PRONOUNS = "i i'm i've i'll we we're we've it's that's there's here's this you you're they they're"
_OPENER_EVIDENCE = {
    **dict.fromkeys("so but now okay however anyway finally let's yeah yes well".split(), 0.35),
    **dict.fromkeys(f"{_PRONOUNS} if why how what".split(), 0.2),
}
_NEVER_FIRST = frozenset("of than which is are was were be been has have had would will can".split())
_NEVER_LAST = frozenset(
    """a an the of to in on at for with from by as and or but so if that which because than is are was be when
    where have has can will would my your our their its it's i we they very not just like""".split()
)


def seconds(clock: str) -> float:
    """From `1:02:03.5`, `02:03,500` and the like."""
    parts = clock.replace(",", ".").split(":")
    return round(sum(float(part) * 60**place for place, part in enumerate(reversed(parts))), 3)


def in_seconds(cues: list[Cue]) -> list[Cue]:
    """Some services count milliseconds, which shows in how long a letter would take."""
    paces = []
    for cue, following in pairwise([*cues, Cue("")]):
        end = cue.time_end or following.time
        if cue.time is not None and end is not None:
            paces.append((end - cue.time) / max(len(cue.text), 1))
    if not paces or sorted(paces)[len(paces) // 2] <= _SLOWEST_LETTER:
        return cues
    return [
        cue._replace(time=cue.time and cue.time / 1000, time_end=cue.time_end and cue.time_end / 1000)
        for cue in cues
    ]


def spoken_body(cues: Iterable[Cue]) -> Body:
    """The speech in blocks of one speaker each, which analysis then splits into sentences."""
    turns = list(_turns(_with_one_spelling(_without_notes(cues))))
    text = " ".join(cue.text for turn in turns for cue in turn)
    is_punctuated = len(_STOP.findall(text)) * _BYTES_A_STOP > len(text.encode(errors="replace"))
    # Only where turns open with capitals does a small letter show that a sentence goes on.
    has_capitals = 2 * sum(turn[0].text[0].islower() for turn in turns) < len(turns)
    is_edited = is_punctuated and has_capitals
    body = Body()
    stopped: dict[str, _Stop] = {}
    words_said = 0
    for turn in turns:
        first = turn[0]
        if first.is_heading:
            body.add("heading", first.text, _mark(first))
            stopped.clear()
            continue
        resumes = None
        earlier = stopped.get(first.speaker or "")
        if earlier and _resumes(earlier.last_cue, words_said - earlier.words_said, first, is_edited):
            resumes = earlier.start
        for stretch in [_Stretch(turn)] if is_punctuated else _cut_at_pauses(turn):
            _add(body, stretch, resumes)
            resumes = None
        words_said += sum(map(_word_count, turn))
        if first.speaker:
            stopped[first.speaker] = _Stop(body.blocks[-1].start, turn[-1], words_said)
    return body


def _add(body: Body, stretch: _Stretch, resumes: int | None) -> None:
    first = stretch.cues[0]
    kind: BlockKind = "utterance" if stretch.is_sentence else "turn"
    body.add(kind, first.text, _mark(first), speaker=first.speaker, resumes=resumes)
    for before, cue in pairwise(stretch.cues):
        is_tight = cue.glued or _UNSPACED_JOINT.match(before.text[-1] + cue.text[0])
        body.extend("" if is_tight else " ", cue.text, _mark(cue))


def _mark(cue: Cue) -> Mark:
    return Mark(0, cue.line, None, cue.time, cue.time_end, cue.confidence)


def _turns(cues: Iterable[Cue]) -> Iterator[Sequence[Cue]]:
    turn: list[Cue] = []
    for cue in cues:
        if turn and _starts_turn(turn[-1], cue):
            yield turn
            turn = []
        turn.append(cue)
    if turn:
        yield turn


def _starts_turn(before: Cue, cue: Cue) -> bool:
    is_apart = cue.opens or cue.is_heading or before.is_heading
    return is_apart or cue.speaker != before.speaker or _pause(before, cue) > _LONGEST_PAUSE


def _resumes(before: Cue, words_between: int, after: Cue, is_edited: bool) -> bool:
    """Whether a speaker goes on with a sentence after others have put in a few words."""
    if not 0 < words_between <= _LONGEST_INTERRUPTION or _pause(before, after) > _LONGEST_WAIT:
        return False
    if ends_sentence(before.text) and not before.text.endswith(("...", "…")):
        return False
    last_word = before.text.rsplit(None, 1)[-1].lower()
    if not is_edited:
        return last_word in _NEVER_LAST
    opening = after.text.lstrip(".…-–— ")
    # A capital starts a new sentence, but for a name after "the" or "of", and for "I".
    if opening[:1].isupper():
        return last_word in ("the", "a", "an", "of") or (last_word in _NEVER_LAST and opening[:2] == "I ")
    return True


def _word_count(cue: Cue) -> int:
    """A word of an unspaced script takes about six bytes."""
    return len(cue.text.split()) if cue.text.isascii() else max(_size(cue) // 6, 1)


def _without_notes(cues: Iterable[Cue]) -> Iterator[Cue]:
    """The cues with any speech left once notes on sounds are gone. Captions mark a new speaker with `>>`."""
    note = re.compile(_NOTE)
    opens = False
    for cue in _with_whole_notes(list(cues)):
        opens |= cue.opens
        marked = note.sub("\0", " ".join(cue.text.split()))
        spoken = _GAP_BEFORE_STOP.sub("", marked).replace("\0", " ")
        for number, part in enumerate(_NEW_SPEAKER.split(spoken)):
            opens |= number > 0
            if text := " ".join(part.split()):
                yield cue._replace(text=text, opens=opens)
                opens = False


def _with_one_spelling(cues: Iterable[Cue]) -> Iterator[Cue]:
    """`ANN` and `Ann` are one speaker, who keeps the first spelling."""
    spellings: dict[str, str] = {}
    for cue in cues:
        if cue.speaker:
            folded = unicodedata.normalize("NFKC", cue.speaker).casefold()
            cue = cue._replace(speaker=spellings.setdefault(folded, cue.speaker))
        yield cue


def _with_whole_notes(cues: list[Cue]) -> Iterator[Cue]:
    """Joins the cues of a note that comes a word at a time."""
    start = 0
    while start < len(cues):
        cue, end = cues[start], start
        if _OPENS_NOTE.match(cue.text.lstrip()):
            ahead = range(start, min(start + _MOST_CUES_IN_NOTE, len(cues)))
            end = next((number for number in ahead if _CLOSES_NOTE.match(cues[number].text)), start)
        if end > start:
            cue = cue._replace(text=" ".join(each.text for each in cues[start : end + 1]))
        yield cue
        start = end + 1


def _cut_at_pauses(turn: Sequence[Cue]) -> Iterator[_Stretch]:
    start, starts_clearly = 0, True
    while start < len(turn):
        end, ends_clearly = _sentence_end(turn, start)
        cues = turn[start:end]
        is_timed = all(cue.time_end is not None for cue in cues)
        is_short = sum(map(_size, cues)) <= _LONGEST_SENTENCE
        yield _Stretch(cues, is_timed and is_short and starts_clearly and ends_clearly)
        start, starts_clearly = end, ends_clearly


def _sentence_end(turn: Sequence[Cue], start: int) -> tuple[int, bool]:
    """The first clear end, or else the likeliest one before the sentence grows too long; and which it is."""
    size = 0
    candidates = []
    for end in range(start + 1, len(turn)):
        size += _size(turn[end - 1])
        if turn[end - 1].time_end is None or turn[end].glued:
            continue
        evidence = _evidence_of_end(*turn[end - 1 : end + 2])
        if evidence >= (_CLEAR_PAUSE if size >= _SHORTEST_SENTENCE else _CERTAIN_PAUSE):
            return end, True
        candidates.append((evidence - 1 if size < _EARLIEST_FORCED_END else evidence, end))
        if size + _size(turn[end]) > _LONGEST_SENTENCE:
            return max(candidates)[1], False
    return len(turn), True


def _evidence_of_end(before: Cue, after: Cue, later: Cue | None = None) -> float:
    last, first = before.text.rsplit(None, 1)[-1].lower(), after.text.split(None, 1)[0].lower()
    evidence = _pause(before, after) + _OPENER_EVIDENCE.get(first, 0)
    if last in _NEVER_LAST:
        evidence -= 1
    if first in _NEVER_FIRST:
        evidence -= 1
    # Speakers hesitate after an opening word, and some recognizers count the silence before it as part of it.
    if later and after.text.lower() in _OPENER_EVIDENCE:
        evidence += _pause(after, later)
    return evidence


def _pause(before: Cue, after: Cue) -> float:
    return 0 if before.time_end is None or after.time is None else max(after.time - before.time_end, 0)


def _size(cue: Cue) -> int:
    return len(cue.text.encode(errors="replace")) + 1
