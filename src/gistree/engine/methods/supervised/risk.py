"""The risk-minimization framework (Lin and Chen)."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from gistree.engine.methods.method import Method
from gistree.engine.methods.settings import setting
from gistree.engine.methods.supervised import bayes
from gistree.engine.scoring.language_models import (
    SentenceModels,
    document_likelihoods,
    sentence_models,
    sentence_weights,
)
from gistree.engine.scoring.relevance_models import Relevance
from gistree.engine.scoring.signals import Signals
from gistree.engine.scoring.vectors import unit_vectors
from gistree.engine.selection.draft import Draft
from gistree.engine.selection.risk import Loss, Risk, select_by_risk, select_listwise
from gistree.errors import Notice
from gistree.models.file import Model
from gistree.text.collection import Collection
from gistree.text.query import Query

_MOST_WITH_FEEDBACK = 2000
# The log prior of a sentence that misses the query, where the prior is uniform over those that match.
_UNASKED = -20


@dataclass(frozen=True)
class Settings:
    loss: Loss = setting("zero-one", "What it costs to pick one sentence when another is the right one.")
    prior: Literal["uniform", "bayes"] = setting("bayes", "How likely a sentence is, before its words count.")
    relevance: Relevance = setting(
        "none", "The generative model: a sentence's own words, or a relevance model."
    )
    listwise: bool = setting(False, "Choose among whole summaries, and not a sentence at a time.")
    balance: float = setting(
        0.8, "In the mmr loss, the weight of similarity against novelty (β).", between=(0, 1)
    )
    evidence: float = setting(
        1.0, "How many words the document counts as; 0 leaves the prior.", between=(0, 1_000_000)
    )


def select(
    collection: Collection, query: Query | None, draft: Draft, settings: Settings, model: Model
) -> None:
    incidence, log_priors = collection.incidence, np.zeros(len(collection))
    if settings.prior == "bayes":
        log_priors = -np.logaddexp(0, -bayes.odds(Signals(collection, query), settings, model))
    elif query:
        log_priors[~query.matches] = _UNASKED
    counts = incidence.with_values(incidence.values * sentence_weights(collection, query)[incidence.rows])
    models = _models(collection, query, draft, settings.relevance)
    risk = Risk(
        counts,
        unit_vectors(incidence),
        models,
        log_priors,
        settings.loss,
        settings.balance,
        settings.evidence,
    )
    if settings.listwise:
        select_listwise(draft, risk)
    else:
        select_by_risk(draft, risk, [])


def _models(
    collection: Collection, query: Query | None, draft: Draft, relevance: Relevance
) -> SentenceModels:
    """A sentence that there is no time for has the model of no words, which is the least likely."""
    plain = sentence_models(collection, np.arange(len(collection)))
    if relevance == "none":
        return plain
    pool = draft.shortlist(document_likelihoods(collection, query), _MOST_WITH_FEEDBACK)
    if len(pool) < len(collection):
        message = (
            f"risk built relevance models for the {len(pool):,} likeliest of {len(collection):,} sentences"
        )
        draft.notices.append(Notice("candidates-limited", message))
    own = sentence_models(collection, pool, relevance).own
    return replace(plain, own=replace(own, rows=pool[own.rows], shape=plain.own.shape))


METHOD = Method(
    "risk",
    "The sentence of least expected loss, from a language model and a trained prior.",
    select,
    Settings,
    literal=False,
    trainable=True,
)
