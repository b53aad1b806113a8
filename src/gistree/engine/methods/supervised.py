"""Methods in which a trained model scores each sentence's features, and the best are taken."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gistree.engine.methods.method import Method, NoSettings
from gistree.engine.methods.settings import setting
from gistree.engine.scoring.sentence_features import follows, opening_terms, sentence_features
from gistree.engine.scoring.signals import Signals
from gistree.engine.selection.draft import Selector, by_scores
from gistree.models.classifiers import Network, chain_odds, mixture_ratio, naive_bayes, network_odds
from gistree.models.file import Model
from gistree.models.network import predict, shaped, table_for
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Floats

Scoring = Callable[[Signals, Any, Model], Floats]


def ranking_method(name: str, description: str, scores: Scoring, settings: type = NoSettings) -> Method:
    def score(collection: Collection, query: Query | None, chosen: object, model: Model) -> Selector:
        return by_scores(scores(Signals(collection, query), chosen, model))

    return Method(name, description, score, settings, literal=False, trainable=True)


def feature_table(signals: Signals, model: Model) -> NDArray[np.float32]:
    return table_for(model, sentence_features(signals), len(signals.collection))


def linear_scores(signals: Signals, settings: object, model: Model) -> Floats:
    return predict(model, sentence_features(signals), len(signals.collection))[:, 0]


def bayes_odds(signals: Signals, settings: object, model: Model) -> Floats:
    return naive_bayes(model, feature_table(signals, model))


# After Kupiec et al.
BAYES = ranking_method("bayes", "A naive Bayes classifier of sentence features.", bayes_odds)


def gmm_odds(signals: Signals, settings: object, model: Model) -> Floats:
    return mixture_ratio(model, feature_table(signals, model))


# After Murray et al.
GMM = ranking_method("gmm", "The likelihood ratio of two Gaussian mixtures over sentence features.", gmm_odds)


# After Hirao et al.
SVM = ranking_method(
    "svm", "Sentences furthest on the summary's side of a trained hyperplane.", linear_scores
)


# After Joachims.
RANKSVM = ranking_method(
    "ranksvm", "A linear ranker, trained on pairs of a summary sentence and another.", linear_scores
)


# After Collins.
PERCEPTRON = ranking_method(
    "perceptron", "A linear ranker, trained on its own worst mistakes.", linear_scores
)


# After Roark et al.
GCLM = ranking_method(
    "gclm", "A linear ranker, trained to make summary sentences likely among all.", linear_scores
)


def crf_odds(signals: Signals, settings: object, model: Model) -> Floats:
    (bond,) = shaped(model, {"bond": "I"}, I=1)
    chained = follows(signals.collection.document_numbers)
    return chain_odds(linear_scores(signals, settings, model), chained, bond.item())


# After Shen et al.
CRF = ranking_method(
    "crf", "Labels a document's sentences together, each swayed by its neighbours.", crf_odds
)


@dataclass(frozen=True)
class NeuralSettings:
    network: Network = setting(
        "dnn", "What reads the words: their mean, a convolution, a recurrence or both."
    )


def neural_odds(signals: Signals, settings: NeuralSettings, model: Model) -> Floats:
    documents, table = signals.collection.document_numbers, feature_table(signals, model)
    return network_odds(model, settings.network, opening_terms(signals), documents, table)


# After Tsai et al.
NEURAL = ranking_method(
    "neural",
    "A small network over a sentence's words, its document's and its features.",
    neural_odds,
    NeuralSettings,
)
