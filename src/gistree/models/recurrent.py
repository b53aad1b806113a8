"""A small recurrent language model (Elman's network), in numpy."""

from typing import NamedTuple, Self

import numpy as np

from gistree.text.sparse import Floats, Ints

# It fills a row after the end of its sentence.
END = -1
_LONGEST_STEP = 5


class Recurrent(NamedTuple):
    """Its methods take a row of words for each sentence."""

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

    def chances(self, rows: Ints) -> Floats:
        """The chance of each word after those before it, in reading order."""
        words = rows[rows != END]
        predictions = self._predictions(self._states(rows)[:, 1:][rows != END])
        chances: Floats = predictions[np.arange(len(words)), words]
        return chances

    def taught(self, rows: Ints, rate: float) -> Self:
        """After a step up the gradient of the mean log chance, by backpropagation through time."""
        real, states = rows != END, self._states(rows)
        hidden = states[:, 1:][real]
        errors = -self._predictions(hidden)
        errors[np.arange(len(errors)), rows[real]] += 1
        errors /= max(len(errors), 1)
        blame = np.zeros_like(states)
        blame[:, :-1][real] = errors @ self.outputs.T
        for step in reversed(range(rows.shape[1])):
            blame[:, step] += blame[:, step + 1] @ self.memory.T
            blame[:, step] *= 1 - states[:, step + 1] ** 2
        blamed = blame[:, :-1][real]
        inputs = np.zeros_like(self.inputs)
        np.add.at(inputs, _previous(rows)[real], blamed)
        gradients = inputs, states[:, :-1][real].T @ blamed, hidden.T @ errors, errors.sum(axis=0)
        length = rate * np.sqrt(sum(np.sum(each**2) for each in gradients))
        rate /= max(1, length / _LONGEST_STEP)
        return type(self)(*(weights + rate * each for weights, each in zip(self, gradients, strict=True)))

    def _states(self, rows: Ints) -> Floats:
        """For each sentence: an empty state, and then the one from which each word is predicted."""
        states = np.zeros((len(rows), rows.shape[1] + 1, len(self.memory)))
        for step, words in enumerate(_previous(rows).T):
            states[:, step + 1] = np.tanh(self.inputs[words] + states[:, step] @ self.memory)
        return states

    def _predictions(self, hidden: Floats) -> Floats:
        odds: Floats = hidden @ self.outputs + self.biases
        odds -= odds.max(axis=1, keepdims=True)
        np.exp(odds, out=odds)
        odds /= odds.sum(axis=1, keepdims=True)
        return odds


def _previous(rows: Ints) -> Ints:
    return np.column_stack([np.full(len(rows), -1), rows[:, :-1]])
