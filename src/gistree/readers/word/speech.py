"""The transcripts that Teams exports, and any other document of `Speaker: text` lines."""

import re
from collections.abc import Iterator

from gistree.document.transcripts.cues import Cue, seconds
from gistree.document.transcripts.dialogue import labelled_cues
from gistree.document.transcripts.labels import opening_of
from gistree.readers.passages import Passage

_CLOCK = r"(\d{1,3}:\d\d?:\d\d?(?:[.,]\d{1,7})?)"
_TIMING = re.compile(rf"^{_CLOCK} ?--> ?{_CLOCK}$", re.MULTILINE)
_VOICE = re.compile(r"<v ([^<>]{1,100})>")
_ANNOUNCEMENT = re.compile(r".{0,100}(?:started|stopped) transcription|.{1,100} (?:joined|left) the meeting")


def spoken_cues(passages: list[Passage]) -> list[Cue] | None:
    """None unless they are a transcript."""
    lines = [
        line
        for each in passages
        if each.kind in ("paragraph", "item") or (each.kind == "heading" and _is_label(each.text))
        for line in each.text.split("\n")
        if line and not _ANNOUNCEMENT.fullmatch(line)
    ]
    text = "\n".join(lines)
    if any(map(_TIMING.match, lines[:10])):
        return list(_timed_cues(text))
    return [cue._replace(line=None) for cue in labelled_cues(text) or []] or None


def _is_label(text: str) -> bool:
    """A speaker on a line of its own, in bold, looks like a heading."""
    opening = opening_of(text)
    return bool(opening.label) and not opening.rest


def _timed_cues(text: str) -> Iterator[Cue]:
    """Under its times a cue has its speaker, if known, and then the speech."""
    _, *fields = _TIMING.split(text)
    for start, end, content in zip(fields[::3], fields[1::3], fields[2::3], strict=True):
        lines = _VOICE.sub("\\1\n", content).replace("</v>", "").strip().split("\n")
        speaker = lines.pop(0) if len(lines) > 1 else None
        yield Cue(" ".join(lines), speaker, seconds(start), seconds(end))
