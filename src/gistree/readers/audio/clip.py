"""The audio summary: stretches of recordings, joined."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path, PurePath

import av
import numpy as np

from gistree.errors import InputError, OptionError
from gistree.readers.audio.media import Samples, pieces

Stretch = tuple[Path, float, float]

# A container and a codec for each suffix.
_ENCODINGS = {".wav": ("wav", "pcm_s16le"), ".mp3": ("mp3", "libmp3lame"), ".m4a": ("ipod", "aac")}
_RATE, _BIT_RATE = 44_100, 96_000
# In seconds. Whisper's times tend to be early, and so to cut into a last word.
_BEFORE, _AFTER, _FADE, _BETWEEN = 0.1, 0.25, 0.02, 0.4


def check_clip_name(name: str) -> None:
    if PurePath(name).suffix.lower() not in _ENCODINGS:
        raise OptionError(f"a clip's name must end in .wav, .mp3 or .m4a, not {name!r}")


def clip(stretches: Sequence[Stretch], name: str) -> bytes:
    """The stretches, each from a second to a second, in the order given and encoded as the name says."""
    check_clip_name(name)
    passages = list(_passages(stretches))
    sounds: dict[Stretch, Samples] = {}
    for path in dict.fromkeys(path for path, _, _ in passages):
        try:
            sounds |= _cut(path, [passage for passage in passages if passage[0] == path])
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
    silence = np.zeros(round(_BETWEEN * _RATE), np.float32)
    parts = [part for passage in passages for part in (silence, _faded(sounds[passage]))][1:]
    # Without any samples, FFmpeg would not even write a header.
    return _encoded(
        [part for part in parts if len(part)] or [silence], *_ENCODINGS[PurePath(name).suffix.lower()]
    )


def _passages(stretches: Sequence[Stretch]) -> Iterator[Stretch]:
    """Padded. One that runs into the next is played through, so that nothing is heard twice."""
    last = None
    for path, start, end in stretches:
        start, end = max(start - _BEFORE, 0), end + _AFTER
        if last and last[0] == path and last[1] <= start <= last[2]:
            start, end = last[1], max(end, last[2])
        elif last:
            yield last
        last = (path, start, end)
    if last:
        yield last


def _cut(path: Path, passages: list[Stretch]) -> dict[Stretch, Samples]:
    """In one pass from the start, since seeking is inexact in several formats."""
    parts = {passage: [np.zeros(0, np.float32)] for passage in passages}
    position, last = 0, max(end for _, _, end in passages) * _RATE
    for sound in pieces(path, _RATE):
        for (_, *seconds), found in parts.items():
            low, high = (max(round(second * _RATE) - position, 0) for second in seconds)
            found.append(sound[low:high].copy())
        position += len(sound)
        if position >= last:
            break
    return {passage: np.concatenate(found) for passage, found in parts.items()}


def _faded(sound: Samples) -> Samples:
    ramp = np.linspace(0, 1, min(round(_FADE * _RATE), len(sound) // 2), dtype=np.float32)
    gain = np.ones_like(sound)
    gain[: len(ramp)], gain[len(gain) - len(ramp) :] = ramp, ramp[::-1]
    return gain * sound


def _encoded(parts: list[Samples], form: str, codec: str) -> bytes:
    with BytesIO() as file:
        with av.open(file, "w", format=form) as container:
            stream = container.add_stream(codec, rate=_RATE, layout="mono", bit_rate=_BIT_RATE)
            assert isinstance(stream, av.AudioStream)
            for part in parts:
                frame = av.AudioFrame.from_ndarray(part[None], format="flt", layout="mono")
                frame.sample_rate = _RATE
                container.mux(stream.encode(frame))
            container.mux(stream.encode(None))
        return file.getvalue()
