from math import log

import numpy as np
import pytest
from texts import REPORTS, collect

import gistree
from gistree.engine.methods.word_saliency import Settings, likelihood_ratio, word_features
from gistree.text.query import analyze_query
from gistree.training.samples import Example
from gistree.training.word_saliency import sample


def features_of(word, *texts, query=None):
    collection = collect(*texts)
    features = word_features(collection, query and analyze_query(query, collection))
    return {name: values[collection.concept_ids[word]] for name, values in features.items()}


def test_the_features_that_come_from_the_input():
    features = features_of(
        "dam", "Rain fell. Dams burst dams.", "The dam burst. Dams age.", query="dam bursts"
    )
    own = {"TF": 4, "MTF": 2, "DF": 2, "QF": 1, "QTF": 4, "AP": (0.5 + 0.5 + 1 + 0.5) / 4, "MP": 1}
    assert features.keys() == {*own, "IDF", "EN", "SIG"}
    assert {name: features[name] for name in own} == pytest.approx(own)


def test_a_rare_word_has_more_idf_and_signature_and_less_entropy_than_a_common_one():
    common, rare = (features_of(word, "Time at the glacier.") for word in ("time", "glacier"))
    assert (rare["IDF"] > common["IDF"], rare["SIG"] > common["SIG"], rare["EN"] < common["EN"]) == (
        True,
    ) * 3


def test_the_likelihood_ratio_is_the_g_statistic():
    # 10 of 100 against 10 of 900, where 2, 98, 18 and 882 are expected.
    expected = 2 * (10 * log(10 / 2) + 90 * log(90 / 98) + 10 * log(10 / 18) + 890 * log(890 / 882))
    ratios = likelihood_ratio(np.array([10.0, 10]), 100, np.array([10.0, 90]), 900)
    assert ratios == pytest.approx([expected, 0], abs=1e-9)


@pytest.mark.parametrize(
    ("settings", "labels"),
    [
        (Settings(min_frequency=1, max_entropy=99), [0, 0.5, 1]),
        (Settings(min_frequency=2, max_entropy=3), [1]),
    ],
)
def test_rare_and_general_words_are_left_out_of_training(settings, labels):
    collection = collect("Glacier time. Time for the glacier walrus.")
    references = [collection.terms_in(text) for text in ("A glacier.", "Glacier time.")]
    samples = sample(Example(collection, None, references, case=None), settings, 99, np.random.default_rng(0))
    assert sorted(samples.labels) == labels


@pytest.mark.parametrize("combiner", ["linear", "product", "svc", "ranksvm", "svr"])
def test_every_combiner_finds_the_subject(combiner):
    options = {"method": "word-saliency", "settings": {"combiner": combiner}, "sentences": 1}
    assert "Wexcombe" in gistree.summarize(gistree.read(REPORTS), **options).text
