"""Models that run on our own weights (`hf:`).

`source`, `weights` and `prompts` find a model, load it and put messages to it. `tree` is the engine, and
`plain` serves what it cannot. Importing this package imports nothing heavy, and sets torch's defaults, so that
whatever goes on to load weights has them.
"""

import os
from pathlib import Path

from unswayed.core.errors import require_extra
from unswayed.models.base import ModelOptions
from unswayed.models.local.model import LocalModel, OwnWeights
from unswayed.models.local.replicas import Replicas
from unswayed.models.local.settings import LocalSettings

# torch reads these as it is imported. Its threads wait for each other by spinning for milliseconds. As soon as
# another program takes a core, they spin away each other's turns, and a step takes several times as long.
if "OMP_WAIT_POLICY" not in os.environ:
    os.environ.setdefault("GOMP_SPINCOUNT", "2000")
# With huge pages, far less of loading and of a wide step goes on page faults.
if Path("/sys/kernel/mm/transparent_hugepage").is_dir():
    os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")


def local_model(name: str, options: ModelOptions) -> OwnWeights:
    """The model for a hub id, a folder of weights, or a folder that holds a LoRA adapter."""
    needed = ("torch", "transformers", "accelerate", "psutil", "onnx", "onnxruntime")
    require_extra("local", *needed, needed_for=f"hf:{name}")
    settings = LocalSettings.from_params(options.params)
    return (LocalModel if settings.replicas == 1 else Replicas)(name, settings, options)
