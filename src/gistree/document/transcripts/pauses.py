"""Sentence ends in speech that has no punctuation. Evidence for an end is counted in seconds of pause."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gistree.document.transcripts.cue import Cue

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
