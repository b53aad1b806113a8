"""Selection by least expected loss (Lin and Chen)."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from gistree.engine.scoring.language_models import SentenceModels
from gistree.engine.scoring.vectors import cosines
from gistree.engine.selection.draft import CAREFUL_PICKS, Draft
from gistree.text.sparse import Floats, Ints, Mask, Sparse, largest

Loss = Literal["zero-one", "similarity", "mmr"]
_LISTS = 20


@dataclass(frozen=True)
class Risk:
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
        """1 less each sentence's expected loss; for the zero-one loss, the logarithm of that."""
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
        return (
            similarity
            if self.loss == "similarity"
            else self.balance * similarity - (1 - self.balance) * redundancy
        )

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
    """After the opening, each pick has the least risk over what is left. Gives their mean redundancy."""
    residual, redundancy = np.ones(len(draft.costs), bool), np.zeros(len(draft.costs))
    forced, repeated = iter(opening), []
    while draft.candidates.any():
        merits = risk.merits(residual, redundancy)
        if len(draft.picks) >= CAREFUL_PICKS:
            draft.add_by(merits)
        elif (sentence := next(forced, draft.best(merits))) is not None:
            draft.add(sentence, merits[sentence])
            repeated.append(redundancy[sentence])
            residual[sentence], redundancy = False, np.maximum(redundancy, cosines(risk.vectors, sentence))
    return sum(repeated) / max(len(repeated), 1)


def select_listwise(draft: Draft, risk: Risk) -> None:
    """The whole summary of least risk, among those that grow from each of the best first sentences."""
    firsts = largest(risk.first_merits(), draft.candidates, _LISTS).tolist()
    trials = [draft.copy() for _ in firsts]
    repeated = [select_by_risk(trial, risk, [first]) for trial, first in zip(trials, firsts, strict=True)]
    # The same sentences in another order are the same summary.
    distinct = {
        frozenset(pick.sentence for pick in trial.picks): number
        for number, trial in reversed(list(enumerate(trials)))
        if trial.picks
    }
    if numbers := sorted(distinct.values()):
        lists = [[pick.sentence for pick in trials[number].picks] for number in numbers]
        merits = risk.among(lists).merits(np.ones(len(lists), bool), np.array(repeated)[numbers])
        select_by_risk(draft, risk, lists[np.argmax(merits)])


def _summed(matrix: Sparse, groups: Ints) -> Sparse:
    """A row for each group of rows."""
    width = max(matrix.shape[1], 1)
    keys, entries = np.unique(groups[matrix.rows] * width + matrix.columns, return_inverse=True)
    values = np.bincount(entries, matrix.values).astype(float)
    return Sparse(*np.divmod(keys, width), values, (groups.max() + 1, matrix.shape[1]))
