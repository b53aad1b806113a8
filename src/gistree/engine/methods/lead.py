"""The baseline that news is written to satisfy."""

from gistree.engine.methods.method import Method, NoSettings
from gistree.engine.selection.draft import Selector, by_scores
from gistree.text.collection import Collection
from gistree.text.query import Query


def score(collection: Collection, query: Query | None, settings: NoSettings) -> Selector:
    return by_scores(1 / (1 + collection.ordinals))


METHOD = Method(
    "lead", "The first sentence of each document, then the second, and so on.", score=score, choosy=False
)
