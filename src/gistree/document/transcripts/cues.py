"""Cues, which every transcript is read into, and how they join into turns of speech."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gistree.document.blocks import Body, Mark
from gistree.document.punctuation import STOPS


class Cue(NamedTuple):
    """A word, caption or paragraph of speech."""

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


def seconds(clock: str) -> float:
    """From `1:02:03.5`, `02:03,500` and the like."""
    parts = clock.replace(",", ".").split(":")
    return round(sum(float(part) * 60**place for place, part in enumerate(reversed(parts))), 3)


# In seconds. Even an unfinished sentence does not go on after such a silence.
_LONGEST_PAUSE = 4.0
# Speech with fewer stops than one in so many bytes is taken to have no punctuation.
_BYTES_A_STOP = 500
_STOP = re.compile(rf"[{STOPS}](?!\w)|[。！？]")
_UNSPACED_JOINT = re.compile("[\u2e80-\u9fff\uff00-\uffef]{2}")


def spoken_body(cues: Iterable[Cue]) -> Body:
    turns = list(_turns(cues))
    text = " ".join(cue.text for turn in turns for cue in turn)
    is_punctuated = len(_STOP.findall(text)) * _BYTES_A_STOP > len(text.encode(errors="replace"))
    body = Body()
    for turn in turns:
        for (first, *rest), is_whole in [Stretch(turn, False)] if is_punctuated else cut_at_pauses(turn):
            body.add("utterance" if is_whole else "turn", first.text, _mark(first), speaker=first.speaker)
            for before, cue in zip([first, *rest], rest, strict=False):
                is_tight = cue.glued or _UNSPACED_JOINT.match(before.text[-1] + cue.text[0])
                body.extend("" if is_tight else " ", cue.text, _mark(cue))
    return body


def _turns(cues: Iterable[Cue]) -> Iterator[Sequence[Cue]]:
    turn: list[Cue] = []
    for cue in without_markers(cues):
        if turn and (cue.opens or cue.speaker != turn[-1].speaker or _is_after_silence(turn[-1], cue)):
            yield turn
            turn = []
        turn.append(cue)
    if turn:
        yield turn


def _is_after_silence(before: Cue, cue: Cue) -> bool:
    return (
        before.time_end is not None and cue.time is not None and cue.time - before.time_end > _LONGEST_PAUSE
    )


def _mark(cue: Cue) -> Mark:
    return Mark(0, cue.line, None, cue.time, cue.time_end, cue.confidence)


_SOUND = (
    r"(?:(?:laugh|chuckl|giggl|applaud|clapp?|cheer|cough|sigh|gasp|groan|grunt|sniff|sobb?|scream|whisper"
    r"|sing|beep|ring|paus|mumbl|interrupt)(?:e?s?|ing|ter|ion)|applause|music|noises?|silence|inaudible"
    r"|indistinct|unintelligible|cross-?talk|overlapping|clears throat|chatter|foreign|phonetic|blank_audio"
    r"|disfmarker|(?:non)?vocalsound|gap|comment|unk|rires?|risas|musique|música|musik|applaudissements"
    r"|笑[声聲]?|掌[声聲]|音[乐樂]|鼓掌)"
)
_NOTE = rf"(?i:(?:[^\W\d]+ ){{0,2}}{_SOUND}(?: (?:\w+ly|playing|plays|continues|fades|[\d:]+))?\.?)"
_MARKER = re.compile(
    # Brackets also hold asides and editors' insertions, which stay.
    rf"[\[({{<（【*] ?{_NOTE} ?[\])}}>）】*]|\[[\d:._ ]{{2,12}}\]|[♪♫]+"
    # Between sentences, they can only be a note.
    r"|(?:^|(?<=[.!?。] )|(?<=[\])] ))(?:\[[^\[\]]{1,60}\]|\([A-Z][A-Z ']{3,40}\))(?= [^a-z]|$)"
)
_GAP_BEFORE_STOP = re.compile(r"(?<![ \0]) *+\0[ \0]*+(?=[.,!?])")
_NEW_SPEAKER = re.compile(r"(?:^|\s)>>+\s*")
# What is left of "[Background music]" when it comes a word at a time.
_OPENED, _CLOSED = re.compile(r"\[[^\]]*$"), re.compile(r"[^\[]*\]\W*$")
_LONGEST_MARKER = 6


def without_markers(cues: Iterable[Cue]) -> Iterator[Cue]:
    """Those with something left, their whitespace collapsed."""
    opens = False
    for cue in _whole_markers(list(cues)):
        opens |= cue.opens
        spoken = _GAP_BEFORE_STOP.sub("", _MARKER.sub("\0", " ".join(cue.text.split()))).replace("\0", " ")
        for number, part in enumerate(_NEW_SPEAKER.split(spoken)):
            opens |= number > 0
            if text := " ".join(part.split()):
                yield cue._replace(text=text, opens=opens)
                opens = False


def _whole_markers(cues: list[Cue]) -> Iterator[Cue]:
    start = 0
    while start < len(cues):
        cue, end = cues[start], start
        if _OPENED.match(cue.text.lstrip()):
            ahead = range(start, min(start + _LONGEST_MARKER, len(cues)))
            end = next((number for number in ahead if _CLOSED.match(cues[number].text)), start)
        yield cue._replace(text=" ".join(each.text for each in cues[start : end + 1])) if end > start else cue
        start = end + 1


_CLEAR, _CERTAIN = 0.7, 1.4
# In bytes of UTF-8.
_SHORTEST, _SHORTEST_FORCED, _LONGEST = 30, 80, 320
_PRONOUNS = "i i'm i've i'll we we're we've it's that's there's here's this you you're they they're"
_OPENERS = {
    **dict.fromkeys("so but now okay however anyway finally let's yeah yes well".split(), 0.35),
    **dict.fromkeys(f"{_PRONOUNS} if why how what".split(), 0.2),
}
_NEVER_FIRST = frozenset("of than which is are was were be been has have had would will can".split())
_NEVER_LAST = frozenset(
    """a an the of to in on at for with from by as and or but so if that which because than is are was be when
    where have has can will would my your our their its it's i we they very not just like""".split()
)


