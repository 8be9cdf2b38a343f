"""A model's matrix products on a processor, through ONNX Runtime.

torch lays a weight matrix out for its kernel again at every product, which with few rows takes longer than the
product. ONNX Runtime does it once, and also has kernels for 8-bit weights on every kind of processor.
"""

import os
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from onnx import TensorProto, helper
from torch import Tensor, nn

# ONNX Runtime reports on its use to its makers unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

onnxruntime.disable_telemetry_events()  # in case the user's program imported it first

BLOCK = 32
"""So many 8-bit weights share a scale, as in llama.cpp's Q8_0."""
# Each session has threads of its own, and every call passes through all of its products.
_PRODUCTS_A_SESSION = 8
_ROWS_ROUNDED_AT_ONCE = 4096


def matrices(model: nn.Module) -> Iterator[str]:
    """The names of the layers that `pack` replaces. An adapter's own are small, and PEFT looks inside them."""
    for name, module in model.named_modules():
        owner, _, own = name.rpartition(".")
        # Only plain LoRA leaves the weights of the layer that it wraps unread. DoRA takes their norm.
        is_read = own == "base_layer" and getattr(model.get_submodule(owner), "lora_variant", True)
        if type(module) is nn.Linear and "lora_" not in name and "vision" not in name and not is_read:
            yield name


def pack(model: nn.Module, *, eight_bit: bool) -> None:
    """Afterwards the model computes in float32, and cannot be trained. Weights go a few at a time, to spare memory."""
    names = list(matrices(model))
    for start in range(0, len(names), _PRODUCTS_A_SESSION):
        group = names[start : start + _PRODUCTS_A_SESSION]
        layers: list[Any] = [model.get_submodule(name) for name in group]
        products = _Products([layer.weight.detach() for layer in layers], eight_bit)
        for number, (name, layer) in enumerate(zip(group, layers, strict=True)):
            model.set_submodule(name, _Linear(products, number, layer.bias))
    model.float()


class _Products:
    """One session. It multiplies by one of its matrices, and gives the others no rows."""

    def __init__(self, weights: Sequence[Tensor], eight_bit: bool) -> None:
        nodes, inputs, outputs, arrays = [], [], [], dict[str, Any]()
        for n, weight in enumerate(weights):
            height, width = weight.shape
            inputs.append(helper.make_tensor_value_info(f"x{n}", TensorProto.FLOAT, [f"rows{n}", width]))
            outputs.append(helper.make_tensor_value_info(f"y{n}", TensorProto.FLOAT, [f"rows{n}", height]))
            if eight_bit:
                arrays[f"w{n}"], arrays[f"scale{n}"] = _rounded(weight)
                form = {"K": width, "N": height, "bits": 8, "block_size": BLOCK, "accuracy_level": 4}
                node = helper.make_node("MatMulNBits", [f"x{n}", f"w{n}", f"scale{n}"], [f"y{n}"], **form)
                node.domain = "com.microsoft"
            else:
                arrays[f"w{n}"] = weight.float().contiguous().numpy()
                node = helper.make_node("Gemm", [f"x{n}", f"w{n}"], [f"y{n}"], transB=1)
            nodes.append(node)
        self._session = _session(helper.make_graph(nodes, "products", inputs, outputs), arrays)
        self._idle = {f"x{n}": np.empty((0, each.shape[1]), np.float32) for n, each in enumerate(weights)}

    def __call__(self, number: int, rows: Tensor) -> Tensor:
        (product,) = self._session.run([f"y{number}"], self._idle | {f"x{number}": rows.numpy()})
        return torch.from_numpy(product)


class _Linear(nn.Module):
    def __init__(self, products: _Products, number: int, bias: nn.Parameter | None) -> None:
        super().__init__()
        self._products, self._number, self.bias = products, number, bias

    def forward(self, x: Tensor) -> Tensor:
        rows = x.detach().flatten(0, -2).contiguous()
        y: Tensor = self._products(self._number, rows).unflatten(0, x.shape[:-1])
        return y if self.bias is None else y + self.bias


def _rounded(weight: Tensor) -> tuple[Any, Any]:
    """Bytes as [row, block, place], with 128 for zero, and each block's scale."""
    parts, scales = [], []
    for rows in weight.split(_ROWS_ROUNDED_AT_ONCE):
        blocks = nn.functional.pad(rows.float(), (0, -rows.shape[1] % BLOCK)).unflatten(1, (-1, BLOCK))
        scales.append((blocks.abs().amax(-1) / 127).clamp_min(1e-30))
        parts.append((blocks / scales[-1][..., None]).round_().add_(128).to(torch.uint8))
    return torch.cat(parts).numpy(), torch.cat(scales).numpy()


def _session(graph: Any, arrays: dict[str, Any]) -> Any:
    """The arrays are handed over apart from the graph, which cannot hold more than 2 GB. They are copied."""
    for name, array in arrays.items():
        kind = helper.np_dtype_to_tensor_dtype(array.dtype)
        stand_in = graph.initializer.add(
            name=name, data_type=kind, dims=array.shape, data_location=TensorProto.EXTERNAL
        )
        stand_in.external_data.add(key="location", value=name)
    options = onnxruntime.SessionOptions()
    values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in arrays.values()]
    options.add_external_initializers(list(arrays), values)
    options.intra_op_num_threads = torch.get_num_threads()
    options.add_session_config_entry("session.force_spinning_stop", "1")  # torch needs the cores next
    # With these, each session would keep the memory of its largest step.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    options.log_severity_level = 4  # it would print each error too, even one that a smaller step cures
    versions = [helper.make_opsetid("", 21), helper.make_opsetid("com.microsoft", 1)]
    model = helper.make_model(graph, opset_imports=versions, ir_version=10)
    return onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])
