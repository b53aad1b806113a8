"""The default's tuned rules, each deciding a close call. `benchmarks/ablation.py` measures what they buy."""

import numpy as np
import pytest
from texts import collect

from gistree import Document
from gistree.budget import Budget
from gistree.engine.concepts.ngrams import find_ngrams
from gistree.engine.methods import learned
from gistree.engine.parts.plans import plan_for
from gistree.engine.scoring.signals import Signals
from gistree.engine.selection.candidates import STANDS_ALONE, tiers
from gistree.engine.selection.context import Context
from gistree.engine.selection.coverage import Coverage
from gistree.engine.selection.draft import Bias, Draft
from gistree.text.query import analyze_query

LEAKS, RUSTS, HOLDS = "The old dam leaks badly.", "The old dam rusts badly.", "The old dam holds badly."


@pytest.fixture
def scored(monkeypatch):
    """What the rules make of a model that thinks all words and sentences alike, but for those named."""

    def score(*texts, query=None, heavy=(), **predicted):
        collection = collect(*texts)
        query = query and analyze_query(query, collection)
        ngrams = find_ngrams(collection, query)
        shares = np.where(np.isin(ngrams.firsts, collection.terms_in(" ".join(heavy))), 0.5, 0.1)
        lone = dict.fromkeys(["sentence_shares", "keeping"], np.ones(len(collection)) if predicted else None)
        prediction = learned.Prediction(Signals(collection, query), ngrams, shares, **lone | predicted)
        monkeypatch.setattr(learned, "predict_for", lambda *_: prediction)
        return learned.score(collection, query, learned.Settings(), None)

    return score


def test_a_word_weighs_less_than_a_pair(scored):
    coverage = scored(LEAKS)
    assert coverage.weights[~coverage.ngrams.is_pair].max() < coverage.weights[coverage.ngrams.is_pair].min()


def test_a_line_gains_from_the_mean_weight_of_its_words(scored):
    leaks, rusts = scored(LEAKS, RUSTS, heavy=["rusts"]).factors
    assert rusts > leaks


@pytest.mark.parametrize("judgement", ["sentence_shares", "keeping"])
def test_a_lone_documents_sentences_are_also_judged_whole(scored, judgement):
    factors = scored(f"{LEAKS} {RUSTS} {HOLDS}", **{judgement: np.array([0.5, 0.2, 0.4])}).factors
    assert factors[2] > factors[1]


def test_among_documents_a_line_gains_by_naming_their_subject(scored):
    factors = scored(LEAKS, RUSTS, HOLDS, "Cats purr badly.").factors
    assert factors[3] < factors[0]


def test_a_line_that_shares_no_word_loses(scored):
    factors = scored(f"{LEAKS} Kind regards. {RUSTS}").factors
    assert factors[1] < factors[2]


def test_the_opening_of_a_paragraph_gains(scored):
    factors = scored(f"{LEAKS} {RUSTS}\n\n{HOLDS} The old dam sags badly.").factors
    assert factors[2] > factors[1] == factors[3]


def test_a_documents_own_summary_gains_and_gives_the_first_line(scored):
    coverage = scored(f"# Dam\n\n{LEAKS}\n\n# Abstract\n\n{RUSTS}\n\n# Pump\n\n{HOLDS}", keeping=np.ones(3))
    assert coverage.factors[1] > coverage.factors[2]
    assert coverage.openings[0][1] > 5 * coverage.openings[0][0]


def test_the_first_line_is_a_full_sentence(scored):
    opening = scored("Dams leak.", LEAKS, RUSTS).openings[0]
    assert opening[0] < opening[1]


def test_the_first_line_comes_early(scored):
    opening = scored(f"{LEAKS} {RUSTS}").openings[0]
    assert opening[0] > opening[1]


def test_the_first_line_comes_from_the_first_chapter(scored):
    opening = scored(f"# Dam\n\n{LEAKS}\n\n# Pump\n\n{RUSTS}").openings[0]
    assert opening[0] > 2 * opening[1]


def test_the_first_line_comes_from_the_earliest_document(scored):
    opening = scored(Document(LEAKS, date="2031-05-01"), Document(RUSTS, date="2031-03-01")).openings[0]
    assert opening[1] > opening[0]


def test_the_second_line_comes_from_the_conclusion(scored):
    second = scored(f"# Dam\n\n{LEAKS}\n\n# Conclusion\n\n{RUSTS}").openings[1]
    assert second[1] > second[0]


def test_an_answer_need_not_use_the_querys_words(scored):
    factors = scored(LEAKS, RUSTS, query="leaks").factors
    assert factors[0] > factors[1] > factors[0] / 10


def cover(texts, worths, budget, bias=None):
    """The numbers of the sentences picked, given what each is worth for its size."""
    collection = collect(*texts)
    ngrams = find_ngrams(collection, None)
    weights, counts = np.ones(len(ngrams)), np.diff(ngrams.incidence.starts)
    factors = np.array(worths) * collection.lengths / counts
    draft = Draft(collection, budget, np.full(len(collection), STANDS_ALONE), fill=False, bias=bias or Bias())
    Coverage(collection, ngrams, weights, factors, [np.ones(len(collection))], damping=1)(draft)
    return [pick.sentence for pick in draft.picks]


UNLIKE = ["Dams leak oil.", "Cats purr loudly.", "Hens lay eggs.", "Rain fell hard.", "Roads shut early."]