class Stretch(NamedTuple):
    cues: Sequence[Cue]
    # Whether both of its ends are clear, so that it may pass for a sentence.
    is_whole: bool


def cut_at_pauses(turn: Sequence[Cue]) -> Iterator[Stretch]:
    start, starts_clearly = 0, True
    while start < len(turn):
        end, ends_clearly = _sentence_end(turn, start)
        cues = turn[start:end]
        is_timed = all(cue.time_end is not None for cue in cues)
        yield Stretch(
            cues, is_timed and starts_clearly and ends_clearly and sum(map(_size, cues)) <= _LONGEST
        )
        start, starts_clearly = end, ends_clearly


def _sentence_end(turn: Sequence[Cue], start: int) -> tuple[int, bool]:
    """The first clear end, or else the likeliest one before the sentence grows too long."""
    size = 0
    candidates = []
    for end in range(start + 1, len(turn)):
        size += _size(turn[end - 1])
        if turn[end - 1].time_end is not None and not turn[end].glued:
            evidence = _evidence(*turn[end - 1 : end + 2])
            if evidence >= (_CLEAR if size >= _SHORTEST else _CERTAIN):
                return end, True
            candidates.append((evidence - (size < _SHORTEST_FORCED), end))
            if size + _size(turn[end]) > _LONGEST:
                return max(candidates)[1], False
    return len(turn), True


def _evidence(before: Cue, after: Cue, later: Cue | None = None) -> float:
    last, first = before.text.rsplit(None, 1)[-1].lower(), after.text.split(None, 1)[0].lower()
    evidence = (
        _pause(before, after) + _OPENERS.get(first, 0) - (last in _NEVER_LAST) - (first in _NEVER_FIRST)
    )
    # Speakers hesitate after an opening word, and some recognizers count the silence before it as part of it.
    return evidence + _pause(after, later) if later and after.text.lower() in _OPENERS else evidence


def _pause(before: Cue, after: Cue) -> float:
    return 0 if before.time_end is None or after.time is None else max(after.time - before.time_end, 0)


def _size(cue: Cue) -> int:
    return len(cue.text.encode(errors="replace")) + 1
