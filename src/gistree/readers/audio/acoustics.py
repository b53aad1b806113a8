"""How a recording sounds: tracks measured once, frame by frame, and their statistics over any stretch."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from gistree.readers.audio.formants import formants_of
from gistree.readers.audio.pitch import Floats, pitch_of
from gistree.readers.audio.samples import RATE, Samples

# A row a frame: energy, pitch, cross-correlation and three formants.
Tracks = NDArray[np.float32]

_FRAMES_A_SECOND = 50
_HOP, _WIDTH = RATE // _FRAMES_A_SECOND, 768
_BATCH = 500
# In dB of full scale. Under the first, a steady tone is hum and no voice.
_QUIETEST_VOICE, _SILENCE = -60.0, -90.0


@dataclass(frozen=True, eq=False)
class Acoustics:
    path: Path
    tracks: Tracks = field(repr=False)

    def measure(self, start: float, end: float) -> dict[str, float]:
        """Energy is in dB of full scale, -90 for silence. The rest is of voiced frames, or else 0."""
        first = max(round(start * _FRAMES_A_SECOND), 0)
        frames = self.tracks[first : max(round(end * _FRAMES_A_SECOND), first + 1)].astype(float)
        energy = frames[:, 0] if len(frames) else np.array([_SILENCE])
        _, pitch, correlation, *formants = frames[frames[:, 1] > 0].T
        return {
            "pitch": _rounded(np.mean, pitch),
            "pitch_min": _rounded(np.min, pitch),
            "pitch_max": _rounded(np.max, pitch),
            "pitch_deviation": _rounded(np.std, pitch),
            "energy": _rounded(_mean_level, energy),
            "energy_max": _rounded(np.max, energy),
            "energy_deviation": _rounded(np.std, energy),
            **{f"formant_{n}": _rounded(np.mean, track[track > 0]) for n, track in enumerate(formants, 1)},
            "cross_correlation": _rounded(np.mean, correlation, digits=3),
        }


def tracks_of(sound: Samples) -> Tracks:
    """Those of pieces can be joined, if the cuts fall between frames."""
    padded = np.pad(sound, ((_WIDTH - _HOP) // 2, _WIDTH))
    frames = sliding_window_view(padded, _WIDTH)[: len(sound) : _HOP]
    tracks = np.zeros((len(frames), 6), np.float32)
    for first in range(0, len(frames), _BATCH):
        tracks[first : first + _BATCH] = _measured(frames[first : first + _BATCH].astype(float))
    # A median of three drops the lone frames that are an octave off, or voiced by chance.
    pitch = np.pad(tracks[:, 1], 1)
    tracks[:, 1] = np.median([pitch[:-2], pitch[1:-1], pitch[2:]], axis=0) * (tracks[:, 1] > 0)
    return tracks


def _measured(frames: Floats) -> Floats:
    frames = frames - frames.mean(axis=1, keepdims=True)
    energy = 10 * np.log10(np.maximum(np.square(frames).mean(axis=1), 10 ** (_SILENCE / 10)))
    pitch, correlation = pitch_of(frames)
    pitch[energy < _QUIETEST_VOICE] = 0
    formants = np.zeros((len(frames), 3))
    formants[pitch > 0] = formants_of(frames[pitch > 0])
    return np.column_stack([energy, pitch, correlation, formants])


def _mean_level(decibels: Floats) -> float:
    return float(10 * np.log10(np.mean(10 ** (decibels / 10))))


def _rounded(statistic: Callable[[Floats], float], values: Floats, digits: int = 1) -> float:
    return round(float(statistic(values)), digits) if len(values) else 0.0
