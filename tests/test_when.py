"""The date of what a line tells."""

from datetime import date

import pytest
from texts import REPORTS

import gistree
from gistree import Document, summarize

THURSDAY = "2031-03-06"


def dates(text, written=THURSDAY, **options):
    summary = summarize(Document(text, date=written), ratio=1, method="lead", **options)
    return [line.when for line in summary.sentences]


def test_a_relative_day_is_counted_from_the_documents_date():
    assert dates("Power was restored yesterday. The storm struck on Monday.") == ["2031-03-05", "2031-03-03"]


def test_without_a_date_on_the_document_nothing_is_guessed():
    text = "Power was restored yesterday. The storm struck on Monday. The dam broke on 3 March."
    assert dates(text, None) == [None, None, None]


@pytest.mark.parametrize(
    ("text", "when"),
    [
        ("The bridge will reopen on Monday.", "2031-03-10"),
        ("The bridge reopened on Thursday.", "2031-03-06"),
        ("The bridge closed last Thursday.", "2031-02-27"),
        ("The council meets tomorrow.", "2031-03-07"),
        ("The pump failed three days ago.", "2031-03-03"),
        ("The pump failed on 28 December.", "2030-12-28"),
        ("The new pump will arrive on Jan. 5.", "2032-01-05"),
        ("The mill burned down on May 4, 1911.", "1911-05-04"),
        ("The audit ended on 2030-11-02.", "2030-11-02"),
        ("The mill was sold last month.", "2031-02"),
        ("In 1968 the mill closed.", "1968"),
        ("Police said on Wednesday that the driver fled on Monday.", "2031-03-03"),
        ("The driver fled on Monday, police said on Wednesday.", "2031-03-03"),
        ("The mayor said on Wednesday that the bridge will reopen on Monday.", "2031-03-05"),
        ("Crews resumed work on Wednesday for the delayed launch Tuesday.", "2031-03-05"),
        ("Inspectors linked the plant to the spill on Monday.", "2031-03-03"),
        ("The hill, which last slid in 1380, began to move in January.", "2031-01"),
        ("In May, the long-awaited film is scheduled to open.", "2031-05"),
        ("The bridge is not expected to reopen on Monday.", "2031-03-10"),
        ("The trial is scheduled for Monday.", "2031-03-10"),
        ("The vote is set for Monday.", "2031-03-10"),
        ("The report is due to appear on Monday.", "2031-03-10"),
        ("Flights were cancelled due to fog on Monday.", "2031-03-03"),
        ("The delay was due to a storm on Monday.", "2031-03-03"),
        ("The ferry left as scheduled on Monday.", "2031-03-03"),
        ("The ferry made a scheduled stop on Monday.", "2031-03-03"),
        ("电力昨天恢复了。", "2031-03-05"),
        ("风暴周一袭击了该地区。", "2031-03-03"),
        ("大桥将于下周一重新开放。", "2031-03-10"),
        ("水坝于二〇三〇年十二月五日决口。", "2030-12-05"),
        ("電力於3月4日恢復供應。", "2031-03-04"),
    ],
)
def test_a_date_is_read_with_its_tense(text, when):
    assert dates(text) == [when]


@pytest.mark.parametrize(
    "text",
    [
        "The bridge is safe.",
        "The bridge has been shut since Monday.",
        "The market opens every Monday.",
        "Monday's storm was the worst on record.",
        "The mayor, who left on Monday, agreed to the plan.",
        "Crews may march in the sun.",
        "The hall seats 1968 people.",
        "Today the town is a suburb.",
        "The pump failed on 30 February 2031.",
        "The invoice was paid on 03/04/2031.",
        "Troops stormed the square early Friday.",
        "目前年轻人很少留在镇上。",
    ],
)
def test_what_does_not_surely_date_the_event_gives_no_date(text):
    assert dates(text) == [None]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "Der Damm brach am 3. März 2029."),
        ("fr", "Le barrage a cédé le 3 mars 2029."),
        ("es", "La presa cedió el 3 de marzo de 2029."),
        ("ru", "Плотина рухнула 3 марта 2029 года."),
        ("ja", "ダムは2029年3月3日に決壊した。"),
    ],
)
def test_other_languages_have_their_written_dates(language, text):
    assert dates(text, None, language=language) == ["2029-03-03"]


def test_a_history_carries_its_year_on():
    text = "The siege began on 4 November 1642. The walls fell on 9 January."
    assert dates(text, None) == ["1642-11-04", "1643-01-09"]


@pytest.mark.parametrize(
    ("text", "when"),
    [
        ("The prize was first given in 1969. The prize will be presented on Dec. 10.", "2031-12-10"),
        ("The prize was first given in 1969. The king is to present it on Dec. 10.", "2031-12-10"),
        ("The prize was first given in 1969. The prize is presented on April 10.", "2031-04-10"),
        ("该奖于1969年首次颁发。颁奖典礼将于12月10日举行。", "2031-12-10"),
        ("The siege began in 1642. The walls fell on 9 December.", "1642-12-09"),
        ("The siege began in 1642. The walls would fall on 9 December.", "1642-12-09"),
        ("1642: The siege is begun. The walls are taken on 9 April.", "1642-04-09"),
        ("The games will be held in 2036. The stadium will open on 5 July.", "2036-07-05"),
    ],
)
def test_a_dated_article_carries_a_year_on_until_the_tense_leaves_it(text, when):
    assert dates(text)[-1] == when


def test_a_dated_heading_dates_its_lines():
    text = "# 2031-03-06\n\nThe pump was mended. The valve broke yesterday.\n\n# Plans\n\nWe need a spare."
    assert dates(text, None) == ["2031-03-06", "2031-03-05", None]


@pytest.mark.parametrize("written", [date.min, date.max])
def test_the_ends_of_the_calendar_give_no_date(written):
    assert dates("The pump failed yesterday. Crews will come tomorrow.", written) == [None, None]


def test_lines_show_their_dates_only_if_the_documents_have_several():
    first = Document("The storm struck on Monday.", date=THURSDAY)
    second = Document("Repairs are under way.", date="2031-04-01")
    shown = str(summarize([first, second], ratio=1))
    assert "on Monday. (2031-03-03)" in shown
    assert "under way. (as of 2031-04-01)" in shown
    assert "2031" not in str(summarize(first))


@pytest.mark.parametrize("form", ["outline", "markdown"])
def test_the_command_shows_the_dates(run, form):
    lines = summarize(gistree.read(REPORTS), sentences=3).sentences
    shown = " ".join(run("summarize", REPORTS, "--sentences", "3", "--format", form).stdout.split())
    assert shown.count("(2031-") + shown.count("(as of 2031-") == len(lines)
