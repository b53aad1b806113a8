"""The thesis's word-based method (3.2 and 3.3), and its ten features of a word."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from gistree.engine.methods.method import Method
from gistree.engine.methods.settings import setting
from gistree.engine.scoring.vectors import unit_vectors
from gistree.engine.selection.draft import Selector
from gistree.engine.selection.selectors import by_mmr
from gistree.models.background import look_up
from gistree.models.file import Model
from gistree.models.network import predict
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Floats, Sparse, of_highest

# The model has an output for each.
TRAINED = ("svc", "ranksvm", "svr")
# Added to each feature in a product, or a word that is not in the query would score 0.
_SMOOTHING = 0.01


@dataclass(frozen=True)
class Settings:
    combiner: Literal["linear", "product", "svc", "ranksvm", "svr"] = setting(
        "svr", "How the ten features become one score."
    )
    balance: float = setting(0.7, "The weight of saliency against novelty (λ).", between=(0, 1))
    min_frequency: int = setting(3, "In training, leave out rarer words (α1).", between=(1, 1000))
    max_entropy: float = setting(4.5, "In training, leave out more general words (α2).", between=(0, 100))


def score(collection: Collection, query: Query | None, settings: Settings, model: Model) -> Selector:
    incidence = collection.incidence
    scores = _combine(scaled(word_features(collection, query)), settings.combiner, model)
    means = incidence.sum_rows(incidence.values * scores[incidence.columns]) / collection.lengths
    return by_mmr(of_highest(means), unit_vectors(incidence), settings.balance)


def _combine(features: dict[str, Floats], combiner: str, model: Model) -> Floats:
    table = np.array(list(features.values()))
    scores: Floats
    if combiner == "linear":
        scores = table.mean(axis=0)
    elif combiner == "product":
        scores = np.exp(np.log(table + _SMOOTHING).mean(axis=0))
    else:
        scores = predict(model, features, table.shape[1], len(TRAINED))[:, TRAINED.index(combiner)]
    # A classifier or ranker has no natural zero, and a function word counts as zero.
    return scores - float(scores.min(initial=np.inf))


WORD_SALIENCY = Method(
    "word-saliency",
    "The mean saliency of a sentence's words, from ten features, with MMR.",
    score,
    Settings,
    trainable=True,
)


def word_features(collection: Collection, query: Query | None) -> dict[str, Floats]:
    """A value for each concept. Without a background table, IDF, EN and SIG are 0."""
    incidence, size = collection.incidence, len(collection.concept_ids)
    counts, rows = incidence.values, incidence.rows
    frequency = incidence.sum_columns(counts)
    by_document = Sparse.counting(
        np.repeat(collection.document_numbers[rows], counts.astype(np.intp)),
        np.repeat(incidence.columns, counts.astype(np.intp)),
        (len(collection.documents), size),
    )
    background = look_up(list(collection.concept_ids), collection.main_language)
    asked = collection.terms_in(query.text if query else "")
    earliness = 1 / (1 + collection.ordinals[rows])
    return {
        "TF": frequency,
        "MTF": by_document.max_columns(by_document.values),
        "DF": by_document.column_sizes().astype(float),
        "IDF": np.log((background.all_documents + 1) / (background.documents + 1)),
        "EN": background.entropy,
        "SIG": likelihood_ratio(frequency, len(collection.terms), background.counts, background.all_words),
        "QF": np.bincount(asked[asked >= 0], minlength=size)[:size].astype(float),
        "QTF": incidence.sum_columns(counts * (query.matches[rows] if query else 0)),
        "AP": incidence.sum_columns(counts * earliness) / frequency,
        "MP": incidence.max_columns(earliness),
    }


def scaled(features: dict[str, Floats]) -> dict[str, Floats]:
    """Scales each feature from 0 to 1, higher for a more salient word, whatever the size of the input."""
    shares = {name: of_highest(values) for name, values in features.items()}
    return shares | {"EN": 1 - shares["EN"]}


def likelihood_ratio(own: Floats, all_own: float, other: Floats, all_other: float) -> Floats:
    """Dunning's -2 log λ, for a word's counts in two bodies of text of the given sizes."""
    together = _log_likelihood(own + other, all_own + all_other)
    return (2 * (_log_likelihood(own, all_own) + _log_likelihood(other, all_other) - together)).clip(min=0)


def _log_likelihood(counts: Floats, size: float) -> Floats:
    outcomes = np.array([counts, size - counts])
    total: Floats = (outcomes * np.log(outcomes.clip(min=1) / max(size, 1))).sum(axis=0)
    return total
