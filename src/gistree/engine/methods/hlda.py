"""Summaries from a tree of topics, in the thesis's four ways (5.4)."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from gistree.engine.concepts.topics import EXTRA, SWEEPS, Topics, find_topics
from gistree.engine.methods.method import Method
from gistree.engine.methods.sequential import SequentialSettings
from gistree.engine.methods.settings import setting
from gistree.engine.scoring.frequency import sentence_factors
from gistree.engine.selection.draft import CAREFUL_PICKS, Draft, Selector
from gistree.engine.selection.selectors import DampedScores, log_gain, select_with_damping, with_notices
from gistree.errors import Notice
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Floats, Sparse

Strategy = Literal["root", "topic", "path", "descend"]
# Only this many sentences are scored against each topic.
_POOL = 3000
# The prior on each level's share of a sentence: most words come from the root.
_ALPHAS = (30.0, 10.0, 5.0, 3.0, 2.0, 1.0)


def select_by_topics(
    draft: Draft, incidence: Sparse, topics: Topics, factors: Floats, strategy: Strategy, damping: float
) -> None:
    """Each pick is the best sentence for any active topic. Once none is left, all topics count as one."""
    words = incidence.take_columns(topics.concepts)
    words = words.with_values(np.ones(len(words.values)))
    whole = DampedScores(words, topics.counts.sum(axis=0), factors, damping)
    pool = draft.shortlist(whole.scores, _POOL)
    pooled = words.take_rows(pool)
    active = _paths(topics) if strategy == "path" else {0: topics.counts[0].copy()}
    while active and len(draft.picks) < CAREFUL_PICKS:
        by_topic = np.array([pooled.sum_rows(log_gain(each)[pooled.columns]) for each in active.values()])
        scores = np.zeros(len(factors))
        scores[pool] = by_topic.max(axis=0) * factors[pool]
        sentence = draft.best(scores)
        if sentence is None or not scores[sentence]:
            break
        draft.add(sentence, scores[sentence])
        whole.damp(sentence)
        if strategy in ("topic", "descend"):
            # The topic that earned the pick gives way to its children.
            topic = list(active)[by_topic[:, np.searchsorted(pool, sentence)].argmax()]
            used = active.pop(topic)
            inherited = used if strategy == "descend" else 0
            active |= {child: topics.counts[child] + inherited for child in topics.children(topic)}
        for counts in active.values():
            counts[words.row(sentence)] *= damping
    select_with_damping(draft, whole)


def _paths(topics: Topics) -> dict[int, Floats]:
    """For each leaf, the counts of all topics from the root down to it."""
    totals = topics.counts.copy()
    for topic, parent in list(enumerate(topics.parents))[1:]:
        totals[topic] += totals[parent]
    return {topic: counts for topic, counts in enumerate(totals) if topic not in topics.parents}


@dataclass(frozen=True)
class Settings(SequentialSettings):
    strategy: Strategy = setting("descend", "Which topics each pick is scored against.")
    depth: int = setting(3, "The levels of the tree.", between=(2, 6))
    sweeps: int = setting(SWEEPS, "The passes of Gibbs sampling.", between=(1, 10_000))
    seed: int = setting(0, "The same seed gives the same tree on one kind of processor.", between=(0, 2**31))


def score(collection: Collection, query: Query | None, settings: Settings) -> Selector:
    notices: list[Notice] = []
    topics = find_topics(
        collection, query, notices, _ALPHAS[: settings.depth], settings.sweeps, settings.seed
    )
    factors = sentence_factors(collection, query, settings.position, settings.focus)

    def select(draft: Draft) -> None:
        select_by_topics(draft, collection.incidence, topics, factors, settings.strategy, settings.damping)

    return with_notices(select, notices)


HLDA = Method(
    "hlda",
    "From the root of a tree of topics, found by hierarchical LDA, to its leaves.",
    score,
    Settings,
    extra=EXTRA,
)
