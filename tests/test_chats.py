"""Chats, and transcripts pasted from YouTube."""

import json
import re
from datetime import date

import pytest
from texts import codes

from gistree import Document, read, summarize

ANDROID = """\
14/03/2031, 09:02 - Messages and calls are end-to-end encrypted. Learn more.
14/03/2031, 09:02 - Mara changed the subject to "Plan: B"
14/03/2031, 09:05 - Mara: the water is off until Friday
14/03/2031, 09:06 - Mara: bring your own cans
14/03/2031, 09:10 - Tom: <Media omitted>
14/03/2031, 09:11 - Tom: I can lend two barrels
14/03/2031, 09:12 - Mara: This message was deleted
14/03/2031, 09:14 - Mara: we fill them tonight <This message was edited>
"""
IPHONE = """\
[3/14/31, 9:02:10\u202fAM] Allotment: \u200eMessages and calls are end-to-end encrypted.
[3/14/31, 9:05:41\u202fAM] Mara: the water is off until Friday
bring your own cans
\u200e[3/14/31, 9:08:03\u202fAM] Tom: \u200eimage omitted
[3/14/31, 9:08:30\u202fAM] ~\u202fTom: I can lend two barrels
[3/14/31, 9:15:00\u202fAM] Mara: we fill them tonight \u200e<attached: 07-PHOTO.jpg>
"""
ZOOM = """\
14:02:11 From Mara to Everyone:
\tthe water is off until Friday
14:02:40\t From  Mara : bring your own cans
14:03:05 From Tom to Everyone:
\tReacted to "the water is off u..." with 👍
14:04:19 From Tom To Mara(direct message):
\tReplying to "bring your own can..."
\t
\tI can lend two barrels
14:05:00 From Mara to Everyone:
\twe fill them tonight
"""
SLACK = """\
Mara
  9:41 AM
the water is off until Friday
9:42
bring your own cans
:+1:
2

Tom
  9:50 AM
I can lend two barrels (edited)
3 replies
Last reply today at 10:15 AMView thread

Today

Mara
  10:20 AM
we fill them tonight
"""
DISCORD = """\
Mara — Today at 6:02 PM
the water is off until Friday
bring your own cans
Tom — Today at 6:05 PM
I can lend two barrels
Image
Mara — Today at 6:07 PM
we fill them tonight
"""
MESSAGES = [
    ("Mara", "the water is off until Friday"),
    ("Mara", "bring your own cans"),
    ("Tom", "I can lend two barrels"),
    ("Mara", "we fill them tonight"),
]


def units(documents):
    return summarize(documents, ratio=1, order="source").sentences


@pytest.mark.parametrize(
    "chat",
    [
        ANDROID,
        ANDROID.replace("14/03/2031,", "14.03.31,").replace("Media omitted", "Medien ausgeschlossen"),
        ANDROID.replace("14/03/2031, 09", "2031/3/14 上午9"),
        ANDROID.replace("14/03/2031, 09:", "14.3.2031 klo 9."),
        ANDROID.replace(" - ", " a. m. - "),
        ANDROID.replace("14/03/2031,", "14\u200f/3\u200f/2031،"),
        re.sub(r"(.{10}), (.{5}) - ", r"[\2, \1] ", ANDROID.split("\n", 2)[2]),
        re.sub(r"/2031, (.{5}) - ", r", \1] ", ANDROID.split("\n", 2)[2]).replace("14/03", "[14/03"),
        IPHONE,
        ZOOM,
        ZOOM.replace("From ", "Von ").replace(" to Everyone", " an Alle"),
        re.sub(r"14:(..):..\s+(From .*?):\s", r"\2:  02:\1 PM\n", ZOOM.replace(" Mara :", "Mara to Me:")),
        SLACK,
        SLACK.replace(" AM\n", "\n"),
        SLACK.replace("\n  ", "  "),
        re.sub(r"\n  (.*)", r"  [\1]", SLACK).replace("9:42\n", "[9:42 AM]"),
        re.sub(r"\n  .*", r"\n  2 days ago", SLACK),
        DISCORD,
        DISCORD.replace("Today at ", ""),
        DISCORD.replace("Today at 6", "heute um 18").replace("PM", "Uhr"),
        re.sub("Today at .*", "14/03/2031", DISCORD),
        f"{'=' * 62}\nGuild: Allotment\nChannel: general\n{'=' * 62}\n\n"
        + re.sub("(.*) — Today at (.*)", r"[3/14/2031 \2] \1", DISCORD)
        + f"\n{'=' * 62}\nExported 3 message(s)\n{'=' * 62}\n",
        DISCORD.replace("Today at", "Yesterday at"),
        DISCORD.replace("Today at", "14/03/2031").replace(" PM", ""),
        re.sub("(.*) — Today at (.*)", r"[3/14 \2] \1", DISCORD).replace("Image", " like 1"),
        re.sub("(.*) — Today at (.*)", r"\1, [14.03.2031 \2]", DISCORD).replace("Image", "[ Photo ]"),
        "".join(f"[09:05] <{name}> {text}\n" for name, text in MESSAGES) + "[09:06] *** Kit has joined",
    ],
    ids=lambda chat: chat[:20],
)
def test_a_chat_gives_each_message_its_writer_and_line(folder, chat):
    for line_end in "\r\n", "\r", "  \n":
        assert Document(chat.replace("\n", line_end)).text == Document(chat).text
    folder({"chat.txt": chat})
    documents = read("chat.txt")
    assert codes(documents) == ["left-out-lines"]
    for found in units(documents), units(chat.replace("\n", "\r\n")):
        assert [(each.speaker, each.text) for each in found] == MESSAGES
        assert all(each.text in chat.split("\n")[each.line - 1] and each.time is None for each in found)


