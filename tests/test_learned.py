"""The default method: its n-grams, its selection, and how its lines read."""

import numpy as np
import pytest
from texts import CHINESE, REPORTS, collect, picked

import gistree
from gistree import summarize
from gistree.budget import Budget
from gistree.engine.concepts import ngrams as ngram_module
from gistree.engine.concepts.ngrams import find_ngrams
from gistree.engine.selection.context import Context
from gistree.engine.selection.coverage import Coverage
from gistree.engine.selection.draft import Draft
from gistree.models.background import look_up
from gistree.reports.rendering import FORMATS
from gistree.text.query import analyze_query

OPENING = "Mayor Ann Corley proposed a new harbour tax for fishing boats on Monday."
OTHER = "Storms closed three coastal roads near the northern lighthouse during March."


def names(collection, ngrams, among=slice(None)):
    numbers = np.arange(len(ngrams))[among]
    return [" ".join(collection.term_names[term] for term in ngrams.terms(number)) for number in numbers]


def test_an_ngram_has_a_content_word_and_stays_in_its_sentence():
    collection = collect("Rust is in the dam. Pumps fail.")
    assert sorted(names(collection, find_ngrams(collection, None))) == [
        *("dam", "fail", "pump", "pump fail", "rust", "rust is", "the dam")
    ]


def test_a_reference_holds_a_pair_only_if_its_words_are_neighbours():
    collection = collect("The old dam leaks.")
    ngrams = find_ngrams(collection, None)
    held = ngrams.held_by(collection.terms_in("Old grey dams leaked."))
    assert sorted(names(collection, ngrams, held)) == ["dam", "dam leak", "leak", "old"]


def test_of_too_many_ngrams_the_commonest_and_the_querys_are_kept(monkeypatch):
    monkeypatch.setattr(ngram_module, "_MOST_NGRAMS", 4)
    collection = collect("Dams leak. Dams rust. Dams crack. Cats purr.")
    ngrams = find_ngrams(collection, analyze_query("cat", collection))
    assert sorted(names(collection, ngrams)) == ["cat", "cat purr", "dam", "purr"]


def cover(texts, weights, budget, damping=0):
    collection = collect(*texts)
    ngrams, ones = find_ngrams(collection, None), np.ones(len(collection))
    by_ngram = np.array([weights.get(name, 0) for name in names(collection, ngrams)], float)
    draft = Draft(collection, budget, np.zeros(len(collection), np.intp), fill=False)
    Coverage(collection, ngrams, by_ngram, ones, [ones], damping)(draft)
    return [collection.texts[pick.sentence] for pick in draft.picks]


@pytest.mark.parametrize(("damping", "second"), [(0, "Cats purr."), (1, "Dams rust.")])
def test_what_is_covered_counts_for_less(damping, second):
    weights = {"dam": 9, "leak": 2, "rust": 1, "cat": 3}
    texts = ["Dams leak.", "Dams rust.", "Cats purr."]
    assert cover(texts, weights, Budget(2, "sentences"), damping) == ["Dams leak.", second]


def test_a_pick_is_swapped_for_two_that_fill_the_room_better():
    texts = ["Dams leak oil.", "Cats purr loudly indoors.", "Rain fell hard.", "Roads shut early."]
    weights = {"dam": 4, "cat": 4.4, "rain": 3, "road": 3}
    assert cover(texts, weights, Budget(9, "words")) == [texts[0], *texts[2:]]


def test_what_follows_a_pick_wins_a_close_call():
    text, weights = "Cats purr.\n\nDams leak. Hens lay.", {"dam": 9, "cat": 5, "hen": 4.9}
    assert cover([text], weights, Budget(200, "words")) == ["Dams leak.", "Hens lay.", "Cats purr."]


def test_the_opening_of_a_picks_paragraph_wins_a_close_call():
    text, weights = "Cats purr.\n\nHens lay. Dams leak.", {"dam": 9, "cat": 5, "hen": 4.9}
    assert cover([text], weights, Budget(200, "words")) == ["Dams leak.", "Hens lay.", "Cats purr."]


def test_room_is_left_empty_and_not_padded_with_a_scrap():
    texts = ["Dams leak oil daily.", "Cats purr loudly indoors.", "Rain fell.", "Roads shut early."]
    assert cover(texts, {"dam": 5, "cat": 4, "rain": 0.1}, Budget(10, "words")) == texts[:2]


def reading(text, picks=(), others=(OTHER,)):
    collection = collect(f"{OPENING} {text}", *others)
    last = np.flatnonzero(collection.document_numbers == 0)[-1]
    return Context(collection).reading(int(last), picks)


