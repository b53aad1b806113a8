"""Sound and video files through FFmpeg: checked that they are whole, and read a piece at a time."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, groupby
from pathlib import Path
from typing import Any
from uuid import UUID

import av
import numpy as np
from av.container import InputContainer
from numpy.typing import NDArray

from gistree.errors import InputError

MAX_HOURS = 12
_DAMAGED = "the recording is damaged or cut short"

# FFmpeg goes by content, not by name, and would follow a playlist to other files and to URLs.
_SELF_CONTAINED = {
    "format_whitelist": "wav,w64,aiff,caf,mp3,aac,ogg,flac,asf,mov,matroska,avi,mpeg,mpegts",
    "protocol_whitelist": "none",
}
# Tags need not be UTF-8. PyAV 19 accepts them all, and no longer has this argument.
_ANY_TAGS: dict[str, Any] = {"metadata_errors": "ignore"} if int(av.__version__.split(".")[0]) < 19 else {}
# A WAV written to a pipe cannot know its size, and states this or more.
_UNKNOWN_WAV_SIZE = 0x7FFF0000
_WMA_HEADER = UUID("75B22630-668E-11CF-A6D9-00AA0062CE6C").bytes_le
_WMA_PROPERTIES = UUID("8CABDCA1-A947-11CF-8EE4-00C00C205365").bytes_le
_LONGEST_HEADER = 100_000
# FFmpeg mixes down the layouts of loudspeakers that it knows, and no larger array of microphones.
_MOST_CHANNELS_MIXED = 8

Samples = NDArray[np.float32]

# Whisper's, and so that of all analysis.
RATE = 16_000

# In seconds.
_PIECE, _SEARCHED, _PAUSE = 300, 30, 0.4
_SMALLEST_GAP, _MOST_DAMAGE = 0.1, 2.0


@contextmanager
def _opened_media(path: Path) -> Iterator[InputContainer]:
    """A file with sound. What goes wrong while reading it becomes an InputError."""
    container = None
    try:
        with (
            path.open("rb") as file,
            av.open(file, "r", container_options=_SELF_CONTAINED, **_ANY_TAGS) as container,
        ):
            if not container.streams.audio:
                raise InputError("the file has no sound" if len(container.streams) else _DAMAGED)
            if container.streams.audio[0].codec_context is None:
                raise InputError("the sound is in an encoding that gistree cannot read")
            yield container
    except (av.FFmpegError, OSError) as error:
        if isinstance(error, FileNotFoundError | PermissionError) and not isinstance(error, av.FFmpegError):
            raise InputError(str(error.strerror).lower()) from None
        raise InputError(_DAMAGED if container else "not a recording, or a damaged one") from None


def check_header(path: Path) -> None:
    with _opened_media(path) as container:
        _check_duration(_stated_duration(container))


def checked_duration(path: Path) -> float:
    """In seconds. Nothing is decoded, so a file that is cut short or too long is refused before any work."""
    with _opened_media(path) as container:
        stated, start, found = _stated_duration(container), _start_of(container), 0.0
        for packet in container.demux():
            if packet.pts is not None and packet.time_base:
                found = max(found, (packet.pts + (packet.duration or 0)) * float(packet.time_base) - start)
                _check_duration(found)
        # Formats differ on whether their duration counts from zero or from their start.
        if found + max(start, 0) < 0.98 * stated - 0.5 or 1.02 * path.stat().st_size < _stated_size(path):
            raise InputError(_DAMAGED)
    return found


def _check_duration(seconds: float) -> None:
    if seconds > MAX_HOURS * 3600:
        raise InputError(f"the recording is over the limit of {MAX_HOURS} hours; split it")


def _start_of(container: InputContainer) -> float:
    """The timestamp that a player shows as 0:00."""
    return (container.start_time or 0) / av.time_base


def _stated_duration(container: InputContainer) -> float:
    """Zero where FFmpeg only guesses it from the file's size and first bit rate, which can be far off."""
    seconds = (container.duration or 0) / av.time_base
    promised_size = seconds * (container.streams.audio[0].codec_context.bit_rate or 0) / 8
    is_guess = container.format.name in ("mp3", "aac") and promised_size < 1.01 * (container.size or 0)
    return 0.0 if is_guess else seconds


