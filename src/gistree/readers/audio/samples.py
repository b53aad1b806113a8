"""A file's sound as mono samples, a piece at a time, so that its length does not matter to memory."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer
from numpy.typing import NDArray

from gistree.errors import InputError
from gistree.readers.audio.media import DAMAGED, check_duration, open_media, start_of

Samples = NDArray[np.float32]

# Whisper's, and so that of all analysis.
RATE = 16_000

# In seconds.
_PIECE, _SEARCHED, _PAUSE = 300, 30, 0.4
_SMALLEST_GAP, _MOST_DAMAGE = 0.1, 2.0


def pieces(path: Path, rate: int = RATE) -> Iterator[Samples]:
    """Of about five minutes, cut at a pause so that no word is split. A cut falls on a tenth of a second."""
    held: list[Samples] = []
    size = 0
    with open_media(path) as container:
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
    start, position = start_of(container), 0
    for frame in _resampled(_decoded(container), rate):
        due = round(((frame.time or 0) - start) * rate)
        check_duration(max(due, position) / rate)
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


def _decoded(container: InputContainer) -> Iterator[av.AudioFrame]:
    """Players pass over a few bad packets, such as a stray tag in an MP3, and so does this."""
    lost = 0.0
    for packet in container.demux(container.streams.audio[0]):
        try:
            yield from packet.decode()
        except av.InvalidDataError:
            lost += float((packet.duration or 0) * (packet.time_base or 0))
            if lost > _MOST_DAMAGE:
                raise InputError(DAMAGED) from None
