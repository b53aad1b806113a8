"""What the answer ranker knows of each sentence, given a question. Nothing here is tied to one word."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from gistree.document.punctuation import QUESTION_MARKS, STOPS, final_mark
from gistree.models.background import look_up
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.search import Index, bm25, index_of, rarity
from gistree.text.sparse import Floats, Ints, Mask, largest, of_highest

Columns = dict[str, Floats]

MOST_WORDS = 40
# Patterns are tried on this many of the best matches.
_MOST_TESTED = 300
# In letters.
_LONG_WORD = 8
# In sentences.
_REACH = 8


def answer_features(collection: Collection, query: Query, trust: float = 1) -> Columns:
    """Most are the share of the question's words that is found in some place, each weighed by its rarity.

    For those, the best sentence has the value `trust`.
    """
    index = index_of(collection)
    sums: Columns = defaultdict(lambda: np.zeros(len(collection)))
    stems = query.stems[:MOST_WORDS]
    for place, (stem, weight) in enumerate(zip(stems, general_rarity(stems, collection), strict=True)):
        found = _word_features(stem, weight, index)
        # A question tends to open with what it asks about, and to end with the circumstances.
        found["early words"] = found["bm25"] * (1 - place / len(stems))
        for name, values in found.items():
            sums[name] += values
    features = {name: of_highest(values) for name, values in sums.items()}
    promise = features["with headings"] + features["paragraph"]
    features["word pairs"] = of_highest(_shared_pairs(collection, query))
    features["matches nearby"] = of_highest(_smoothed(features["bm25"] ** 2))
    features = {name: values * trust for name, values in features.items()}
    features["kind of answer"] = _fits_kind(collection, query, promise)
    features["among the results"] = _reports_outcome(collection, query) * (promise > 0).astype(float)
    return features | place_features(index)


def share_found(collection: Collection, query: Query) -> float:
    """How much of the question is in the one sentence that has most of it."""
    stems = query.stems[:MOST_WORDS]
    rarities, holders = general_rarity(stems, collection), list(map(index_of(collection).holders, stems))
    return float((rarities @ np.array(holders)).max() / rarities.sum())


def general_rarity(stems: Sequence[str], collection: Collection) -> Floats:
    """From 0 to 1, in the language at large. Where there is no table for it, longer words count as rarer."""
    background = look_up(stems, collection.main_language)
    if not background.all_documents:
        return np.array([min(len(stem) / _LONG_WORD, 1) for stem in stems])
    shares = (background.documents + 1) / (background.all_documents + 2)
    rarities: Floats = np.log(shares) / np.log(1 / (background.all_documents + 2))
    return rarities


def _word_features(stem: str, general_weight: float, index: Index) -> Columns:
    counts = index.counts(stem)
    own = counts > 0
    alike = own.astype(float)
    for other, likeness in index.like(stem).items():
        alike = np.maximum(alike, likeness * (index.counts(other) > 0))
    heading, named = index.headings.holding(stem), index.names.holding(stem)
    lead_in = own[index.lead_ins] & (index.lead_ins >= 0)
    before = np.append(False, own[:-1] & (np.diff(index.sections) == 0))
    # A title's word tells one document from the others, but hardly one sentence from the others in it.
    is_everywhere = named.all()
    weight = _rarity(own | heading | (named & ~is_everywhere))

    def by_passage(numbers: Ints) -> Floats:
        totals = np.bincount(numbers, np.maximum(counts + heading, alike**2)).astype(float)
        return bm25(totals, np.bincount(numbers, index.sizes).astype(float))[numbers]

    return {
        "bm25": bm25(counts, index.sizes),
        "generally rare words": alike * general_weight,
        "words not in every title": np.maximum(alike, named) * ~is_everywhere * weight,
        "with headings": np.maximum(alike, lead_in | index.labelled(stem)) * weight,
        "heading": heading * weight,
        "with the one before": np.maximum(alike, before | heading) * weight,
        "the one before": before * weight,
        "paragraph": by_passage(index.paragraphs),
        "section": by_passage(index.sections),
    }


def _rarity(holders: Mask) -> float:
    return float(rarity(int(holders.sum()), len(holders)))


def _smoothed(values: Floats) -> Floats:
    """Each value with those around it, which count for less the further off they are."""
    shares = np.exp(-np.abs(np.arange(-_REACH, _REACH + 1)) / 3)
    return np.convolve(values, shares)[_REACH:-_REACH]


def _shared_pairs(collection: Collection, query: Query) -> Floats:
    """The pairs of words that stand side by side in both, each weighed by its rarity."""
    total, terms = np.zeros(len(collection)), collection.terms
    for first, second in sorted(set(pairwise(collection.terms_in(query.text)[: 2 * MOST_WORDS].tolist()))):
        if 0 <= min(first, second) < len(collection.concept_ids):
            places = np.flatnonzero((terms[:-1] == first) & (terms[1:] == second))
            holders = np.unique(np.searchsorted(collection.term_starts, places, "right") - 1)
            total[holders] += rarity(len(holders), len(collection))
    return total


def _fits_kind(collection: Collection, query: Query, promise: Floats) -> Floats:
    """Whether it has what the first kind that fits the question calls for, such as a date for "when"."""
    fits = np.zeros(len(collection))
    for question, answer in collection.main_lists.answer_cues:
        if question.search(query.text.strip()):
            tested = largest(promise, promise > 0, _MOST_TESTED).tolist()
            fits[[each for each in tested if answer.search(collection.texts[each])]] = 1
            break
    return fits


def _reports_outcome(collection: Collection, query: Query) -> Mask:
    """For a question on how something turned out, the sections of results."""
    pattern = collection.main_lists.outcome_question
    if pattern and pattern.search(query.text):
        return collection.structure.is_for("results")
    return np.zeros(len(collection), bool)


def place_features(index: Index) -> Columns:
    """The features that no question changes."""
    collection = index.collection
    if "places" not in collection.memo:
        marks = list(map(final_mark, collection.texts))
        is_prose = np.array(
            [not unit.listed and unit.block.kind not in ("code", "table") for unit in collection.units]
        )
        collection.memo["places"] = {
            "position": collection.positions,
            "place in its document": np.log1p(collection.ordinals.clip(max=300)),
            "opens its paragraph": (np.diff(index.paragraphs, prepend=-1) > 0).astype(float),
            "opens its section": (np.diff(index.sections, prepend=-1) > 0).astype(float),
            "length": np.log(collection.lengths.clip(max=80)),
            "few words": (collection.lengths < 6) * is_prose,
            "fragment": np.array([mark not in STOPS for mark in marks]) * is_prose,
            "question": np.array([mark in QUESTION_MARKS for mark in marks], float),
        }
    features: Columns = collection.memo["places"]
    return features
