"""Minutes: what was decided, who does what, and what is open."""

import json
import random

import pytest

import gistree
from gistree import Document, Summary
from gistree.batch.tasks import make_task
from gistree.reports.rendering import markdown

VENUE = """\
Chair: Okay, um, let's start with the the venue.
Treasurer: So, uh, the hall is nine hundred and the barn is, you know, six hundred.
Secretary: The barn has no parking though.
Chair: Right. We'll go with the hall then.
Treasurer: Fine by me.
Chair: Could you send the deposit by Friday?
Treasurer: Yes, I'll do that.
Secretary: We still don't know who is bringing the projector.
Chair: Should we cancel the raffle?
Secretary: No, let's keep it.
"""
OPENING = "Ann: The fair is in six weeks.\nBob: The field is dry.\nCy: The stalls are stored.\n"


def under(summary: Summary, kind: str) -> list[gistree.Sentence]:
    return [line for line in summary.sentences if summary.parts[line.part or 0].kind == kind]


def texts(talk: str, kind: str) -> list[str]:
    """The lines of one part, for turns that are parted by " / "."""
    return [line.text for line in under(gistree.minutes(OPENING + talk.replace(" / ", "\n")), kind)]


def test_a_meeting_gives_its_decisions_actions_and_open_questions_before_its_topics():
    summary = gistree.minutes(VENUE)
    assert [part.kind for part in summary.parts] == ["decisions", "actions", "open", "topic"]
    assert [(line.number, line.text) for line in under(summary, "decisions")] == [
        ("1", "We'll go with the hall then."),
        ("2", "Should we cancel the raffle?"),
        ("2.1", "No, let's keep it."),
    ]
    assert [(line.text, line.owner, line.due) for line in under(summary, "actions")] == [
        ("Could you send the deposit by Friday?", "Treasurer", "by Friday")
    ]
    assert [line.line for line in under(summary, "open")] == [8]


def test_markdown_lists_actions_as_tasks():
    text = markdown(gistree.minutes(VENUE))
    assert text.count("- [ ] ") == 1
    assert "## Actions\n\n- [ ] **3** Chair: Could you send" in text
    assert "(owner: Treasurer; due: by Friday)" in text


@pytest.mark.parametrize(
    ("talk", "decided"),
    [
        (
            "Ann: What if we hire a tent? / Bob: Yes, let's do that.",
            ["What if we hire a tent?", "Yes, let's do that."],
        ),
        ("Ann: We could hire a tent. / Bob: The gate is narrow.", []),
        ("Ann: Shall we hire a tent? / Bob: That's too expensive.", []),
        ("Ann: We'll sell the mayor's car. / Ann: Just kidding.", []),
        ("Ann: We have to decide on the tent that we'll use.", []),
        ("Ann: Last year we decided to hire a tent.", []),
        ("Ann: If it rains we'll use the church hall.", []),
        ("Ann: We'll go with the red tent. / Bob: Scratch that, it is torn.", []),
        (
            "Ann: Let's go with the grey tiles. / Bob: Grey is sold out. / "
            "Ann: Then we'll take the white ones instead.",
            ["Then we'll take the white ones instead."],
        ),
        ("Ann: I move that we raise the fees. / Bob: Those against? The motion fails.", []),
    ],
)
def test_a_decision_is_only_what_was_settled_and_still_stands(talk, decided):
    assert texts(talk, "decisions") == decided


@pytest.mark.parametrize(
    ("talk", "owners"),
    [
        ("Bob: I'll order the tickets tomorrow.", [("Bob", "tomorrow")]),
        ("Ann: Could you order the tickets? / Cy: Sure.", [("Cy", None)]),
        ("Ann: Could you order the tickets? / Cy: The printer is slow.", [(None, None)]),
        ("Ann: Could you order the tickets? / Cy: Sorry, I can't.", []),
        ("Ann: Someone needs to order the tickets by 3 March.", [(None, "by 3 March")]),
        ("Ann: Someone needs to order the tickets. / Bob: I can do that.", [("Bob", None)]),
        ("Ann: Maria will order the tickets next week.", [("Maria", "next week")]),
        ("Ann: Action item: Bob to order the tickets.", [("Bob", None)]),
        ("Ann: Could you order the tickets? / Cy: Yes, I'll order the tickets tonight.", [("Cy", "tonight")]),
        ("Bob: I'll order the tickets. / Ann: Don't bother with the tickets, entry is free.", []),
        ("Bob: Tomorrow I'll book the Friday band.", [("Bob", "Tomorrow")]),
        ("Bob: I'll make sure to order the tickets, because on Monday I am away.", [("Bob", None)]),
        ("Bob: I'll be honest, the tickets were dear. / Ann: Let me share my screen.", []),
    ],
)
def test_an_owner_is_one_who_says_so_accepts_or_is_named(talk, owners):
    actions = under(gistree.minutes(OPENING + talk.replace(" / ", "\n")), "actions")
    assert [(line.owner, line.due) for line in actions if not line.parent] == owners


