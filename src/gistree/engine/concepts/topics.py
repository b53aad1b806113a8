"""A tree of topics over the sentences, by hierarchical LDA (thesis 5.4.1)."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gistree.errors import Notice, check_extra
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Floats, Ints, largest

EXTRA = ("topics", "tomotopy")

SWEEPS = 200
_FEWEST_WORDS = 6
_MOST_SENTENCES, _MOST_CONCEPTS = 4000, 2000
# The priors on a topic's words, and on opening a new branch.
_ETA, _GAMMA = 0.1, 1.0


@dataclass(frozen=True)
class Topics:
    """Topic 0 is the root, and each comes after its parent."""

    parents: list[int]
    concepts: Ints
    # How often each of those concepts was drawn from each topic.
    counts: Floats
    # How many sentences have each topic on their path.
    sizes: list[int]

    def children(self, topic: int) -> list[int]:
        return [child for child, parent in enumerate(self.parents) if parent == topic]


def find_topics(
    collection: Collection,
    query: Query | None,
    notices: list[Notice],
    alphas: Sequence[float],
    sweeps: int = SWEEPS,
    seed: int = 0,
) -> Topics:
    """`alphas` has the prior on each level's share of a sentence."""
    check_extra(*EXTRA)
    # Its import warns, and fails outright where warnings are errors.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        from tomotopy import HLDAModel

    sentences = collection.incidence.take_rows(_valuable(collection, query, notices))
    frequency = sentences.sum_columns(sentences.values)
    concepts = largest(frequency, frequency > 0, _MOST_CONCEPTS)
    sentences = sentences.take_columns(concepts)
    # tomotopy crashes the process on a lone sentence.
    if (size := int(np.count_nonzero(np.diff(sentences.starts)))) < 2:
        return Topics([-1], concepts, frequency[None, concepts], [size])
    model = HLDAModel(depth=len(alphas), alpha=list(alphas), eta=_ETA, gamma=_GAMMA, seed=seed)
    # The counts are read back from sums with the priors, which must therefore stay as they are.
    model.optim_interval = 0
    for start, end in zip(sentences.starts, sentences.starts[1:], strict=False):
        words = sentences.columns[start:end].repeat(sentences.values[start:end].astype(np.intp))
        model.add_doc(list(map(str, words)), ignore_empty_words=True)
    # Only one worker gives the same tree each time.
    model.train(sweeps, workers=1)
    live = sorted(filter(model.is_live_topic, range(model.k)), key=model.level)
    counts = np.zeros((len(live), len(concepts)))
    columns = list(map(int, model.used_vocabs))
    counts[:, columns] = np.rint([model.get_topic_word_dist(each, normalize=False) - _ETA for each in live])
    parents = [-1, *(live.index(model.parent_topic(each)) for each in live[1:])]
    return Topics(parents, concepts, counts, [model.num_docs_of_topic(each) for each in live])


def _valuable(collection: Collection, query: Query | None, notices: list[Notice]) -> Ints:
    """The sentences to find topics in: those that match any query and are not short, sampled if very many."""
    matches = query.matches if query else np.ones(len(collection), bool)
    long = matches & (collection.lengths >= _FEWEST_WORDS)
    valuable = np.flatnonzero(long if long.any() else matches)
    if len(valuable) <= _MOST_SENTENCES:
        return valuable
    message = f"topics were found in {_MOST_SENTENCES:,} of {len(valuable):,} sentences"
    notices.append(Notice("sampled-relations", message))
    return valuable[np.linspace(0, len(valuable) - 1, _MOST_SENTENCES).astype(np.intp)]