def test_a_line_like_an_earlier_pick_loses():
    assert cover([UNLIKE[0], "Dams leak water.", UNLIKE[1]], [9, 5, 4], Budget(2, "sentences")) == [0, 2]


def test_a_short_summary_has_no_room_to_favour_details():
    texts = [f"{UNLIKE[0]} {UNLIKE[1]}\n\n{UNLIKE[2]}"]
    assert cover(texts, [9, 3, 4], Budget(2, "sentences")) == [0, 2]
    assert cover(texts, [9, 3, 4], Budget(200, "words"))[:2] == [0, 1]


def test_in_a_long_summary_a_full_line_beats_a_short_one_of_like_worth():
    texts = ["Dams leak oil daily.", "Cats purr loudly indoors near warm stoves."]
    assert cover(texts, [1.1, 1], Budget(200, "words")) == [1, 0]


def test_a_pick_is_not_swapped_for_poor_ones_that_fill_the_room():
    texts = ["Dams leak oil.", "Cats purr loudly indoors.", "Rain fell hard.", "Roads shut early."]
    assert cover(texts, [9, 5.8, 3, 3], Budget(9, "words")) == [0, 1]
    assert cover(texts, [9, 5, 4, 4], Budget(9, "words")) == [0, 2, 3]


def test_the_last_pick_reads_easily():
    texts = [f"Dams leak thick oil.\n\n{UNLIKE[1]}\n\nBut hens lay."]
    assert cover(texts, [9, 0.01, 30], Budget(7, "words")) == [0]


def test_a_part_that_has_a_line_gives_way():
    parts = np.array([0, 0, 1])
    assert cover(UNLIKE[:3], [9, 5, 4], Budget(2, "sentences"), Bias(parts=parts)) == [0, 2]


def test_a_large_part_is_owed_a_line():
    bias = Bias(parts=np.array([0, 1, 2, 3, 4]), shares=np.array([0.05, 0.05, 0.05, 0.05, 0.8]))
    assert cover(UNLIKE, [9, 8, 7, 6, 2], Budget(4, "sentences"), bias) == [0, 1, 4, 2]


def test_with_enough_headings_a_part_gets_a_second_line_before_another_gets_one():
    texts = [*UNLIKE, "Bees make honey.", "Ships carry coal."]
    bias = Bias(parts=np.array([0, 0, 1, 2, 3, 4, 5]), shares=np.full(6, 1 / 6))
    assert cover(texts, [9, 4, 9, 9, 9, 9, 4], Budget(6, "sentences"), bias)[-1] == 1


def bias_of(text):
    return plan_for(collect(text)).biased(Bias())


def test_a_larger_section_gains():
    boosts = bias_of(f"# Dam\n\n{LEAKS}\n\n# Pump\n\n{' '.join(UNLIKE)}").boosts
    assert boosts[0] < boosts[1]


def test_a_newer_release_gains():
    boosts = bias_of(f"# 2.1.0\n\n{LEAKS}\n\n# 2.0.0\n\n{RUSTS}\n\n# 1.9.0\n\n{HOLDS}").boosts
    assert boosts[0] > boosts[1] > boosts[2]


def test_a_near_repeat_comes_last_but_a_finding_may_use_the_terms_of_its_aim():
    aim = "Doctors tested whether small ketamine doses strengthen fentanyl in healthy volunteers."
    finding = "Small ketamine doses strengthen fentanyl without deeper sleep, slower breathing or nausea."
    text = f"# Hives\n\n{aim}\n\n# Docks\n\n{finding}\n\n{UNLIKE[0]}"
    assert cover([text], [99, 50, 1], Budget(2, "sentences")) == [0, 2]
    assert cover([text], [99, 50, 1], Budget(2, "sentences"), bias_of(text)) == [0, 1]


@pytest.mark.parametrize(
    "text",
    [
        "Ann: The old dam leaks badly near the mill.\nBob: Dams leak.\n"
        "Ann: Crews will seal the dam on Monday.\nBob: The council pays for the crews and the cement.",
        f"{LEAKS}\n\n- Dams leak.\n- Crews will seal the dam on Monday.",
    ],
    ids=["reply", "entry"],
)
def test_a_short_reply_and_a_bare_entry_come_last(text):
    full, short, *_ = tiers(collect(text), None, choosy=False)
    assert full == STANDS_ALONE < short


def test_a_small_letter_opens_a_whole_sentence_only_in_a_name():
    text = "# About sed\n\nsed edits streams.\n\nmeans that all lines are read.\n\nxml.etree reads trees."
    sed, means, etree = tiers(collect(text), None, choosy=False)
    assert sed == etree == STANDS_ALONE < means


PLAIN = "Local crews expect falling catches and rising fuel prices next winter."


def ease(text):
    collection = collect(
        f"Mayor Ann Corley proposed a new harbour tax for fishing boats on Monday.\n\n{text}"
    )
    return Context(collection).reading(1, []).ease


@pytest.mark.parametrize(
    "text",
    [f"- {PLAIN}", PLAIN.replace("rising", "other"), "Local crews expect that they will have to do so."],
)
def test_a_list_entry_a_hint_of_context_and_thin_content_each_cost_a_little(text):
    assert 0.3 < ease(text) < 0.9 * ease(PLAIN)


def test_among_documents_a_line_that_needs_an_earlier_pick_still_costs_a_little():
    collection = collect(f"{LEAKS} But {PLAIN.lower()}", RUSTS)
    assert 0.5 < Context(collection).reading(1, [0]).ease < 1
