"""The thesis's ten features of a word (3.2.2)."""

import numpy as np

from gistree.models.background import look_up
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Floats, Sparse, of_highest


def word_features(collection: Collection, query: Query | None) -> dict[str, Floats]:
    """A value for each concept. Without a background table, IDF, EN and SIG are 0."""
    incidence, size = collection.incidence, len(collection.concept_ids)
    counts, rows = incidence.values, incidence.rows
    frequency = incidence.sum_columns(counts)
    by_document = Sparse.counting(
        np.repeat(collection.document_numbers[rows], counts.astype(np.intp)),
        np.repeat(incidence.columns, counts.astype(np.intp)),
        (len(collection.documents), size),
    )
    background = look_up(list(collection.concept_ids), collection.main_language)
    asked = collection.terms_in(query.text if query else "")
    earliness = 1 / (1 + collection.ordinals[rows])
    return {
        "TF": frequency,
        "MTF": by_document.max_columns(by_document.values),
        "DF": by_document.column_sizes().astype(float),
        "IDF": np.log((background.all_documents + 1) / (background.documents + 1)),
        "EN": background.entropy,
        "SIG": likelihood_ratio(frequency, len(collection.terms), background.counts, background.all_words),
        "QF": np.bincount(asked[asked >= 0], minlength=size)[:size].astype(float),
        "QTF": incidence.sum_columns(counts * (query.matches[rows] if query else 0)),
        "AP": incidence.sum_columns(counts * earliness) / frequency,
        "MP": incidence.max_columns(earliness),
    }


def scaled(features: dict[str, Floats]) -> dict[str, Floats]:
    """Each from 0 to 1, so that input of any size shares one model, and higher for a more salient word."""
    shares = {name: of_highest(values) for name, values in features.items()}
    return shares | {"EN": 1 - shares["EN"]}


def likelihood_ratio(own: Floats, all_own: float, other: Floats, all_other: float) -> Floats:
    """Dunning's -2 log λ, for a word's counts in two bodies of text of the given sizes."""
    together = _log_likelihood(own + other, all_own + all_other)
    return (2 * (_log_likelihood(own, all_own) + _log_likelihood(other, all_other) - together)).clip(min=0)


def _log_likelihood(counts: Floats, size: float) -> Floats:
    outcomes = np.array([counts, size - counts])
    total: Floats = (outcomes * np.log(outcomes.clip(min=1) / max(size, 1))).sum(axis=0)
    return total
