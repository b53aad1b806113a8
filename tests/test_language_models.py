from math import exp, log, tanh

import numpy as np
import pytest
from texts import REPORTS, codes, collect, incidence, picked

import gistree
from gistree import InputError, OptionError
from gistree.engine.scoring.language_models import general_model, passages_of, with_feedback
from gistree.engine.scoring.recurrent import END, Recurrent

# Spanish has no background table, so the general model is the text's own: luna, pez, pan and flor.
TEXT = "Luna luna pez. Luna pan. Flor."
GENERAL = (1 / 2, 1 / 6, 1 / 6, 1 / 6)
# Half the sentence's own shares, and half of those.
MODELS = [(7 / 12, 1 / 4, 1 / 12, 1 / 12), (1 / 2, 1 / 12, 1 / 3, 1 / 12), (1 / 4, 1 / 12, 1 / 12, 7 / 12)]


def scores(method, text=TEXT, query=None, **settings):
    summary = gistree.summarize(text, ratio=1, query=query, method=method, settings=settings, language="es")
    lines = sorted(summary.sentences, key=lambda line: line.start)
    return pytest.approx([line.score for line in lines], abs=1e-3)


def cross_entropy(source, model):
    return -sum(share * log(chance) for share, chance in zip(source, model, strict=True))


def test_dlm_is_the_likelihood_of_the_whole_text():
    assert scores("dlm") == [log(luna**3 * pez * pan * flor) for luna, pez, pan, flor in MODELS]


def test_with_a_query_only_its_matches_are_generated():
    assert scores("dlm", query="pan") == [log(luna * pan) for luna, _, pan, _ in MODELS]


def test_klm_is_the_negative_divergence():
    assert scores("klm") == [
        cross_entropy(GENERAL, GENERAL) - cross_entropy(GENERAL, each) for each in MODELS
    ]


def test_clarity_adds_the_distance_from_the_general_model_less_the_entropy():
    asked = (1 / 2, 1 / 2)
    assert scores("klm", query="pan", clarity=True) == [
        cross_entropy(asked, asked)
        - cross_entropy(asked, each[::2])
        + cross_entropy(GENERAL, each)
        - cross_entropy(each, each)
        for each in MODELS
    ]


@pytest.mark.parametrize("query", [None, "What will the barrier cost?"])
def test_plain_klm_ranks_as_dlm(query):
    documents = gistree.read(REPORTS)
    dlm, klm = (picked(gistree.summarize(documents, ratio=1, query=query, method=m)) for m in ("dlm", "klm"))
    assert len(dlm) > 20
    assert klm == dlm


def test_the_general_model_knows_which_english_words_are_common():
    year, heron = general_model(collect("Year. Heron."))
    assert year > 100 * heron


@pytest.mark.parametrize(
    ("relevance", "sentence", "passages", "expected"),
    [
        # The first two passages give word 0 chances of 3/8 and 2/8, so they are mixed 3 to 2.
        ("rm", [0], [[0, 1], [0, 2, 2, 2], [3]], [0.5 + 0.2, 0.15, 0.15]),
        # The three words' models give it 7/24, 9/24 and 6/24, and they occur 2, 1 and 3 times. So
        # (1/3, 1/6, 1/2), (1/2, 1/2, 0) and (1/4, 0, 3/4) are mixed 14 to 9 to 18.
        ("wrm", [0], [[0, 1], [0, 2, 2, 2], [3]], [0.5 + 1 / 6, 1 / 12, 1 / 4]),
        # Passages that share nothing are a topic each, and give the sentence 3/64 and 2/64.
        ("trm", [0, 2], [[0, 1], [2, 3, 3, 3]], [0.5 + 0.3, 0.3, 0.5 + 0.1, 0.3]),
        ("rm", [0], [[1, 2]], [1]),
    ],
)
def test_a_sentence_borrows_half_of_its_words(relevance, sentence, passages, expected):
    counts = with_feedback(
        incidence(sentence, size=4), incidence(*passages, size=4), np.full(4, 0.25), relevance
    )
    assert counts.values == pytest.approx(expected, abs=1e-3)


