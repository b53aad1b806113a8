"""The default: learned weights for words and word pairs, covered within the budget."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from gistree.engine.concepts.ngrams import Ngrams, find_ngrams
from gistree.engine.methods.method import Method
from gistree.engine.methods.settings import setting
from gistree.engine.scoring.answers import answer_lines, directness
from gistree.engine.scoring.ngram_features import ngram_features
from gistree.engine.scoring.signals import Signals
from gistree.engine.selection.candidates import isolated
from gistree.engine.selection.coverage import Coverage
from gistree.errors import Notice
from gistree.models.file import Model
from gistree.models.network import corrections_for, predict
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Floats, of_highest

# What a word weighs beside a pair.
_SINGLE_WORD = 0.3
# An answer need not use the query's words.
_LEAST_NEARNESS = 0.3
# What is left of a sentence, such as a greeting, that has no word in common with any other.
# Nothing but their order tells such sentences apart, so it is applied again for each place further down.
_ISOLATED = 0.2
# A line names the subject once its words are together so many times as common as the commonest.
_ENOUGH_SUBJECT = 3
# As a multiple of the usual length.
_FULL_SENTENCE = 1.3


@dataclass(frozen=True)
class Settings:
    damping: float = setting(
        0.15, "What a word's or pair's weight is multiplied by once picked.", between=(0, 1)
    )
    focus: float = setting(1.0, "How much nearness to a match of the query counts.", between=(0, 20))
    matching: Literal["stems", "embeddings"] = setting(
        "stems", "Whether a query matches by its words alone, or also by meaning."
    )
    embedding_model: str = setting(
        "", "For that, a Hugging Face name or a folder; by default, one for the language.", opens=True
    )


def rematch(collection: Collection, query: Query, settings: Settings, notices: list[Notice]) -> Query:
    if settings.matching == "stems":
        return query
    from gistree.engine.scoring.embeddings import match_by_meaning, matching_notices

    notices.extend(matching_notices(collection))
    return match_by_meaning(collection, query, settings.embedding_model)


def score(collection: Collection, query: Query | None, settings: Settings, model: Model) -> Coverage:
    signals, ngrams = Signals(collection, query), find_ngrams(collection, query)
    return _coverage(ngrams, _shares(ngrams, signals, model), signals, settings)


def _shares(ngrams: Ngrams, signals: Signals, model: Model) -> Floats:
    """For each n-gram, the share of people's summaries that would hold it."""
    corrections = corrections_for(model, signals.background.checksums)
    logarithms = predict(model, ngram_features(ngrams, signals), len(ngrams))[:, 0]
    logarithms += corrections[ngrams.firsts] + corrections[ngrams.lasts] * ngrams.is_pair
    shares: Floats = np.exp(logarithms.clip(-30, 0))
    return shares


def _coverage(ngrams: Ngrams, shares: Floats, signals: Signals, settings: Settings) -> Coverage:
    collection, query = signals.collection, signals.query
    to_the_point = np.sqrt(_mean_word_share(ngrams, shares))
    factors = collection.confidence * to_the_point * _self_contained(collection, query)
    # The main point is a full sentence, and tends to come early.
    main = (
        to_the_point
        * collection.lengths.clip(max=_FULL_SENTENCE * np.median(collection.lengths))
        / (1 + collection.ordinals.clip(max=5)) ** 0.2
    )
    if query:
        # In speech, one sentence raises a subject and those around it discuss it.
        nearness = np.maximum(query.relevance, signals.sentences["passage relevance"] * collection.spoken)
        factors *= nearness.clip(min=_LEAST_NEARNESS) ** (settings.focus / query.terms)
        direct = directness(collection, query, nearness)
        openings = [of_highest(main * direct), *[direct] * (answer_lines(collection, query) - 1)]
    else:
        factors *= np.where(isolated(collection), _ISOLATED ** (1 + collection.ordinals.clip(max=5)), 1)
        openings = [of_highest(main)]
    weights = shares * np.where(ngrams.is_pair, 1, _SINGLE_WORD)
    return Coverage(collection, ngrams, weights, factors, openings, settings.damping)


def _self_contained(collection: Collection, query: Query | None) -> Floats:
    """Among several documents, a line that names their common subject is far more often understood alone."""
    incidence = collection.incidence
    if len(collection.documents) == 1:
        return np.ones(len(collection))
    subject = incidence.sum_rows(of_highest(incidence.column_sizes().astype(float))[incidence.columns])
    named = np.maximum(subject / _ENOUGH_SUBJECT, query.relevance**2 if query else 0)
    factors: Floats = np.sqrt(named.clip(0.1, 1))
    return factors


def _mean_word_share(ngrams: Ngrams, shares: Floats) -> Floats:
    incidence = ngrams.incidence
    is_word = (~ngrams.is_pair[incidence.columns]).astype(float)
    words: Floats = incidence.sum_rows(is_word).clip(min=1)
    return incidence.sum_rows(shares[incidence.columns] * is_word) / words


METHOD = Method(
    "learned",
    "Covers the words and word pairs that a trained model expects in a summary.",
    score=score,
    settings=Settings,
    choosy=False,
    literal=False,
    subsuming=True,
    rematch=rematch,
    trainable=True,
)
