"""The one table of sentence features that the supervised methods share."""

import numpy as np
from numpy.typing import NDArray

from gistree.engine.concepts.ngrams import find_ngrams
from gistree.engine.scoring.signals import Columns, Signals
from gistree.text.collection import Collection
from gistree.text.sparse import Floats, Ints, Mask, Sparse, of_highest, ranges

_ACOUSTIC = (
    *("duration", "pause_before", "pause_after", "energy", "pitch", "pitch_deviation"),
    *("cross_correlation", "formant_1", "formant_2"),
)
_FROM_SIGNALS = (
    *(
        "position",
        "length",
        "content",
        "passage content",
        "personal",
        "quoted",
        "centrality",
        "title overlap",
    ),
    *("relevance", "passage relevance", "section relevance", "by the named speaker"),
)
_OPENING = 32


def sentence_features(signals: Signals) -> Columns:
    shared = {name: signals.sentences[name] for name in _FROM_SIGNALS}
    return shared | _structural(signals) | _lexical(signals) | _acoustic(signals.collection)


def follows(documents: Ints) -> Mask:
    """From each sentence's document, whether the sentence before it is of the same."""
    same: Mask = np.diff(documents, prepend=-1) == 0
    return same


def opening_terms(signals: Signals) -> NDArray[np.uint32]:
    """A row for each sentence: the checksums of its first words, with 0 for a rare word or none."""
    collection = signals.collection
    starts, ends = collection.term_starts[:-1], collection.term_starts[1:]
    rows, places = ranges(starts, np.minimum(ends, starts + _OPENING))
    terms = np.zeros((len(collection), _OPENING), np.uint32)
    terms[rows, places - starts[rows]] = signals.background.checksums[collection.terms[places]]
    return terms


def _structural(signals: Signals) -> Columns:
    collection = signals.collection
    # A linear model cannot tell by itself that an opening matters less in speech, or under a query.
    earliness = signals.sentences["earliness"] * ~collection.spoken
    blocks = np.cumsum(~follows(np.array([unit.block.start for unit in collection.units])))
    return {
        "earliness": earliness,
        "earliness without a query": earliness * (signals.query is None),
        "earliness in one document": np.sqrt(earliness) * (len(collection.documents) == 1),
        "turn length": of_highest(
            np.log1p(np.bincount(blocks, collection.lengths))[blocks] * collection.spoken
        ),
    }


def _lexical(signals: Signals) -> Columns:
    collection, terms = signals.collection, signals.terms
    words, ngrams = collection.incidence, find_ngrams(collection, signals.query)
    pairs = ngrams.incidence

    def per_word(by_term: Floats) -> Floats:
        return words.sum_rows(by_term[words.columns]) / (collection.lengths + 3)

    repeats = pairs.sum_rows((np.log(pairs.column_sizes().clip(min=1)) * ngrams.is_pair)[pairs.columns])
    in_documents = Sparse.counting(
        collection.document_numbers[words.rows], words.columns, (len(collection.documents), words.shape[1])
    )
    return {
        "names": per_word(terms["name"]),
        "numbers": per_word(terms["number"]),
        "word frequency": of_highest(per_word(terms["count"])),
        "word spread": of_highest(per_word(in_documents.column_sizes().astype(float) - 1)),
        "surprise": of_highest(per_word(terms["surprise"].clip(min=0) * terms["count"])),
        "bigram score": of_highest(repeats),
        "bigram score per word": of_highest(repeats / (collection.lengths + 3)),
    }


def _acoustic(collection: Collection) -> Columns:
    """Each in standard units of its own recording, since voices and microphones differ; 0 for text."""
    table = np.zeros((len(collection), len(_ACOUSTIC)))
    heard: dict[int, dict[int, list[float]]] = {}
    for sentence, unit in enumerate(collection.units):
        if measured := unit.place.acoustics:
            heard.setdefault(unit.document, {})[sentence] = [measured[name] for name in _ACOUSTIC]
    for rows in heard.values():
        values = np.array(list(rows.values()))
        table[list(rows)] = (values - values.mean(axis=0)) / values.std(axis=0).clip(min=1e-6)
    return dict(zip(_ACOUSTIC, table.T, strict=True))
