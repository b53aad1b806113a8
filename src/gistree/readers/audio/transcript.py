"""All that is learned from a recording, and the file that keeps it."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gistree.document.transcripts.cues import Cue
from gistree.models.cache import drafting
from gistree.readers.audio.acoustics import Tracks


class Transcript(NamedTuple):
    words: list[Cue]
    language: str | None
    tracks: Tracks


def save(transcript: Transcript, entry: Path) -> None:
    speech = json.dumps({"language": transcript.language, "words": [w._asdict() for w in transcript.words]})
    with suppress(OSError), drafting(entry) as draft, draft.open("wb") as file:
        np.savez_compressed(file, speech=np.frombuffer(speech.encode(), np.uint8), tracks=transcript.tracks)


def load(entry: Path) -> Transcript | None:
    """None if it is missing or damaged, which the archive's checksums tell."""
    try:
        with entry.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            speech = json.loads(arrays["speech"].tobytes())
            return Transcript([Cue(**word) for word in speech["words"]], speech["language"], arrays["tracks"])
    except Exception:  # zipfile, zlib and numpy each have several errors for damage.
        return None
