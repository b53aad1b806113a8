"""BERT in numpy, for a model that is published without an ONNX file."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gistree.text.sparse import Ints

Vectors = NDArray[np.float32]


class Bert:
    def __init__(self, folder: Path) -> None:
        from safetensors.numpy import load_file

        config = json.loads((folder / "config.json").read_bytes())
        if (config["model_type"], config.get("hidden_act")) != ("bert", "gelu"):
            raise ValueError("it is no plain BERT, so it needs an ONNX file")
        self._layers, self._heads = config["num_hidden_layers"], config["num_attention_heads"]
        self._epsilon = config["layer_norm_eps"]
        self._weights: dict[str, Vectors] = {
            name.removeprefix("bert."): weights.astype(np.float32, copy=False)
            for name, weights in load_file(folder / "model.safetensors").items()
        }

    def __call__(self, tokens: Ints) -> Vectors:
        """A vector for each token, from a row of tokens for each text."""
        words, places, kinds = (
            self._weights[f"embeddings.{name}_embeddings.weight"]
            for name in ("word", "position", "token_type")
        )
        states = self._normalized(words[tokens] + places[: tokens.shape[1]] + kinds[0], "embeddings")
        for layer in (f"encoder.layer.{number}" for number in range(self._layers)):
            states = self._added(states, self._attended(states, layer), f"{layer}.attention.output")
            widened = _gelu(self._linear(states, f"{layer}.intermediate.dense"))
            states = self._added(states, widened, f"{layer}.output")
        return states

    def _attended(self, states: Vectors, layer: str) -> Vectors:
        by_head = (*states.shape[:2], self._heads, -1)
        queries, keys, values = (
            self._linear(states, f"{layer}.attention.self.{name}").reshape(by_head).swapaxes(1, 2)
            for name in ("query", "key", "value")
        )
        fits = queries @ keys.swapaxes(2, 3) / keys.shape[-1] ** 0.5
        attention = np.exp(fits - fits.max(axis=-1, keepdims=True))
        mixed: Vectors = attention @ values / attention.sum(axis=-1, keepdims=True)
        return mixed.swapaxes(1, 2).reshape(states.shape)

    def _added(self, states: Vectors, change: Vectors, name: str) -> Vectors:
        return self._normalized(states + self._linear(change, f"{name}.dense"), name)

    def _linear(self, states: Vectors, name: str) -> Vectors:
        product: Vectors = np.tensordot(states, self._weights[f"{name}.weight"].T, 1).astype(
            np.float32, copy=False
        )
        return product + self._weights[f"{name}.bias"]

    def _normalized(self, states: Vectors, name: str) -> Vectors:
        centred = states - states.mean(axis=-1, keepdims=True)
        scaled: Vectors = centred / np.sqrt(centred.var(axis=-1, keepdims=True) + self._epsilon)
        return scaled * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]


def _gelu(values: Vectors) -> Vectors:
    """The usual approximation, since numpy has no error function."""
    gates = 0.5 + 0.5 * np.tanh(values * (0.7978846 + 0.0356774 * values * values))
    return (values * gates).astype(np.float32, copy=False)
