"""Pitch by YIN (de Cheveigné and Kawahara, 2002), for many frames at once."""

import numpy as np
from numpy.typing import NDArray

from gistree.readers.audio.samples import RATE

Floats = NDArray[np.float64]

# Periods in samples, for 600 Hz down to 55 Hz.
_SHORTEST, _LONGEST = RATE // 600, RATE // 55
# The deepest dip is often a multiple of the period, so the first that comes this near to it is taken.
_NEAR = 0.1
_MOST_APERIODIC = 0.25
_TINY = 1e-12


def pitch_of(frames: Floats) -> tuple[Floats, Floats]:
    """Each row's pitch in Hz, and its normalized cross-correlation at that lag; zeros if it is unvoiced."""
    products, energies = _lagged(frames)
    difference = np.maximum(energies[:, :1] + energies - 2 * products, 0)
    lags = np.arange(difference.shape[1])
    aperiodicity = (difference * lags + _TINY) / (difference.cumsum(axis=1) + _TINY)

    within, following = aperiodicity[:, _SHORTEST:-1], aperiodicity[:, _SHORTEST + 1 :]
    is_dip = (within <= within.min(axis=1, keepdims=True) + _NEAR) & (within < following)
    rows, lag = np.arange(len(frames)), is_dip.argmax(axis=1) + _SHORTEST
    is_voiced = is_dip.any(axis=1) & (aperiodicity[rows, lag] < _MOST_APERIODIC)

    # A parabola through the dip gives the period between samples.
    before, at, after = (difference[rows, lag + step] for step in (-1, 0, 1))
    shift = np.clip((before - after) / (2 * np.maximum(before - 2 * at + after, _TINY)), -1, 1)
    correlation = products[rows, lag] / np.sqrt(energies[:, 0] * energies[rows, lag] + _TINY**2)
    return is_voiced * RATE / (lag + shift), is_voiced * np.clip(correlation, 0, 1)


def _lagged(frames: Floats) -> tuple[Floats, Floats]:
    """By lag: the product of a frame's opening with the stretch that much later, and its energy."""
    size = frames.shape[1]
    width = size - _LONGEST
    spectra = np.fft.rfft(frames) * np.fft.rfft(frames[:, :width], size).conj()
    sums = np.pad(np.square(frames).cumsum(axis=1), ((0, 0), (1, 0)))
    return np.fft.irfft(spectra, size)[:, : _LONGEST + 1], sums[:, width:] - sums[:, :-width]
