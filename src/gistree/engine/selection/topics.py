"""The thesis's four ways to summarize from a tree of topics (5.4.2)."""

from typing import Literal

import numpy as np

from gistree.engine.concepts.topics import Topics
from gistree.engine.selection.damping import DampedScores, log_gain, select_with_damping
from gistree.engine.selection.draft import CAREFUL_PICKS, Draft
from gistree.text.sparse import Floats, Sparse

Strategy = Literal["root", "topic", "path", "descend"]

# Only so many sentences are scored against each topic.
_POOL = 3000


def select_by_topics(
    draft: Draft, incidence: Sparse, topics: Topics, factors: Floats, strategy: Strategy, damping: float
) -> None:
    """Each pick is the best sentence for any acting topic. Once none acts, all topics count as one."""
    words = incidence.take_columns(topics.concepts)
    words = words.with_values(np.ones(len(words.values)))
    whole = DampedScores(words, topics.counts.sum(axis=0), factors, damping)
    pool = draft.shortlist(whole.scores, _POOL)
    pooled = words.take_rows(pool)
    acting = _paths(topics) if strategy == "path" else {0: topics.counts[0].copy()}
    while acting and len(draft.picks) < CAREFUL_PICKS:
        by_topic = np.array([pooled.sum_rows(log_gain(each)[pooled.columns]) for each in acting.values()])
        scores = np.zeros(len(factors))
        scores[pool] = by_topic.max(axis=0) * factors[pool]
        if (sentence := draft.best(scores)) is None or not scores[sentence]:
            break
        draft.add(sentence, scores[sentence])
        whole.damp(sentence)
        if strategy in ("topic", "descend"):
            topic = list(acting)[by_topic[:, np.searchsorted(pool, sentence)].argmax()]
            passed = acting.pop(topic) * (strategy == "descend")
            acting |= {child: topics.counts[child] + passed for child in topics.children(topic)}
        for counts in acting.values():
            counts[words.row(sentence)] *= damping
    select_with_damping(draft, whole)


def _paths(topics: Topics) -> dict[int, Floats]:
    """For each leaf, the counts of all topics from the root down to it."""
    totals = topics.counts.copy()
    for topic, parent in list(enumerate(topics.parents))[1:]:
        totals[topic] += totals[parent]
    return {topic: counts for topic, counts in enumerate(totals) if topic not in topics.parents}
