"""A model's corrections for particular words: no feature shows that summaries drop "said" and "today"."""

import numpy as np
from numpy.typing import NDArray

from gistree.models.file import Arrays, Model, damaged
from gistree.text.sparse import Floats, find_sorted

Checksums = NDArray[np.uint32]


def lexicon_arrays(terms: Checksums, corrections: Floats) -> Arrays:
    """The terms are sorted, and the first is 0, which stands for all that have no correction."""
    return {"terms": terms, "corrections": corrections.astype(np.float32)}


def corrections_for(model: Model, wanted: Checksums) -> Floats:
    terms, corrections = (model.arrays.get(name, np.zeros(0)) for name in ("terms", "corrections"))
    if terms.ndim != 1 or terms.shape != corrections.shape or not len(terms):
        raise damaged(model.name)
    rows, found = find_sorted(terms, wanted)
    return np.where(found, corrections[rows], 0).astype(float)
