"""Runs a method within a budget, and says why when nothing comes of it."""

import math
from collections.abc import Mapping

from gistree.analysis.collection import Collection
from gistree.analysis.query import Query
from gistree.budget import Budget
from gistree.errors import Notice
from gistree.methods.method import Method
from gistree.pipeline.preparing import has_content
from gistree.punctuation import ends_sentence
from gistree.selection.candidates import NEVER, ONLY_RELATED, tiers
from gistree.selection.draft import Draft, Pick

_LONGEST_DEFAULT = 10


def pick_sentences(
    collection: Collection,
    query: Query | None,
    budget: Budget | None,
    fill: bool,
    method: Method,
    settings: object,
    notices: list[Notice],
) -> tuple[list[Pick], Mapping[int, int] | None]:
    """The picks in order, and the method's own tree if it has one."""
    if not has_content(collection, query):
        return [], None
    ranked = tiers(collection, query, choosy=method.choosy, literal=method.literal)
    if budget == Budget(1, "ratio"):
        ranked = ranked.clip(max=ONLY_RELATED)
    budget = settle_budget(budget, collection, query)
    draft = Draft(collection, budget, ranked, fill=fill)
    parents = method.select(collection, query, draft, settings)
    if not draft.picks:
        # Speech without punctuation has no sentences to keep whole.
        ranked[[ends_sentence(text) for text in collection.texts]] = NEVER
        draft = Draft(collection, budget, ranked, fill=True)
        parents = method.select(collection, query, draft, settings)
    notices.extend(draft.notices)
    if not draft.picks:
        notices.append(Notice("nothing-fits", f"no sentence fits in {budget.limit} {budget.unit}"))
    return draft.picks, parents


def settle_budget(budget: Budget | None, collection: Collection, query: Query | None) -> Budget:
    """A ratio becomes words. The default grows with the root of how much there is to say."""
    if budget is None:
        length = query.answer_length if query else math.ceil(math.sqrt(len(collection) / 2))
        return Budget(min(_LONGEST_DEFAULT, length or 1), "sentences")
    if budget.unit == "ratio":
        words = int((collection.lengths * collection.copies).sum())
        return Budget(max(1, math.floor(budget.limit * words + 1e-9)), "words")
    return budget
