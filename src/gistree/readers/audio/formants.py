"""Formants by linear prediction, for many frames at once."""

import numpy as np
from numpy.typing import NDArray

from gistree.readers.audio.pitch import Floats
from gistree.readers.audio.samples import RATE

# Five formants lie under 5 kHz. Each takes two poles, and the slope of the voice takes two more.
_CEILING, _ORDER = 5000, 12
_SPECTRUM = 1024
# In Hz. Other poles shape the slope and are no resonance.
_LOWEST, _WIDEST = 150, 500


def formants_of(frames: Floats) -> Floats:
    """Each row's first three formants in Hz; zeros if it has fewer."""
    poles = _poles(_predictors(frames))
    frequencies = np.angle(poles) * _CEILING / np.pi
    is_narrow = np.abs(poles) > np.exp(-np.pi * _WIDEST / (2 * _CEILING))
    is_formant = is_narrow & (frequencies > _LOWEST) & (frequencies < _CEILING - _LOWEST)
    first = np.sort(np.where(is_formant, frequencies, np.inf), axis=1)[:, :3]
    return np.where(np.isfinite(first[:, 2:]), first, 0.0)


def _predictors(frames: Floats) -> Floats:
    """By the autocorrelation method. Cutting the spectrum at the ceiling takes the place of resampling."""
    emphasized = frames[:, 1:] - 0.97 * frames[:, :-1]
    spectra = np.fft.rfft(emphasized * np.hamming(emphasized.shape[1]), _SPECTRUM)
    correlations = np.fft.irfft(np.abs(spectra[:, : _SPECTRUM * _CEILING // RATE + 1]) ** 2)
    # A trace of noise keeps the equations solvable for a pure tone.
    correlations[:, 0] = correlations[:, 0] * (1 + 1e-6) + 1e-12
    lags = np.arange(_ORDER)
    toeplitz = correlations[:, np.abs(lags[:, None] - lags)]
    return np.asarray(np.linalg.solve(toeplitz, correlations[:, 1 : _ORDER + 1, None])[:, :, 0], float)


def _poles(predictors: Floats) -> NDArray[np.complex128]:
    companions = np.tile(np.eye(_ORDER, k=-1), (len(predictors), 1, 1))
    companions[:, 0] = predictors
    return np.linalg.eigvals(companions).astype(complex)
