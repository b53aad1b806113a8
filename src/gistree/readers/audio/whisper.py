"""Speech to words, with Whisper on the CPU; and finding the model, in a folder or on Hugging Face."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from gistree.document.transcripts.cues import Cue
from gistree.errors import OptionError
from gistree.models.cache import drafting, entry_for
from gistree.models.hub import Fetch, Hub, folder_named
from gistree.readers.audio.media import Samples

# A run that finds its transcript in the cache is spared the slow import of faster-whisper.
if TYPE_CHECKING:
    from faster_whisper import WhisperModel

# ONNX Runtime, which is loaded later to find speech, would otherwise report its use to Microsoft.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

_loaded: dict[str, "WhisperModel"] = {}

# Without its own tokenizer, faster-whisper would fetch another.
_TRANSFORMERS = ["tokenizer.json", "model*.safetensors"]
_CTRANSLATE2 = ["tokenizer.json", "model.bin", "vocabulary.*"]
_SETTINGS = ["config.json", "generation_config.json", "preprocessor_config.json"]

_HUB = Hub("speech", "openai/whisper-small")


def has_speech(sound: Samples) -> bool:
    from faster_whisper.vad import get_speech_timestamps

    return bool(get_speech_timestamps(sound))


def recognize(
    model: "WhisperModel", sound: Samples, start: float, language: str | None
) -> tuple[Iterator[Cue], str]:
    """The words of a piece that begins at `start` seconds, as they are heard, and their language."""
    if language and not _knows(model, language):
        raise OptionError(f"the speech model does not know the language {language!r}")
    segments, found = model.transcribe(
        sound,
        language=language,
        word_timestamps=True,
        vad_filter=True,
        # Whisper retries a window that came out garbled by sampling, which is random unless it is this cold.
        # Such a window must not prompt the next, or a phrase that it repeats would carry on.
        temperature=[0.0, 1e-8],
        best_of=1,
        prompt_reset_on_temperature=0.0,
    )
    words = (
        Cue(
            word.word.strip(),
            time=round(start + float(word.start), 2),
            time_end=round(start + float(word.end), 2),
            confidence=round(float(word.probability), 3),
            glued=not word.word[0].isspace(),
        )
        for segment in segments
        for word in segment.words
        if word.word.strip()
    )
    return words, found.language


def load_model(name: str, progress: bool) -> "WhisperModel":
    identity = identity_of(name)
    if identity not in _loaded:
        _loaded[identity] = _prepared(name, entry_for("models", identity), progress)
    return _loaded[identity]


def _prepared(name: str, converted: Path, progress: bool) -> "WhisperModel":
    # CTranslate2, safetensors and tokenizers raise anything, down to a bare Exception, for a damaged file.
    with suppress(Exception):
        return _opened(_checked(converted, name))
    source = _files_of(name, progress)
    try:
        if (source / "model.bin").is_file():
            return _opened(source)
        from gistree.readers.audio.conversion import convert

        with drafting(converted) as draft:
            convert(source, draft)
            return _opened(draft)
    except Exception as error:
        raise _HUB.unusable(name, f"could not be loaded: {' '.join(str(error).split())[:200]}") from error


def _opened(folder: Path) -> "WhisperModel":
    from faster_whisper import WhisperModel

    return WhisperModel(str(folder), device="cpu", compute_type="int8", local_files_only=True)


def _knows(model: "WhisperModel", language: str) -> bool:
    # Only the larger models have the last language that was added to the list.
    return language in model.supported_languages and bool(model.hf_tokenizer.token_to_id(f"<|{language}|>"))


def identity_of(name: str) -> str:
    if folder := folder_named(name):
        _checked(folder, name)
    return _HUB.identity_of(name)


def _files_of(name: str, progress: bool) -> Path:
    """The settings come first, so that no weights are fetched for a model of another kind."""

    def gather(fetch: Fetch) -> Path:
        return _checked(fetch(_needed(fetch(_SETTINGS), name)), name)

    return _HUB.files_of(name, gather, progress)


def _checked(folder: Path, name: str) -> Path:
    for pattern in _needed(folder, name):
        if not any(folder.glob(pattern)):
            raise _HUB.unusable(name, f"has no {pattern}")
    return folder


def _needed(folder: Path, name: str) -> list[str]:
    with suppress(OSError, ValueError, AttributeError):
        config = json.loads((folder / "config.json").read_bytes())
        if config.get("alignment_heads") and "suppress_ids" in config:
            return _CTRANSLATE2
        if config.get("model_type") == "whisper":
            return _TRANSFORMERS
    raise _HUB.unusable(name, "has no config.json of a Whisper model")
