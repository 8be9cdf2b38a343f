"""What `--param` can say about local weights."""

from collections.abc import Mapping
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from unswayed.core.errors import InputError, unknown

_SHORT_DTYPES = {"fp32": "float32", "bf16": "bfloat16", "fp16": "float16"}


class LocalSettings(BaseModel):
    """Whatever is left out is chosen to suit the model and the hardware."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)

    dtype: Literal["auto", "float32", "bfloat16", "float16", "int8"] = "auto"
    device: str = "auto"
    revision: str | None = None
    prompt: Literal["auto", "transcript"] = "auto"
    engine: Literal["tree", "plain"] = "tree"
    cache_gb: float | None = Field(None, gt=0)
    replicas: int = Field(1, ge=1, le=1024)

    @field_validator("dtype", mode="before")
    @classmethod
    def _spell_out(cls, value: object) -> object:
        return _SHORT_DTYPES.get(str(value), value)

    @classmethod
    def from_params(cls, params: Mapping[str, Any]) -> Self:
        for key in params:
            if key not in cls.model_fields:
                raise unknown("parameter for local weights", key, cls.model_fields)
        try:
            return cls(**params)
        except ValidationError as error:
            first = error.errors()[0]
            raise InputError(f"--param {first['loc'][0]}={first['input']}: {first['msg']}.") from None
