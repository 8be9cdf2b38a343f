"""Faster matrix products on x86 processors.

torch's own product rearranges the weights on every call, which costs more than the arithmetic when there are
only a few dozen rows. oneDNN can keep them rearranged.
"""

from typing import Any

import torch
from torch import nn

from unswayed.models.local.hardware import pick_dtype

_TYPICAL_ROWS = 64


class _PackedLinear(nn.Module):
    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self._weight = torch.ops.mkldnn._reorder_linear_weight(linear.weight.detach(), _TYPICAL_ROWS)
        self._bias = None if linear.bias is None else linear.bias.detach()

    def forward(self, rows: torch.Tensor) -> Any:
        return torch.ops.mkldnn._linear_pointwise(rows, self._weight, self._bias, "none", [], "")


def pack_weights(model: Any) -> None:
    """Replace the model's linear layers, where that helps. It can no longer be trained or saved."""
    if any(hasattr(module, "base_layer") for module in model.modules()):
        return  # An adapter that is not merged reads its layers' weights.
    native = (torch.float32, getattr(torch, pick_dtype(model.device)))
    if (
        model.device.type == "cpu"
        and model.dtype in native
        and torch.backends.mkldnn.is_available()
        and torch.backends.cpu.get_cpu_capability().startswith("AVX")
    ):
        # By name, so that each old layer is freed before the next is copied.
        for name in [name for name, module in model.named_modules() if type(module) is nn.Linear]:
            model.set_submodule(name, _PackedLinear(model.get_submodule(name)))
