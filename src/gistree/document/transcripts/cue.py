"""What every transcript is read into."""

from typing import NamedTuple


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
