import json
import logging
import os
import shutil
import warnings
import wave

import av
import huggingface_hub
import numpy as np
import pytest
from click.testing import CliRunner
from sounds import noise, silence, sound_of, speech, tone, vowel, write

import gistree
from gistree.cli.summarize import minutes
from gistree.document.transcripts.cues import Cue
from gistree.errors import InputError, OptionError
from gistree.readers.audio import media, whisper
from gistree.readers.audio.acoustics import Acoustics, tracks_of
from gistree.readers.audio.clip import check_clip_name, clip
from gistree.readers.audio.media import RATE

pytestmark = pytest.mark.slow

TINY = "openai/whisper-tiny"


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GISTREE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def talk(tmp_path, monkeypatch):
    """A file whose every sound counts as speech."""
    monkeypatch.setattr(whisper, "has_speech", lambda sound: True)
    return write(tmp_path / "talk.wav", vowel(120))


@pytest.fixture
def heard(talk, monkeypatch):
    """Stands in for the model, and lists the start and language of each piece that it is given."""
    calls = []

    def recognize(model, sound, start, language):
        calls.append((start, language))
        return [
            Cue("Route", None, start, start + 0.4, 0.9),
            Cue("-66.", None, start + 0.4, start + 0.9, 0.5, glued=True),
        ], language or "en"

    monkeypatch.setattr(whisper, "load_model", lambda name, progress: None)
    monkeypatch.setattr(whisper, "recognize", recognize)
    return calls


def refusal(path, kind=InputError, **options):
    with pytest.raises(kind) as raised:
        gistree.read(path, **options)
    assert "\n" not in str(raised.value)
    return str(raised.value)


def pitches(sound, *seconds):
    acoustics = Acoustics(None, tracks_of(sound))
    return [round(acoustics.measure(second, second + 0.1)["pitch"], -1) for second in seconds]


@pytest.mark.parametrize("suffix", ".wav .mp3 .m4a .aac .flac .ogg .webm .mp4 .mkv .mov".split())
def test_formats_keep_their_times_and_level(tmp_path, suffix):
    path = write(tmp_path / f"a{suffix}", np.concatenate([tone(200), tone(300)]), layout="stereo")
    assert media.checked_duration(path) == pytest.approx(2, abs=0.2)
    assert pitches(sound_of(path), 0.7, 1.2) == [200, 300]
    assert sound_of(path).std() == pytest.approx(0.1, rel=0.15)


@pytest.mark.parametrize("suffix", [".mp4", ".mkv"])
def test_sound_that_starts_late_and_ends_early_keeps_the_videos_times(tmp_path, suffix):
    path = write(tmp_path / f"a{suffix}", tone(200), video=8, start=2)
    assert media.checked_duration(path) == pytest.approx(8, abs=0.2)
    assert pitches(sound_of(path), 0.5, 1.7, 2.2) == [0, 0, 200]


def test_joined_files_are_read_through(tmp_path):
    first = write(tmp_path / "a.mp3", tone(200, 2)).read_bytes()
    second = write(tmp_path / "b.mp3", tone(300, 2), layout="stereo").read_bytes()
    (tmp_path / "both.mp3").write_bytes(first + second)
    assert media.checked_duration(tmp_path / "both.mp3") > 4
    assert pitches(sound_of(tmp_path / "both.mp3"), 1, 3) == [200, 300]


def test_a_title_need_not_be_utf8(tmp_path):
    path = write(tmp_path / "a.wav", tone(200))
    tagged = path.read_bytes().replace(b"ISFT", b"INAM").replace(b"Lavf", b"Caf\xe9")
    assert b"Caf\xe9" in tagged
    path.write_bytes(tagged)
    assert media.checked_duration(path) == pytest.approx(1)


def test_files_that_state_no_length_are_not_taken_for_cut(tmp_path):
    piped = write(tmp_path / "a.wav", tone(200))
    piped.write_bytes(b"RIFF\xff\xff\xff\xff" + piped.read_bytes()[8:])
    assert media.checked_duration(piped) == pytest.approx(1)
    # The low bit rate of its opening makes FFmpeg guess many times the true length.
    uneven = write(tmp_path / "a.aac", np.concatenate([silence(8), vowel(120, seconds=8)]))
    assert media.checked_duration(uneven) == pytest.approx(16, abs=0.2)


