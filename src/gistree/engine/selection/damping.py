"""Scores that fall as a summary covers their concepts (thesis 3.5.3 and 4.3.2)."""

import numpy as np

from gistree.engine.selection.draft import Draft
from gistree.text.sparse import Floats, Sparse


def log_gain(weighted_frequency: Floats) -> Floats:
    return np.log(np.maximum(weighted_frequency, 1))


class DampedScores:
    """A sentence's score is its factor times the sum of max(0, log(strength × damped frequency))."""

    def __init__(self, strengths: Sparse, frequency: Floats, factors: Floats, damping: float) -> None:
        self.frequency = frequency.copy()
        self.factors = factors
        self.scores = factors * strengths.sum_rows(log_gain(strengths.values * frequency[strengths.columns]))
        self._strengths = strengths
        self._damping = damping

    def damp(self, sentence: int) -> None:
        """Damp the sentence's concepts, and update only the sentences that hold one that still counts."""
        concepts = self._strengths.row(sentence)
        concepts = concepts[self.frequency[concepts] > 1]
        if len(concepts):
            holders = self._strengths.transposed.take_rows(concepts)
            before = holders.values * self.frequency[concepts][holders.rows]
            loss = log_gain(before) - log_gain(before * self._damping)
            np.subtract.at(self.scores, holders.columns, loss * self.factors[holders.columns])
            self.frequency[concepts] *= self._damping


def select_with_damping(draft: Draft, damped: DampedScores) -> None:
    while (sentence := draft.best(damped.scores)) is not None:
        draft.add(sentence, damped.scores[sentence])
        damped.damp(sentence)
