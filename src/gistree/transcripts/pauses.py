"""Sentence ends in speech that has no punctuation."""

from collections.abc import Iterator, Sequence

from gistree.transcripts.cue import Cue

# In seconds: this pause ends any sentence, and shorter ones compete.
_CLEAR_PAUSE = 0.9
# In bytes of UTF-8.
_SHORTEST, _SHORTEST_CHOSEN, _LONGEST = 15, 60, 210
# Each is worth so many seconds of pause.
_OPENERS = dict.fromkeys(
    "so but now okay then however anyway first next finally".split(), 0.3
) | dict.fromkeys("and if i i'm i've we we're it's that's there's this you you're they they're".split(), 0.15)
_NEVER_LAST = frozenset(
    """a an the of to in on at for with from by as and or but so if that which because than is are was be
    have has can will would my your our their its it's i we they very not""".split()
)


def cut_at_pauses(turn: Sequence[Cue]) -> Iterator[Sequence[Cue]]:
    start = 0
    while start < len(turn):
        end = _sentence_end(turn, start)
        yield turn[start:end]
        start = end


def _sentence_end(turn: Sequence[Cue], start: int) -> int:
    size = 0
    candidates: list[tuple[float, int]] = []
    for end in range(start + 1, len(turn)):
        before, after = turn[end - 1], turn[end]
        size += len(before.text.encode(errors="replace")) + 1
        if before.time_end is None or after.time is None or after.glued:
            continue
        pause = after.time - before.time_end
        is_unfinished = before.text.rsplit(None, 1)[-1].lower() in _NEVER_LAST
        if size >= _SHORTEST and pause >= _CLEAR_PAUSE * (1 + is_unfinished):
            return end
        opener = _OPENERS.get(after.text.split(None, 1)[0].lower(), 0)
        candidates.append((pause + opener - is_unfinished - (size < _SHORTEST_CHOSEN), end))
        if size + len(after.text.encode(errors="replace")) > _LONGEST:
            return max(candidates)[1]
    return len(turn)
