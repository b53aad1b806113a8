from math import log, sqrt

import numpy as np
import pytest
from texts import REPORTS, collect

import gistree
from gistree import Document
from gistree.engine.outline.affinity import Affinity
from gistree.engine.outline.tree import arrange
from gistree.engine.selection.draft import Pick

TOPICS = ["Dams leak.", "Cats purr.", "Dams rust.", "Cats nap.", "Rain fell.", "Dams crack."]


def outline(collection, sentences, order, parents=None):
    lines = arrange(collection, [Pick(sentence, 0) for sentence in sentences], order, parents).lines()
    return [f"{line.number} {collection.texts[line.pick.sentence]}" for line in lines]


def test_affinity_is_shared_weight_over_the_geometric_mean():
    collection = collect("Dam gate.", "Dam.", "Dam oil.", "Gate.", "Cats.")
    dam, gate = log(3) * log(6 / 3), log(2) * log(6 / 2)
    affinity = Affinity(collection, np.array([0, 1, 4]), subsuming=False)
    assert [affinity.between(1, 0), affinity.between(2, 0)] == pytest.approx(
        [dam / sqrt((dam + gate) * dam), 0]
    )


def test_a_line_hangs_from_the_earlier_pick_on_its_subject():
    assert outline(collect(*TOPICS), [1, 0, 3, 4, 2], "outline") == [
        "1 Cats purr.",
        "1.1 Cats nap.",
        "2 Dams leak.",
        "2.1 Dams rust.",
        "3 Rain fell.",
    ]


def test_children_run_by_date():
    dated = [Document(TOPICS[n], date=date) for n, date in [(0, None), (2, "2031-05-01"), (5, "2031-02-01")]]
    assert outline(collect(*dated), [0, 1, 2], "outline") == [
        "1 Dams leak.",
        "1.1 Dams crack.",
        "1.2 Dams rust.",
    ]


def test_in_source_order_a_line_hangs_only_from_the_one_before_or_its_ancestors():
    assert outline(collect(*TOPICS), [5, 2, 1, 0], "source") == [
        "1 Dams leak.",
        "2 Cats purr.",
        "3 Dams rust.",
        "3.1 Dams crack.",
    ]


def test_a_methods_own_tree_is_read_depth_first():
    lines = outline(collect(*TOPICS), [0, 1, 3, 4], "outline", parents={3: 0, 4: 3})
    assert lines == ["1 Dams leak.", "1.1 Cats nap.", "1.1.1 Rain fell.", "2 Cats purr."]


def test_rank_order_is_the_order_of_picking():
    lines = gistree.summarize(gistree.read(REPORTS), sentences=8, order="rank").sentences
    assert [line.rank for line in lines] == list(range(1, 9))


def test_one_document_reads_in_source_order():
    text = "\n\n".join(document.text for document in gistree.read(REPORTS))
    lines = gistree.summarize(text, sentences=8).sentences
    assert [line.start for line in lines] == sorted(line.start for line in lines)
    assert [line.rank for line in lines] != list(range(1, 9))


def test_an_outline_has_up_to_three_levels():
    assert {line.depth for line in gistree.summarize(gistree.read(REPORTS), ratio=1).sentences} == {1, 2, 3}


def test_three_lines_on_one_subject_are_no_chain():
    collection = collect("Dams leak.", "Dams rust hinges.", "Dams jam hinges.", *TOPICS[3:5], "Sun shone.")
    assert [line.split()[0] for line in outline(collection, [0, 1, 2], "outline")] == ["1", "1.1", "1.2"]


def test_a_line_may_hang_from_one_whose_concept_subsumes_its_own():
    collection = collect(
        "Dams age.", "Gates jam.", "Dam gates rust.", "Dam gates fail.", "Dams hold.", *TOPICS[1:5:3]
    )
    picks = [Pick(0, 0), Pick(1, 0)]
    dam, gate = (collection.concept_ids[stem] for stem in ("dam", "gate"))
    assert [line.number for line in arrange(collection, picks, "outline").lines()] == ["1", "2"]
    assert arrange(collection, picks, "outline", subsuming=True).lines()[1][1:3] == ("1.1", ((dam, gate),))
