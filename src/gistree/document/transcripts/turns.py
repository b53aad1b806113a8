"""Joins cues into turns, which analysis then splits into sentences."""

import re
from collections.abc import Iterable, Iterator, Sequence

from gistree.document.blocks import Body, Mark
from gistree.document.punctuation import STOPS
from gistree.document.transcripts.cue import Cue
from gistree.document.transcripts.markers import without_markers
from gistree.document.transcripts.pauses import Stretch, cut_at_pauses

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
