"""Whisper from Transformers' form to CTranslate2's, whose own converter needs PyTorch."""

import json
import re
import shutil
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

Weights = dict[str, NDArray[np.floating[Any]]]


def convert(source: Path, target: Path) -> None:
    config = json.loads((source / "config.json").read_bytes())
    if (generation := source / "generation_config.json").is_file():
        config |= json.loads(generation.read_bytes())
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    _fill(spec, _weights(source))
    tokens = _tokens(source, config["vocab_size"])
    spec.register_vocabulary(tokens)
    spec.config.lang_ids = [n for n, token in enumerate(tokens) if re.fullmatch(r"<\|[a-z]{2,3}\|>", token)]
    spec.config.suppress_ids = config.get("suppress_tokens") or []
    spec.config.suppress_ids_begin = config.get("begin_suppress_tokens") or []
    spec.config.alignment_heads = _alignment_heads(config)
    spec.validate()
    spec.optimize(quantization="int8")
    target.mkdir()
    spec.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")
    (target / "preprocessor_config.json").write_text(json.dumps({"feature_size": config["num_mel_bins"]}))


def _weights(source: Path) -> Weights:
    return {
        name.removeprefix("model."): weight.astype(np.float32, copy=False)
        for shard in sorted(source.glob("model*.safetensors"))
        for name, weight in load_file(shard).items()
    }


def _tokens(source: Path, size: int) -> list[str]:
    tokenizer = Tokenizer.from_file(str(source / "tokenizer.json"))
    tokens = [str(tokenizer.id_to_token(number)) for number in range(tokenizer.get_vocab_size())]
    # Older tokenizers leave out the timestamps.
    return [*tokens, *(f"<|{step * 0.02:.2f}|>" for step in range(size - len(tokens)))]


def _alignment_heads(config: dict[str, Any]) -> list[tuple[int, int]]:
    """The heads whose attention gives word times; as in Whisper, all the upper layers' if none are named."""
    layers, heads = config["decoder_layers"], config["decoder_attention_heads"]
    # A distilled model may still name layers that it has lost.
    named = [(layer, head) for layer, head in config.get("alignment_heads") or [] if layer < layers]
    return named or list(product(range(layers // 2, layers), range(heads)))


def _fill(spec: Any, weights: Weights) -> None:
    def linear(part: Any, *names: str) -> None:
        part.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
        # Keys have no bias.
        zeros = np.zeros(len(part.weight) // len(names), np.float32)
        part.bias = np.concatenate([weights.get(f"{name}.bias", zeros) for name in names])

    def norm(part: Any, name: str) -> None:
        part.layer_norm.gamma, part.layer_norm.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]

    def attention(part: Any, name: str, *joined: str) -> None:
        norm(part, f"{name}_layer_norm")
        for projection, kinds in zip(part.linear, joined, strict=True):
            linear(projection, *(f"{name}.{kind}_proj" for kind in kinds.split()))

    for side, stack in ("encoder", spec.encoder), ("decoder", spec.decoder):
        stack.position_encodings.encodings = weights[f"{side}.embed_positions.weight"]
        norm(stack, f"{side}.layer_norm")
        for number, layer in enumerate(stack.layer):
            name = f"{side}.layers.{number}"
            attention(layer.self_attention, f"{name}.self_attn", "q k v", "out")
            if side == "decoder":
                attention(layer.attention, f"{name}.encoder_attn", "q", "k v", "out")
            norm(layer.ffn, f"{name}.final_layer_norm")
            linear(layer.ffn.linear_0, f"{name}.fc1")
            linear(layer.ffn.linear_1, f"{name}.fc2")
    linear(spec.encoder.conv1, "encoder.conv1")
    linear(spec.encoder.conv2, "encoder.conv2")
    spec.decoder.embeddings.weight = weights["decoder.embed_tokens.weight"]
    spec.decoder.projection.weight = weights.get("proj_out.weight", spec.decoder.embeddings.weight)
