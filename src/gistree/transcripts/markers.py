"""Notes on sounds, and the signs for a new speaker: in a transcript, but not said."""

import re
from collections.abc import Iterable, Iterator

from gistree.transcripts.cue import Cue

_SOUNDS = (
    "laugh|chuckl|giggl|applau|clap|cheer|cough|sigh|gasp|groan|grunt|sniff|sob|scream|whisper|clears|music"
    "|sing|noise|silence|pause|inaudible|indistinct|unintelligible|crosstalk|cross-talk|overlap|beep|ringing"
    "|rires?|risas|musique|música|musik|笑|掌声|掌聲|音乐|音樂|鼓掌"
)
_MARKER = re.compile(
    # Round brackets also hold asides, which are speech.
    rf"\[[^\[\]]{{0,60}}\]|\{{[^{{}}]{{0,60}}\}}|【[^【】]{{0,20}}】|<(?:unk|{_SOUNDS})\w*>|[♪♫]+"
    rf"|[(（*](?:\w+ ){{0,2}}(?i:{_SOUNDS})\w{{0,5}}(?: [\w:]+){{0,3}}\.?[)）*]"
    r"|\([A-Z][A-Z ']{3,40}\)(?! *[a-z,.])"
)
_NEW_SPEAKER = re.compile(r"(?:^|\s)>>+\s*")
# What is left of "[Background music]" when it comes a word at a time.
_OPENED, _CLOSED = re.compile(r"\[[^\]]*$"), re.compile(r"[^\[]*\]\W*$")
_LONGEST_MARKER = 6


def without_markers(cues: Iterable[Cue]) -> Iterator[Cue]:
    """Those with something left, their whitespace collapsed."""
    opens = False
    for cue in _whole_markers(list(cues)):
        opens |= cue.opens
        for number, part in enumerate(_NEW_SPEAKER.split(_MARKER.sub(" ", cue.text))):
            opens |= number > 0
            if text := " ".join(part.split()):
                yield cue._replace(text=text, opens=opens)
                opens = False


def _whole_markers(cues: list[Cue]) -> Iterator[Cue]:
    start = 0
    while start < len(cues):
        cue, end = cues[start], start
        if cue.text.lstrip().startswith("[") and _OPENED.match(cue.text.lstrip()):
            ahead = range(start, min(start + _LONGEST_MARKER, len(cues)))
            end = next((number for number in ahead if _CLOSED.match(cues[number].text)), start)
        yield cue._replace(text=" ".join(each.text for each in cues[start : end + 1])) if end > start else cue
        start = end + 1
