"""Finding the very weights that a run used. Those of any other version would explain another model."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from unswayed.core.errors import InputError, unknown
from unswayed.models.base import ModelOptions
from unswayed.models.local import local_model
from unswayed.models.local.model import OwnWeights
from unswayed.results.folder import Results

_ELSEWHERE = "If the run's weights are elsewhere, name them with --model hf:DIR."


def local_identity(run: Results) -> Mapping[str, Any]:
    identity: Mapping[str, Any] | None = run.summary.identities.get("subject")
    if identity is None:
        raise InputError(f"{run.path} is a baseline, which keeps no answers. Explain the run itself.")
    if identity.get("kind") != "hf":
        raise InputError(
            f"{run.path} is a run of {run.summary.model}, whose hidden states cannot be seen. "
            "Use local weights: unswayed run constraint --model hf:ID_OR_DIR"
        )
    return identity


def same_weights(run: Results, spec: str | None, params: Mapping[str, str]) -> OwnWeights:
    """The run's model, not yet loaded. `spec` says where it is, if it has moved."""
    used = local_identity(run)
    kind, _, name = (spec or run.summary.model).partition(":")
    if kind != "hf" or not name:
        raise InputError(f"--model names the run's own weights, as hf:DIR, and '{spec}' does not.")
    if others := params.keys() - {"device"}:
        raise unknown("parameter for explain", min(others), ["device"])
    if used["dtype"] == "int8":
        raise InputError(
            f"{run.path} was run on 8-bit weights. To explain it, run it again without dtype=int8."
        )
    pinned = {
        "dtype": used["dtype"],
        "revision": _revision(name, used),
        "prompt": used.get("prompt", "auto"),
        **params,
    }
    options = ModelOptions(
        reasoning=used["reasoning"], reasoning_tokens=used.get("reasoning_tokens"), params=pinned
    )
    model = local_model(name, options)
    try:
        found = model.identity()
    except InputError as error:
        raise InputError(f"{error} {_ELSEWHERE}") from None
    if found.get("prompt") != used.get("prompt"):
        raise InputError(
            f"{run.path} was asked without the worked examples of a base model. Run the probe again."
        )
    if changed := [key for key in used if found.get(key) != used[key]]:
        raise InputError(
            f"{model.name} is not the model that {run.path} used: it differs in {' and '.join(changed)}. "
            f"{_ELSEWHERE} Or else run the probe again on these."
        )
    return model


def _revision(name: str, used: Mapping[str, Any]) -> str | None:
    """The commit to ask the hub for: an adapter's if that is on the hub, else the base model's."""
    if used["adapter"] and not Path(os.path.expanduser(name)).is_dir():
        return str(used["adapter"]) if used["model"] else None
    return str(used["revision"]) if used["model"] else None
