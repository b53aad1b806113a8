"""Summaries from a tree of topics (thesis 5.4)."""

from dataclasses import dataclass

from gistree.engine.concepts.topics import EXTRA, SWEEPS, find_topics
from gistree.engine.methods import sequential
from gistree.engine.methods.method import Method
from gistree.engine.methods.settings import setting
from gistree.engine.scoring.frequency import sentence_factors
from gistree.engine.selection.draft import Draft
from gistree.engine.selection.topics import Strategy, select_by_topics
from gistree.text.collection import Collection
from gistree.text.query import Query

# Most words of a sentence come from the root.
_ALPHAS = (30.0, 10.0, 5.0, 3.0, 2.0, 1.0)


@dataclass(frozen=True)
class Settings(sequential.Settings):
    strategy: Strategy = setting("descend", "Which topics each pick is scored against.")
    depth: int = setting(3, "The levels of the tree.", between=(2, 6))
    sweeps: int = setting(SWEEPS, "The passes of Gibbs sampling.", between=(1, 10_000))
    seed: int = setting(0, "The same seed gives the same tree on one kind of processor.", between=(0, 2**31))


def select(collection: Collection, query: Query | None, draft: Draft, settings: Settings) -> None:
    alphas = _ALPHAS[: settings.depth]
    topics = find_topics(collection, query, draft.notices, alphas, settings.sweeps, settings.seed)
    factors = sentence_factors(collection, query, settings.position, settings.focus)
    select_by_topics(draft, collection.incidence, topics, factors, settings.strategy, settings.damping)


METHOD = Method(
    "hlda",
    "From the root of a tree of topics, found by hierarchical LDA, to its leaves.",
    select,
    Settings,
    extra=EXTRA,
)
