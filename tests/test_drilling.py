"""Summaries of any length from one analysis, more detail on demand, and the caller's own budget."""

from itertools import pairwise

import pytest
from texts import DAM, REPORTS, codes, picked

import gistree
from gistree import Budget, Document, analyze, summarize


@pytest.fixture(scope="module")
def reports():
    return gistree.read(REPORTS)


@pytest.fixture(scope="module")
def analysis(reports):
    return analyze(reports)


def test_each_longer_summary_starts_with_the_shorter(analysis):
    rankings = [picked(analysis.summary(words=words)) for words in (30, 60, 120, 500)]
    assert all(longer[: len(shorter)] == shorter for shorter, longer in pairwise(rankings))
    assert [
        len(" ".join(ranking).split()) <= words
        for ranking, words in zip(rankings, (30, 60, 120, 500), strict=True)
    ] == [True] * 4
    assert codes(analysis.summary(words=3)) == ["nothing-fits"]


@pytest.mark.parametrize("method", ["learned", "random"])
def test_the_ranking_reaches_every_sentence(method):
    analysis = analyze(" ".join(f"Pump {number} lost pressure." for number in range(250)), method=method)
    start = picked(analysis.summary(sentences=30))
    everything = picked(analysis.summary(ratio=1))
    assert (len(set(everything)), everything[:30]) == (250, start)


def test_expanding_adds_last_children_and_changes_no_other_line(analysis):
    summary = analysis.summary(sentences=4)
    children = sum(line.parent == "1" for line in summary.sentences)
    wider = analysis.expand(summary, "1", sentences=2)
    added = [line for line in wider.sentences if line not in summary.sentences]
    assert [line.number for line in added] == [f"1.{children + 1}", f"1.{children + 2}"]
    assert tuple(line for line in wider.sentences if line not in added) == summary.sentences
    numbers = [tuple(map(int, line.number.split("."))) for line in wider.sentences]
    assert numbers == sorted(numbers)
    assert sorted(line.rank for line in wider.sentences) == [1, 2, 3, 4, 5, 6]


def test_the_added_lines_are_about_their_parent(reports, analysis):
    summary = summarize(reports, query="pump", sentences=1)
    lines = analysis.expand(summary, "1", sentences=2).sentences
    assert len(lines) == 3
    assert all(line.source == lines[0].source for line in lines[1:])


def test_with_no_more_to_say_the_outline_stays():
    summary = summarize("The dam leaks.", expand="1")
    assert (summary.text, codes(summary)) == ("The dam leaks.", ["nothing-to-add"])


def test_a_wrong_number_or_a_strange_summary_is_refused(analysis):
    with pytest.raises(gistree.OptionError, match=r"no line '7\.7'; it has 1"):
        analysis.expand(analysis.summary(sentences=1), "7.7")
    with pytest.raises(gistree.OptionError, match="other documents"):
        analysis.expand(summarize(DAM), "1")


def test_the_command_hides_levels_and_expands_lines(run):
    review = REPORTS.with_name("buses.md")
    plain, top, wider = (
        run("summarize", review, "--words", 150, "--format", "text", *flags).stdout.splitlines()
        for flags in ([], ["--depth", 1], ["--expand", "1"])
    )
    assert set(top) < set(plain) < set(wider)
    assert len(wider) == len(plain) + 3


@pytest.mark.parametrize(
    "count",
    [
        str.split,
        lambda text: len(text) // 4,
        lambda text: ["<s>", *text.split(" "), "</s>"],
        lambda text: len(text.split()) + 9 * text.count("\n") ** 2,
    ],
)
@pytest.mark.parametrize("limit", [1, 25, 60, 150])
def test_the_callers_count_is_never_exceeded(reports, analysis, count, limit):
    budget = Budget(limit, count=count)
    for summary in summarize(reports, budget=budget, fill=limit == 60), analysis.summary(budget=budget):
        size = count(summary.text)
        assert (size if isinstance(size, int) else len(size)) <= limit or not summary.sentences
        assert summary.sentences or limit < 60


def test_a_count_of_words_gives_the_summary_of_so_many_words(reports):
    assert summarize(reports, budget=Budget(90, count=str.split)) == summarize(reports, words=90)


@pytest.mark.parametrize("count", [lambda text: {"ids": [], "mask": []}, lambda text: None, 5])
def test_a_count_that_is_no_count_is_refused(count):
    with pytest.raises(gistree.OptionError, match="count must"):
        summarize(DAM, budget=Budget(9, count=count))


def test_a_documents_metadata_stays_on_its_sentences():
    passages = [
        Document("The dam leaks.", metadata={"url": "a"}),
        Document("The dam leaks.", metadata={"url": "b"}),
    ]
    (line,) = summarize(passages).to_dict()["sentences"]
    assert (line["metadata"], line["also"][0]["metadata"]) == ({"url": "a"}, {"url": "b"})
