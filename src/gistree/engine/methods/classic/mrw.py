"""A Markov random walk over the cosines of all sentences."""

from dataclasses import dataclass

from gistree.engine.methods.method import Method
from gistree.engine.methods.settings import setting
from gistree.engine.scoring.graph import weighted_walk
from gistree.engine.scoring.vectors import sentence_weights, unit_vectors
from gistree.engine.selection.draft import Draft
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Floats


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
