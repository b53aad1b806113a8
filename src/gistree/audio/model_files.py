"""Finds a Whisper model's files, in a folder or on Hugging Face."""

import json
import logging
import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from gistree.errors import OptionError

# Without its own tokenizer, faster-whisper would fetch another.
_TRANSFORMERS = ["tokenizer.json", "model*.safetensors"]
_CTRANSLATE2 = ["tokenizer.json", "model.bin", "vocabulary.*"]
_SETTINGS = ["config.json", "generation_config.json", "preprocessor_config.json"]
# Some models also come at another precision, as in model.fp32.safetensors.
_VARIANTS = "model.*.safetensors"


def identity_of(name: str) -> str:
    """What the cache knows a model by. For a folder it changes with the files."""
    if folder := _folder(name):
        files = [
            (file.name, file.stat()) for file in sorted(checked(folder, name).iterdir()) if file.is_file()
        ]
        return ascii([folder.resolve(), *((name, stat.st_size, stat.st_mtime_ns) for name, stat in files)])
    if not re.fullmatch(r"\w[\w.-]*/[\w.-]+", name):
        raise unusable(name, "is neither a folder nor a Hugging Face name, such as openai/whisper-small")
    return name


def files_of(name: str, progress: bool) -> Path:
    """The network is used only for what was not downloaded before."""
    if folder := _folder(name):
        return folder
    with _quiet_hub(bars=progress and sys.stderr.isatty()):
        with suppress(OptionError):
            return _snapshot(name, offline=True)
        return _snapshot(name, offline=False)


def is_converted(folder: Path) -> bool:
    return (folder / "model.bin").is_file()


def checked(folder: Path, name: str) -> Path:
    for pattern in _needed(folder, name):
        if not any(folder.glob(pattern)):
            raise unusable(name, f"has no {pattern}")
    return folder


def unusable(name: str, why: str) -> OptionError:
    return OptionError(f"the speech model {name!r} {why}")


def _folder(name: str) -> Path | None:
    with suppress(OSError, RuntimeError):
        if name and (folder := Path(name).expanduser()).is_dir():
            return folder
    return None


def _needed(folder: Path, name: str) -> list[str]:
    with suppress(OSError, ValueError, AttributeError):
        config = json.loads((folder / "config.json").read_bytes())
        if config.get("alignment_heads") and "suppress_ids" in config:
            return _CTRANSLATE2
        if config.get("model_type") == "whisper":
            return _TRANSFORMERS
    raise unusable(name, "has no config.json of a Whisper model")


def _snapshot(name: str, offline: bool) -> Path:
    from huggingface_hub import snapshot_download

    def fetch(patterns: list[str]) -> Path:
        try:
            return Path(
                snapshot_download(
                    name, allow_patterns=patterns, ignore_patterns=_VARIANTS, local_files_only=offline
                )
            )
        except Exception as error:  # The hub lets its HTTP library's errors through.
            why = "is not a folder and could not be downloaded; check the name and the connection"
            raise unusable(name, why) from error

    # The settings come first, so that no weights are fetched for a model of another kind.
    return checked(fetch(_needed(fetch(_SETTINGS), name)), name)


@contextmanager
def _quiet_hub(bars: bool) -> Iterator[None]:
    from huggingface_hub.utils.tqdm import (
        are_progress_bars_disabled,
        disable_progress_bars,
        enable_progress_bars,
    )

    logger = logging.getLogger("huggingface_hub")
    with warnings.catch_warnings(action="ignore"), ExitStack() as restore:
        restore.callback(logger.setLevel, logger.level)
        logger.setLevel(logging.CRITICAL)
        if not bars and not are_progress_bars_disabled():
            restore.callback(enable_progress_bars)
            disable_progress_bars()
        yield
