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
    counts = ngrams.incidence.column_sums()
    term_counts = signals.collection.term_counts
    by_term = dict(signals.terms)
    # The single words come first.
    words = ngrams.firsts[~ngrams.is_pair]
    for name in _OF_EACH_WORD:
        by_term[name] = np.zeros(len(term_counts))
        if isinstance(values := own[name], np.ndarray):
            by_term[name][words] = values[: len(words)]
    own["pair"] = ngrams.is_pair.astype(float)
    own["pair in query"] = _in_query(ngrams, signals)
    for side, terms in (("first", ngrams.firsts), ("last", ngrams.lasts)):
        own[f"{side} word: in this pair"] = counts / term_counts[terms]
        own |= {f"{side} word: {name}": each[terms] if each.any() else 0.0 for name, each in by_term.items()}
    return {**own, **_by_structure(ngrams, signals), **signals.setting}


def _by_structure(ngrams: Ngrams, signals: Signals) -> Features:
    """In which sections each n-gram occurs. All are 0, at no cost, but for one document with headings."""
    if not signals.collection.structure.is_one_with_headings:
        return dict.fromkeys(_OF_STRUCTURE, 0.0)
    incidence = ngrams.incidence
    features = {"share of sections": signals.share_of_sections(incidence)}
    for name in _PLACES:
        features[f"in {name}"] = np.log1p(incidence.column_totals(signals.places[name]).clip(max=20))
    by_word = signals.share_of_sections(signals.collection.incidence)
    by_word = np.pad(by_word, (0, len(signals.collection.function_words)))
    for side, terms in (("first", ngrams.firsts), ("last", ngrams.lasts)):
        features[f"{side} word: in headings"] = signals.in_headings[terms]
        features[f"{side} word: share of sections"] = by_word[terms]
    return {name: features[name] for name in _OF_STRUCTURE}


def _in_query(ngrams: Ngrams, signals: Signals) -> Floats | float:
    if not signals.query:
        return 0.0
    return (ngrams.held_by(signals.collection.terms_in(signals.query.text)) & ngrams.is_pair).astype(float)


def _spread(incidence: Sparse, signals: Signals) -> Columns:
    collection, ordinals = signals.collection, signals.collection.ordinals
    # A sentence that several sources carry says more than one that does not, but less than several would.
    sentences = incidence.column_totals((1 + np.log(collection.copies)) * collection.confidence)
    # Sums over the first sentence of each document to have each n-gram.
    by_sentence = np.ones(len(collection)), ordinals == 0, ordinals < 3, np.log1p(ordinals.clip(max=1000))
    summed, totals = np.array(by_sentence), np.zeros((len(by_sentence), incidence.shape[1]))
    for firsts in incidence.firsts(collection.document_numbers):
        totals += [firsts.column_totals(each) for each in summed]
    documents, first_sentences, openings, first_places = totals
    all_documents = np.count_nonzero(np.bincount(collection.document_numbers))
    places = np.arange(len(collection)) / len(collection)
    return {
        "sentences with it": np.log(sentences.clip(max=500)),
        "share of sentences": np.sqrt(sentences / len(collection)),
        "documents with it": np.log(documents.clip(max=50)),
        "share of documents": np.sqrt(documents / all_documents),
        "share of first sentences": np.sqrt(first_sentences / all_documents),
        "share of openings": np.sqrt(openings / all_documents),
        "first place": first_places / documents,
        "reach": incidence.column_highest(places) + incidence.column_highest(1 - places) - 1,
    }


def _company(incidence: Sparse, signals: Signals) -> dict[str, Floats | float]:
    """Without a query, most of these are 0 throughout, which costs nothing as a single number."""
    sizes = incidence.column_sizes()
    features: dict[str, Floats | float] = {}
    for name, values in signals.sentences.items():
        is_used = values.any()
        features[f"mean {name}"] = incidence.column_totals(values) / sizes if is_used else 0.0
        if name in _AT_BEST:
            features[f"best {name}"] = incidence.column_highest(values) if is_used else 0.0
        if name in _BY_SHARE:
            squares = values.astype(float) ** 2
            shares = np.sqrt(incidence.column_totals(squares) / squares.sum()) if is_used else 0.0
            features[f"share of {name}"] = shares
    return features
