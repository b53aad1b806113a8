"""Groups of similar sentences."""

import numpy as np

from gistree.text.sparse import Floats, Ints

_ROUNDS = 10


def find_clusters(cosines: Floats, count: int) -> Ints:
    """Each sentence's cluster, by spherical k-means. The seeds are central and unlike each other."""
    totals, taken = cosines.sum(axis=1), np.zeros(len(cosines))
    seeds = []
    for _ in range(count):
        seeds.append(int(np.argmax(totals * (1 - taken) ** 2)))
        taken = np.maximum(taken, cosines[seeds[-1]])
    clusters: Ints = cosines[seeds].argmax(axis=0)
    for _ in range(_ROUNDS):
        members = (clusters == np.arange(count)[:, None]).astype(float)
        sums = members @ cosines
        norms = np.sqrt((sums * members).sum(axis=1, keepdims=True))
        previous, clusters = clusters, (sums / norms.clip(min=1e-12)).argmax(axis=0)
        if (clusters == previous).all():
            break
    return clusters
