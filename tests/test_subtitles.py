"""Captions, and transcripts as JSON or as a table."""

import json
import re

import pytest
from texts import codes

from gistree import InputError, read, summarize

SRT = """\
1
00:00:01,000 --> 00:00:02,500
<i>The café's pump</i>
failed at

2
00:00:02,500 --> 00:00:04,000
noon. [Music] Crews &amp; cranes came.

3
00:01:04,250 --> 00:01:06,000
{\\an8}- Who paid the crews
- ♪ The council paid. ♪
"""
SBV = re.sub(r"\d\n0(.{7}),(...) --> 0(.{7}),(...)", r"\1.\2,\3.\4", SRT)
ASS = """\
[Script Info]
ScriptType: v4.00+

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
Dialogue: 0,0:01:04.25,0:01:06.00,Default,,0,0,0,,{\\an8}- Who paid the crews\\N- ♪ The council paid. ♪
Comment: 0,0:00:00.00,0:00:01.00,Default,,0,0,0,,Check this line.
Dialogue: 0,0:00:00.00,0:00:01.00,Sign,,0,0,0,,{\\p1}m 0 0 l 100 0{\\p0}
Dialogue: 0,0:00:01.00,0:00:02.50,Default,,0,0,0,,{\\i1}The café's pump{\\i0}\\Nfailed at
Dialogue: 0,0:00:02.50,0:00:04.00,Default,,0,0,0,,noon. {or midday?}[Music] Crews & cranes came.
"""


@pytest.fixture
def lines(folder):
    def of(name, content):
        folder({name: content})
        (document,) = read(name)
        found = summarize(document, ratio=1).sentences
        assert all(document.text[line.start : line.end] == line.text for line in found)
        return [(line.text, line.speaker, line.time, line.time_end) for line in found]

    return of


def vtt(*cues):
    return "WEBVTT\n\nNOTE not speech\n\n" + "".join(
        f"id-{start}\n00:00:{start:06.3f} --> 00:00:{end:06.3f}\n{text}\n\n" for start, end, text in cues
    )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.srt", SRT),
        ("a.SRT", SRT.replace("\n", "\r\n").encode("utf-16")),
        ("a.srt", SRT.replace("♪", "").encode("cp1252")),
        ("a.srt", "\n\nMy film\n\n" + SRT.replace("\n", " \n")),
        ("a.txt", SRT),
        ("a.srt", SRT.replace("\n2\n", "\n").replace("1\n0", "0", 1).replace("04,000", "04")),
        ("a.srt", SRT.replace("\n3\n", "\n\ufeff1\n")),
        ("a.vtt", "WEBVTT\n \n" + SRT.replace(",", ".").replace("\n\n", "\n \n")),
        ("a.srt", "WEBVTT\n\n" + SRT.replace(",", ".")),
        ("a.vtt", "WEBVTT\n\n" + SRT.replace(",", ".").replace(" --> ", "\t-->\t")),
        ("a.vtt", "WEBVTT\n\n" + SRT.replace(",", ".").replace(" --> ", "\t-->\t", 1)),
        ("a.sbv", SBV),
        ("a.txt", SBV.replace("\n", "\r\n")),
        ("a.ass", ASS),
        ("a.SSA", ASS.replace("Dialogue", "dialogue").encode("utf-16")),
        ("a.txt", ASS),
    ],
)
def test_cues_join_into_sentences_without_their_markup(lines, name, content):
    assert lines(name, content) == [
        ("The café's pump failed at noon.", None, 1, 4),
        ("Crews & cranes came.", None, 2.5, 4),
        ("Who paid the crews", None, 64.25, 66),
        ("The council paid.", None, 64.25, 66),
    ]


def test_ruby_text_is_not_speech(lines):
    assert lines("a.vtt", vtt((1, 2, "<ruby>漢<rt>kan</rt></ruby>字很难。")))[0][0] == "漢字很难。"


