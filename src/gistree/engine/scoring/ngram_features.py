"""What the default model knows of an n-gram: where it occurs, in what company, and its two words."""

import numpy as np

from gistree.engine.concepts.ngrams import Ngrams
from gistree.engine.scoring.signals import PURPOSES, Columns, Signals
from gistree.models.network import Features
from gistree.text.sparse import Floats, Sparse

_AT_BEST = ("earliness", "centrality", "relevance", "passage relevance", "section relevance")
_BY_SHARE = ("by the named speaker", "earliness", "relevance", "passage relevance", "section relevance")
_OF_EACH_WORD = (
    "share of documents",
    "share of relevance",
    "share of passage relevance",
    "share of earliness",
)
_PLACES = (*PURPOSES, "first chapter", "last chapter", "section earliness", "paragraph earliness")
_OF_STRUCTURE = (
    "share of sections",
    *(f"in {name}" for name in _PLACES),
    *(f"{side} word: {name}" for side in ("first", "last") for name in ("in headings", "share of sections")),
)


def ngram_features(ngrams: Ngrams, signals: Signals) -> Features:
    own = _spread(ngrams.incidence, signals) | _company(ngrams.incidence, signals)
    counts = ngrams.incidence.sum_columns(ngrams.incidence.values)
    term_counts = signals.collection.term_counts
    by_term = dict(signals.terms)
    for name in _OF_EACH_WORD:
        by_term[name] = np.zeros(len(term_counts))
        by_term[name][ngrams.firsts[~ngrams.is_pair]] = own[name][~ngrams.is_pair]
    own["pair"] = ngrams.is_pair.astype(float)
    own["pair in query"] = _in_query(ngrams, signals)
    for side, terms in (("first", ngrams.firsts), ("last", ngrams.lasts)):
        own[f"{side} word: in this pair"] = counts / term_counts[terms]
        own |= {f"{side} word: {name}": values[terms] for name, values in by_term.items()}
    return {**own, **_by_structure(ngrams, signals), **signals.setting}


def _by_structure(ngrams: Ngrams, signals: Signals) -> Features:
    """In which sections each n-gram occurs. All are 0, at no cost, but for one document with headings."""
    if not signals.collection.structure.is_one_with_headings:
        return dict.fromkeys(_OF_STRUCTURE, 0.0)
    incidence = ngrams.incidence
    features = {"share of sections": signals.share_of_sections(incidence)}
    for name in _PLACES:
        by_entry = signals.places[name][incidence.rows]
        features[f"in {name}"] = np.log1p(incidence.sum_columns(by_entry).clip(max=20))
    by_word = signals.share_of_sections(signals.collection.incidence)
    by_word = np.pad(by_word, (0, len(signals.collection.function_words)))
    for side, terms in (("first", ngrams.firsts), ("last", ngrams.lasts)):
        features[f"{side} word: in headings"] = signals.in_headings[terms]
        features[f"{side} word: share of sections"] = by_word[terms]
    return {name: features[name] for name in _OF_STRUCTURE}


def _in_query(ngrams: Ngrams, signals: Signals) -> Floats:
    collection, query = signals.collection, signals.query
    return (ngrams.held_by(collection.terms_in(query.text if query else "")) & ngrams.is_pair).astype(float)


def _spread(incidence: Sparse, signals: Signals) -> Columns:
    collection = signals.collection
    rows, size = incidence.rows, incidence.shape[1]
    # A sentence that several sources carry says more than one that does not, but less than several would.
    sentences = incidence.sum_columns(((1 + np.log(collection.copies)) * collection.confidence)[rows])
    # The first sentence of each document to have each n-gram.
    _, firsts = np.unique(collection.document_numbers[rows] * size + incidence.columns, return_index=True)
    ordinals, columns = collection.ordinals[rows[firsts]], incidence.columns[firsts]
    documents = np.bincount(columns, minlength=size)
    all_documents = len(np.unique(collection.document_numbers))

    def share(of_firsts: Floats) -> Floats:
        return np.sqrt(np.bincount(columns, of_firsts, size) / all_documents)

    places = rows / len(collection)
    return {
        "sentences with it": np.log(sentences.clip(max=500)),
        "share of sentences": np.sqrt(sentences / len(collection)),
        "documents with it": np.log(documents.clip(max=50)),
        "share of documents": np.sqrt(documents / all_documents),
        "share of first sentences": share((ordinals == 0).astype(float)),
        "share of openings": share((ordinals < 3).astype(float)),
        "first place": np.bincount(columns, np.log1p(ordinals.clip(max=1000)), size) / documents,
        "reach": incidence.max_columns(places) + incidence.max_columns(1 - places) - 1,
    }


def _company(incidence: Sparse, signals: Signals) -> Columns:
    sizes, features = incidence.column_sizes(), {}
    for name, values in signals.sentences.items():
        values = values.astype(float)
        by_entry = values[incidence.rows]
        totals = incidence.sum_columns(by_entry)
        features[f"mean {name}"] = totals / sizes
        if name in _AT_BEST:
            features[f"best {name}"] = incidence.max_columns(by_entry)
        if name in _BY_SHARE:
            features[f"share of {name}"] = np.sqrt(
                incidence.sum_columns(by_entry**2) / (values @ values or 1)
            )
    return features
