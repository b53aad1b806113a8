"""Trains a mixture of Gaussians for the summary sentences, and one for the others."""

from collections.abc import Sequence

import numpy as np
from sklearn.mixture import GaussianMixture

from gistree.models.file import Arrays
from gistree.text.sparse import Floats, Ints
from gistree.training.samples import Samples
from gistree.training.sentences import Pool, pooled, sample

__all__ = ["fit", "sample"]

_COMPONENTS, _DRAWS = 8, 20_000
# Added to each variance, in standard units: many features are 0 for whole kinds of input.
_FLOOR = 2.0


def fit(samples: Sequence[Samples], seed: int) -> Arrays:
    pool = pooled(samples)
    rows = pool.draw(int(np.clip(10 * len(pool.table), 200, _DRAWS)), np.random.default_rng(seed))
    classes = [_components(pool, rows[pool.labels[rows] == label], seed) for label in (False, True)]
    return {
        name: np.array([[component[part] for component in each] for each in classes], np.float32)
        for part, name in enumerate(("weights", "biases", "heights"))
    }


def _components(pool: Pool, rows: Ints, seed: int) -> list[tuple[Floats, Floats, float]]:
    mixture = GaussianMixture(_COMPONENTS, reg_covar=_FLOOR, random_state=seed).fit(pool.table[rows])
    return [
        (*pool.layer(root, -mean @ root), np.log(share) + np.log(root.diagonal()).sum())
        for share, mean, root in zip(
            mixture.weights_, mixture.means_, mixture.precisions_cholesky_, strict=True
        )
    ]
