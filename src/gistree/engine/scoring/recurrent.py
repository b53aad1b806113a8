"""A small recurrent language model of the input, adapted to each sentence in turn."""

from typing import NamedTuple, Self

import numpy as np

from gistree.engine.scoring.language_models import SMOOTHING, document_counts, general_model, sentence_weights
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Floats, Ints, largest

# Pads a row after the end of its sentence.
END = -1
_GRADIENT_CLIP = 5
_VOCABULARY, _SAMPLED_SENTENCES, _LONGEST_SENTENCE = 400, 200, 30
_UNITS = 16
_EPOCHS, _BATCH, _RATE = 5, 8, 1.0
_ADAPTING_STEPS, _ADAPTING_RATE = 10, 0.3


class Recurrent(NamedTuple):
    """Elman's network, in numpy. Its methods take a row of words for each sentence."""

    # A row a word, and a last one for the start of a sentence.
    inputs: Floats
    memory: Floats
    outputs: Floats
    biases: Floats

    @classmethod
    def untrained(cls, words: int, units: int, random: np.random.Generator) -> Self:
        shapes = (words + 1, units), (units, units), (units, words)
        inputs, memory, outputs = (random.normal(0, 0.1, shape) for shape in shapes)
        return cls(inputs, memory, outputs, np.zeros(words))

    def probabilities(self, rows: Ints) -> Floats:
        """The probability of each word after those before it, in reading order."""
        words = rows[rows != END]
        predictions = self._predictions(self._states(rows)[:, 1:][rows != END])
        probabilities: Floats = predictions[np.arange(len(words)), words]
        return probabilities

    def after_step(self, rows: Ints, rate: float) -> Self:
        """The network after a step up the gradient of the mean log probability."""
        real, states = rows != END, self._states(rows)
        hidden = states[:, 1:][real]
        errors = -self._predictions(hidden)
        errors[np.arange(len(errors)), rows[real]] += 1
        errors /= max(len(errors), 1)
        deltas = np.zeros_like(states)
        deltas[:, :-1][real] = errors @ self.outputs.T
        for step in reversed(range(rows.shape[1])):
            deltas[:, step] += deltas[:, step + 1] @ self.memory.T
            deltas[:, step] *= 1 - states[:, step + 1] ** 2
        real_deltas = deltas[:, :-1][real]
        inputs = np.zeros_like(self.inputs)
        np.add.at(inputs, _previous(rows)[real], real_deltas)
        gradients = inputs, states[:, :-1][real].T @ real_deltas, hidden.T @ errors, errors.sum(axis=0)
        length = rate * np.sqrt(sum(np.sum(each**2) for each in gradients))
        rate /= max(1, length / _GRADIENT_CLIP)
        return type(self)(*(weights + rate * each for weights, each in zip(self, gradients, strict=True)))

    def _states(self, rows: Ints) -> Floats:
        """For each sentence: an empty state, and then the one from which each word is predicted."""
        states = np.zeros((len(rows), rows.shape[1] + 1, len(self.memory)))
        for step, words in enumerate(_previous(rows).T):
            states[:, step + 1] = np.tanh(self.inputs[words] + states[:, step] @ self.memory)
        return states

    def _predictions(self, hidden: Floats) -> Floats:
        outputs: Floats = hidden @ self.outputs + self.biases
        outputs -= outputs.max(axis=1, keepdims=True)
        np.exp(outputs, out=outputs)
        outputs /= outputs.sum(axis=1, keepdims=True)
        return outputs


def _previous(rows: Ints) -> Ints:
    return np.column_stack([np.full(len(rows), -1), rows[:, :-1]])


def recurrent_likelihoods(collection: Collection, query: Query | None, pool: Ints, seed: int) -> Floats:
    """log P(D | S) for each sentence of the pool. A sample of a long input stands for it."""
    random = np.random.default_rng(seed)
    counts = document_counts(collection, query)
    weights = sentence_weights(collection, query)
    vocabulary = largest(counts, counts > 0, _VOCABULARY)
    sample = largest(random.random(len(collection)), weights > 0, _SAMPLED_SENTENCES)
    document = _rows(collection, sample, vocabulary)

    network = Recurrent.untrained(len(vocabulary) + 1, _UNITS, random)
    for _ in range(_EPOCHS):
        for batch in np.split(random.permutation(document), range(_BATCH, len(document), _BATCH)):
            network = network.after_step(batch, _RATE)

    sentences, words = np.nonzero(document != END)[0], document[document != END]
    # Words outside the vocabulary share one number, which is predicted but has no weight.
    word_weights = weights[sample][sentences] * (words < len(vocabulary))
    general = np.append(general_model(collection)[vocabulary], 1)[words]

    def likelihood(row: Ints) -> float:
        probabilities = adapted(network, row[row != END]).probabilities(document)
        return float(word_weights @ np.log((1 - SMOOTHING) * probabilities + SMOOTHING * general))

    return np.array([likelihood(row) for row in _rows(collection, pool, vocabulary)])


def adapted(network: Recurrent, words: Ints) -> Recurrent:
    """The network after some steps of training on one sentence."""
    if not len(words):
        return network
    for _ in range(_ADAPTING_STEPS):
        network = network.after_step(words[None], _ADAPTING_RATE)
    return network


def _rows(collection: Collection, sentences: Ints, vocabulary: Ints) -> Ints:
    """A row a sentence, of its concepts' indexes in the vocabulary. Any other gets `len(vocabulary)`."""
    places = np.full(len(collection.concept_ids), len(vocabulary))
    places[vocabulary] = np.arange(len(vocabulary))
    rows = np.full((len(sentences), _LONGEST_SENTENCE), END)
    for row, sentence in zip(rows, sentences.tolist(), strict=True):
        terms = collection.terms_of(sentence)
        words = places[terms[terms < len(places)][:_LONGEST_SENTENCE]]
        row[: len(words)] = words
    return rows[:, : max(1, (rows != END).sum(axis=1).max(initial=0))]
