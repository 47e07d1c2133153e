"""BERT's forward pass in NumPy.

Importing torch and transformers takes seconds and hundreds of megabytes, which every one-shot
command would pay to embed one question. Here the vocabulary's vectors, most of the model, stay
on disk. A test holds the result to that of transformers.
"""

import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer

Floats = NDArray[np.float32]

_WORDS = "embeddings.word_embeddings.weight"
# erf(x / √2) = tanh(x * polynomial(x²)), fitted so that GELU is off by less than 4e-6.
_ERF = (1.13952304e-06, -3.09231748e-05, -1.23173591e-04, 3.64661689e-02, 7.97828913e-01)


def is_plain_bert(folder: Path) -> bool:
    """Whether the checkpoint is just what `Bert` computes. Others go through transformers."""
    if not all((folder / name).is_file() for name in ("model.safetensors", "tokenizer.json")):
        return False
    config = _config(folder)
    weights = _weights(folder)
    return (
        (config.get("model_type"), config.get("hidden_act")) == ("bert", "gelu")
        and config.get("position_embedding_type", "absolute") == "absolute"
        and _WORDS in weights.keys()  # noqa: SIM118
        and weights.get_slice(_WORDS).get_dtype() == "F32"
    )


class Bert:
    def __init__(self, folder: Path, max_tokens: int) -> None:
        self._config = _config(folder)
        self.width: int = self._config["hidden_size"]
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(min(max_tokens, self._config["max_position_embeddings"]))
        file = _weights(folder)
        self._words = file.get_slice(_WORDS)
        self._weights: dict[str, Floats] = {
            name: file.get_tensor(name) for name in set(file.keys()) - {_WORDS}
        }
        for name, weights in self._weights.items():
            if name.startswith("encoder."):  # In this order a short text is a fifth faster.
                self._weights[name] = np.asfortranarray(weights)

    def token_sums(self, texts: Sequence[str]) -> Floats:
        """For each text, the sum of its token vectors."""
        tokens = [self._tokenizer.encode(text).ids for text in texts]
        lengths = [len(ids) for ids in tokens]
        states = self._embed(tokens)
        # The tokens of all texts are one matrix, without padding. Only attention tells them apart.
        starts = np.cumsum([0, *lengths[:-1]])
        alike = defaultdict(list)
        for start, length in zip(starts, lengths, strict=True):
            alike[length].append(start + np.arange(length))
        groups = [np.array(rows) for rows in alike.values()]
        for layer in range(self._config["num_hidden_layers"]):
            states = self._layer(states, groups, f"encoder.layer.{layer}")
        return np.add.reduceat(states, starts)

    def _embed(self, tokens: list[list[int]]) -> Floats:
        words = np.concatenate([self._words[word : word + 1] for ids in tokens for word in ids])
        places = [place for ids in tokens for place in range(len(ids))]
        words += self._weights["embeddings.position_embeddings.weight"][places]
        words += self._weights["embeddings.token_type_embeddings.weight"][0]
        return self._normalise(words, "embeddings.LayerNorm")

    def _layer(self, states: Floats, groups: list[NDArray[np.intp]], name: str) -> Floats:
        attended = self._attend(states, groups, f"{name}.attention.self")
        states += self._dense(attended, f"{name}.attention.output.dense")
        states = self._normalise(states, f"{name}.attention.output.LayerNorm")
        inner = _gelu(self._dense(states, f"{name}.intermediate.dense"))
        states += self._dense(inner, f"{name}.output.dense")
        return self._normalise(states, f"{name}.output.LayerNorm")

    def _attend(self, states: Floats, groups: list[NDArray[np.intp]], name: str) -> Floats:
        """A group holds the token rows of the texts of one length."""
        heads = self._config["num_attention_heads"]
        parts = [self._dense(states, f"{name}.{part}") for part in ("query", "key", "value")]
        attended = np.empty_like(states)
        for rows in groups:
            query, key, value = (
                p[rows].reshape(*rows.shape, heads, -1).swapaxes(1, 2) for p in parts
            )
            scores = query @ key.swapaxes(2, 3) / query.shape[-1] ** 0.5
            odds = np.exp(scores - scores.max(-1, keepdims=True))
            mixed = odds @ value / odds.sum(-1, keepdims=True)
            attended[rows] = mixed.swapaxes(1, 2).reshape(*rows.shape, -1)
        return attended

    def _dense(self, states: Floats, name: str) -> Floats:
        result = states @ self._weights[f"{name}.weight"].T
        result += self._weights[f"{name}.bias"]
        return result

    def _normalise(self, states: Floats, name: str) -> Floats:
        states -= states.mean(-1, keepdims=True)
        variance = np.einsum("ij,ij->i", states, states) / self.width
        states /= np.sqrt(variance + self._config["layer_norm_eps"])[:, None]
        states *= self._weights[f"{name}.weight"]
        states += self._weights[f"{name}.bias"]
        return states


def _gelu(values: Floats) -> Floats:
    squares = values * values
    result = squares * _ERF[0]
    for coefficient in _ERF[1:-1]:
        result += coefficient
        result *= squares
    result += _ERF[-1]
    result *= values
    np.tanh(result, out=result)
    result += 1
    result *= values
    result /= 2
    return result


def _config(folder: Path) -> dict[str, Any]:
    return dict(json.loads((folder / "config.json").read_bytes()))


def _weights(folder: Path) -> Any:
    return safe_open(folder / "model.safetensors", "numpy")
