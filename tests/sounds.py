"""Signals with known properties, and media files that hold them."""

import subprocess
from fractions import Fraction

import av
import numpy as np

from gistree.readers.audio.media import RATE, pieces

_CODECS = {
    ".wav": "pcm_s16le",
    ".mp3": "libmp3lame",
    ".flac": "flac",
    ".ogg": "libopus",
    ".webm": "libopus",
    ".wma": "wmav2",
}


def silence(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


def tone(pitch, seconds=1.0, level=-20):
    return _at_level(np.sin(2 * np.pi * pitch * np.arange(round(seconds * RATE)) / RATE), level)


def noise(seconds=1.0, level=-20):
    return _at_level(np.random.default_rng(0).normal(size=round(seconds * RATE)), level)


def vowel(pitch, formants=(700, 1200, 2600), seconds=1.0, level=-20):
    """The harmonics of a pitch, falling 6 dB an octave, through five resonances."""
    harmonics = np.arange(pitch, RATE / 2, pitch)
    response = 1 / harmonics.astype(complex)
    for formant in (*formants, 3500, 4500):
        pole = 2 * np.pi * (-45 + 1j * formant)
        response *= abs(pole) ** 2 / (
            (2j * np.pi * harmonics - pole) * (2j * np.pi * harmonics - pole.conjugate())
        )
    times = np.arange(round(seconds * RATE)) / RATE
    return _at_level((response @ np.exp(2j * np.pi * np.outer(harmonics, times))).real, level)


def speech(text, folder):
    subprocess.run(["espeak-ng", "-v", "en-us", "-s", "140", "-w", folder / "espeak.wav", text], check=True)
    return sound_of(folder / "espeak.wav")


def sound_of(path):
    return np.concatenate(list(pieces(path)))


def write(path, sound, *, video=0, start=0, layout="mono", **options):
    """A file in the format that its name calls for, with `video` seconds of pictures."""
    with av.open(str(path), "w", options=options) as container:
        pictures = container.add_stream("mpeg4", rate=5, width=32, height=32) if video else None
        if sound is not None:
            stream = container.add_stream(_CODECS.get(path.suffix, "aac"), rate=RATE, layout=layout)
            if path.suffix == ".wma":
                stream.bit_rate = 128_000
            channels = np.tile(sound, (len(av.AudioLayout(layout).channels), 1))
            frame = av.AudioFrame.from_ndarray(channels, format="fltp", layout=layout)
            frame.sample_rate, frame.time_base, frame.pts = RATE, Fraction(1, RATE), start * RATE
            container.mux([*stream.encode(frame), *stream.encode(None)])
        if pictures:
            for number in range(5 * video):
                picture = av.VideoFrame.from_ndarray(np.zeros((32, 32, 3), np.uint8))
                picture.pts = number
                container.mux(pictures.encode(picture))
            container.mux(pictures.encode(None))
    return path


def _at_level(signal, level):
    return (signal * 10 ** (level / 20) / np.sqrt(np.mean(signal**2))).astype(np.float32)