def test_a_passage_is_three_sentences_of_one_document_in_the_words_of_the_input():
    source = collect("Dams leak. Cats purr. The dam broke. Pumps run.", "A pump by the dam.")
    passages = passages_of(source, collect("Pump and dam."))
    assert np.column_stack([passages.rows, passages.columns, passages.values]).tolist() == [
        [0, 1, 2],
        [1, 0, 1],
        [2, 0, 1],
        [2, 1, 1],
    ]


def test_a_background_lends_its_passages(folder):
    path = folder({"lore.txt": "Flor luna nube."}) / "lore.txt"
    # The third sentence now has 3/4 of its own words in flor and 1/4 in luna.
    third = (1 / 8 + 1 / 4, 1 / 12, 1 / 12, 3 / 8 + 1 / 12)
    settings = {"relevance": "rm", "background": path}
    summary = gistree.summarize(TEXT, ratio=1, method="klm", settings=settings, language="es")
    [score] = [line.score for line in summary.sentences if line.text == "Flor."]
    assert score == pytest.approx(cross_entropy(GENERAL, GENERAL) - cross_entropy(GENERAL, third), abs=1e-3)


@pytest.mark.parametrize(
    ("settings", "error", "message"),
    [
        ({"background": "lore.txt"}, OptionError, "set relevance"),
        ({"background": "absent.txt", "relevance": "rm"}, InputError, "absent.txt"),
        ({"background": "lore.txt", "relevance": "rm"}, InputError, "none of the input's words"),
    ],
)
def test_a_useless_background_is_refused(folder, settings, error, message):
    folder({"lore.txt": "Cats purr."})
    with pytest.raises(error, match=message):
        gistree.summarize("Dams leak.", method="klm", settings=settings)


def test_a_recurrent_model_remembers_the_words_before():
    inputs, memory, outputs = np.array([[2.0], [-1], [0.5]]), np.array([[0.3]]), np.array([[1.0, 0]])
    first = tanh(0.5)
    second = tanh(2 + 0.3 * first)
    chances = Recurrent(inputs, memory, outputs, np.zeros(2)).probabilities(np.array([[0, 1], [1, END]]))
    assert chances == pytest.approx([1 / (1 + exp(-first)), 1 / (1 + exp(second)), 1 / (1 + exp(first))])


def test_a_recurrent_model_learns_along_the_slope_of_its_likelihood():
    network, rows = Recurrent.untrained(3, 2, np.random.default_rng(0)), np.array([[0, 2, 2], [1, 0, END]])
    before, taught = np.log(network.probabilities(rows)).mean(), network.after_step(rows, 1)
    for weights, learned in zip(network, taught, strict=True):
        for place in np.ndindex(weights.shape):
            weights[place] += 1e-7
            slope = (np.log(network.probabilities(rows)).mean() - before) / 1e-7
            weights[place] -= 1e-7
            assert learned[place] - weights[place] == pytest.approx(slope, abs=1e-5)


@pytest.mark.parametrize("seed", range(3))
def test_rnnlm_prefers_the_usual_order_of_the_same_words(seed):
    usual = " ".join(f"Crews seal dams {place}." for place in ("daily", "upstream", "quickly", "abroad"))
    text = f"Dams seal crews. Crews seal dams. {usual}"
    order = picked(gistree.summarize(text, ratio=1, method="rnnlm", settings={"seed": seed}))
    assert order.index("Crews seal dams.") < order.index("Dams seal crews.")


def test_sentences_beyond_the_bound_come_last_with_a_notice():
    summary = gistree.summarize(TEXT, ratio=1, method="rnnlm", settings={"max_sentences": 1}, language="es")
    assert picked(summary) == ["Luna luna pez.", "Luna pan.", "Flor."]
    assert codes(summary) == ["candidates-limited"]