@pytest.mark.parametrize("share", [0, 0.001, 0.5])
@pytest.mark.parametrize("name", ["a.wav", "a.mp3", "a.m4a", "indexed.m4a", "a.flac", "a.mkv"])
def test_a_truncated_file_is_refused(tmp_path, name, share):
    path = write(tmp_path / name, noise(6), **({"movflags": "faststart"} if "indexed" in name else {}))
    os.truncate(path, int(path.stat().st_size * share))
    assert "damaged" in refusal(path)


@pytest.mark.parametrize("share", [0.6, 0.9])
def test_a_wma_file_is_held_to_the_size_that_it_states(tmp_path, share):
    path = write(tmp_path / "a.wma", noise(4))
    assert media.checked_duration(path) == pytest.approx(4, abs=0.1)
    os.truncate(path, int(path.stat().st_size * share))
    assert "cut short" in refusal(path)


@pytest.mark.parametrize("channels", [6, 9, 32])
@pytest.mark.parametrize(("width", "kind"), [(2, "<i2"), (4, "<i4")])
def test_any_number_of_channels_is_mixed_down(tmp_path, channels, width, kind):
    with wave.open(str(tmp_path / "a.wav"), "wb") as file:
        file.setparams((channels, width, RATE, 0, "NONE", ""))
        file.writeframes(np.repeat(tone(200) * np.iinfo(kind).max, channels).astype(kind).tobytes())
    assert np.allclose(sound_of(tmp_path / "a.wav"), tone(200), atol=0.001)


def test_files_without_speech_each_say_why(tmp_path, capfd):
    (tmp_path / "text.mp3").write_text("These are the minutes of the meeting.\n" * 200)
    assert refusal(tmp_path / "text.mp3").endswith("text.mp3: not a recording, or a damaged one")
    assert refusal(write(tmp_path / "mute.mp4", None, video=1)).endswith("mute.mp4: the file has no sound")
    for name, sound in {"silence.wav": silence(2), "noise.m4a": noise(2)}.items():
        assert refusal(write(tmp_path / name, sound)).endswith(
            f"{name}: no speech was found in the recording"
        )
    assert capfd.readouterr() == ("", "")


def test_the_limit_on_length(tmp_path, monkeypatch):
    assert "limit of 12 hours" in refusal(write(tmp_path / "a.mkv", tone(200), video=1, start=13 * 3600))
    monkeypatch.setattr(media, "MAX_HOURS", 1 / 3600)
    assert "over the limit" in refusal(write(tmp_path / "unstated.aac", tone(200, 2)))


@pytest.mark.parametrize(
    "script",
    [
        "ffconcat version 1.0\nfile other.mp3\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nother.mp3\n#EXT-X-ENDLIST\n",
    ],
)
def test_a_playlist_under_a_media_name_is_not_followed(folder, heard, script):
    write(folder({"list.mp4": script}) / "other.mp3", tone(200))
    assert "not a recording" in refusal("list.mp4")


def test_the_concat_script_would_be_followed_by_ffmpeg_alone(folder):
    write(folder({"list.mp4": "ffconcat version 1.0\nfile other.mp3\n"}) / "other.mp3", tone(200))
    with av.open("list.mp4") as container:
        assert container.streams.audio


def test_a_long_recording_is_cut_at_pauses_and_keeps_its_first_language(tmp_path, heard, monkeypatch):
    monkeypatch.setattr(media, "_PIECE", 4)
    monkeypatch.setattr(media, "_SEARCHED", 2)
    path = write(tmp_path / "long.wav", np.concatenate([tone(200, 2.8), silence(0.4), tone(300, 2)]))
    [document] = gistree.read(path)
    assert heard == [(0, None), (3, "en")]
    assert (document.text, document.language) == ("Route-66. Route-66.", "en")
    assert document.recording.measure(3.3, 5)["pitch"] == pytest.approx(300, abs=1)


