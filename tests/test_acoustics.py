import math
import pickle
from pathlib import Path

import numpy as np
import pytest
from sounds import noise, silence, tone, vowel

from gistree.readers.audio.acoustics import Acoustics, tracks_of

pytestmark = pytest.mark.slow

VOICED = "pitch pitch_min pitch_max pitch_deviation formant_1 formant_2 formant_3 cross_correlation".split()


def acoustics(*sounds):
    return Acoustics(Path("a.wav"), tracks_of(np.concatenate(sounds)))


def measure(sound):
    return acoustics(sound).measure(0.1, 0.9)


@pytest.mark.parametrize("signal", [tone, vowel])
@pytest.mark.parametrize("pitch", [60, 87, 123, 211, 347, 520])
def test_pitch(signal, pitch):
    found = measure(signal(pitch))
    assert [found["pitch_min"], found["pitch"], found["pitch_max"]] == pytest.approx([pitch] * 3, rel=0.005)
    assert found["cross_correlation"] > 0.95


def test_pitch_statistics_pass_over_silence():
    found = acoustics(vowel(100), silence(1), vowel(200)).measure(0, 3)
    expected = {"pitch": 150, "pitch_min": 100, "pitch_max": 200, "pitch_deviation": 50}
    assert {key: found[key] for key in expected} == pytest.approx(expected, abs=2)


def test_noise_lowers_the_correlation_but_leaves_the_pitch():
    found = measure(vowel(140) + noise(level=-30))
    assert found["pitch"] == pytest.approx(140, rel=0.01)
    assert found["cross_correlation"] == pytest.approx(1 / 1.1, abs=0.02)


@pytest.mark.parametrize("level", [-6, -20, -50])
def test_energy_whatever_the_offset(level):
    found = measure(tone(250, level=level) + np.float32(0.1))
    assert [found["energy"], found["energy_max"], found["energy_deviation"]] == [level, level, 0]


def test_energy_is_that_of_the_mean_power():
    found = acoustics(tone(250, level=-10), tone(250, level=-30)).measure(0.1, 1.9)
    assert [found["energy"], found["energy_max"], found["energy_deviation"]] == pytest.approx(
        [-13, -10, 10], abs=0.2
    )


@pytest.mark.parametrize("pitch", [100, 130])
@pytest.mark.parametrize(
    "formants", [(730, 1090, 2440), (270, 2290, 3010), (300, 870, 2240), (530, 1840, 2480)]
)
def test_formants(pitch, formants):
    found = measure(vowel(pitch, formants))
    assert [found[f"formant_{number}"] for number in (1, 2, 3)] == pytest.approx(formants, abs=40)


@pytest.mark.parametrize(("sound", "energy"), [(noise(), -20), (silence(1), -90), (tone(60, level=-70), -70)])
def test_nothing_is_voiced_in_noise_silence_or_faint_hum(sound, energy):
    found = measure(sound)
    assert [found[key] for key in VOICED] == [0] * len(VOICED)
    assert found["energy"] == pytest.approx(energy, abs=0.2)


@pytest.mark.parametrize("sound", [vowel(120), tone(200), silence(0), silence(0.001)])
@pytest.mark.parametrize("stretch", [(0, 1), (0.5, 0.5), (0.8, 0.2), (-1, 0.3), (5, 9)])
def test_any_stretch_gives_the_same_keys_and_plain_numbers(sound, stretch):
    found = acoustics(sound).measure(*stretch)
    assert set(found) == {*VOICED, "energy", "energy_max", "energy_deviation"}
    assert all(type(value) is float and math.isfinite(value) for value in found.values())


def test_tracks_of_pieces_join_and_pickle():
    first, second = np.concatenate([vowel(100), silence(11)]), np.concatenate([silence(1), vowel(200)])
    whole = acoustics(first, second)
    assert np.allclose(np.concatenate([tracks_of(first), tracks_of(second)]), whole.tracks)
    assert pickle.loads(pickle.dumps(whole)).measure(13, 14) == whole.measure(13, 14)
