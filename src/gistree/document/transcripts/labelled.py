"""Plain lines of `Speaker: text`, or of timed speech, as cues."""

import re
from collections.abc import Iterator

from gistree.document.punctuation import ends_sentence
from gistree.document.transcripts.cue import Cue
from gistree.document.transcripts.detection import is_transcript
from gistree.document.transcripts.labels import Opening, has_colon
from gistree.document.transcripts.lines import LONGEST_TITLE, Line, attributed, is_speech
from gistree.document.transcripts.names import is_field

_SAMPLE = 20_000
# What meeting programs add.
_NOT_SAID = (
    r"Meeting ended after|Transcribed by |"
    r"This (?:editable )?transcript was|.{1,60} (?:started|stopped) transcription$"
)


def labelled_cues(text: str) -> list[Cue] | None:
    """None unless the text is a transcript."""
    sample = text[:_SAMPLE].splitlines()
    # Nearly all prose has too few colons, and so never needs the patterns.
    if not (sum(map(has_colon, sample)) >= max(2, len(sample) / 100) and is_transcript(attributed(sample))):
        return None
    return list(_cues(attributed(re.split("\r\n?|\n", text))))


def _cues(lines: list[Line]) -> Iterator[Cue]:
    """A line without a name goes on with the turn, as does a sentence on the same speaker's next line."""
    speaker, time, time_end, opens = None, None, None, True
    # Whether the last time is still waiting for its speech.
    is_fresh = False
    for number, (line, name) in enumerate(lines, 1):
        if line.is_stamped or (name and not is_fresh):
            time, time_end = line.time, line.time_end
        speaker, text = name or speaker, line.rest if name else line.whole
        is_fresh = not text and (is_fresh or line.is_stamped)
        is_header = speaker is None and time is None and _is_header(line, opens)
        if not is_header and not re.match(_NOT_SAID, text):
            yield Cue(text, speaker, time, time_end, line=number, opens=opens and not name)
        opens = is_header or (not text and not name and not line.is_stamped)


def _is_header(line: Opening, opens: bool) -> bool:
    """A title or a field, above the first turn. Prose there is kept."""
    if line.label:
        return is_field(line.label) or not is_speech(line.rest)
    return opens and len(line.whole.split()) <= LONGEST_TITLE and not ends_sentence(line.whole)