def _stated_size(path: Path) -> int:
    """That in the header of a WAV, AVI or WMA file, or 0. FFmpeg gives only the duration that is left."""
    with path.open("rb") as file:
        header = file.read(_LONGEST_HEADER)
    if header.startswith(b"RIFF"):
        size = int.from_bytes(header[4:8], "little")
        return size if size < _UNKNOWN_WAV_SIZE else 0
    _, _, properties = header.partition(_WMA_PROPERTIES)
    # The properties' own size and the file's id come first.
    return int.from_bytes(properties[24:32], "little") if header.startswith(_WMA_HEADER) else 0


def pieces(path: Path, rate: int = RATE) -> Iterator[Samples]:
    """Of about five minutes, cut at a pause so that no word is split. A cut falls on a tenth of a second."""
    held: list[Samples] = []
    size = 0
    with _opened_media(path) as container:
        for samples in _timeline(container, rate):
            held.append(samples)
            size += len(samples)
            if size >= _PIECE * rate:
                sound = np.concatenate(held)
                cut = _quietest(sound, rate)
                held, size = [sound[cut:].copy()], size - cut
                yield sound[:cut]
    if size:
        yield np.concatenate(held)


def _quietest(sound: Samples, rate: int) -> int:
    start, pause = (_PIECE - _SEARCHED) * rate, round(_PAUSE * rate)
    powers = np.square(sound[start : _PIECE * rate]).reshape(-1, pause).sum(axis=1)
    return start + int(powers.argmin()) * pause + pause // 2


def _timeline(container: InputContainer, rate: int) -> Iterator[Samples]:
    """Silence fills a late start or a dropout, so that times are those that a player shows."""
    start, position = _start_of(container), 0
    for frame in _resampled(_decoded(container), rate):
        due = round(((frame.time or 0) - start) * rate)
        _check_duration(max(due, position) / rate)
        while due - position > _SMALLEST_GAP * rate:
            silence = np.zeros(min(due - position, _SEARCHED * rate), np.float32)
            position += len(silence)
            yield silence
        position += frame.samples
        yield frame.to_ndarray()[0].astype(np.float32) / np.float32(1 << 15)


def _resampled(frames: Iterable[av.AudioFrame], rate: int) -> Iterator[av.AudioFrame]:
    # A resampler takes one kind of frame, and files that were joined have several.
    for _, alike in groupby(frames, lambda frame: (frame.format.name, frame.layout.name, frame.sample_rate)):
        # To integers, since FFmpeg would mix channels to floats 3 dB too loud.
        resampler = av.AudioResampler("s16", "mono", rate)
        for frame in chain(alike, [None]):
            yield from resampler.resample(frame)


def _mixable(frame: av.AudioFrame) -> av.AudioFrame:
    channels = frame.layout.nb_channels
    if channels <= _MOST_CHANNELS_MIXED:
        return frame
    (packed,) = av.AudioResampler("s16").resample(frame)
    mean = packed.to_ndarray().reshape(1, -1, channels).mean(axis=2).astype(np.int16)
    mono = av.AudioFrame.from_ndarray(mean, format="s16", layout="mono")
    mono.sample_rate, mono.time_base, mono.pts = frame.sample_rate, frame.time_base, frame.pts
    return mono


def _decoded(container: InputContainer) -> Iterator[av.AudioFrame]:
    """Players pass over a few bad packets, such as a stray tag in an MP3, and so does this."""
    lost = 0.0
    for packet in container.demux(container.streams.audio[0]):
        try:
            yield from map(_mixable, packet.decode())
        except av.InvalidDataError:
            lost += float((packet.duration or 0) * (packet.time_base or 0))
            if lost > _MOST_DAMAGE:
                raise InputError(_DAMAGED) from None
