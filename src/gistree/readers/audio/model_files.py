"""Finds a Whisper model's files, in a folder or on Hugging Face."""

import json
from contextlib import suppress
from pathlib import Path

from gistree.models.hub import Hub, folder_named

# Without its own tokenizer, faster-whisper would fetch another.
_TRANSFORMERS = ["tokenizer.json", "model*.safetensors"]
_CTRANSLATE2 = ["tokenizer.json", "model.bin", "vocabulary.*"]
_SETTINGS = ["config.json", "generation_config.json", "preprocessor_config.json"]

_HUB = Hub("speech", "openai/whisper-small")
unusable = _HUB.unusable


def identity_of(name: str) -> str:
    if folder := folder_named(name):
        checked(folder, name)
    return _HUB.identity_of(name)


def files_of(name: str, progress: bool) -> Path:
    # The settings come first, so that no weights are fetched for a model of another kind.
    return _HUB.files_of(name, lambda fetch: checked(fetch(_needed(fetch(_SETTINGS), name)), name), progress)


def is_converted(folder: Path) -> bool:
    return (folder / "model.bin").is_file()


def checked(folder: Path, name: str) -> Path:
    for pattern in _needed(folder, name):
        if not any(folder.glob(pattern)):
            raise unusable(name, f"has no {pattern}")
    return folder


def _needed(folder: Path, name: str) -> list[str]:
    with suppress(OSError, ValueError, AttributeError):
        config = json.loads((folder / "config.json").read_bytes())
        if config.get("alignment_heads") and "suppress_ids" in config:
            return _CTRANSLATE2
        if config.get("model_type") == "whisper":
            return _TRANSFORMERS
    raise unusable(name, "has no config.json of a Whisper model")
