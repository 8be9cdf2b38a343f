"""Attention that reads keys and values where they lie in the cache, for branches that have one new token each.

A long reply shares little with any other, so copying its past into a tile would cost more than the attention.
The scores are a product sampled at the branch's own slots, and the result is a weighted bag of the values.
"""

import warnings
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from unswayed.models.local.tiles import Span


class InPlace:
    """The indices, which all layers with one window share. A query is one head of one branch."""

    def __init__(self, spans: Sequence[Span], cache: Tensor, group: int, window: int | None) -> None:
        """`cache` is one layer's: [slot, key or value, head, feature]."""
        slots, _, heads, _ = cache.shape
        pasts = [np.sort(span.slots[-(window or 0) :]) for span in spans]
        head = np.arange(heads).repeat(group)[:, None]
        keys = torch.from_numpy(np.concatenate([(past * 2 * heads + head).ravel() for past in pasts]))
        lengths = torch.tensor([len(past) for past in pasts]).repeat_interleave(heads * group)
        self._starts = torch.cat((lengths.new_zeros(1), lengths.cumsum(0)))
        self._values = keys + heads
        with warnings.catch_warnings(action="ignore"):  # that this layout is in beta
            self._pattern = torch.sparse_csr_tensor(
                self._starts,
                keys,
                torch.zeros(len(keys)),
                (len(lengths), slots * 2 * heads),
                check_invariants=False,
            )
        # Softmax needs rows of one length.
        real = torch.arange(int(lengths.max())) < lengths[:, None]
        self._places = real.flatten().nonzero()[:, 0]
        self._padded = torch.full(real.shape, -torch.inf)

    def attend(self, query: Tensor, cache: Tensor, scale: float, cap: float | None) -> Tensor:
        """`query` and the result are [branch, head, feature]."""
        rows = cache.view(-1, cache.shape[-1])
        scores = torch.sparse.sampled_addmm(
            self._pattern, query.flatten(0, 1), rows.T, beta=0, alpha=scale
        ).values()
        self._padded.view(-1).index_put_(
            (self._places,), scores if cap is None else (scores / cap).tanh() * cap
        )
        weights = self._padded.softmax(-1).take(self._places)
        return torch.nn.functional.embedding_bag(
            self._values, rows, self._starts, mode="sum", per_sample_weights=weights, include_last_offset=True
        ).view(query.shape)