def test_the_cache_goes_by_content_model_and_language(talk, heard):
    [first], [again] = gistree.read(talk), gistree.read(shutil.copy(talk, talk.with_name("copy.wav")))
    assert (len(heard), again.text, again.marks) == (1, first.text, first.marks)
    assert again.recording.measure(0, 1) == first.recording.measure(0, 1)
    assert again.recording.path.name == "copy.wav"
    gistree.read(talk, speech_model=TINY)
    gistree.read(talk, speech_model=f"{TINY}@v2")
    gistree.read(talk, language="French")
    gistree.read(talk, language="fr")
    gistree.read(write(talk, vowel(200)))
    assert [language for _, language in heard] == [None, None, None, "fr", None]


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data[:99] + b"?!" + data[101:]]
)
def test_a_damaged_entry_is_made_again(talk, heard, cache, damage):
    gistree.read(talk)
    [entry] = (cache / "transcripts").iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert gistree.read(talk) == gistree.read(talk)
    assert len(heard) == 2


def test_an_unwritable_cache_is_no_error(talk, heard, cache):
    cache.write_text("a file in the folder's place")
    assert gistree.read(talk)[0].text == "Route-66."


def test_the_cache_follows_xdg(talk, heard, monkeypatch):
    monkeypatch.delenv("GISTREE_CACHE")
    monkeypatch.setenv("XDG_CACHE_HOME", str(talk.parent / "xdg"))
    gistree.read(talk)
    assert any((talk.parent / "xdg/gistree/transcripts").iterdir())


@pytest.mark.parametrize(
    ("files", "why"),
    [
        ({}, "neither a folder nor"),
        ({"config.json": "["}, "no config.json of a Whisper model"),
        ({"config.json": '{"model_type": "bert"}'}, "no config.json of a Whisper model"),
        ({"config.json": '{"model_type": "whisper"}'}, "no tokenizer.json"),
        (
            {"config.json": '{"model_type": "whisper"}', "tokenizer.json": "", "model.safetensors": ""},
            "not be loaded",
        ),
    ],
)
def test_a_wrong_model_stops_a_whole_folder(talk, folder, files, why):
    folder({f".model/{name}": content for name, content in files.items()})
    assert why in refusal(talk.parent, OptionError, speech_model=".model")


def test_a_failed_download_is_one_quiet_error(talk, monkeypatch, caplog):
    def download(name, **options):
        logging.getLogger("huggingface_hub.file_download").warning("Retrying")
        warnings.warn("No token", stacklevel=1)
        raise OSError("404\nNot found")

    monkeypatch.setattr(huggingface_hub, "snapshot_download", download)
    assert "could not be downloaded" in refusal(talk.parent, OptionError, speech_model="nobody/nothing")
    assert not caplog.records


def test_a_models_name_may_pin_its_revision(talk, monkeypatch):
    asked = []

    def download(name, revision, **options):
        asked.append((name, revision))
        raise OSError

    monkeypatch.setattr(huggingface_hub, "snapshot_download", download)
    assert "nobody/nothing --revision v2" in refusal(talk, OptionError, speech_model="nobody/nothing@v2")
    assert set(asked) == {("nobody/nothing", "v2")}


@pytest.mark.parametrize("name", ["clip.wav", "clip.MP3", "clip.m4a"])
def test_a_clip_joins_stretches_in_the_order_given(tmp_path, name):
    one = write(tmp_path / "one.wav", np.concatenate([tone(100, 2), tone(200, 2)]))
    two = write(tmp_path / "two.mp4", tone(300, 2), video=2)
    (tmp_path / name).write_bytes(clip([(one, 2.5, 3.5), (two, 0.5, 1.5), (one, 0.5, 1.5)], name))
    sound = sound_of(tmp_path / name)
    assert pitches(sound, 0.6, 1.5, 2.4, 3.25, 4.1) == [200, 0, 300, 0, 100]
    assert len(sound) / RATE == pytest.approx(3 * 1.35 + 2 * 0.4, abs=0.05)
    assert np.abs(sound[:16]).max() < 0.02


