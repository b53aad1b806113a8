"""Speech as text, whatever file it came in."""

import json

import pytest
from texts import codes, picked

import gistree
from gistree import Document, summarize

MEETING = """\
Chair: Good morning, everyone.
Ann Lee: Yes.
Chair: The repair budget for the harbour wall has doubled since March.
Bob Orr: Mm-hmm.
Ann Lee: Sorry?
Bob Orr: I doubt the {disfmarker} budget covers new harbour cranes. [Laughter]
Ann Lee: Okay.
Ann Lee: We should spend the budget on dredging the channel first.
"""
SPOKEN = [
    ("Chair", "The repair budget for the harbour wall has doubled since March."),
    ("Bob Orr", "I doubt the budget covers new harbour cranes."),
    ("Ann Lee", "We should spend the budget on dredging the channel first."),
]


def turns(text, **options):
    return [(line.speaker, line.text) for line in summarize(text, **options).sentences]


def test_speakers_are_metadata_and_markers_and_small_talk_stay_out():
    document = Document(MEETING)
    lines = summarize(document, sentences=8).sentences
    assert [(line.speaker, line.text) for line in lines] == SPOKEN
    assert [line.line for line in lines] == [3, 6, 8]
    assert all(document.text[line.start : line.end] == line.text for line in lines)


@pytest.mark.parametrize(
    "change",
    [
        ("\n", "\r\n"),
        ("\n", "\n\n"),
        (": ", ":\n"),
        (": ", " : "),
        (": ", ":\t"),
        (" the ", "\nthe "),
        (" ", "\xa0"),
    ],
)
def test_a_transcript_as_people_type_it_reads_the_same(change):
    header = "Harbour board\nDate: 4 March 2031\nPresent: Ann Lee, Bob Orr\n\n"
    assert turns(header + MEETING.replace(*change), sentences=8) == SPOKEN


@pytest.mark.parametrize(
    "label",
    [
        "[{time}] {name}: ",
        "{time} {name}: ",
        "{name} ({time}): ",
        "{name}  {time}\n",
        "[{name}] {time}\n",
        "{name}: [{time}] ",
        "{name}: ({time})\n",
        "{time} {name}\n",
        "{time}\n{name}: ",
        "{time} --> 2:00:00\n{name}\n",
        "{time} From {name} to Everyone: ",
    ],
)
def test_times_beside_the_names_are_read(label):
    text = "\n".join(
        label.format(time=time, name=name) + said
        for time, (name, said) in zip(["0:05", "12:04", "1:00:01"], SPOKEN, strict=True)
    )
    lines = summarize(text, sentences=3).sentences
    assert [(line.speaker, line.text) for line in lines] == SPOKEN
    assert [line.time for line in lines] == [5, 724, 3601]


def test_a_sentence_goes_on_over_one_speakers_lines_and_ends_with_them():
    text = "Chair: We start with\nChair: the budget and\nAnn: the cranes are rusting.\nChair: Fine."
    assert turns(text, sentences=2) == [
        ("Chair", "We start with the budget and"),
        ("Ann", "the cranes are rusting."),
    ]


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("a.md", "**{}:** "),
        ("a.md", "{}: "),
        ("a.txt", "**{}**: "),
        ("a.txt", "[{}]: "),
        ("a.txt", "[10:01 AM] {}: "),
        ("a.txt", "12/03/2031, 10:00 - {}: "),
    ],
)
def test_other_labels_and_files(folder, name, label):
    folder({name: "# Board\n\n" + "\n".join(label.format(speaker) + said for speaker, said in SPOKEN)})
    lines = summarize(gistree.read(name), sentences=3).sentences
    assert [(line.speaker, line.text) for line in lines] == SPOKEN
    assert [(line.line, line.time) for line in lines] == [(3, None), (4, None), (5, None)]


@pytest.mark.parametrize("stamp", ["[0:{0:02}.000 --> 0:{0:02}.900]  ", "0:{0:02}\n"])
def test_timed_lines_need_no_speaker(stamp):
    text = "\n".join(stamp.format(2 * number) + said for number, (_, said) in enumerate(SPOKEN))
    lines = summarize(text, sentences=3).sentences
    assert [(line.time, line.text) for line in lines] == [(2 * n, said) for n, (_, said) in enumerate(SPOKEN)]


def units(text):
    return summarize(text, ratio=1, order="source").sentences


@pytest.mark.parametrize(
    "layout",
    [
        "{n}. {name}: {said}",
        "{n}) {name}: {said}\n",
        "{n:03}  {name}: {said}",
        "{n}.\xa0{name}:\xa0{said}",
        "[{n}] {name}: {said}",
        "({n}) {name}: {said}",
        "{n}: {name}: {said}",
        "{name}:\t{said}",
        "{n}.0\t{n}.9\t{name}\t{said}",
        "{n}\n{name}: {said}",
        "{name}\t{said}",
        "{n}\t{name}\t{said}",
        "0:0{n}\t{name}\t{said}",
        "{name}\t0:0{n}\t0:09\t{said}",
    ],
)
def test_numbered_and_tab_separated_transcripts(layout):
    spoken = [*SPOKEN, ("Bob Orr", "12 cranes are all that we need.")]
    lines = units(
        "\n".join(layout.format(n=n, name=name, said=said) for n, (name, said) in enumerate(spoken, 1))
    )
    assert [(line.speaker, line.text) for line in lines] == spoken
    assert [line.time for line in lines] == (
        [1, 2, 3, 4] if "0:0" in layout or ".0" in layout else [None] * 4
    )


