"""Which lines of a text start a turn, and whose. A label is judged by the company it keeps."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gistree.document.punctuation import ends_sentence
from gistree.document.transcripts.labels import Opening, opening_of
from gistree.document.transcripts.names import looks_like_name, may_be_name

# In words, of a title above the first turn.
LONGEST_TITLE = 8
# With labels on this share of the lines, any label is a speaker.
_DENSE = 0.4


class Line(NamedTuple):
    opening: Opening
    # Set where a turn starts.
    speaker: str | None


def attributed(texts: Sequence[str]) -> list[Line]:
    openings = _with_lone_names(list(map(opening_of, texts)))
    named = [each for each in openings if each.label and may_be_name(each.label)]
    counts = Counter(each.label for each in named)
    with_colons = 2 * sum(each.has_colon for each in named) >= len(named)
    is_dense = len(named) >= _DENSE * sum(bool(each.whole) for each in openings)
    lines, begun = [], False
    for each in openings:
        name = each.label if each.label in counts and each.has_colon == with_colons else None
        if name and counts[name] == 1:
            # A label that is seen once may be part of a turn, or a field of the header.
            is_field = not begun and each.rest and not is_speech(each.rest)
            is_likely = is_dense or looks_like_name(name) or (not with_colons and len(name.split()) <= 2)
            name = name if is_likely and not is_field else None
        begun |= bool(name)
        ends_in_time = each.label and not each.has_colon and each.label != each.whole
        lines.append(Line(Opening(None, each.whole, each.whole) if ends_in_time and not name else each, name))
    return lines


def is_speech(text: str) -> bool:
    """And not the value of a field."""
    return ends_sentence(text) or len(text.split()) > 3 or len(text.encode(errors="replace")) > 24


def _with_lone_names(openings: list[Opening]) -> list[Opening]:
    """Teams puts the name on a line of its own, between a span of time and the speech."""
    marked = openings.copy()
    for number, (above, line, below) in enumerate(zip(openings, openings[1:], openings[2:], strict=False), 1):
        is_between = above.time_end is not None and not above.whole and below.whole and not below.is_stamped
        if is_between and not line.label and not ends_sentence(line.whole) and may_be_name(line.whole):
            marked[number] = line._replace(label=line.whole, rest="", has_colon=True)
    return marked