@pytest.mark.parametrize(
    "text",
    [
        "But local crews expect falling catches and rising fuel prices next winter.",
        "They expect falling catches, rising fuel prices and thin profits next winter.",
        "Local crews expect falling catches and rising fuel prices next winter, he added.",
        '"Local crews expect falling catches and rising fuel prices next winter."',
        '"Times are hard. Local crews expect falling catches and rising fuel prices next winter.',
        "Corley expects falling catches, rising fuel prices and thin profits next winter.",
        "The proposal came as local crews faced falling catches and rising fuel prices.",
        "Local crews fear those charges, falling catches and rising fuel prices.",
        "Local crews also expect falling catches and rising fuel prices next winter.",
        "PHOTO: Local crews unload falling catches beside rusting fuel tanks.",
        '"Who pays?" Harbour crews asked local council officials angrily.',
        "Crews grumbled.",
        "The 1989 plan left local crews facing falling catches and rising fuel prices.",
        "There were falling catches, rising fuel prices and thin profits last winter.",
        "A: Local crews expect falling catches and rising fuel prices next winter.",
    ],
)
def test_a_sentence_that_needs_its_surroundings_reads_less_easily(text):
    assert reading(text).ease <= 0.6


@pytest.mark.parametrize(
    "text",
    [
        "Local crews expect falling catches and rising fuel prices this winter.",
        "Skipper Tom Reed said he expects falling catches and rising fuel prices.",
        "The price of diesel fuel doubled for local fishing crews last winter.",
        "It is likely that local crews face falling catches and rising fuel prices.",
    ],
)
def test_a_sentence_that_stands_alone_reads_easily(text):
    assert reading(text).ease >= 0.8


def test_a_surname_is_fine_after_the_pick_that_introduces_it():
    text = "Corley expects falling catches, rising fuel prices and thin profits next winter."
    ease, anchor = reading(text, picks=[0])
    assert (ease > reading(text).ease, anchor) == (True, 0)


def test_a_leaning_line_comes_under_the_one_it_leans_on():
    leaning = "But local crews refused to pay and blocked the quay with their nets."
    lines = summarize(f"{OPENING} {leaning} {OTHER}", sentences=3).sentences
    assert [(line.number, line.text) for line in lines] == [("1", OPENING), ("1.1", leaning), ("2", OTHER)]


def test_the_first_line_is_the_main_point():
    first = summarize(gistree.read(REPORTS), words=100).sentences[0]
    assert (first.rank, first.line) == (1, 3)
    assert all(word in first.text for word in ("Wexcombe", "flood barrier", "River Anner"))


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Why did costs rise?", "Repair costs rose because"),
        ("What caused the barrier to fail?", "because a corroded pump"),
        ("How much will the new barrier cost?", "21 million pounds"),
        ("When did the bridge reopen?", "on Thursday evening"),
    ],
)
def test_the_first_line_is_the_most_direct_answer(question, answer):
    assert answer in summarize(gistree.read(REPORTS), query=question, words=100).sentences[0].text


def test_the_answer_comes_first_wherever_it_stands_in_its_document():
    answer = "Repairs to the harbour wall will cost nine million pounds."
    lines = summarize(f"{OPENING} {OTHER} {answer}", query="What will repairs cost?", sentences=3).sentences
    assert [line.text for line in lines] == [answer, OPENING, OTHER]


def test_a_line_names_its_concepts_as_it_spells_them():
    lines = summarize(gistree.read(REPORTS), words=150).sentences
    assert "flood barrier" in lines[0].concepts
    by_number = {line.number: line.text.lower() for line in lines}
    for line in lines:
        assert line.concepts
        assert all(concept in line.text and ", " not in concept for concept in line.concepts)
        assert bool(line.ties) == bool(line.parent)
        assert all(tie.split(" > ")[-1] in line.text for tie in line.ties)
        assert all(collect(by_number[line.parent]).terms_in(tie.split(" > ")[0]) >= 0 for tie in line.ties)


@pytest.mark.parametrize(
    "text", [CHINESE, "跨海大橋明天開放。居民擔心大橋的通行費。", "Мост открыт. Мост стар."]
)
def test_concepts_keep_the_texts_own_script(text):
    (line,) = summarize(text, sentences=1).sentences
    assert line.concepts
    assert all(concept in line.text for concept in line.concepts)


@pytest.mark.parametrize("form", ["outline", "text", "markdown"])
def test_explain_adds_a_note_to_each_line(form):
    summary = summarize("Dams leak. Dams shut.", method="lead", sentences=2)
    assert "picked" not in FORMATS[form](summary, 0)
    assert FORMATS[form](summary, 0, explain=True).count("(picked") == 2
    assert "tied to 1 by: Dams)" in FORMATS[form](summary, 0, explain=True)


def test_the_command_explains(run):
    assert "\n   (picked for: " in run("summarize", REPORTS, "--explain").stdout


def test_the_background_knows_common_words_and_is_empty_for_other_languages():
    the, bridge, unknown = look_up(["the", "bridg", "zzyzx"], "en").counts
    assert the > 100 * bridge > unknown == 0
    assert look_up(["the"], "fi").counts.tolist() == [0]


def test_a_language_without_a_background_still_gets_the_main_point():
    texts = [
        "Ein Hochwasser hat am Dienstag die Altstadt von Passau überflutet. Viele Läden blieben leer.",
        "Nach dem Hochwasser in der Altstadt von Passau begann das Aufräumen. Schulen öffnen am Montag.",
    ]
    assert "Hochwasser" in picked(summarize(texts, sentences=2))[0]
