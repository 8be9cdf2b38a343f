"""The forward pass of a DeBERTa-v3 classifier, in numpy, so that reading needs no torch.

He et al., "DeBERTa: Decoding-enhanced BERT with Disentangled Attention". Texts are packed end to end with
no padding, so each dense layer is one product of matrices.
"""

import json
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

Array = NDArray[np.float32]


class Encoder:
    def __init__(self, folder: Path) -> None:
        config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        self.depth: int = config["num_hidden_layers"]
        self._heads, self._epsilon = config["num_attention_heads"], config["layer_norm_eps"]
        file = safe_open(folder / "model.safetensors", "np")
        names = file.keys()
        # Two thirds of the file, of which a run needs a few thousand rows.
        self._words = file.get_slice("deberta.embeddings.word_embeddings.weight")
        self._weights: dict[str, Array] = {
            name.removeprefix("deberta.").removeprefix("encoder."): file.get_tensor(name).astype(np.float32)
            for name in names
            if "word_embeddings" not in name
        }
        self._buckets = _buckets(config["position_buckets"], config["max_position_embeddings"])
        distances = self._norm(self._weights["rel_embeddings.weight"].copy(), "LayerNorm")
        self._distances = [
            self._project(distances, f"layer.{at}", "query", "key") for at in range(self.depth)
        ]

    def states(self, texts: Sequence[Sequence[int]]) -> Iterator[Array]:
        """Every token's state after each layer in turn. A caller that stops early saves the rest."""
        bounds = list(pairwise(accumulate(map(len, texts), initial=0)))
        x = np.concatenate(
            [self._words[token : token + 1] for text in texts for token in text], dtype=np.float32
        )
        x = self._norm(x, "embeddings.LayerNorm")
        for at, (distance_queries, distance_keys) in enumerate(self._distances):
            layer = f"layer.{at}"
            q, k, v = self._project(x, layer, "query", "key", "value")
            mixed = [
                self._attend(q[:, a:b], k[:, a:b], v[:, a:b], distance_queries, distance_keys)
                for a, b in bounds
            ]
            x = self._add(x, np.concatenate(mixed), f"{layer}.attention.output")
            x = self._add(x, _gelu(self._dense(x, f"{layer}.intermediate.dense")), f"{layer}.output")
            yield x

    def classify(self, first_tokens: Array) -> Array:
        """The probability of each class, from the last layer's state of each text's first token."""
        return softmax(self._dense(_gelu(self._dense(first_tokens, "pooler.dense")), "classifier"))

    def _attend(self, q: Array, k: Array, v: Array, distance_queries: Array, distance_keys: Array) -> Array:
        """One text's attention: content to content, content to distance, and distance to content."""
        at = np.arange(q.shape[1])
        bucket = self._buckets[at[:, None] - at]
        near = slice(bucket.min(), bucket.max() + 1)
        bucket = bucket - near.start
        scores = q @ k.swapaxes(1, 2)
        scores += (q @ distance_keys[:, near].swapaxes(1, 2))[:, at[:, None], bucket]
        scores += (k @ distance_queries[:, near].swapaxes(1, 2))[:, at, bucket]
        scores *= (3 * q.shape[2]) ** -0.5
        return (softmax(scores) @ v).swapaxes(0, 1).reshape(len(at), -1)

    def _project(self, x: Array, layer: str, *names: str) -> list[Array]:
        """Each projection, by head."""
        projected = (self._dense(x, f"{layer}.attention.self.{name}_proj") for name in names)
        return [np.ascontiguousarray(y.reshape(len(x), self._heads, -1).swapaxes(0, 1)) for y in projected]

    def _add(self, x: Array, update: Array, name: str) -> Array:
        return self._norm(x + self._dense(update, f"{name}.dense"), f"{name}.LayerNorm")

    def _dense(self, x: Array, name: str) -> Array:
        y = x @ self._weights[f"{name}.weight"].T
        y += self._weights[f"{name}.bias"]
        return y

    def _norm(self, x: Array, name: str) -> Array:
        """In place."""
        x -= x.mean(-1, keepdims=True)
        x /= np.sqrt(np.einsum("ij,ij->i", x, x) / x.shape[1] + self._epsilon)[:, None]
        x *= self._weights[f"{name}.weight"]
        x += self._weights[f"{name}.bias"]
        return x


def softmax(x: Array) -> Array:
    y: Array = np.exp(x - x.max(-1, keepdims=True))
    y /= y.sum(-1, keepdims=True)
    return y


def _gelu(x: Array) -> Array:
    """The usual approximation by tanh, which is several times quicker than erf."""
    y: Array = x * x
    y *= 0.035677408
    y += 0.797884561
    y *= x
    np.tanh(y, out=y)
    y += 1
    y *= x
    y *= 0.5
    return y


def _buckets(count: int, longest: int) -> NDArray[np.intp]:
    """The row of each distance, negative ones from the end. Near distances have a row each; far ones share."""
    distance, half = np.r_[0:longest, -longest:0], count // 2
    far = np.ceil(np.log(np.maximum(abs(distance), half) / half) / np.log((longest - 1) / half) * (half - 1))
    bucket = np.where(abs(distance) <= half, distance, np.sign(distance) * (far + half))
    return np.asarray(np.clip(bucket + count, 0, 2 * count - 1), np.intp)
