"""The vector space model."""

from gistree.engine.methods.method import Method, NoSettings
from gistree.engine.scoring.vectors import cosines_with_sum, sentence_weights, tf_idf, unit_vectors
from gistree.engine.selection.draft import Draft
from gistree.text.collection import Collection
from gistree.text.query import Query


def select(collection: Collection, query: Query | None, draft: Draft, settings: NoSettings) -> None:
    counts = collection.incidence
    draft.add_by(cosines_with_sum(unit_vectors(counts), tf_idf(counts), sentence_weights(collection, query)))


METHOD = Method("vsm", "Sentences whose TF-IDF vector is nearest to the whole input's.", select)
