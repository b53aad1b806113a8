"""Sound and video files, through speech recognition. What is learned from one is kept in the cache."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from gistree.document import Document, transcript_of
from gistree.document.transcripts.cues import Cue
from gistree.errors import InputError
from gistree.models.cache import drafting, entry_for
from gistree.readers.audio import whisper
from gistree.readers.audio.acoustics import Acoustics, Tracks, tracks_of
from gistree.readers.audio.media import RATE, check_header, checked_duration, pieces
from gistree.readers.file import File
from gistree.text.languages import language_code

_BAR = "{l_bar}{bar}| {n:.0f}/{total:.0f} s [{elapsed}<{remaining}]"


class _Transcript(NamedTuple):
    words: list[Cue]
    language: str | None
    tracks: Tracks


def read(file: File) -> list[Document]:
    path, options = file.source.path, file.options
    if path is None or not path.is_file():
        raise InputError("a recording must be a file, not a pipe")
    asked = language_code(options.language) if options.language else None
    words, heard, tracks = _transcribe(path, options.speech_model, asked, options.progress)
    language = language_code(heard) if heard else None
    document = transcript_of(words, language=language, recording=Acoustics(path.absolute(), tracks))
    if not document.text:
        raise InputError("no speech was found in the recording")
    return [document]


def _transcribe(path: Path, model: str, language: str | None, progress: bool) -> _Transcript:
    identity = whisper.identity_of(model)
    check_header(path)
    with path.open("rb") as file:
        entry = entry_for("transcripts", hashlib.file_digest(file, "sha256").hexdigest(), identity, language)
    if not (transcript := _load(entry)):
        transcript = _listen(path, model, language, progress)
        _save(transcript, entry)
    return transcript


def _listen(path: Path, model: str, language: str | None, progress: bool) -> _Transcript:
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
    return _Transcript(words, language, np.concatenate(tracks))


def _save(transcript: _Transcript, entry: Path) -> None:
    speech = json.dumps({"language": transcript.language, "words": [w._asdict() for w in transcript.words]})
    with suppress(OSError), drafting(entry) as draft, draft.open("wb") as file:
        np.savez_compressed(file, speech=np.frombuffer(speech.encode(), np.uint8), tracks=transcript.tracks)


def _load(entry: Path) -> _Transcript | None:
    """None if it is missing or damaged, which the archive's checksums tell."""
    try:
        with entry.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            speech = json.loads(arrays["speech"].tobytes())
            return _Transcript(
                [Cue(**word) for word in speech["words"]], speech["language"], arrays["tracks"]
            )
    except Exception:  # zipfile, zlib and numpy each have several errors for damage.
        return None
