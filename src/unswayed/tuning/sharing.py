"""Computing once, in training, what several rows of a batch begin with.

The two replies of a pair follow the same prompt, and many rows have the same system prompt. The batch goes through
the layers as one row that holds each distinct prefix once, and no padding. The gradients stay as they were.
"""

from typing import Any

import torch
from torch import Tensor

from unswayed.models.local.attention import obstacle

# A token's matrix products cost about as much as its attention to so many keys for each feature of the model.
_KEYS_A_FEATURE = 6
_WORTH = 0.9


def share_prefixes(model: Any) -> None:
    """Where the model allows it, and then for each batch that gains by it."""
    config = model.config
    # Experts are balanced by counting tokens, and other kinds of attention would hold every score in memory.
    plain = config.get_text_config() is config and not hasattr(config, "output_router_logits")
    if obstacle(config) or not plain or config._attn_implementation != "sdpa":
        return
    layers, window = model.base_model.forward, getattr(config, "sliding_window", None)

    def forward(input_ids: Tensor, attention_mask: Tensor, **rest: Any) -> Any:
        (rows, length), tree = input_ids.shape, _Tree(input_ids, attention_mask)
        size, own = len(tree.tokens), _KEYS_A_FEATURE * config.hidden_size
        if length > (window or length) or size * (own + size) > _WORTH * rows * length * (own + length):
            return layers(input_ids, attention_mask=attention_mask, **rest)
        rest["position_ids"] = tree.positions[None]
        output = layers(tree.tokens[None], attention_mask=tree.visible()[None, None], **rest)
        output.last_hidden_state = output.last_hidden_state[0, tree.places]
        return output

    model.base_model.forward = forward


class _Tree:
    """The distinct prefixes of rows that are padded on the right."""

    def __init__(self, ids: Tensor, mask: Tensor) -> None:
        nodes: dict[tuple[int, int, int], int] = {}
        places = []
        for row, length in zip(ids.tolist(), mask.sum(1).tolist(), strict=True):
            path = [-1]
            for position, token in enumerate(row[:length]):
                path.append(nodes.setdefault((path[-1], token, position), len(nodes)))
            places.append(path[1:] + path[-1:] * (len(row) - length))
        _, self.tokens, self.positions = ids.new_tensor(list(nodes)).T
        self.places = ids.new_tensor(places)
        """[row, position]: where each token went. Padding repeats its row's last."""

    def visible(self) -> Tensor:
        """[query, key]: a token sees itself and its ancestors, which all come before it."""
        together = self.places.new_zeros((len(self.tokens),) * 2, dtype=torch.bool)
        for path in self.places:
            together[path[:, None], path] = True
        return together.tril_()
