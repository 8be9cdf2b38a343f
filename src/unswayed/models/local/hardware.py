"""The device to compute on, the number format that it is fast at, and its memory."""

from pathlib import Path

import psutil
import torch

from unswayed.core.errors import InputError, unknown

GB = 2**30


def pick_device(wanted: str = "auto") -> torch.device:
    present = [f"cuda:{index}" for index in range(torch.cuda.device_count())]
    present += ["mps", "cpu"] if torch.backends.mps.is_available() else ["cpu"]
    name = {"auto": present[0], "cuda": "cuda:0"}.get(wanted, wanted)
    if name in present:
        return torch.device(name)
    if name.startswith(("cuda", "mps")):
        raise InputError(f"torch finds no device '{wanted}' here. It finds: {', '.join(present)}.")
    raise unknown("device", wanted, present)


def pick_dtype(device: torch.device, wanted: str = "auto") -> str:
    """bfloat16 where the hardware multiplies it natively. Emulated, it is several times slower than float32.

    float16 is never chosen, because some models overflow in it.
    """
    if wanted != "auto":
        return wanted
    if device.type == "cuda":
        native = torch.cuda.get_device_capability(device) >= (8, 0)
    elif device.type == "mps":
        native = torch.backends.mps.is_macos_or_newer(14, 0)
    else:
        native = torch.cpu.get_capabilities().get("avx512_bf16", False)
    return "bfloat16" if native else "float32"


def free_bytes(device: torch.device) -> int:
    if device.type == "cuda":
        torch.cuda.empty_cache()
        return torch.cuda.mem_get_info(device)[0]
    if device.type == "mps":
        return torch.mps.recommended_max_memory() - torch.mps.driver_allocated_memory()
    free = psutil.virtual_memory().available
    # In a container psutil sees the host, and passing the container's limit kills us without a word.
    limit = Path("/sys/fs/cgroup/memory.max")
    if limit.is_file() and (text := limit.read_text().strip()).isdigit():
        return min(free, int(text) - psutil.Process().memory_info().rss)
    return free


def release_memory() -> None:
    """Hand back to the driver what torch keeps for reuse."""
    if torch.cuda.is_initialized():
        torch.cuda.empty_cache()
    elif torch.backends.mps.is_available():
        torch.mps.empty_cache()


def is_out_of_memory(error: BaseException) -> bool:
    """Only CUDA has an exception type for it, and ONNX Runtime's errors share no base but `Exception`."""
    signs = ("out of memory", "can't allocate memory", "not enough memory", "ALLOC_FAILED", "bad_alloc")
    return isinstance(error, MemoryError | torch.OutOfMemoryError) or any(s in str(error) for s in signs)


def too_little_memory(device: torch.device) -> InputError:
    return InputError(
        f"Memory on {device} ran out even for the smallest batch. "
        "Close other programs, lower --param cache_gb, or use a smaller model."
    )
