"""What captions do to speech: they repeat it, and put its speakers in the text."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from gistree.document.punctuation import ends_sentence
from gistree.document.transcripts.cue import Cue
from gistree.document.transcripts.labels import opening_of
from gistree.document.transcripts.names import looks_like_name, may_be_name

# A caption has a cue for each of its lines.
Caption = list[Cue]
WORD_TIME = re.compile(r"<(\d[\d:]{0,12}\.\d{1,3})>")
_DASH = re.compile(r"(?:^|(?<=[.!?…] ))[-–—](?![-\d])\s*")
# In seconds: how soon a caption must follow to repeat the last one, or to keep its speaker.
_NEAR = 3.0


def without_repeats(captions: Iterable[Caption]) -> Iterator[Caption]:
    """Rolling captions show each line again as it moves up, and live ones show it again as it grows."""
    shown: Caption = []
    for lines in captions:
        goes_on = shown and _is_near(shown[-1], lines[0]) and lines[0].speaker in (None, shown[-1].speaker)
        before, own = _texts(shown) if goes_on else [], _texts(lines)
        repeated = next((size for size in range(min(len(own), 8), 0, -1) if own[:size] == before[-size:]), 0)
        grown = not repeated and before and own[0].startswith(f"{before[-1]} ") and " " in before[-1]
        if repeated or grown:
            lines = [line._replace(speaker=line.speaker or shown[-1].speaker) for line in lines]
        new = [lines[0]._replace(text=own[0][len(before[-1]) :]), *lines[1:]] if grown else lines[repeated:]
        if new:
            yield new
        shown = lines


def with_speakers(captions: list[Caption]) -> Iterator[Cue]:
    """Zoom writes `Name: ` before every caption. Films write it now and then, or else a dash."""
    openings = [[opening_of(_DASH.sub("", line.text)) for line in lines] for lines in captions]
    labels = [each.label for own in openings for each in own if each.has_colon and each.label]
    counts = Counter(filter(may_be_name, labels))
    are_usual = 2 * sum(own[0].has_colon and own[0].label in counts for own in openings) > len(captions)
    in_capitals = sum(count for label, count in counts.items() if label.isupper()) > 1
    regulars = {
        label
        for label, count in counts.items()
        if count > max(1, len(captions) / 100) and looks_like_name(label)
    }
    speaker, above = None, Cue("")
    for lines, own in zip(captions, openings, strict=True):
        for line, opening in zip(lines, own, strict=True):
            is_wrapped = not (line is lines[0] or ends_sentence(above.text) or _DASH.match(lines[0].text))
            name = opening.label if opening.has_colon and opening.label and not line.speaker else ""
            fits = are_usual or (in_capitals and name.isupper()) or (regulars and looks_like_name(name))
            if name in regulars or (counts[name] and fits and not is_wrapped):
                speaker = name
                yield line._replace(text=opening.rest, speaker=speaker)
            else:
                for part, text in enumerate([line.text] if is_wrapped else _DASH.split(line.text)):
                    is_new = part or text.startswith((">>", "&gt;&gt;")) or not _is_near(above, line)
                    speaker = None if is_new else speaker
                    yield line._replace(text=text, speaker=line.speaker or speaker, opens=part > 0)
            above = line


def _is_near(before: Cue, after: Cue) -> bool:
    return (after.time or 0) - (before.time_end or 0) <= _NEAR


def _texts(lines: Caption) -> list[str]:
    return [" ".join(WORD_TIME.sub("", line.text).split()) for line in lines]