def test_a_change_of_voice_ends_a_sentence(lines):
    content = vtt(
        (1, 2, "<v Ann O&apos;Lee>We start with</v>"),
        (2, 3, "<v.loud Bob>the budget.</v> <v Ann>No cranes.</v>"),
    )
    assert [line[:2] for line in lines("a.vtt", content)] == [
        ("We start with", "Ann O'Lee"),
        ("the budget.", "Bob"),
        ("No cranes.", "Ann"),
    ]


def test_a_speaker_in_the_cue_text_is_metadata(lines):
    content = vtt((1, 2, "Chair: We start with"), (2, 3, "Chair: the budget."))
    assert lines("a.vtt", content) == [("We start with the budget.", "Chair", 1, 3)]


@pytest.mark.parametrize(
    "name", ["bob ray", "Bob's iPhone 12", "+1 415 555 0100", "Kim [Acme]", "Jo 🌻", "[SPEAKER_01]"]
)
def test_any_display_name_is_a_speaker_where_every_caption_has_one(lines, name):
    content = vtt((1, 2, "Ann Lee: We have two\nChoices: buy or rent."), (2, 3, f"{name}: Rent cranes."))
    assert [line[:2] for line in lines("a.vtt", content)] == [
        ("We have two Choices: buy or rent.", "Ann Lee"),
        ("Rent cranes.", name.removeprefix("[").replace("1]", "1")),
    ]


def test_a_lone_colon_in_a_caption_is_no_speaker(lines):
    cues = [
        (n, n + 1, text)
        for n, text in enumerate(["NASA: it paid.", "Rain fell.", "Roads shut.", "Buses ran.", "Dams held."])
    ]
    assert lines("a.vtt", vtt(*cues))[0][:2] == ("NASA: it paid.", None)


@pytest.mark.parametrize(
    "texts",
    [
        ["<v Host>we open the", "we open the\ngate at nine", "gate at nine"],
        ["<v Host>we open", "we open the gate", "we open the gate at nine"],
    ],
)
def test_rolling_captions_are_said_once(lines, texts):
    content = vtt(*((start, start + 2, text) for start, text in zip([1, 3, 5], texts, strict=True)))
    assert [line[:3] for line in lines("a.vtt", content)] == [("we open the gate at nine", "Host", 1)]


def test_pauses_cut_speech_without_punctuation(lines):
    content = vtt(
        (1, 2, "first unplug the pump"), (2, 3, "and drain the housing"), (4, 5, "the seal fails most often")
    )
    assert [line[0] for line in lines("a.vtt", content)] == [
        "first unplug the pump and drain the housing",
        "the seal fails most often",
    ]


def test_youtubes_word_times_show_the_pauses(lines):
    first = "unplug<00:00:01.400><c> the</c><00:00:01.600><c> pump</c><00:00:04.000><c> seals</c>"
    content = vtt(
        (1, 4.3, f" \n{first}"),
        (4.3, 4.31, "unplug the pump seals\n "),
        (4.31, 6, "unplug the pump seals\nfail"),
    )
    assert [(line[0], line[2]) for line in lines("a.vtt", content)] == [
        ("unplug the pump", 1),
        ("seals fail", 4),
    ]


WORDS = [(" Rain", 1, 1.5), (" fell.", 1.5, 2), (" COVID", 3, 3.5), ("-19", 3.5, 4), (" spread.", 4, 5)]


@pytest.mark.parametrize(("word_key", "space"), [("word", " "), ("text", "")])
def test_whisper_words_give_each_sentence_its_own_times(lines, word_key, space):
    words = [{word_key: text.replace(" ", space), "start": start, "end": end} for text, start, end in WORDS]
    segment = {"start": 0, "end": 9, "text": " Rain fell. COVID-19 spread.", "speaker": "S1", "words": words}
    assert lines("a.json", json.dumps({"segments": [segment], "language": "english"})) == [
        ("Rain fell.", "S1", 1, 2),
        ("COVID-19 spread.", "S1", 3, 5),
    ]


