"""A Markov random walk over the cosines of all sentences."""

from dataclasses import dataclass

from gistree.analysis.collection import Collection
from gistree.analysis.query import Query
from gistree.analysis.sparse import Floats
from gistree.methods.method import Method
from gistree.methods.settings import setting
from gistree.saliency.graph import weighted_walk
from gistree.saliency.vectors import sentence_weights, unit_vectors
from gistree.selection.draft import Draft


@dataclass(frozen=True)
class Settings:
    restart: float = setting(0.15, "The chance of a jump, to a match if there is a query.", between=(0.01, 1))


def select(collection: Collection, query: Query | None, draft: Draft, settings: Settings) -> None:
    vectors = unit_vectors(collection.incidence)

    def spread(sent: Floats) -> Floats:
        """From sentences to words and back to the other sentences, so that no pair is ever formed."""
        given = vectors.values * sent[vectors.rows]
        return vectors.sum_rows(vectors.values * (vectors.sum_columns(given)[vectors.columns] - given))

    draft.add_by(weighted_walk(spread, sentence_weights(collection, query) + 1e-12, settings.restart))


METHOD = Method("mrw", "Where a random walk stays, stepping between sentences by cosine.", select, Settings)