def test_a_clip_plays_neighbours_through_and_stays_within_the_recording(tmp_path, monkeypatch):
    monkeypatch.setattr(media, "_PIECE", 3)
    monkeypatch.setattr(media, "_SEARCHED", 2)
    path = write(tmp_path / "a.wav", tone(200, 4))
    (tmp_path / "clip.wav").write_bytes(clip([(path, 0, 1), (path, 1.1, 9)], "clip.wav"))
    assert np.allclose(sound_of(tmp_path / "clip.wav")[800:-800], tone(200, 4)[800:-800], atol=0.001)
    assert clip([(path, 20, 21)], "clip.wav")
    assert clip([], "clip.m4a")


def test_the_clip_of_minutes_plays_their_lines(tmp_path, monkeypatch):
    said = ["We'll go with the hall.", "The barn has no parking at all.", "I'll pay the deposit by Friday."]
    cues = [Cue(text, None, 3 * at, 3 * at + 1, 0.9) for at, text in enumerate(said)]
    monkeypatch.setattr(whisper, "has_speech", lambda sound: True)
    monkeypatch.setattr(whisper, "load_model", lambda name, progress: None)
    monkeypatch.setattr(whisper, "recognize", lambda *heard: (cues, "en"))
    path, cut = write(tmp_path / "call.wav", tone(200, 9)), tmp_path / "clip.wav"
    done = CliRunner().invoke(minutes, [str(path), "--sentences", "2", "--clip", str(cut)])
    assert "Decisions\n1  [00:00] We'll go" in done.output and "Actions\n2  [00:06] I'll pay" in done.output
    assert len(sound_of(cut)) / RATE == pytest.approx(2.5, abs=0.6)


def test_clip_errors(tmp_path):
    with pytest.raises(OptionError, match=r"\.wav, \.mp3 or \.m4a"):
        check_clip_name("clip.txt")
    with pytest.raises(InputError, match=r"gone\.wav: no such file"):
        clip([(tmp_path / "gone.wav", 0, 1)], "clip.wav")


def test_real_recognition(tmp_path, run, cache):
    first = speech("The city council voted to build a new school next year.", tmp_path)
    second = speech("The people of the city will pay for the school with their taxes.", tmp_path)
    sound = np.concatenate([silence(3), first, silence(5), second, silence(3)])
    path, cut = write(tmp_path / "talk.m4a", sound), tmp_path / "clip.mp3"
    command = ["summarize", path, "--speech-model", TINY, "--ratio", "1", "--format", "json"]

    done = run(*command, "--clip", cut)
    assert (done.returncode, done.stderr) == (0, "")
    one, two = sorted(json.loads(done.stdout)["sentences"], key=lambda sentence: sentence["start"])
    assert "new school" in one["text"].lower()
    assert "pay for" in two["text"].lower()
    times = np.cumsum([3 * RATE, len(first), 5 * RATE, len(second)]) / RATE
    assert [one["time"], one["time_end"], two["time"], two["time_end"]] == pytest.approx(times, abs=0.7)
    assert 80 < one["acoustics"]["pitch"] < 130
    assert one["acoustics"]["pause_after"] == pytest.approx(5, abs=1)
    assert len(sound_of(cut)) / RATE == pytest.approx((len(first) + len(second)) / RATE + 1, abs=1.5)

    # With the transcript kept, no model is needed; the converted one serves as a folder.
    [converted] = (cache / "models").iterdir()
    model = str(converted.rename(tmp_path / "model"))
    assert run(*command).stdout == done.stdout
    assert not any((cache / "models").iterdir())
    video = write(tmp_path / "talk.mp4", sound_of(cut), video=1)
    [document] = gistree.read(video, speech_model=model, language="English")
    assert "new school" in document.text.lower()
    assert "pay for" in document.text.lower()
    assert "language 'zu'" in refusal(video, OptionError, speech_model=model, language="zu")
