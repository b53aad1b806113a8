"""How a recording sounds: energy, pitch and formants by frame, and their statistics over any stretch."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from gistree.readers.audio.media import RATE, Samples

Floats = NDArray[np.float64]
# A row a frame: energy, pitch, cross-correlation and three formants.
Tracks = NDArray[np.float32]

_FRAMES_A_SECOND = 50
_HOP, _WIDTH = RATE // _FRAMES_A_SECOND, 768
_BATCH = 500
# In dB of full scale. Under the first, a steady tone is hum and no voice.
_QUIETEST_VOICE, _SILENCE = -60.0, -90.0


# In samples, for 600 Hz down to 55 Hz.
_SHORTEST_PERIOD, _LONGEST_PERIOD = RATE // 600, RATE // 55
# The deepest dip is often a multiple of the period, so the first that comes this near to it is taken.
_NEARLY_DEEPEST = 0.1
_MOST_APERIODIC = 0.25
_TINY = 1e-12

# Five formants lie under 5 kHz. Each takes two poles, and the slope of the voice takes two more.
_FORMANT_CEILING, _POLES = 5000, 12
_SPECTRUM_SIZE = 1024
# Of a formant, in Hz. Other poles shape the slope and are no resonance.
_LOWEST_FORMANT, _WIDEST_FORMANT = 150, 500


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
    """The tracks of a sound's pieces can be joined, if the cuts fall between frames."""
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
    pitch, correlation = _pitch(frames)
    pitch[energy < _QUIETEST_VOICE] = 0
    formants = np.zeros((len(frames), 3))
    formants[pitch > 0] = _formants(frames[pitch > 0])
    return np.column_stack([energy, pitch, correlation, formants])


def _mean_level(decibels: Floats) -> float:
    return float(10 * np.log10(np.mean(10 ** (decibels / 10))))


def _rounded(statistic: Callable[[Floats], float], values: Floats, digits: int = 1) -> float:
    return round(float(statistic(values)), digits) if len(values) else 0.0


def _pitch(frames: Floats) -> tuple[Floats, Floats]:
    """Each row's pitch in Hz, and its normalized cross-correlation at that lag; zeros if it is unvoiced.

    By YIN (de Cheveigné and Kawahara, 2002).
    """
    products, energies = _lagged(frames)
    difference = np.maximum(energies[:, :1] + energies - 2 * products, 0)
    lags = np.arange(difference.shape[1])
    aperiodicity = (difference * lags + _TINY) / (difference.cumsum(axis=1) + _TINY)

    within, following = aperiodicity[:, _SHORTEST_PERIOD:-1], aperiodicity[:, _SHORTEST_PERIOD + 1 :]
    is_dip = (within <= within.min(axis=1, keepdims=True) + _NEARLY_DEEPEST) & (within < following)
    rows, lag = np.arange(len(frames)), is_dip.argmax(axis=1) + _SHORTEST_PERIOD
    is_voiced = is_dip.any(axis=1) & (aperiodicity[rows, lag] < _MOST_APERIODIC)

    # A parabola through the dip gives the period between samples.
    before, at, after = (difference[rows, lag + step] for step in (-1, 0, 1))
    shift = np.clip((before - after) / (2 * np.maximum(before - 2 * at + after, _TINY)), -1, 1)
    correlation = products[rows, lag] / np.sqrt(energies[:, 0] * energies[rows, lag] + _TINY**2)
    return is_voiced * RATE / (lag + shift), is_voiced * np.clip(correlation, 0, 1)


def _lagged(frames: Floats) -> tuple[Floats, Floats]:
    """By lag: the product of a frame's opening with the stretch that much later, and its energy."""
    size = frames.shape[1]
    width = size - _LONGEST_PERIOD
    spectra = np.fft.rfft(frames) * np.fft.rfft(frames[:, :width], size).conj()
    sums = np.pad(np.square(frames).cumsum(axis=1), ((0, 0), (1, 0)))
    return np.fft.irfft(spectra, size)[:, : _LONGEST_PERIOD + 1], sums[:, width:] - sums[:, :-width]


def _formants(frames: Floats) -> Floats:
    """Each row's first three formants in Hz, by linear prediction; zeros if it has fewer."""
    poles = _poles(_predictors(frames))
    frequencies = np.angle(poles) * _FORMANT_CEILING / np.pi
    is_narrow = np.abs(poles) > np.exp(-np.pi * _WIDEST_FORMANT / (2 * _FORMANT_CEILING))
    is_formant = (
        is_narrow & (frequencies > _LOWEST_FORMANT) & (frequencies < _FORMANT_CEILING - _LOWEST_FORMANT)
    )
    first = np.sort(np.where(is_formant, frequencies, np.inf), axis=1)[:, :3]
    return np.where(np.isfinite(first[:, 2:]), first, 0.0)


def _predictors(frames: Floats) -> Floats:
    """By the autocorrelation method. Cutting the spectrum at the ceiling takes the place of resampling."""
    emphasized = frames[:, 1:] - 0.97 * frames[:, :-1]
    spectra = np.fft.rfft(emphasized * np.hamming(emphasized.shape[1]), _SPECTRUM_SIZE)
    correlations = np.fft.irfft(np.abs(spectra[:, : _SPECTRUM_SIZE * _FORMANT_CEILING // RATE + 1]) ** 2)
    # A trace of noise keeps the equations solvable for a pure tone.
    correlations[:, 0] = correlations[:, 0] * (1 + 1e-6) + 1e-12
    lags = np.arange(_POLES)
    toeplitz = correlations[:, np.abs(lags[:, None] - lags)]
    return np.asarray(np.linalg.solve(toeplitz, correlations[:, 1 : _POLES + 1, None])[:, :, 0], float)


def _poles(predictors: Floats) -> NDArray[np.complex128]:
    companions = np.tile(np.eye(_POLES, k=-1), (len(predictors), 1, 1))
    companions[:, 0] = predictors
    return np.linalg.eigvals(companions).astype(complex)
