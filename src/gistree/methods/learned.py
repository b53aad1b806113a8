"""The default: learned weights for words and word pairs, covered within the budget."""

from dataclasses import dataclass

import numpy as np

from gistree.analysis.collection import Collection
from gistree.analysis.query import Query
from gistree.analysis.sparse import Floats, of_highest
from gistree.concepts.ngrams import Ngrams, find_ngrams
from gistree.methods.method import Method
from gistree.methods.settings import setting
from gistree.models.file import Model
from gistree.models.network import predict
from gistree.saliency.ngram_features import ngram_features
from gistree.saliency.signals import Signals
from gistree.selection.candidates import isolated
from gistree.selection.coverage import Worth, select_by_coverage
from gistree.selection.draft import Draft

# What a word weighs beside a pair.
_SINGLE_WORD = 0.2
# An answer need not use the query's words.
_LEAST_NEARNESS = 0.3
# What is left of a sentence, such as a greeting, that has no word in common with any other.
_ISOLATED = 0.2


@dataclass(frozen=True)
class Settings:
    damping: float = setting(
        0.2, "What a word's or pair's weight is multiplied by once picked.", between=(0, 1)
    )
    focus: float = setting(0.5, "How much nearness to a match of the query counts.", between=(0, 20))


def select(
    collection: Collection, query: Query | None, draft: Draft, settings: Settings, model: Model
) -> None:
    signals, ngrams = Signals(collection, query), find_ngrams(collection, query)
    # The model gives the logarithm of the share of people's summaries that would hold each n-gram.
    shares = np.exp(predict(model, ngram_features(ngrams, signals), len(ngrams))[:, 0].clip(-30, 0))
    select_by_coverage(draft, collection, _worth(ngrams, shares, signals, settings))


def _worth(ngrams: Ngrams, shares: Floats, signals: Signals, settings: Settings) -> Worth:
    collection, query = signals.collection, signals.query
    to_the_point = np.sqrt(_mean_word_share(ngrams, shares))
    factors = collection.confidence * to_the_point
    # The main point is a full sentence, and tends to come early.
    as_opening = to_the_point * np.sqrt(collection.lengths) / (1 + collection.ordinals.clip(max=5)) ** 0.2
    if not query:
        factors *= np.where(isolated(collection), _ISOLATED, 1)
    else:
        nearness = np.maximum(query.relevance, signals.sentences["passage relevance"])
        factors *= nearness.clip(min=_LEAST_NEARNESS) ** (settings.focus / query.terms)
        # In speech one person names the subject and another answers.
        as_opening *= np.where(collection.spoken, nearness, query.relevance) ** (0.5 + 2 / query.terms)
    weights = shares * np.where(ngrams.is_pair, 1, _SINGLE_WORD)
    return Worth(ngrams, weights, factors, of_highest(as_opening), settings.damping)


def _mean_word_share(ngrams: Ngrams, shares: Floats) -> Floats:
    incidence = ngrams.incidence
    is_word = (~ngrams.is_pair[incidence.columns]).astype(float)
    return incidence.sum_rows(shares[incidence.columns] * is_word) / np.maximum(
        incidence.sum_rows(is_word), 1
    )


METHOD = Method(
    "learned",
    "Covers the words and word pairs that a trained model expects in a summary.",
    select,
    Settings,
    choosy=False,
    literal=False,
    subsuming=True,
    trainable=True,
)
