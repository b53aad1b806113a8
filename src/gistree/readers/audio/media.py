"""Opens sound and video files with FFmpeg, and checks that they are whole."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import av
from av.container import InputContainer

from gistree.errors import InputError

MAX_HOURS = 12
DAMAGED = "the recording is damaged or cut short"

# FFmpeg goes by content, not by name, and would follow a playlist to other files and to URLs.
_SELF_CONTAINED = {
    "format_whitelist": "wav,w64,aiff,caf,mp3,aac,ogg,flac,asf,mov,matroska,avi,mpeg,mpegts",
    "protocol_whitelist": "none",
}
# Tags need not be UTF-8. PyAV 19 accepts them all, and no longer has this argument.
_ANY_TAGS: dict[str, Any] = {"metadata_errors": "ignore"} if int(av.__version__.split(".")[0]) < 19 else {}
# A WAV written to a pipe cannot know its size, and states this or more.
_UNKNOWN_WAV_SIZE = 0x7FFF0000


@contextmanager
def open_media(path: Path) -> Iterator[InputContainer]:
    """A file with sound. What goes wrong while reading it becomes an InputError."""
    container = None
    try:
        with (
            path.open("rb") as file,
            av.open(file, "r", container_options=_SELF_CONTAINED, **_ANY_TAGS) as container,
        ):
            if not container.streams.audio:
                raise InputError("the file has no sound" if len(container.streams) else DAMAGED)
            if container.streams.audio[0].codec_context is None:
                raise InputError("the sound is in an encoding that gistree cannot read")
            yield container
    except (av.FFmpegError, OSError) as error:
        if isinstance(error, FileNotFoundError | PermissionError) and not isinstance(error, av.FFmpegError):
            raise InputError(str(error.strerror).lower()) from None
        raise InputError(DAMAGED if container else "not a recording, or a damaged one") from None


def check_header(path: Path) -> None:
    with open_media(path) as container:
        check_duration(_stated_duration(container))


def checked_duration(path: Path) -> float:
    """In seconds. Nothing is decoded, so a file that is cut short or too long is refused before any work."""
    with open_media(path) as container:
        stated, start, found = _stated_duration(container), start_of(container), 0.0
        for packet in container.demux():
            if packet.pts is not None and packet.time_base:
                found = max(found, (packet.pts + (packet.duration or 0)) * float(packet.time_base) - start)
                check_duration(found)
        # Formats differ on whether their duration counts from zero or from their start.
        if found + max(start, 0) < 0.98 * stated - 0.5 or _is_cut_wav(path):
            raise InputError(DAMAGED)
    return found


def check_duration(seconds: float) -> None:
    if seconds > MAX_HOURS * 3600:
        raise InputError(f"the recording is over the limit of {MAX_HOURS} hours; split it")


def start_of(container: InputContainer) -> float:
    """The timestamp that a player shows as 0:00."""
    return (container.start_time or 0) / av.time_base


def _stated_duration(container: InputContainer) -> float:
    """Zero where FFmpeg only guesses it from the file's size and first bit rate, which can be far off."""
    seconds = (container.duration or 0) / av.time_base
    promised_size = seconds * (container.streams.audio[0].codec_context.bit_rate or 0) / 8
    is_guess = container.format.name in ("mp3", "aac") and promised_size < 1.01 * (container.size or 0)
    return 0.0 if is_guess else seconds


def _is_cut_wav(path: Path) -> bool:
    """FFmpeg reports the duration of what is left. AVI has the same header."""
    with path.open("rb") as file:
        kind, stated_size = file.read(4), int.from_bytes(file.read(4), "little")
    return kind == b"RIFF" and 1.02 * path.stat().st_size < stated_size < _UNKNOWN_WAV_SIZE