def test_a_court_transcript_loses_its_line_numbers():
    text = (
        "1  Q.  Where were you on\n2  12 May?\n3  A.  I was at home.\n4  Q.  Were you alone?\n5  A.  I was."
    )
    assert [(line.speaker, line.text) for line in units(text)][:2] == [
        ("Q", "Where were you on 12 May?"),
        ("A", "I was at home."),
    ]


def test_a_list_in_a_turn_keeps_its_numbers():
    assert "1. Dredge.\n2. Pay.".split() == Document(MEETING + "1. Dredge.\n2. Pay.").text.split()[-4:]


def test_a_time_of_day_is_no_time():
    text = "\n\n".join(f"[{name}] 14:02:1{n}\n{said}" for n, (name, said) in enumerate(SPOKEN))
    assert [(line.speaker, line.text, line.time) for line in units(text)] == [
        (*each, None) for each in SPOKEN
    ]


@pytest.mark.parametrize("between", ["Planner: Mhm.", "Planner: Which one?\nDriver: The tall one."])
def test_an_interrupted_sentence_is_one_sentence(between):
    text = (
        f"Planner: Can we lift?\nForeman: I checked and the crane is not\n{between}\n"
        "Foreman: safe to use. We must wait.\nTranscription ended after 00:04:12"
    )
    assert [(line.text, line.line) for line in units(text) if line.speaker == "Foreman"] == [
        ("I checked and the crane is not safe to use.", 2),
        ("We must wait.", 3 + len(between.split("\n"))),
    ]


def test_turns_that_all_open_in_small_letters_are_not_taken_for_one_sentence():
    text = "Ann: i think the water is off\nBob: are you sure?\nAnn: we should bring cans\nBob: yes we should"
    assert [line.text for line in units(text)][:1] == ["i think the water is off"]


def test_a_sentence_is_not_resumed_after_a_long_turn():
    text = f"Ann: I think the crane is\nBob: {SPOKEN[0][1]} {SPOKEN[1][1]}\nAnn: well, we agree."
    assert "I think the crane is" in [line.text for line in units(text)]


@pytest.mark.parametrize(
    ("line", "speaker", "section"),
    [
        ("## Conclusion", None, "Conclusion"),
        ("Other Business", None, "Other Business"),
        ("Chair", "Chair", None),
    ],
)
def test_a_heading_or_a_bare_name_ends_a_turn(line, speaker, section):
    last = units(f"{MEETING}{line}\nThe rota is due on Friday.")[-1]
    assert (last.text, last.speaker, last.section) == ("The rota is due on Friday.", speaker, section)


def test_a_later_time_in_a_turn_is_cited():
    text = "[00:09] Bob: I saw the wall.\n[05:20] Cranes are rusting on the north quay.\n[05:30] Ann: I see."
    (line,) = summarize(text, query="cranes").sentences
    assert (line.speaker, line.time, line.text) == ("Bob", 320, "Cranes are rusting on the north quay.")


def test_among_names_an_odd_label_is_a_speaker_and_an_ordinal_is_not():
    text = MEETING + "audience member: Who pays for the quay?\nChair: Two do.\nFirst: the port pays half.\n"
    assert turns(text, query="quay") == [("audience member", "Who pays for the quay?")]
    assert turns(text, query="port") == [("Chair", "First: the port pays half.")]


def test_a_chat_of_short_lines_is_a_transcript():
    text = "Ann: hi\nBob: hello\nAnn: we must replace the harbour pump before winter\nBob: ok\nAnn: bye"
    assert turns(text) == [("Ann", "we must replace the harbour pump before winter")]


def test_prose_above_the_first_turn_is_kept():
    intro = "The board met to approve the merger, which had\nbeen delayed in\nBrussels.\n\n"
    assert turns(intro + MEETING, query="merger") == [(None, " ".join(intro.split()))]


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("We paid [Acme] in Singapore (single payment).", "We paid [Acme] in Singapore (single payment)."),
        ("The (NASA) fee (music rights) rose.", "The (NASA) fee (music rights) rose."),
        ("[door closes] We (laughs) paid [inaudible 00:03].", "We paid."),
        ("(PHONE RINGS) We paid {vocalsound} twice. ♪", "We paid twice."),
    ],
)
def test_only_notes_on_sounds_are_removed(said, kept):
    assert Document(f"Ann: {said}\nAnn: I see.").text == f"{kept} I see."


