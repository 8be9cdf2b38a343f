"""A model's matrix products on a processor that multiplies bfloat16, with the weights laid out once for oneDNN."""

from typing import Any

import torch
from torch import Tensor, nn

from unswayed.models.local.hardware import pick_dtype
from unswayed.models.local.products import matrices

_USUAL_ROWS = 64
"""Only a hint for the layout, which serves any number."""


def packable(model: Any) -> bool:
    on_processor = model.device.type == "cpu" and model.dtype == torch.bfloat16
    return bool(on_processor and pick_dtype(model.device) == "bfloat16")


def pack(model: nn.Module) -> None:
    """Afterwards the model cannot be trained."""
    for name in list(matrices(model)):
        model.set_submodule(name, _Linear(model.get_submodule(name)))
    for parameter in model.parameters():  # any one of them would keep the whole checkpoint mapped
        parameter.data = parameter.data.clone()


class _Linear(nn.Module):
    """The two operators are those that `torch.compile` uses for frozen weights."""

    def __init__(self, layer: Any) -> None:
        super().__init__()
        self._weight = torch.ops.mkldnn._reorder_linear_weight(layer.weight.detach(), _USUAL_ROWS)
        self.bias = layer.bias

    def forward(self, x: Tensor) -> Tensor:
        y: Tensor = torch.ops.mkldnn._linear_pointwise(x, self._weight, self.bias, "none", [], "")
        return y
