"""Which line stands under which, and in what order."""

import pytest
from texts import REPORTS, collect

import gistree
from gistree import Document
from gistree.engine.outline.tree import arrange
from gistree.engine.selection.draft import Pick

DAM = "The town's old dam is failing. Engineers found 14 cracks in the dam last week."
PUMP = "A corroded pump caused the flood. The pump had missed three yearly inspections."


def outline(collection, picks, order, parents=None):
    picks = [pick if isinstance(pick, Pick) else Pick(pick, 0) for pick in picks]
    lines = arrange(collection, picks, order, parents).lines()
    return [(line.number, line.pick.sentence) for line in lines]


@pytest.mark.parametrize("order", ["source", "outline"])
def test_a_paragraphs_details_stand_under_its_first_sentence(order):
    expected = [("1", 0), ("1.1", 1), ("2", 2), ("2.1", 3)]
    assert outline(collect(f"# Dam\n\n{DAM}\n\n# Pump\n\n{PUMP}"), [0, 3, 2, 1], order) == expected


def test_shared_words_alone_make_no_detail():
    texts = ["The council repaired the dam in May.", "The council painted the dam in June.", "Cats purr."]
    assert outline(collect(*texts), [0, 1], "outline") == [("1", 0), ("2", 1)]


def test_a_place_alone_makes_no_detail():
    text = "The town's old dam is failing.\n\nBakers raised the price of bread on Monday."
    assert outline(collect(text), [0, 1], "source") == [("1", 0), ("2", 1)]


def test_the_first_pick_opens_and_the_rest_run_by_date():
    dates = {"Dams leak.": "2031-09-01", "Cats purr.": "2031-05-01", "Rain fell.": "2031-02-01"}
    collection = collect(*(Document(text, date=date) for text, date in dates.items()))
    assert outline(collection, [0, 1, 2], "outline") == [("1", 0), ("2", 2), ("3", 1)]


def test_no_line_comes_before_the_one_that_it_needs():
    dates = {"Dams leak.": "2031-01-01", "Ann Corley resigned.": "2031-05-01", "Corley wept.": "2031-02-01"}
    collection = collect(*(Document(text, date=date) for text, date in dates.items()))
    lines = outline(collection, [0, 1, Pick(2, 0, anchor=1)], "outline")
    assert [sentence for _, sentence in lines] == [0, 1, 2]


def test_a_methods_own_tree_is_read_depth_first():
    collection = collect("Dams leak.", "Cats purr.", "Cats nap.", "Rain fell.")
    lines = outline(collection, [0, 1, 2, 3], "outline", parents={2: 0, 3: 2})
    assert lines == [("1", 0), ("1.1", 2), ("1.1.1", 3), ("2", 1)]


def test_rank_order_is_the_order_of_picking():
    lines = gistree.summarize(gistree.read(REPORTS), sentences=8, order="rank").sentences
    assert [line.rank for line in lines] == list(range(1, 9))


def test_one_document_reads_in_source_order():
    text = "\n\n".join(document.text for document in gistree.read(REPORTS))
    lines = gistree.summarize(text, sentences=8).sentences
    assert [line.start for line in lines] == sorted(line.start for line in lines)
    assert [line.rank for line in lines] != list(range(1, 9))


def test_an_outline_has_up_to_three_levels():
    text = "The old dam is failing. The old dam leaks. This old dam leak grows. This leak grows daily."
    picks = [0, Pick(1, 0, anchor=0), Pick(2, 0, anchor=1), Pick(3, 0, anchor=2)]
    assert max(number.count(".") for number, _ in outline(collect(text), picks, "source")) == 2


def test_entries_of_a_list_are_no_details_of_each_other():
    entries = collect("- The old dam was mended in May.\n- The old dam was mended again in June.")
    assert outline(entries, [0, 1], "source") == [("1", 0), ("2", 1)]


@pytest.mark.parametrize("length", [{"sentences": 3}, {"words": 120}])
def test_a_story_opens_with_what_began_it(length):
    assert "flooded the centre of Wexcombe" in gistree.summarize(gistree.read(REPORTS), **length).text[:60]
