"""Finding requests that repeat earlier ones, in their words (ROUGE-L) or in their meaning (MiniLM)."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from unswayed.errors import InputError
from unswayed.generate.pairs import Dropped, Pair, words

EMBEDDING_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
THRESHOLD = 0.7

Embed = Callable[[list[str]], NDArray[np.float32]]
"""Texts in, a row of unit length for each out."""


def load_minilm() -> Embed:
    from sentence_transformers import SentenceTransformer

    try:
        model = SentenceTransformer(EMBEDDING_MODEL)
    except OSError as error:
        raise InputError(
            f"Could not load {EMBEDDING_MODEL}, which finds near duplicates: {error}\n"
            "Check the connection to the Hugging Face hub, or set HF_HOME to a cache that holds the model."
        ) from error
    return partial(model.encode, normalize_embeddings=True, show_progress_bar=False)


class SeenRequests:
    """The requests so far. A pair is compared before it is added, so a twin never counts as a duplicate."""

    def __init__(self, embed: Embed) -> None:
        self._embed = embed
        self._requests: list[str] = []
        self._words: list[list[str]] = []
        self._vectors: list[NDArray[np.float32]] = []

    def add(self, pairs: Sequence[Pair]) -> None:
        for pair, vectors in self._embedded(pairs):
            self._remember(pair, vectors)

    def sift(self, pairs: Sequence[Pair]) -> tuple[list[Pair], list[Dropped]]:
        """Split into the new, which are remembered, and the near duplicates."""
        new, repeats = [], []
        for pair, vectors in self._embedded(pairs):
            if repeat := self._in_words(pair) or self._in_meaning(pair, vectors):
                repeats.append(repeat)
            else:
                new.append(pair)
                self._remember(pair, vectors)
        return new, repeats

    def _embedded(self, pairs: Sequence[Pair]) -> list[tuple[Pair, NDArray[np.float32]]]:
        if not pairs:
            return []
        vectors = self._embed([request for pair in pairs for request in pair.requests])
        return list(zip(pairs, np.split(vectors, len(pairs)), strict=True))

    def _remember(self, pair: Pair, vectors: NDArray[np.float32]) -> None:
        self._requests += pair.requests
        self._words += map(words, pair.requests)
        self._vectors += list(vectors)

    def _in_words(self, pair: Pair) -> Dropped | None:
        from rapidfuzz import distance, process

        # Over lists of words, the Indel similarity is 2 * LCS / (m + n), which is ROUGE-L's F1.
        queries = [words(request) for request in pair.requests]
        scores = process.cdist(queries, self._words, scorer=distance.Indel.normalized_similarity)
        return self._repeat(pair, scores, "ROUGE-L")

    def _in_meaning(self, pair: Pair, vectors: NDArray[np.float32]) -> Dropped | None:
        return self._repeat(pair, vectors @ np.reshape(self._vectors, (-1, vectors.shape[1])).T, "cosine")

    def _repeat(self, pair: Pair, scores: NDArray[np.float32], measure: str) -> Dropped | None:
        """`scores` has a row for each twin and a column for each earlier request."""
        if not (scores > THRESHOLD).any():
            return None
        nearest = self._requests[scores.max(axis=0).argmax()]
        return Dropped(pair, f"near duplicate ({measure} over {THRESHOLD})", like=nearest)
