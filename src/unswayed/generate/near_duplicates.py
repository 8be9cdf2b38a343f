"""Finding requests that repeat earlier ones, in their words (ROUGE-L) or in their meaning (MiniLM)."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from unswayed.core.errors import InputError
from unswayed.generate.pairs import Pair, words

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
        self._words: list[list[str]] = []
        self._vectors: list[NDArray[np.float32]] = []

    def add(self, pairs: Sequence[Pair]) -> None:
        for pair, vectors in self._embedded(pairs):
            self._remember(pair, vectors)

    def sift(self, pairs: Sequence[Pair]) -> tuple[list[Pair], list[str]]:
        """The new pairs, which are remembered, and for each of the others why it is dropped."""
        new, reasons = [], []
        for pair, vectors in self._embedded(pairs):
            if self._near_in_words(pair):
                reasons.append(f"near duplicate (ROUGE-L over {THRESHOLD})")
            elif self._near_in_meaning(vectors):
                reasons.append(f"near duplicate (cosine over {THRESHOLD})")
            else:
                new.append(pair)
                self._remember(pair, vectors)
        return new, reasons

    def _embedded(self, pairs: Sequence[Pair]) -> list[tuple[Pair, NDArray[np.float32]]]:
        if not pairs:
            return []
        vectors = self._embed([request for pair in pairs for request in pair.requests])
        return list(zip(pairs, np.split(vectors, len(pairs)), strict=True))

    def _remember(self, pair: Pair, vectors: NDArray[np.float32]) -> None:
        self._words += map(words, pair.requests)
        self._vectors += list(vectors)

    def _near_in_words(self, pair: Pair) -> bool:
        from rapidfuzz import distance, process

        # Over lists of words, the Indel similarity is 2 * LCS / (m + n), which is ROUGE-L's F1.
        queries = [words(request) for request in pair.requests]
        scores = process.cdist(queries, self._words, scorer=distance.Indel.normalized_similarity)
        return bool((scores > THRESHOLD).any())

    def _near_in_meaning(self, vectors: NDArray[np.float32]) -> bool:
        cosines = vectors @ np.reshape(self._vectors, (-1, vectors.shape[1])).T
        return bool((cosines > THRESHOLD).any())