@pytest.mark.parametrize(
    ("after", "is_open"),
    [
        ("Bob: Let's come back to that next week.", True),
        ("Bob: Anyway, the band has a new singer.", True),
        ("Bob: No idea.", True),
        ("Bob: No idea. / Cy: The council does.", False),
        ("Bob: The council.", False),
        (
            "Cy: Let's park it. / Ann: We have decided that the club pays for the insurance.",
            False,
        ),
    ],
)
def test_a_question_is_open_if_it_is_put_off_or_never_answered(after, is_open):
    question = "Who pays for the insurance?"
    assert (question in texts(f"Ann: {question} / {after}", "open")) == is_open


def test_a_joke_or_a_rejected_proposal_is_not_among_the_topics():
    talk = "Ann: Shall we hire a tent for the fair? / Bob: No way. / Cy: Sell the field, just kidding."
    assert texts(talk, "topic")
    assert not [text for text in texts(talk, "topic") if "tent" in text or "kidding" in text]


def test_settling_words_that_were_said_before_are_cited_where_they_settle():
    talk = Document(OPENING + "Cy: Good idea!\nAnn: Shall we drop the raffle?\nBob: good idea.")
    answer = under(gistree.minutes(talk), "decisions")[1]
    assert (answer.speaker, answer.line, answer.text) == ("Bob", 6, talk.text[answer.start : answer.end])


def test_chinese_gets_every_part():
    summary = gistree.minutes(
        "张总：第三季度的预算超了。\n小王：主要是差旅费。\n张总：那我们把差旅费砍掉一半吧。\n小刘：同意。\n"
        "张总：小王，你下周三之前把新的预算表发给我。\n小王：好的。\n小王：新员工的培训谁负责？\n张总：以后再说。\n"
    )
    assert [part.heading for part in summary.parts][:3] == ["决定", "待办事项", "未决问题"]
    assert [(line.owner, line.due) for line in under(summary, "actions")] == [("小王", "下周三之前")]


def test_another_language_gets_topics_and_a_notice():
    summary = gistree.minutes(
        "Anna: Wir nehmen den Saal, weil die Scheune keinen Parkplatz hat.\n"
        "Ben: Ich überweise die Anzahlung für den Saal bis Freitag.\nAnna: Das ist gut."
    )
    assert {part.kind for part in summary.parts} == {"topic"}
    assert [notice.code for notice in summary.notices] == ["topics-only"]


def test_a_text_that_settles_nothing_gets_topics_and_a_notice():
    summary = gistree.minutes("The dam leaks after the storm. Repairs to the dam cost 2 million.")
    assert summary.sentences
    assert [notice.code for notice in summary.notices] == ["no-items"]


def test_no_input_gives_no_parts():
    summary = gistree.minutes("", words=50)
    assert (summary.parts, [notice.code for notice in summary.notices]) == ((), ["empty-input"])


@pytest.mark.parametrize("seed", range(12))
def test_any_length_is_kept_with_true_offsets_and_no_empty_part(seed):
    chance = random.Random(seed)
    talk = Document("\n".join(chance.choices(VENUE.splitlines(), k=25)))
    unit, limit = chance.choice([("words", 60), ("sentences", 6), ("characters", 300)])
    limit = chance.randint(1, limit)
    summary = gistree.minutes(talk, **{unit: limit}, fill=chance.random() < 0.5)
    sizes = {"words": summary.text.split(), "sentences": summary.sentences, "characters": summary.text}
    assert len(sizes[unit]) <= limit
    assert all(talk.text[line.start : line.end] == line.text for line in summary.sentences)
    assert len({line.start for line in summary.sentences}) == len(summary.sentences)
    assert {line.part for line in summary.sentences} == set(range(len(summary.parts)))


def test_a_task_of_that_kind_gives_the_same():
    task = make_task({"kind": "minutes", "documents": [{"text": VENUE}], "limit": {"words": 40}}, files=None)
    assert task.run() == gistree.minutes(VENUE, words=40)


def test_the_command_writes_json_or_a_page(tmp_path, run):
    path = tmp_path / "call.txt"
    path.write_text(VENUE)
    lines = json.loads(run("minutes", path, "--format", "json").stdout)["sentences"]
    assert [line["owner"] for line in lines if "owner" in line] == ["Treasurer"]
    assert "Open questions" in run("minutes", path, "--format", "html").stdout


