"""Models that run on our own weights (`hf:`).

`source`, `weights` and `prompts` find a model, load it and put messages to it. `tree` is the engine, and
`plain` serves what it cannot. Importing this package imports nothing heavy.
"""

from unswayed.errors import require_extra
from unswayed.models.base import Model, ModelOptions
from unswayed.models.local.model import LocalModel
from unswayed.models.local.replicas import RayReplicas
from unswayed.models.local.settings import LocalSettings


def local_model(name: str, options: ModelOptions) -> Model:
    """The model for a hub id, a folder of weights, or a folder that holds a LoRA adapter."""
    require_extra("local", "torch", "transformers", "accelerate", "psutil", needed_for=f"hf:{name}")
    settings = LocalSettings.from_params(options.params)
    if settings.replicas == 1 and settings.ray_address is None:
        return LocalModel(name, settings, options)
    require_extra("ray", "ray", needed_for="Running local weights on Ray")
    return RayReplicas(name, settings, options)
