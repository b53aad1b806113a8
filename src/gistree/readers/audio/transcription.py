"""A recording to its words and tracks, from the cache where it can be."""

import hashlib
from pathlib import Path

import numpy as np
from tqdm import tqdm

from gistree.document.transcripts.cues import Cue
from gistree.models.cache import entry_for
from gistree.readers.audio.acoustics import tracks_of
from gistree.readers.audio.media import check_header, checked_duration
from gistree.readers.audio.model_files import identity_of
from gistree.readers.audio.samples import RATE, pieces
from gistree.readers.audio.transcript import Transcript, load, save

_BAR = "{l_bar}{bar}| {n:.0f}/{total:.0f} s [{elapsed}<{remaining}]"


def transcribe(path: Path, model: str, language: str | None, progress: bool) -> Transcript:
    identity = identity_of(model)
    check_header(path)
    with path.open("rb") as file:
        entry = entry_for("transcripts", hashlib.file_digest(file, "sha256").hexdigest(), identity, language)
    if not (transcript := load(entry)):
        transcript = _listen(path, model, language, progress)
        save(transcript, entry)
    return transcript


def _listen(path: Path, model: str, language: str | None, progress: bool) -> Transcript:
    # A cached run is spared this import.
    from gistree.readers.audio import whisper

    words: list[Cue] = []
    tracks, start = [tracks_of(np.zeros(0, np.float32))], 0.0
    total, disable = max(checked_duration(path), 1), None if progress else True
    with tqdm(desc=path.name, total=total, bar_format=_BAR, disable=disable, leave=False) as bar:

        def reach(second: float) -> None:
            bar.update(max(min(second, total) - bar.n, 0))

        for sound in pieces(path):
            if whisper.has_speech(sound):
                # The language of the first speech holds for the rest.
                heard, language = whisper.recognize(
                    whisper.load_model(model, progress), sound, start, language
                )
                for word in heard:
                    words.append(word)
                    reach(word.time_end or start)
            tracks.append(tracks_of(sound))
            start += len(sound) / RATE
            reach(start)
    return Transcript(words, language, np.concatenate(tracks))