CALL = """\
Ann: Good morning everyone, can you hear me okay on this new headset?
Bob: Yes. How was your weekend, did you get to the coast?
Ann: Lovely, we took the kids camping and the weather held until Sunday night.
Cy: Sorry, I was on mute, my laptop keeps dropping the office wifi.
Ann: Let me share my screen so everybody gets the dashboard view.
Ann: The warehouse move is two weeks late because the shelving supplier missed its delivery.
Bob: Why did the shelving supplier miss the warehouse delivery?
Cy: The shelving supplier had a strike, and the shelving now arrives on the seventeenth.
Bob: So the warehouse lease and the old stock and the
Ann: The old warehouse lease ends in April, so a late move costs us double rent.
Cy: You're breaking up a bit, Ann, maybe switch the video off.
Bob: The landlord offered a month more on the old lease for half the rent.
Ann: Great, thanks everyone for joining, have a good afternoon.
"""


def test_a_plain_summary_of_a_call_takes_its_statements_and_skips_talk_about_the_call():
    assert [line.line for line in gistree.summarize(CALL, sentences=4).sentences] == [6, 8, 10, 12]
    assert {line.line for line in gistree.summarize(CALL, sentences=6).sentences} <= {6, 7, 8, 9, 10, 12}


def thread() -> list[Document]:
    """As plain text, quotations and all."""
    messages = [
        (
            "Ravi Shah",
            "Hi all,\n\nThe lease on the old warehouse ends in April, and the new warehouse is nearly ready. "
            "Can we move the stock on 14 March, or is 21 March better?\n\nThanks,\nRavi",
        ),
        (
            "Dana Cole",
            "The first date is too early for the stock, because the shelving arrives on 17 March.\n\n"
            "Who pays for the insurance?\n\nOn Monday at 10:00, Ravi wrote:\n"
            "> Can we move the stock on\n> 14 March?",
        ),
        ("Omar Diaz", "> Who pays for the insurance? That date is fine by me. I'll book the van by Friday."),
        ("Ravi Shah", "OK, let's go with 21 March. Dana, could you tell the couriers this week?"),
        ("Dana Cole", "Will do."),
    ]
    return [
        Document(text, title="Re: Move" if number else "Move", author=author, date="2031-02-03")
        for number, (author, text) in enumerate(messages)
    ]


def test_a_thread_has_minutes_with_its_authors_as_speakers():
    summary = gistree.minutes(thread())
    assert [line.text for line in under(summary, "decisions")] == ["OK, let's go with 21 March."]
    assert [line.owner for line in under(summary, "actions")] == ["Omar Diaz", "Dana Cole"]
    assert [(line.speaker, line.text) for line in under(summary, "open")] == [
        ("Dana Cole", "Who pays for the insurance?")
    ]


def test_a_summary_of_a_thread_leaves_out_what_is_quoted_and_says_so():
    summary = gistree.summarize(thread(), ratio=1)
    assert ">" not in summary.text and "wrote" not in summary.text
    assert "That date is fine by me." in summary.text.split("\n")
    assert "quoted-mail" in [notice.code for notice in summary.notices]


@pytest.mark.parametrize("sentences", [1, 3, 6])
def test_a_summary_of_a_thread_opens_with_what_its_first_message_asks(sentences):
    lines = gistree.summarize(thread(), sentences=sentences).sentences
    assert lines[0].text == "Can we move the stock on 14 March, or is 21 March better?"
    assert all(line.speaker == thread()[line.document].author for line in lines)


@pytest.mark.parametrize(
    ("reply", "own"),
    [
        ("The van is booked. Regards, Dana Cole Head of Stores tel: 555 0100", ["The van is booked."]),
        ("The van is booked. ________ Get FreeMail Today", ["The van is booked."]),
        ("&gt; Is the van booked for March? The van is booked.", ["The van is booked."]),
        ("> Said in a message that is not here. The van is booked.", ["The van is booked."]),
        ("The van takes loads > 5 tonnes in March.", ["The van takes loads > 5 tonnes in March."]),
        (
            "It is booked. Dana is what they put on the form.",
            ["It is booked.", "Dana is what they put on the form."],
        ),
    ],
)
def test_a_message_exported_as_one_line_loses_only_its_quotations_and_signature(reply, own):
    messages = [
        Document("Is the van booked for March?", title="Van", author="Ravi Shah"),
        Document(reply, title="Re: Van", author="Dana Cole"),
    ]
    assert [line.text for line in gistree.summarize(messages, ratio=1).sentences if line.document] == own


def test_a_thread_answers_what_one_author_thinks():
    first = gistree.summarize(thread(), query="What does Dana think about the date?").sentences[0]
    assert (first.speaker, first.text[:27]) == ("Dana Cole", "The first date is too early")


def test_articles_with_one_title_are_no_thread():
    articles = [Document(text, title="Flood", author="Ann") for text in ("The river rose.", "The town fled.")]
    assert {line.speaker for line in gistree.summarize(articles, ratio=1).sentences} == {None}
