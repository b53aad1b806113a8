"""Maximal marginal relevance."""

import numpy as np

from gistree.engine.scoring.vectors import cosines
from gistree.engine.selection.draft import CAREFUL_PICKS, Draft
from gistree.text.sparse import Floats, Sparse


def select_by_mmr(draft: Draft, relevance: Floats, vectors: Sparse, balance: float) -> None:
    """Each pick maximizes balance × relevance − (1 − balance) × its highest cosine with an earlier pick."""
    redundancy = np.zeros(len(relevance))
    scores = balance * relevance
    while len(draft.picks) < CAREFUL_PICKS and (sentence := draft.best(scores)) is not None:
        draft.add(sentence, scores[sentence])
        redundancy = np.maximum(redundancy, cosines(vectors, sentence))
        scores = balance * relevance - (1 - balance) * redundancy
    draft.add_by(scores)