@pytest.mark.parametrize(
    "data",
    [
        {"text": "x", "segments": [{"start": 1, "end": 2, "text": " Rain fell."}]},
        {"text": "x", "chunks": [{"timestamp": [1, 2], "text": " Rain fell."}]},
        {
            "transcription": [
                {"timestamps": {"from": "00:00:01,000", "to": "00:00:02,000"}, "text": " Rain fell."}
            ]
        },
        {
            "text": "Rain fell.",
            "words": [{"word": "Rain", "start": 1, "end": 1.5}, {"word": "fell", "start": 1.5, "end": 2}],
        },
        {
            "text": "Rain fell.",
            "words": [
                {"text": "Rain", "start": 1000, "end": 1500},
                {"text": "fell.", "start": 1500, "end": 2000},
            ],
        },
        [{"start": "1.0", "end": 2, "text": "Rain fell."}],
        [{"start": 1, "duration": 1, "text": "Rain fell."}],
    ],
)
def test_the_kin_of_whispers_json_are_read(lines, data):
    assert lines("a.json", json.dumps(data)) == [("Rain fell.", None, 1, 2)]


TURNS = [("Is it open?", "Ann", 2, 4), ("It opens on Friday.", "Bob", 5, 9)]
TIMED_WORDS = [
    ("Is", "Ann", 2, 3),
    ("it", "Ann", 3, 3.5),
    ("open?", "Ann", 3.5, 4),
    *((word, "Bob", 5 + n, 6 + n) for n, word in enumerate(["It", "opens", "on", "Friday."])),
]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "start,end,speaker,text\n2,4,Ann,Is it open?\n5,7,Bob,It opens\n7,9,BOB,on Friday.\n"),
        (
            "a.csv",
            "start,end,speaker,text\n2000.0,4000.0,Ann,Is it open?\n5000,9000,Bob,It opens on Friday.\n",
        ),
        ("a.csv", "TEXT;Speaker;End;Start\nIs it open?;Ann;4;2,0\nIt opens on Friday.;Bob;9,0;5\n"),
        (
            "a.csv",
            "Start (ms),End (ms),Speaker,Transcription\n2000,4000,Ann,Is it open?\n"
            "5000,9000,Bob,It opens on Friday.\n",
        ),
        (
            "a.csv",
            "Time,Duration,Name,Text\n00:00:02,2,Ann,Is it open?\n00:00:05,4,Bob,It opens on Friday.\n",
        ),
        (
            "a.csv",
            "Speaker Name,Start Time,End Time,Text\nAnn,00;00;02;12,00;00;04;00,Is it open?\n"
            "Bob,00:00:05:03,00:00:09:00,It opens on Friday.\n",
        ),
        ("a.tsv", "0:02\t0:04\tAnn\tIs it open?\n0:05\t0:09\tBob\tIt opens on Friday.\n"),
        (
            "a.txt",
            "start\tend\tspeaker\ttext\n2000\t4000\tAnn\tIs it open?\n5000\t9000\tBob\tIt opens on Friday.\n",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_a_table_of_turns_is_one_transcript(lines, name, content):
    assert lines(name, content) == TURNS


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (
            "start,end,speaker,title,text\n09:00,09:45,Ann,Pumps,Pumps fail.\n"
            "10:00,10:45,Bob,Seals,Seals last.\n",
            {},
        ),
        ("date,speaker,text\n2031-03-14,Ann,Pumps fail.\n2031-04-20,Ann,Seals last.\n", {}),
        ("start,end,text\n2031-03-14,2031-03-15,Pumps fail.\n2031-04-20,2031-04-21,Seals last.\n", {}),
        ("start,speaker,text\n2,Ann,Pumps fail.\n5,Bob,Seals last.\n", {"group_field": "speaker"}),
    ],
)
def test_other_tables_with_speakers_or_times_stay_rows(folder, content, options):
    folder({"a.csv": content})
    assert [each.text for each in read("a.csv", **options)] == ["Pumps fail.", "Seals last."]


