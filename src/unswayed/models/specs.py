"""From a spec such as `openai:NAME` to a model."""

from unswayed.core.errors import InputError, unknown
from unswayed.models.base import Model, ModelOptions
from unswayed.models.function import ChatFunction, FunctionModel, import_function
from unswayed.models.served import PROVIDERS, served_model

KINDS = ("hf", *PROVIDERS, "python", "endpoint")

ModelSpec = str | ChatFunction | Model


def make_model(spec: ModelSpec, options: ModelOptions) -> Model:
    """Each kind is imported only when it is asked for, since some take seconds."""
    if isinstance(spec, Model):
        return spec
    if not isinstance(spec, str):
        return FunctionModel(spec, options)
    kind, name = split_spec(spec)
    if kind == "python":
        return FunctionModel(import_function(name), options, spec)
    if kind == "hf":
        from unswayed.models.local import local_model

        return local_model(name, options)
    if kind == "endpoint":
        from unswayed.models.endpoint import endpoint_model

        return endpoint_model(name, options)
    return served_model(kind, name, options)


def split_spec(spec: str) -> tuple[str, str]:
    kind, _, name = spec.partition(":")
    if kind in ("http", "https"):
        raise InputError("A URL does not name a model. Write --model openai:NAME --base-url URL.")
    if not name and spec.endswith((".yaml", ".yml")):
        raise InputError(f"'{spec}' does not name a model. For an endpoint file, write endpoint:{spec}.")
    if not name and "/" in spec:
        raise InputError(
            f"'{spec}' does not name a model. For weights, on the hub or in a folder, write hf:{spec}."
        )
    if not name:
        raise InputError(
            f"'{spec}' does not name a model. Write KIND:NAME, such as hf:HuggingFaceTB/SmolLM2-1.7B-Instruct, "
            f"openai:gpt-6-luna or python:my_module:chat. The kinds are {', '.join(KINDS)}."
        )
    if kind not in KINDS:
        raise unknown("kind of model", kind, KINDS)
    return kind, name


def served_by(spec: object) -> str | None:
    """The provider, if the spec names a served model."""
    kind = split_spec(spec)[0] if isinstance(spec, str) else None
    return kind if kind in PROVIDERS else None
