"""The baseline that news is written to satisfy."""

from gistree.analysis.collection import Collection
from gistree.analysis.query import Query
from gistree.methods.method import Method, NoSettings
from gistree.selection.draft import Draft


def select(collection: Collection, query: Query | None, draft: Draft, settings: NoSettings) -> None:
    draft.add_by(1 / (1 + collection.ordinals))


METHOD = Method(
    "lead", "The first sentence of each document, then the second, and so on.", select, choosy=False
)
