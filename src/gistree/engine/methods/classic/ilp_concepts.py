"""The set that covers the most widespread word pairs (Gillick and Favre)."""

from dataclasses import dataclass

import numpy as np

from gistree.engine.concepts.ngrams import find_ngrams
from gistree.engine.methods.method import Method
from gistree.engine.methods.settings import setting
from gistree.engine.selection.draft import Draft
from gistree.engine.selection.exact import EXTRA, Program, select_exactly
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Floats, Ints, Sparse

# A pair counts if so many documents have it. Of fewer documents than that, each sentence is taken for one.
_FEWEST_DOCUMENTS = 3
# With fewer such pairs than this, the rarer ones are needed too, at a share of their weight.
_ENOUGH_PAIRS, _RARE = 20, 0.1


@dataclass(frozen=True)
class Settings:
    max_sentences: int = setting(500, "How many sentences the solver chooses among.", between=(1, 10_000))
    time_limit: float = setting(10.0, "The seconds that the solver may take.", between=(0, 86_400))


def select(collection: Collection, query: Query | None, draft: Draft, settings: Settings) -> None:
    ngrams = find_ngrams(collection, query)
    pairs = ngrams.incidence.take_columns(np.flatnonzero(ngrams.is_pair))
    weights = _weights(pairs, collection, query)

    def uncovered(picks: list[int]) -> Floats:
        left = weights.copy()
        left[pairs.take_rows(np.array(picks, np.intp)).columns] = 0
        return left

    def gains(picks: list[int]) -> Floats:
        return pairs.sum_rows(uncovered(picks)[pairs.columns])

    def program(pool: Ints, picks: list[int]) -> Program:
        holders, left = pairs.take_rows(pool).transposed, uncovered(picks)
        wanted = np.flatnonzero(left * np.diff(holders.starts))
        return Program(np.zeros(len(pool)), left[wanted], holders.take_rows(wanted))

    select_exactly(draft, gains, program, settings.max_sentences, settings.time_limit)


def _weights(pairs: Sparse, collection: Collection, query: Query | None) -> Floats:
    """Document frequency. With a query, a document counts as much as its best match that has the pair."""
    sentences, documents = _places(collection)
    held = pairs.take_rows(sentences)
    matches = query.relevance[sentences[held.rows]] if query else 1
    shape = documents.max() + 1, pairs.shape[1]
    counts = Sparse.highest(documents[held.rows], held.columns, matches, shape).without_zeros()
    weights, spread = counts.sum_columns(counts.values), counts.column_sizes()
    for least in (_FEWEST_DOCUMENTS, 2):
        if np.count_nonzero(spread >= least) >= _ENOUGH_PAIRS:
            return np.where(spread >= least, weights, 0)
    return np.where(spread > 1, weights, _RARE * weights)


def _places(collection: Collection) -> tuple[Ints, Ints]:
    """Each sentence and its document, once for every time that it occurs."""
    every = np.arange(len(collection))
    if len(collection.documents) < _FEWEST_DOCUMENTS:
        return every, every
    sentences, documents = np.array([(sentence, unit.document) for sentence, unit in collection.places]).T
    return sentences, documents


METHOD = Method(
    "ilp-concepts",
    "The set that covers the word pairs of the most documents, found exactly.",
    select,
    Settings,
    extra=EXTRA,
)
