"""The baseline that news is written to satisfy."""

from gistree.engine.methods.method import Method, NoSettings
from gistree.engine.selection.draft import Draft
from gistree.text.collection import Collection
from gistree.text.query import Query


def select(collection: Collection, query: Query | None, draft: Draft, settings: NoSettings) -> None:
    draft.add_by(1 / (1 + collection.ordinals))


METHOD = Method(
    "lead", "The first sentence of each document, then the second, and so on.", select, choosy=False
)
