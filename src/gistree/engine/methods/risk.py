"""The risk-minimization framework (Lin and Chen): each pick has the least expected loss."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from gistree.engine.methods.method import Method
from gistree.engine.methods.settings import setting
from gistree.engine.methods.supervised import bayes_odds
from gistree.engine.scoring.language_models import (
    Relevance,
    SentenceModels,
    document_likelihoods,
    sentence_models,
    sentence_weights,
)
from gistree.engine.scoring.signals import Signals
from gistree.engine.scoring.vectors import cosines, unit_vectors
from gistree.engine.selection.draft import CAREFUL_PICKS, Draft, Selector
from gistree.engine.selection.selectors import once_per_pool
from gistree.errors import Notice
from gistree.models.file import Model
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Floats, Ints, Mask, Sparse, largest

Loss = Literal["zero-one", "similarity", "mmr"]
# How many whole summaries the listwise selection compares.
_LISTS = 20
_MOST_WITH_FEEDBACK = 2000
# The log prior of a sentence that misses the query, where the prior is uniform over those that match.
_UNMATCHED_LOG_PRIOR = -20


@dataclass(frozen=True)
class Risk:
    """The terms of the decision: each sentence's model and prior, and the loss of picking another."""

    # How often each sentence has each concept, as the document counts it; and its unit vector.
    counts: Sparse
    vectors: Sparse
    models: SentenceModels
    log_priors: Floats
    loss: Loss
    balance: float
    # How many words the document counts as. At full length, one sentence takes all the posterior.
    evidence: float

    def merits(self, residual: Mask, redundancy: Floats) -> Floats:
        """1 less each sentence's expected loss; for the zero-one loss, the logarithm of that.

        `residual` marks the sentences not yet picked. `redundancy` is each one's highest cosine with a pick.
        """
        counts = self.counts.sum_columns(self.counts.values * residual[self.counts.rows])
        likelihoods = self.models.log_likelihoods(counts * (self.evidence / (counts.sum() or 1)))
        joint = likelihoods + self.log_priors
        posteriors: Floats = joint - np.logaddexp.reduce(joint[residual])
        if self.loss == "zero-one":
            return posteriors
        vectors, chances = self.vectors, np.exp(np.where(residual, posteriors, -np.inf))
        # The expected cosine is the product with the expected vector, so no pair is ever compared.
        expected = vectors.sum_columns(vectors.values * chances[vectors.rows])
        similarity = vectors.sum_rows(vectors.values * expected[vectors.columns])
        if self.loss == "similarity":
            return similarity
        return self.balance * similarity - (1 - self.balance) * redundancy

    def first_merits(self) -> Floats:
        return self.merits(np.ones(len(self.log_priors), bool), np.zeros(len(self.log_priors)))

    def among(self, lists: list[list[int]]) -> "Risk":
        """The same decision among lists of sentences, each with the mean of their models and log priors."""
        members = np.concatenate(lists)
        owners = np.repeat(np.arange(len(lists)), list(map(len, lists)))
        vectors, own = (_summed(each.take_rows(members), owners) for each in (self.vectors, self.models.own))
        return replace(
            self,
            # Every list should generate the whole document.
            counts=_summed(self.counts, np.zeros(len(self.log_priors), np.intp)),
            vectors=vectors.with_values(
                vectors.values / np.sqrt(vectors.sum_rows(vectors.values**2))[vectors.rows]
            ),
            models=replace(self.models, own=own.with_values(own.values / own.sum_rows(own.values)[own.rows])),
            log_priors=np.array([self.log_priors[each].mean() for each in lists]),
        )


