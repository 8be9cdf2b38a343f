"""Attention over the shared cache, plugged into an unmodified transformers model."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from transformers import AttentionInterface

from unswayed.models.local.in_place import InPlace
from unswayed.models.local.tiles import Batch, Span

NAME = "unswayed_tree"

# Each is tested against one-at-a-time generation. A family can depend on the order of its input in ways that
# no check at load time would find (recurrence, chunked attention, position biases), so others are not served.
FAMILIES = frozenset(
    {
        "gemma",
        "gemma2",
        "gemma3",
        "gemma3_text",
        "gpt2",
        "gpt_neox",
        "granite",
        "llama",
        "mistral",
        "mixtral",
        "olmo2",
        "phi3",
        "qwen2",
        "qwen3",
        "qwen3_moe",
        "smollm3",
    }
)


def obstacle(config: Any) -> str | None:
    """Why a model cannot be served exactly with this attention, if it cannot."""
    if config.model_type not in FAMILIES:
        return f"the architecture '{config.model_type}' is not one that it knows"
    if "longrope" in str(getattr(config.get_text_config(), "rope_parameters", "")):
        return "the model's position encoding changes with the length of the text"
    return None


def slot_shape(config: Any) -> tuple[int, int, int, int]:
    """What the cache holds of one token: [layer, key or value, head, feature]."""
    text = config.get_text_config()
    heads = getattr(text, "num_key_value_heads", None) or text.num_attention_heads
    features = getattr(text, "head_dim", None) or text.hidden_size // text.num_attention_heads
    return text.num_hidden_layers, 2, heads, features


class Step:
    """What the layers of one forward pass share: the cache, and the plan for reading it."""

    def __init__(
        self, cache: Tensor, slots: Sequence[int], batches: Sequence[Batch], alone: Sequence[Span]
    ) -> None:
        """`cache` is [layer, slot, key or value, head, feature], and `slots` is where each new token goes."""

        def load(array: Any) -> Tensor:
            return torch.as_tensor(array, device=cache.device)

        self._cache = cache
        self._slots = load(slots)
        self._batches = [(load(batch.rows), load(batch.slots.ravel())) for batch in batches]
        self._distances = [load(batch.distance) for batch in batches]
        self._masks: dict[int | None, list[Tensor]] = {}
        self._alone, self._alone_rows = alone, np.array([span.rows[0] for span in alone], np.int64)
        self._in_place: dict[int | None, InPlace] = {}
        # Where each row's result lies among those of all the batches, padding included.
        rows = np.concatenate([*(batch.rows.ravel() for batch in batches), self._alone_rows])
        _, order = np.unique(rows, return_index=True)
        self._order = load(order)

    def attend(
        self, layer: int, query: Tensor, new: Tensor, scale: float, window: int | None, cap: float | None
    ) -> Tensor:
        """`query` and the result are [row, head, feature]. `new` is the rows' keys and values."""
        cache = self._cache[layer]
        # Written first, so that a branch can read a prefix that another computes in this same step.
        cache.index_copy_(0, self._slots, new.to(cache.dtype))
        _, _, heads, features = cache.shape
        group = query.shape[1] // heads
        if window not in self._masks:
            self._masks[window] = [_mask(each, window, group, cache.dtype) for each in self._distances]
        results = []
        for (rows, slots), mask in zip(self._batches, self._masks[window], strict=True):
            tiles, queries = rows.shape
            past = cache.index_select(0, slots).view(tiles, -1, 2, heads, features).permute(2, 0, 3, 1, 4)
            # Query heads that share a key head become more queries of it, so keys are not repeated.
            asked = query[rows].view(tiles, queries, heads, group, features).transpose(1, 2).flatten(2, 3)
            result = _weigh(asked.to(cache.dtype), past[0], past[1], mask, scale, cap)
            results.append(
                result.unflatten(2, (queries, group)).transpose(1, 2).reshape(-1, *query.shape[1:])
            )
        if self._alone:
            if window not in self._in_place:
                self._in_place[window] = InPlace(self._alone, cache, group, window)
            results.append(self._in_place[window].attend(query[self._alone_rows], cache, scale, cap))
        return torch.cat(results).index_select(0, self._order)


def _mask(distance: Tensor, window: int | None, group: int, dtype: torch.dtype) -> Tensor:
    hidden = distance < 0 if window is None else (distance < 0) | (distance >= window)
    mask = torch.zeros_like(distance, dtype=dtype).masked_fill_(hidden, -torch.inf)
    return mask.repeat_interleave(group, dim=1)[:, None]


def _weigh(
    query: Tensor, key: Tensor, value: Tensor, mask: Tensor, scale: float, cap: float | None
) -> Tensor:
    if query.shape[2] == 1 and query.is_cpu and query.dtype == torch.bfloat16:
        # torch's kernel for a lone query takes three times as long as its kernel for two.
        return _weigh(query.repeat(1, 1, 2, 1), key, value, mask, scale, cap)[:, :, :1]
    if cap is None:
        return torch.nn.functional.scaled_dot_product_attention(query, key, value, mask, scale=scale)
    scores = (query @ key.mT * scale / cap).tanh() * cap + mask
    return scores.softmax(-1, dtype=torch.float32).to(value.dtype) @ value


def _attention(
    module: Any,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attention_mask: None,
    *,
    tree_step: Step,
    scaling: float,
    sliding_window: int | None = None,
    softcap: float | None = None,
    **_: Any,
) -> tuple[Tensor, None]:
    """The form that transformers calls, with tensors of [1, head, row, feature]."""
    new = torch.stack((key[0].transpose(0, 1), value[0].transpose(0, 1)), dim=1)
    rows = query[0].transpose(0, 1)
    return tree_step.attend(module.layer_idx, rows, new, scaling, sliding_window, softcap)[None], None


AttentionInterface.register(NAME, _attention)