def test_each_day_of_a_chat_is_a_document_with_its_date(folder):
    folder({"chat.txt": ANDROID + "02/04/2031, 10:00 - Tom: the water is back\n"})
    assert [each.date for each in read("chat.txt")] == [date(2031, 3, 14), date(2031, 4, 2)]
    folder({"chat.txt": ANDROID.replace("14/03", "04/03")})
    documents = read("chat.txt")
    assert (documents[0].date, codes(documents)[1:]) == (None, ["unread-date"])


def test_the_chat_of_a_recording_has_times():
    chat = "00:01:05\tMara:\tthe water is off\n00:01:09\tMara:\tbring your own cans\n"
    assert [(each.time, each.text) for each in units(chat)] == [
        (65, "the water is off"),
        (69, "bring your own cans"),
    ]


def test_a_new_group_may_have_more_announcements_than_messages():
    lines = ANDROID.splitlines(keepends=True)
    assert [each.speaker for each in units("".join(lines[:1] + 5 * lines[1:2] + lines[2:3]))] == ["Mara"]


def test_a_time_that_someone_wrote_is_kept():
    chat = SLACK.replace("we fill them tonight", "we fill them at\n18:30")
    assert Document(chat).text.endswith("we fill them at\n\n18:30")


def test_slacks_export(folder):
    def message(user, name, text, **more):
        return {
            "type": "message",
            "ts": "1",
            "user": user,
            "user_profile": {"real_name": name},
            "text": text,
        } | more

    day = [
        message("U2", "Tom", "<@U2> has joined", subtype="channel_join"),
        message("U1", "Mara", "<@U2> bring cans &amp; see <https://example.org|the rota>"),
        message("U2", "Tom", "I can lend two barrels"),
    ]
    folder({"2031-03-14.json": json.dumps(day)})
    documents = read("2031-03-14.json")
    assert (documents[0].date, codes(documents)) == (date(2031, 3, 14), ["left-out-lines"])
    assert [(each.speaker, each.text) for each in units(documents)] == [
        ("Mara", "@Tom bring cans & see the rota"),
        ("Tom", "I can lend two barrels"),
    ]


def test_discords_export(folder):
    messages = [
        {"type": kind, "timestamp": "2031-03-14T18:02:00+00:00", "author": {"name": name}, "content": text}
        for kind, (name, text) in [
            ("GuildMemberJoin", ("Tom", "Joined.")),
            *(("Default", m) for m in MESSAGES),
        ]
    ]
    folder({"chat.json": json.dumps({"guild": {}, "messages": messages})})
    documents = read("chat.json")
    assert (documents[0].date, codes(documents)) == (date(2031, 3, 14), ["left-out-lines"])
    assert [(each.speaker, each.text) for each in units(documents)] == MESSAGES


def test_a_message_that_looks_like_a_divider_is_kept():
    assert "Today" in Document(SLACK.replace("we fill them tonight", "Today")).text


@pytest.mark.parametrize(
    "text",
    [
        "2031-03-14 09:02 - The pump stopped.\n2031-03-14 09:40 - Crews came.",
        "[2031-03-14 09:02:11] app.ERROR: disk full\n[2031-03-14 09:02:12] app.ERROR: disk full",
        "2031-03-14 09:02 - INFO: started\n2031-03-14 09:03 - ERROR: stopped",
        "Opening talk\n9:00 AM\nThe mayor speaks.\nCoffee\n10:00 AM\nIt is served in the hall.",
        "Opening talk — 9:00 AM\nThe mayor speaks.\nCoffee — 10:00 AM\nIt is served in the hall.",
        "Version 2 — 14/03/2031\nThe gate opens.\nVersion 1 — 13/03/2031\nThe pump runs.",
        "0:00 Draining the pump\n2:30 Fitting the seal\n7:10 Testing it",
    ],
)
def test_logs_agendas_and_lists_of_chapters_are_kept_as_given(text):
    assert Document(text).text == text


@pytest.mark.parametrize(
    "layout",
    [
        "{clock}{spelt}{words}",
        "{clock}\n{spelt}\n{words}",
        "{clock} {words}",
        "{clock}\n{words}",
        "[{clock}] {words}",
    ],
)
@pytest.mark.parametrize(
    "units_of_time",
    [
        ("minute", "seconds"),
        ("Minute", "Sekunden"),
        ("minute", "secondes"),
        ("минута", "секунд"),
        ("分钟", "秒钟"),
    ],
)
def test_a_transcript_pasted_from_youtube(layout, units_of_time):
    minute, seconds = units_of_time

    def caption(time, words):
        spelt = f"1 {minute}, {time - 60} {seconds}" if time > 60 else f"{time} {seconds}"
        return layout.format(clock=f"{time // 60}:{time % 60:02}", spelt=spelt, words=words)

    lines = [
        "Chapter 1: Draining",
        caption(0, "Today we replace the seal on a garden"),
        caption(4, "pump. First unplug it and drain"),
        caption(9, "everything."),
        "Fitting the seal",
        caption(62, "The new seal goes in within"),
        caption(66, "10 seconds."),
    ]
    assert [(each.section, each.time, each.text) for each in units("\n".join(lines))] == [
        ("Chapter 1: Draining", 0, "Today we replace the seal on a garden pump."),
        ("Chapter 1: Draining", 4, "First unplug it and drain everything."),
        ("Fitting the seal", 62, "The new seal goes in within 10 seconds."),
    ]
