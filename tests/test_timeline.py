"""Summaries whose parts are dates."""

import json

import pytest
from texts import REPORTS, codes

import gistree
from gistree import Document, timeline

STORY = [
    Document("The storm struck the coast on Monday. Crews will restore power.", date="2031-03-04"),
    Document("Power was restored yesterday. The storm struck on Monday night.", date="2031-03-06"),
    Document("The council opened an inquiry into the storm on Tuesday.", date="2031-04-02"),
]


def headings(summary):
    return [part.heading for part in summary.parts]


def test_each_line_stands_under_the_date_of_what_it_tells():
    summary = timeline(STORY[::-1], sentences=3)
    assert headings(summary) == ["2031-03-03", "2031-03-05", "2031-04-01"]
    assert {part.kind for part in summary.parts} == {"date"}
    assert [line.when for line in summary.sentences] == headings(summary)
    assert [(line.number, line.part) for line in summary.sentences] == [("1", 0), ("2", 1), ("3", 2)]


def test_the_date_that_later_reports_recall_matters_most():
    assert headings(timeline(STORY, sentences=1)) == ["2031-03-03"]


def test_reports_that_name_no_day_stand_under_their_own_dates():
    documents = [
        Document("The dam leaked.", date="2031-05-02"),
        Document("Crews sealed it.", date="2031-05-09"),
    ]
    assert headings(timeline(documents)) == ["2031-05-02", "2031-05-09"]


@pytest.mark.parametrize(
    ("years", "expected"),
    [
        ((1901, 1902), ["1901-05-04", "1902-06-09"]),
        ((1901, 1907), ["1901-05", "1907-06"]),
        ((1901, 1968), ["1901", "1968"]),
    ],
)
def test_a_long_span_goes_by_months_or_years(years, expected):
    history = "The mill opened on 4 May {}. It is of brick. A fire closed the mill on 9 June {}.".format(
        *years
    )
    assert headings(timeline(history)) == expected


def test_a_chinese_history_is_put_in_order():
    assert headings(timeline("工厂于1968年关闭。厂房是砖砌的。工厂于1921年建成。")) == ["1921", "1968"]


def test_a_query_keeps_to_its_subject():
    assert headings(timeline(STORY, query="inquiry")) == ["2031-04-01"]


def test_what_is_known_is_left_out():
    assert headings(timeline(STORY, known=STORY[:2])) == ["2031-04-01"]
    assert codes(timeline(STORY, known=STORY)) == ["nothing-new"]


def test_with_no_dates_it_says_so(run):
    summary = timeline("The storm struck on Monday. Crews came.")
    assert (summary.sentences, summary.parts, codes(summary)) == ((), (), ["no-dates"])
    done = run("timeline", "-", stdin="The storm struck on Monday.")
    assert (done.returncode, done.stdout) == (0, "")
    assert "nothing in the input has a date" in done.stderr


@pytest.mark.parametrize("words", [15, 40, 120])
def test_the_length_is_kept_and_the_citations_are_true(words):
    documents = gistree.read(REPORTS)
    summary = timeline(documents, words=words)
    assert 0 < len(summary.text.split()) <= words
    assert headings(summary) == sorted(set(headings(summary)))
    for line in summary.sentences:
        assert documents[line.document].text[line.start : line.end].split() == line.text.split()


def test_the_command_and_a_task_give_what_the_function_gives(run):
    expected = timeline(gistree.read(REPORTS), words=60).to_dict()
    printed = json.loads(run("timeline", REPORTS, "--words", "60", "--format", "json").stdout)
    documents = [{"text": each.text, "date": str(each.date)} for each in gistree.read(REPORTS)]
    task = {"id": 1, "kind": "timeline", "documents": documents, "limit": {"words": 60}}
    done = json.loads(run("batch", "-", stdin=json.dumps(task)).stdout)
    assert (
        (printed["text"], printed["parts"])
        == (done["text"], done["parts"])
        == (expected["text"], expected["parts"])
    )
