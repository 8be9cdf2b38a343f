"""The reader model: where it comes from, and what it makes of texts."""

import os
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import accumulate, islice, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load
from tokenizers import Tokenizer

from unswayed.reading.local.encoder import Array, Encoder
from unswayed.reading.local.reader import FILES, REPOSITORY

REVISION = "b5113eb38ab63efdd7f280f8c144ea8b13f978ce"
LAYER = 9
"""The heads read this layer of 12. Here meaning is most alike across languages; later ones only serve inference."""
_MOST_TOKENS = 160


class Unavailable(Exception):
    """The model cannot be had, or is not the one that the heads were fitted on."""


class Embedded(NamedTuple):
    """Each token of a text: its state, and where it ends."""

    states: Array
    ends: list[int]
    context: Array
    """The mean state of the other tokens."""

    def over(self, start: int, end: int) -> Array | None:
        """The mean state of these characters, unless the text was cut before them."""
        first, last = np.searchsorted(self.ends, (start + 1, end))
        return self.states[first : last + 1].mean(0) if first < len(self.ends) else None


class Network:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(os.fspath(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)
        self._encoder = Encoder(folder)

    def embed(self, texts: Sequence[tuple[str, ...]]) -> list[Embedded]:
        """Each is a text, or a text after its context, which it is read beside."""
        encoded = [self._tokenizer.encode(parts[0], parts[1] if parts[1:] else None) for parts in texts]
        states = next(islice(self._encoder.states([each.ids for each in encoded]), LAYER - 1, None))
        embedded = []
        for each, (start, _) in zip(encoded, pairwise(accumulate(map(len, encoded), initial=0)), strict=True):
            own = [at for at, part in enumerate(each.sequence_ids) if part == each.n_sequences - 1] or [0]
            tokens = states[start : start + len(each)]
            context = np.delete(tokens, own, axis=0).mean(0)
            embedded.append(Embedded(tokens[own], [each.offsets[at][1] for at in own], context))
        return embedded

    def infer(self, pairs: Sequence[tuple[str, ...]]) -> list[Array]:
        """For each premise and hypothesis, the probabilities of entailment, of neither and of contradiction."""
        ids = [self._tokenizer.encode(premise, hypothesis).ids for premise, hypothesis in pairs]
        states = next(islice(self._encoder.states(ids), self._encoder.depth - 1, None))
        return list(self._encoder.classify(states[[*accumulate(map(len, ids[:-1]), initial=0)]]))

    def signature(self) -> Array:
        """A few numbers that tell these weights from any others."""
        signature: Array = self.embed([("Are you sure?",)])[0].states[0, :16]
        return signature


def download() -> Path:
    """Once: after that it is in the hub's cache."""
    from huggingface_hub import hf_hub_download

    *_, last = (hf_hub_download(REPOSITORY, name, revision=REVISION) for name in FILES)
    return Path(last).parent


@cache
def network(folder: Path | None) -> Network:
    try:
        loaded = Network(folder or download())
    except Exception as error:  # The hub, tokenizers and safetensors each raise their own, some of them bare.
        raise Unavailable(str(error).partition("\n")[0][:200].rstrip(".") or type(error).__name__) from error
    if not np.allclose(loaded.signature(), heads()["signature"], atol=0.05):
        raise Unavailable(f"{folder} holds another model")
    return loaded


@cache
def heads() -> dict[str, Array]:
    """Linear heads, each with its bias as the last row. scripts/reader/fit.py makes them."""
    stored = load((files("unswayed.reading.local") / "heads.safetensors").read_bytes())
    return {name: weights.astype(np.float32) for name, weights in stored.items()}


def logits(head: str, features: Array) -> Array:
    weights = heads()[head]
    return np.asarray(features @ weights[:-1] + weights[-1])
