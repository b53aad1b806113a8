"""Pretrained models that turn texts into vectors, or judge whether a passage answers a question."""

import json
import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import numpy as np
from numpy.typing import NDArray

from gistree.errors import check_extra
from gistree.models.hub import Fetch, Hub
from gistree.text.sparse import Floats, Ints

if TYPE_CHECKING:
    from tokenizers import Tokenizer

T = TypeVar("T")
Vectors = NDArray[np.float32]
# Each is pinned to a commit, so that a change on the hub changes no result.
ENGLISH = "Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9"
MULTILINGUAL = (
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2@e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
)
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2@233902d25c440f23af6f7d6e94d2946bac0bee0a"
EXTRA = ("embeddings", "huggingface_hub", "onnxruntime", "safetensors", "tokenizers")
_EMBEDDERS = Hub("embedding", ENGLISH.partition("@")[0])
_RERANKERS = Hub("reranking", RERANKER.partition("@")[0])
# The first that a model has is used.
_WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx", "model.safetensors")
_MOST_TOKENS, _MOST_TOKENS_IN_A_PAIR = 128, 192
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

    def __call__(self, tokens: Ints, segments: Ints | int = 0) -> Vectors:
        """A vector for each token, from a row of tokens for each text. In a pair, the second is segment 1."""
        words, places, kinds = (
            self._weights[f"embeddings.{name}_embeddings.weight"]
            for name in ("word", "position", "token_type")
        )
        states = self._normalized(words[tokens] + places[: tokens.shape[1]] + kinds[segments], "embeddings")
        for layer in (f"encoder.layer.{number}" for number in range(self._layers)):
            states = self._added(states, self._attended(states, layer), f"{layer}.attention.output")
            widened = _gelu(self._linear(states, f"{layer}.intermediate.dense"))
            states = self._added(states, widened, f"{layer}.output")
        return states

    def classified(self, tokens: Ints, segments: Ints) -> Vectors:
        """The outputs of a model that was trained to classify, a row for each text."""
        pooled = np.tanh(self._linear(self(tokens, segments)[:, 0], "pooler.dense"))
        return self._linear(pooled, "classifier")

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
    return _embedded(tuple(texts), model, _EMBEDDERS.identity_of(model))


# Several queries are often put to one input.
@lru_cache(maxsize=4)
def _embedded(texts: tuple[str, ...], model: str, identity: str) -> Floats:
    vectors = _encoder(model, identity)(texts)
    vectors.flags.writeable = False
    return vectors


class _Encoder:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = _tokenizer(folder, _MOST_TOKENS)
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
        return list(self._tokenizer.encode(_encodable(text)).ids) or [0]


def rerank(question: str, passages: Sequence[str], model: str) -> Floats:
    """For each passage, a cross-encoder's log odds that it answers the question."""
    check_extra(*EXTRA)
    reranker = _reranker(model, _RERANKERS.identity_of(model))
    return np.array([reranker(question, passage) for passage in passages])


class _Reranker:
    def __init__(self, folder: Path) -> None:
        self._tokenizer, self._network = _tokenizer(folder, _MOST_TOKENS_IN_A_PAIR), Bert(folder)
        # A model without a classifier should fail while it is being loaded.
        self("a", "a")

    def __call__(self, question: str, passage: str) -> float:
        pair = self._tokenizer.encode(_encodable(question), _encodable(passage))
        return float(self._network.classified(np.array([pair.ids]), np.array([pair.type_ids]))[0, -1])


def _tokenizer(folder: Path, most_tokens: int) -> "Tokenizer":
    from tokenizers import Tokenizer

    tokenizer: Tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(most_tokens)
    return tokenizer


def _encodable(text: str) -> str:
    """The tokenizer refuses a lone surrogate."""
    return text.encode(errors="replace").decode()


@lru_cache(maxsize=2)
def _encoder(model: str, identity: str) -> _Encoder:
    return _load(_Encoder, _EMBEDDERS, model, _WEIGHTS)


@lru_cache(maxsize=1)
def _reranker(model: str, identity: str) -> _Reranker:
    return _load(_Reranker, _RERANKERS, model, ["model.safetensors"])


def _load(make: Callable[[Path], T], hub: Hub, model: str, weights: Sequence[str]) -> T:
    def gather(fetch: Fetch) -> Path:
        if not (fetch(["config.json", "tokenizer.json"]) / "tokenizer.json").is_file():
            raise hub.unusable(model, "has no tokenizer.json")
        for file in weights:
            if ((folder := fetch([file])) / file).is_file():
                return folder
        raise hub.unusable(model, f"has none of {', '.join(weights)}")

    folder = hub.files_of(model, gather, progress=True)
    try:
        return make(folder)
    except Exception as error:  # Each library raises its own, down to a bare Exception, for a damaged file.
        raise hub.unusable(model, f"could not be loaded: {' '.join(str(error).split())[:200]}") from error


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