def test_a_name_that_is_also_a_word_needs_its_capital():
    text = MEETING.replace("Bob", "Will")
    assert turns(text, query="What did Will say?", sentences=1) == [("Will Orr", SPOKEN[1][1])]
    assert turns(text, query="Will the channel be dredged?", sentences=1) == [SPOKEN[2]]


def test_a_topic_that_the_speaker_never_touched_gets_a_notice():
    assert codes(summarize(MEETING, query="What did Bob say about zebras?")) == ["speaker-only"]


def test_chinese_labels():
    text = "张三：大桥明天正式开放。\n李四：票价还没有确定。\n张三：好的。"
    assert turns(text, sentences=3) == [("张三", "大桥明天正式开放。"), ("李四", "票价还没有确定。")]


@pytest.mark.parametrize(
    "text",
    [
        "Note: the pump leaks.\nWarning: do not open it.\nNote: it is hot.",
        "Weir: a low dam across a river.\nSluice: a gate for water.\nLevee: a bank that stops floods.",
        "Paris: We expect rain until Friday.\nRome: We expect a dry and hot week.",
        "Weir\tA low dam across a river.\nSluice\tA gate for water.\nLevee\tA bank that stops floods.",
        "1. Unplug: pull the lead.\n2. Drain: open the tap.\n3. Refill: close it.",
        "Town: Wexcombe\nRiver: Anner\nTown: Leeds\nRiver: Aire",
        "Step 1: Unplug the pump.\nStep 2: Drain it.\nStep 1: Refill it.",
        "The mayor had one demand: money.\nThe council gave one answer: no.\nThe mayor had one demand: time.",
        "host: the name of the server.\nport: its number.\nhost: the same again.",
        "The court met on Monday and heard the whole case.\n\n" * 3
        + "Judge: Why?\nOrr: Money.\nJudge: I see.",
        "Question: Is it on?\nAnswer: Press [Reset].\nQuestion: Why?\nAnswer: It is stuck.",
        "Added: support for new pumps.\nFixed: the gate opens again.\nAdded: a louder flood siren.",
        "10:00:03 CRITICAL: The pump has stopped.\n10:00:05 ERROR: The backup pump failed.",
        "Files: src\nCopyright: 2031 The harbour board\nLicense: MIT\n\n" * 3,
        "The train leaves at 10:30\nThe bus leaves at 11:45\nThe train leaves at 12:30",
    ],
)
def test_prose_with_colons_is_kept_as_given(text):
    assert Document(text).text == text


@pytest.mark.parametrize(
    ("query", "speaker"),
    [
        ("What did Bob Orr say about the budget?", "Bob Orr"),
        ("ann's view of the budget", "Ann Lee"),
        ("What did the chair say?", "Chair"),
        ("What did Lée say?", "Ann Lee"),
        ("What did Mr Orr say about zebras?", "Bob Orr"),
    ],
)
@pytest.mark.parametrize("method", ["hierarchical", "lexrank", "lead"])
def test_a_query_that_names_a_speaker_finds_what_they_said(query, speaker, method):
    assert [name for name, _ in turns(MEETING, query=query, sentences=1, method=method)] == [speaker]


def test_an_ordinary_word_in_a_name_does_not_name_the_speaker():
    text = MEETING.replace("Chair", "Harbour Master").replace("Bob Orr", "Guest A")
    assert "cranes" in summarize(text, query="a harbour crane", sentences=1).text


def test_a_short_reply_does_not_outrank_a_full_sentence():
    text = MEETING + "Chair: The budget?\nBob Orr: Harbour budget!\n"
    assert set(picked(summarize(text, sentences=3))) == {said for _, said in SPOKEN}


def test_the_outline_shows_time_and_speaker(run):
    done = run("summarize", "-", stdin="[12:04] Chair: The harbour wall leaks badly.\n[12:09] Ann: Okay.\n")
    assert done.stdout == "1  [12:04] Chair: The harbour wall leaks badly. [1]\n\nstdin: [1] line 1\n"


def test_a_tasks_documents_get_the_same_treatment(run):
    documents = [{"text": MEETING}, {"text": "大桥明天开放。[掌声]\n\n票价还没有确定。", "speakers": [1, 2]}]
    tasks = "\n".join(
        json.dumps({"id": 1, "documents": [each], "limit": {"sentences": 3}}) for each in documents
    )
    first, second = (
        json.loads(line)["sentences"] for line in run("batch", "-", stdin=tasks).stdout.splitlines()
    )
    assert [(line["speaker"], line["text"]) for line in first] == SPOKEN
    assert [(line["speaker"], line["text"], line["line"]) for line in second] == [
        ("1", "大桥明天开放。", 1),
        ("2", "票价还没有确定。", 3),
    ]


def test_speakers_must_be_as_many_as_the_paragraphs():
    task = {"id": 1, "documents": [{"text": "A.\n\nB.", "speakers": [1]}], "references": ["A."]}
    with pytest.raises(gistree.InputError, match="1 entries for 2 paragraphs"):
        gistree.evaluate([task])
