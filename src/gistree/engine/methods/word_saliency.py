"""The thesis's word-based method (3.2 and 3.3)."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from gistree.engine.methods.method import Method
from gistree.engine.methods.settings import setting
from gistree.engine.scoring.vectors import unit_vectors
from gistree.engine.scoring.word_features import scaled, word_features
from gistree.engine.selection.draft import Draft
from gistree.engine.selection.mmr import select_by_mmr
from gistree.models.file import Model
from gistree.models.network import predict
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Floats, of_highest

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


def select(
    collection: Collection, query: Query | None, draft: Draft, settings: Settings, model: Model
) -> None:
    incidence = collection.incidence
    scores = _combine(scaled(word_features(collection, query)), settings.combiner, model)
    means = incidence.sum_rows(incidence.values * scores[incidence.columns]) / collection.lengths
    select_by_mmr(draft, of_highest(means), unit_vectors(incidence), settings.balance)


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


METHOD = Method(
    "word-saliency",
    "The mean saliency of a sentence's words, from ten features, with MMR.",
    select,
    Settings,
    trainable=True,
)