@pytest.mark.parametrize("is_older", [False, True])
def test_amazon_transcribe(lines, is_older):
    items, segments = [], []
    for word, speaker, start, end in TIMED_WORDS:
        timed = {"start_time": str(start), "end_time": str(end)}
        segments.append({"speaker_label": speaker, "items": [timed]})
        label = {} if is_older else {"speaker_label": speaker}
        items.append({"alternatives": [{"content": word.rstrip("?."), "confidence": "0.9"}]} | timed | label)
        if word[-1] in "?.":
            items.append({"alternatives": [{"content": word[-1]}]})
    results = {"transcripts": [{"transcript": "Is it open? It opens on Friday."}], "items": items}
    if is_older:
        results["speaker_labels"] = {"segments": segments}
    assert lines("a.json", json.dumps({"jobName": "a", "results": results})) == TURNS


@pytest.mark.parametrize("by_channel", [False, True])
def test_deepgram_says_each_word_once(lines, by_channel):
    words = [
        {"word": "x", "punctuated_word": word, "start": start, "end": end, "speaker": int(name == "Ann")}
        for word, name, start, end in TIMED_WORDS
    ]
    channels = [words[3:], words[:3]] if by_channel else [words]
    results = {
        "channels": [{"alternatives": [{"transcript": "x", "words": each}]} for each in channels],
        "utterances": [{"transcript": "x", "start": 2, "end": 9, "words": words}],
    }
    label = "Channel" if by_channel else "Speaker"
    assert lines("a.json", json.dumps({"metadata": {}, "results": results})) == [
        ("Is it open?", f"{label} 1", 2, 4),
        ("It opens on Friday.", f"{label} 0", 5, 9),
    ]


@pytest.mark.parametrize(
    "data", [[{"start": "2031-03-25", "text": "Rain fell."}], {"n": 1, "reviews": [{"text": "Rain fell."}]}]
)
def test_other_json_is_read_as_rows(lines, data):
    assert lines("a.json", json.dumps(data)) == [("Rain fell.", None, None, None)]


@pytest.mark.parametrize("method", ["hierarchical", "mmr", "lead"])
@pytest.mark.parametrize("doubted", [0, 1])
def test_a_poorly_recognized_sentence_is_passed_over(folder, method, doubted):
    texts = [
        "Crews repaired the broken harbour pump on Monday night.",
        "Crews painted the rusty harbour crane on Friday morning.",
    ]
    segments = [
        {"start": n, "end": n + 1, "text": text, "avg_logprob": -2.0 if n == doubted else -0.1}
        for n, text in enumerate(texts)
    ]
    folder({"a.json": json.dumps({"segments": segments})})
    (line,) = summarize(read("a.json"), sentences=1, method=method).sentences
    assert (line.text, line.confidence) == (texts[1 - doubted], 0.905)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("b.srt", "Just some prose.", "not SRT, WebVTT"),
        ("b.vtt", "WEBVTT\n\n00:00", "no captions"),
        ("b.srt", SRT[: SRT.index("00:01:06")], "cut short"),
        ("b.ass", ASS[: ASS.index("Dialogue")], "no dialogue"),
        ("b.ass", ASS[: ASS.index("06.00")], "cut short"),
        ("b.zip", b"PK", "unpack it first"),
        ("b.vtt", b"\x89PNG\0\0\xff" * 9, "binary"),
        ("b.json", '{"segments": [{"start": 1, "te', "cut short"),
        ("b.json", '{"name": "package"}', "neither a transcript nor"),
        ("b.json", '{"segments": [{"start": 1}]}', "lacks its text"),
        ("b.txt", "%PDF-1.4\n", "rename it to end in .pdf"),
        ("b.csv", "<!DOCTYPE html>\n<p>Sign in</p>", "rename it to end in .html"),
        ("b.md", SRT, "rename it to end in .srt"),
    ],
)
def test_a_broken_file_gets_one_line_and_is_skipped_in_a_folder(folder, name, content, cause):
    folder({name: content, "a.txt": "Rain fell."})
    with pytest.raises(InputError, match=f"^{name}: .*{cause}"):
        read(name)
    summary = summarize(read("."))
    assert (summary.text, codes(summary)) == ("Rain fell.", ["skipped-file"])
