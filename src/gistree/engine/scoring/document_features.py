"""What the default model knows of a sentence of a lone document: its place in the structure, and its cues.

A cue is a word or a pair of words, such as "we show" or "in conclusion", known by a checksum.
"""

import numpy as np

from gistree.engine.concepts.ngrams import Ngrams
from gistree.engine.scoring.signals import Columns, Signals
from gistree.models.network import Checksums, Features
from gistree.text.sparse import Floats, Ints, of_highest

# An odd multiplier, which makes the checksum of a pair depend on the order of its words.
_PAIRING = np.uint32(0x9E3779B1)
# What stands before the first word of a sentence, so that "We" opening one is a cue of its own.
_OPENING = 1


def is_lone_document(signals: Signals) -> bool:
    """Whether the input is one written document, with no question about it."""
    collection = signals.collection
    return len(collection.documents) == 1 and not signals.query and not collection.spoken.any()


def document_features(ngrams: Ngrams, signals: Signals) -> Features:
    general = {name: values for name, values in signals.sentences.items() if name in _OF_ANY_SENTENCE}
    setting = {name: signals.setting[name] for name in ("sentences", "background")}
    setting["headings"] = signals.collection.structure.has_headings
    return {**general, **signals.places, **_words(ngrams, signals), **setting}


_OF_ANY_SENTENCE = (
    *("earliness", "position", "centrality", "personal", "title overlap"),
    *("length", "content", "passage content", "quoted"),
)


def _words(ngrams: Ngrams, signals: Signals) -> Columns:
    """Means over each sentence's words and pairs."""
    collection, terms = signals.collection, signals.terms
    words, pairs = collection.incidence, ngrams.incidence

    def per_word(by_term: Floats) -> Floats:
        return words.row_totals(by_term) / (collection.lengths + 3)

    def per_pair(by_ngram: Floats) -> Floats:
        return pairs.row_totals(by_ngram * ngrams.is_pair) / (collection.lengths + 3)

    repeats = np.log(pairs.column_sizes().clip(min=1))
    first_use = words.transposed.columns[words.transposed.starts[:-1]]
    introduces = np.bincount(first_use, terms["count"][: len(first_use)], len(collection))
    return {
        "names": per_word(terms["name"]),
        "numbers": per_word(terms["number"]),
        "rare words": per_word((terms["count"] == 0).astype(float)),
        "word frequency": of_highest(per_word(terms["count"])),
        "surprise": of_highest(per_word(terms["surprise"].clip(min=0) * terms["count"])),
        "words of headings": per_word(signals.in_headings),
        "word spread": of_highest(per_word(signals.share_of_sections(words))),
        "introduces words": introduces / (collection.lengths + 3),
        "repeated pairs": per_pair(repeats),
        "pair spread": of_highest(per_pair(signals.share_of_sections(pairs) * (repeats > 0))),
    }


def cues(signals: Signals, batch: slice) -> tuple[Ints, Checksums]:
    """The sentence in that run and the checksum of each word, and then of each with the one before it."""
    sentences, terms = signals.collection.words_in(batch)
    words = signals.background.all_checksums[terms]
    before = np.where(np.diff(sentences, prepend=-1) == 0, np.roll(words, 1), np.uint32(_OPENING))
    return np.tile(sentences, 2), np.concatenate([words, before * _PAIRING + words])


def cue_strengths(sentences: Ints) -> Floats:
    """How much each cue counts: less in a long sentence, which would otherwise always score at an extreme."""
    strengths: Floats = 1 / np.sqrt(np.bincount(sentences)[sentences])
    return strengths
