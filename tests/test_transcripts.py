"""Speech as text, whatever file it came in."""

import json

import pytest
from texts import picked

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
    ["[{time}] {name}: ", "{time} {name}: ", "{name} ({time}): ", "{name}  {time}\n", "[{name}] {time}\n"],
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


def test_chinese_labels():
    text = "张三：大桥明天正式开放。\n李四：票价还没有确定。\n张三：好的。"
    assert turns(text, sentences=3) == [("张三", "大桥明天正式开放。"), ("李四", "票价还没有确定。")]


@pytest.mark.parametrize(
    "text",
    [
        "Note: the pump leaks.\nWarning: do not open it.\nNote: it is hot.",
        "Weir: a low dam across a river.\nSluice: a gate for water.\nLevee: a bank that stops floods.",
        "Town: Wexcombe\nRiver: Anner\nTown: Leeds\nRiver: Aire",
        "Step 1: Unplug the pump.\nStep 2: Drain it.\nStep 1: Refill it.",
        "The mayor had one demand: money.\nThe council gave one answer: no.\nThe mayor had one demand: time.",
        "host: the name of the server.\nport: its number.\nhost: the same again.",
        "The court met on Monday and heard the whole case.\n\n" * 3
        + "Judge: Why?\nOrr: Money.\nJudge: I see.",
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
    assert done.stdout == "1  [12:04] Chair: The harbour wall leaks badly. [1]\n\n[1] stdin:1\n"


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
