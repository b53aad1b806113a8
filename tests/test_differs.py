"""Figures that differ between sources."""

import pytest

from gistree import Document, summarize

TWELVE, THIRTY_ONE = (f"The storm killed {toll} people in the district." for toll in (12, 31))


def reports(*texts):
    return [
        Document(text, id=f"day{day}", date=f"2031-03-{day:02}")
        for day, text in zip([3, 6, 9], texts, strict=False)
    ]


@pytest.mark.parametrize("method", ["learned", "lead", "lexrank"])
@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("length", [1, 5])
def test_the_latest_figure_is_given_with_the_earlier_under_it(method, step, length):
    [line] = summarize(reports(TWELVE, THIRTY_ONE)[::step], sentences=length, method=method).sentences
    [earlier] = line.differs
    assert (line.text, earlier.text, earlier.figure, earlier.source) == (THIRTY_ONE, TWELVE, "12", "day3")


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        (TWELVE, "The death toll from the storm has risen to 31."),
        ("At least twelve people died in the storm.", "The death toll from the storm has risen to 31."),
        (
            "A powerful storm struck the coast on Monday, killing at least 12 people.",
            "The death toll from Monday's storm rose to 310, officials said on Thursday.",
        ),
        ("The new bridge will cost £4 million.", "The new bridge will cost £4 billion."),
        ("The new bridge is expected to cost 4 million pounds.", "The new bridge cost 6 million pounds."),
        ("Turnout in the election was 61%.", "Turnout in the election was 64 percent, officials said."),
        (
            "A tanker ran aground near the harbour and spilled 8,000 barrels of crude oil into the bay.",
            "Crews are still skimming the 11,000 barrels of crude oil that the tanker spilled into the bay.",
        ),
        ("风暴造成该地区12人死亡。", "风暴已造成该地区31人遇难。"),
        ("Der Sturm tötete 12 Menschen im Bezirk.", "Der Sturm tötete 31 Menschen im Bezirk."),
    ],
)
def test_a_figure_is_followed_through_other_words(earlier, later):
    [line] = summarize(reports(earlier, later), sentences=1).sentences
    assert (line.text, [each.text for each in line.differs]) == (later, [earlier])


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (TWELVE, "The fire killed 31 people in the district."),
        (TWELVE, "The storm injured 31 people in the district."),
        (TWELVE, "The storm killed 31 cows in the district."),
        (TWELVE, "The storm killed 3 people in Wexcombe."),
        (TWELVE, "The storm killed another 3 people in the district."),
        (TWELVE, "The storm killed twelve people in the district, police said."),
        ("In Leeds, the storm killed 12 people.", "In York, the storm killed 31 people."),
        ("The school has 300 pupils.", "The college has 450 pupils."),
        ("The firm sold 400 pumps in 2029.", "The firm sold 500 pumps in 2030."),
        ("Shares in the firm rose 4% on Monday.", "Shares in the firm rose 2% on Thursday."),
        ("The river gauge read 3.1 metres at 6 a.m.", "The river gauge read 3.4 metres at 9 p.m."),
        ("The mayor won 52.9% of the vote.", "The mayor won about 53% of the vote."),
        ("The bridge cost 4 million pounds.", "The bridge cost 4,000,000 pounds."),
        ("The meeting is in Room 12 of the town hall.", "The meeting is in Room 31 of the town hall."),
        (
            "Quarterly revenue at the northern pump factory grew by 15 percent.",
            "Quarterly profit at the northern pump factory grew by 18 percent.",
        ),
        ("The deal is worth $5 billion a year.", "The deal is worth $5 billion-a-year."),
        ("北区有12人死亡。", "南区有31人死亡。"),
    ],
)
def test_different_things_and_equal_figures_are_no_conflict(first, second):
    lines = summarize(reports(first, second), ratio=1).sentences
    assert [line.differs for line in lines] == [(), ()]


def test_without_dates_neither_figure_is_hidden():
    [line] = summarize([TWELVE, THIRTY_ONE], sentences=1).sentences
    assert {line.text, line.differs[0].text} == {TWELVE, THIRTY_ONE}


def test_a_forecast_gives_way_to_what_happened():
    documents = reports("The river is expected to flood the old town.", "The river flooded the old town.")
    assert summarize(documents, sentences=1, method="lead").text == "The river flooded the old town."


def test_the_other_figures_are_shown_under_the_line_latest_first():
    summary = summarize(reports(TWELVE, TWELVE.replace("12", "20"), THIRTY_ONE), sentences=1)
    assert str(summary).splitlines()[1:] == [
        "  differs: The storm killed 20 people in the district. (day6:1, 2031-03-06)",
        "  differs: The storm killed 12 people in the district. (day3:1, 2031-03-03)",
    ]
    place = {"document": 0, "source": "day3", "start": 0, "end": len(TWELVE), "line": 1}
    assert summary.to_dict()["sentences"][0]["differs"][1] == place | {"text": TWELVE, "figure": "12"}


def test_a_number_too_long_for_a_float_is_no_figure():
    documents = reports(*(f"The counter shows about {digit * 400} visits." for digit in "12"))
    assert not any(line.differs for line in summarize(documents, ratio=1).sentences)
