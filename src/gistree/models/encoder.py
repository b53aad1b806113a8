"""Texts to vectors, by a pretrained model."""

import json
import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gistree.errors import check_extra
from gistree.models.hub import Fetch, Hub
from gistree.text.sparse import Floats, Ints

Vectors = NDArray[np.float32]
ENGLISH = "Xenova/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
EXTRA = ("embeddings", "huggingface_hub", "onnxruntime", "safetensors", "tokenizers")
_HUB = Hub("embedding", ENGLISH)
# The first that a model has is used.
_WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx", "model.safetensors")
_MOST_TOKENS = 128
_BATCH = 32


class Bert:
    """BERT in numpy, for a model that is published without an ONNX file."""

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


def embed(texts: Sequence[str], model: str) -> Floats:
    """A row of length 1 for each text: the mean of its tokens' vectors."""
    check_extra(*EXTRA)
    return _embedded(tuple(texts), model, _HUB.identity_of(model))


# Several queries are often put to one input.
@lru_cache(maxsize=4)
def _embedded(texts: tuple[str, ...], model: str, identity: str) -> Floats:
    vectors = _loaded(model, identity)(texts)
    vectors.flags.writeable = False
    return vectors


class _Encoder:
    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)
        weights = next(folder / file for file in _WEIGHTS if (folder / file).is_file())
        self._network = _onnx(weights) if weights.suffix == ".onnx" else Bert(folder)
        _, _, self._width = self._network(np.array([self._tokens("a")])).shape

    def __call__(self, texts: Sequence[str]) -> Floats:
        tokens = list(map(self._tokens, texts))
        # Texts of one length go together, so that none is padded.
        by_length = defaultdict(list)
        for row, each in enumerate(tokens):
            by_length[len(each)].append(row)
        vectors = np.zeros((len(texts), self._width))
        for rows in by_length.values():
            for batch in np.split(np.array(rows), range(_BATCH, len(rows), _BATCH)):
                vectors[batch] = self._network(np.array([tokens[row] for row in batch])).mean(axis=1)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-12)
        return vectors

    def _tokens(self, text: str) -> list[int]:
        # The tokenizer refuses a lone surrogate.
        return list(self._tokenizer.encode(text.encode(errors="replace").decode()).ids) or [0]


@lru_cache(maxsize=2)
def _loaded(model: str, identity: str) -> _Encoder:
    folder = _HUB.files_of(model, partial(_gather, model), progress=True)
    try:
        return _Encoder(folder)
    except Exception as error:  # Each library raises its own, down to a bare Exception, for a damaged file.
        raise _HUB.unusable(model, f"could not be loaded: {' '.join(str(error).split())[:200]}") from error


def _gather(model: str, fetch: Fetch) -> Path:
    if not (fetch(["config.json", "tokenizer.json"]) / "tokenizer.json").is_file():
        raise _HUB.unusable(model, "has no tokenizer.json")
    for file in _WEIGHTS:
        if ((folder := fetch([file])) / file).is_file():
            return folder
    raise _HUB.unusable(model, f"has none of {', '.join(_WEIGHTS)}")


def _onnx(path: Path) -> Callable[[Ints], Vectors]:
    # ONNX Runtime would otherwise report its use to Microsoft.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    names = [each.name for each in session.get_inputs()]

    def run(row: Ints) -> Vectors:
        ids = row[None].astype(np.int64)
        known = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states: Vectors = session.run(None, {name: known[name] for name in names})[0]
        return states

    # A text at a time: an 8-bit model scales a batch as a whole, so its texts would affect each other.
    return lambda tokens: np.concatenate([run(row) for row in tokens])
