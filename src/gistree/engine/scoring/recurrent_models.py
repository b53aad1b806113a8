"""A recurrent model of the input, adapted to each sentence, and how likely it then makes the input."""

import numpy as np

from gistree.engine.scoring.language_models import SMOOTHING, document_counts, general_model, sentence_weights
from gistree.models.recurrent import END, Recurrent
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Floats, Ints, largest

_VOCABULARY, _SAMPLED_SENTENCES, _LONGEST_SENTENCE = 400, 200, 30
_UNITS = 16
_EPOCHS, _BATCH, _RATE = 5, 8, 1.0
_ADAPTING_STEPS, _ADAPTING_RATE = 10, 0.3


def recurrent_likelihoods(collection: Collection, query: Query | None, pool: Ints, seed: int) -> Floats:
    """log P(D | S) for each sentence of the pool. A sample of a long input stands for it."""
    random = np.random.default_rng(seed)
    counts, weights = document_counts(collection, query), sentence_weights(collection, query)
    vocabulary = largest(counts, counts > 0, _VOCABULARY)
    sample = largest(random.random(len(collection)), weights > 0, _SAMPLED_SENTENCES)
    document = _rows(collection, sample, vocabulary)

    network = Recurrent.untrained(len(vocabulary) + 1, _UNITS, random)
    for _ in range(_EPOCHS):
        for batch in np.split(random.permutation(document), range(_BATCH, len(document), _BATCH)):
            network = network.taught(batch, _RATE)

    sentences, words = np.nonzero(document != END)[0], document[document != END]
    # All other words are one, which is predicted but earns nothing.
    worth = weights[sample][sentences] * (words < len(vocabulary))
    general = np.append(general_model(collection)[vocabulary], 1)[words]

    def likelihood(row: Ints) -> float:
        chances = adapted(network, row[row != END]).chances(document)
        return float(worth @ np.log((1 - SMOOTHING) * chances + SMOOTHING * general))

    return np.array([likelihood(row) for row in _rows(collection, pool, vocabulary)])


def adapted(network: Recurrent, words: Ints) -> Recurrent:
    for _ in range(_ADAPTING_STEPS if len(words) else 0):
        network = network.taught(words[None], _ADAPTING_RATE)
    return network


def _rows(collection: Collection, sentences: Ints, vocabulary: Ints) -> Ints:
    """Each sentence's concepts in order, as their places in the vocabulary or the place after its last."""
    places = np.full(len(collection.concept_ids), len(vocabulary))
    places[vocabulary] = np.arange(len(vocabulary))
    rows = np.full((len(sentences), _LONGEST_SENTENCE), END)
    for row, sentence in zip(rows, sentences.tolist(), strict=True):
        terms = collection.terms_of(sentence)
        words = places[terms[terms < len(places)][:_LONGEST_SENTENCE]]
        row[: len(words)] = words
    return rows[:, : max(1, (rows != END).sum(axis=1).max(initial=0))]
