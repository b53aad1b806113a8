"""Notes on sounds, and the signs for a new speaker: in a transcript, but not said."""

import re
from collections.abc import Iterable, Iterator

from gistree.document.transcripts.cue import Cue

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