def select_by_risk(draft: Draft, risk: Risk, opening: list[int]) -> float:
    """Pick the sentences of `opening`, then each of least risk. Gives the picks' mean redundancy."""
    residual, redundancy = np.ones(len(draft.costs), bool), np.zeros(len(draft.costs))
    forced, repeated = iter(opening), []
    while draft.candidates.any():
        merits = risk.merits(residual, redundancy)
        if len(draft.picks) >= CAREFUL_PICKS:
            draft.add_by(merits)
        elif (sentence := next(forced, draft.best(merits))) is not None:
            draft.add(sentence, merits[sentence])
            repeated.append(redundancy[sentence])
            residual[sentence] = False
            redundancy = np.maximum(redundancy, cosines(risk.vectors, sentence))
    return sum(repeated) / max(len(repeated), 1)


def select_listwise(draft: Draft, risk: Risk) -> None:
    """The whole summary of least risk, among those that grow from each of the best first sentences."""
    firsts = largest(risk.first_merits(), draft.candidates, _LISTS).tolist()
    trials = [draft.copy() for _ in firsts]
    repeated = [select_by_risk(trial, risk, [first]) for trial, first in zip(trials, firsts, strict=True)]
    # The same sentences in another order are the same summary.
    distinct: dict[frozenset[int], int] = {}
    for number, trial in enumerate(trials):
        if trial.picks:
            distinct.setdefault(frozenset(pick.sentence for pick in trial.picks), number)
    if numbers := list(distinct.values()):
        lists = [[pick.sentence for pick in trials[number].picks] for number in numbers]
        merits = risk.among(lists).merits(np.ones(len(lists), bool), np.array(repeated)[numbers])
        select_by_risk(draft, risk, lists[np.argmax(merits)])


def _summed(matrix: Sparse, groups: Ints) -> Sparse:
    """Adds up the rows of each group. `groups` has the group of each row."""
    width = max(matrix.shape[1], 1)
    keys, entries = np.unique(groups[matrix.rows] * width + matrix.columns, return_inverse=True)
    values = np.bincount(entries, matrix.values).astype(float)
    return Sparse(*np.divmod(keys, width), values, (groups.max() + 1, matrix.shape[1]))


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


def score(collection: Collection, query: Query | None, settings: Settings, model: Model) -> Selector:
    incidence, log_priors = collection.incidence, np.zeros(len(collection))
    if settings.prior == "bayes":
        log_priors = -np.logaddexp(0, -bayes_odds(Signals(collection, query), settings, model))
    elif query:
        log_priors[~query.matches] = _UNMATCHED_LOG_PRIOR
    counts = incidence.with_values(incidence.values * sentence_weights(collection, query)[incidence.rows])
    plain = sentence_models(collection, np.arange(len(collection)))
    plain_risk = Risk(
        counts, unit_vectors(incidence), plain, log_priors, settings.loss, settings.balance, settings.evidence
    )

    @once_per_pool
    def with_feedback(pool: Ints) -> Risk:
        """A sentence outside the pool has the model of no words, which is the least likely."""
        own = sentence_models(collection, pool, settings.relevance).own
        own = replace(own, rows=pool[own.rows], shape=plain.own.shape)
        return replace(plain_risk, models=replace(plain, own=own))

    def select(draft: Draft) -> None:
        risk = plain_risk
        if settings.relevance != "none":
            risk = with_feedback(_feedback_pool(collection, query, draft))
        if settings.listwise:
            select_listwise(draft, risk)
        else:
            select_by_risk(draft, risk, [])

    return select


def _feedback_pool(collection: Collection, query: Query | None, draft: Draft) -> Ints:
    """The sentences that get a relevance model, which is too costly for all of a large input."""
    pool = draft.shortlist(document_likelihoods(collection, query), _MOST_WITH_FEEDBACK)
    if len(pool) < len(collection):
        message = (
            f"risk built relevance models for the {len(pool):,} likeliest of {len(collection):,} sentences"
        )
        draft.notices.append(Notice("candidates-limited", message))
    return pool


RISK = Method(
    "risk",
    "The sentence of least expected loss, from a language model and a trained prior.",
    score,
    Settings,
    literal=False,
    trainable=True,
)
