"""The vector space model."""

from gistree.analysis.collection import Collection
from gistree.analysis.query import Query
from gistree.methods.method import Method, NoSettings
from gistree.saliency.vectors import cosines_with_sum, sentence_weights, tf_idf, unit_vectors
from gistree.selection.draft import Draft


def select(collection: Collection, query: Query | None, draft: Draft, settings: NoSettings) -> None:
    counts = collection.incidence
    draft.add_by(cosines_with_sum(unit_vectors(counts), tf_idf(counts), sentence_weights(collection, query)))


METHOD = Method("vsm", "Sentences whose TF-IDF vector is nearest to the whole input's.", select)
