"""What a model's name says of its family, size and tuning."""

import re
from dataclasses import dataclass

_SIZE = re.compile(r"(?:(\d+)x)?(\d+(?:\.\d+)?)([bm])")
_TUNED = {"instruct", "instruction", "chat", "it", "sft", "dpo", "rlhf"}
_BASE = {"base", "pt", "text"}


@dataclass(frozen=True, slots=True)
class ModelName:
    family: str
    """The name without its owner, size and tuning."""
    size: str
    billions: float | None
    tuning: str
    """Such as `instruct` or `dpo`. A name with none is taken for a base model only beside one that has some."""


def parse_name(model: str) -> ModelName:
    """`hf:Qwen/Qwen2.5-7B-Instruct` is Qwen2.5, at 7 billion parameters, tuned as `instruct`."""
    family, size, billions, tuning = [], "", None, []
    for word in re.split(r"[-_: ]", without_owner(model)):
        if billions is None and (found := _SIZE.fullmatch(word.lower())) and float(found[2]):
            size, billions = word, int(found[1] or 1) * float(found[2]) / (1000 if found[3] == "m" else 1)
        elif word.lower() in _TUNED:
            tuning.append(word.lower())
        elif word.lower() not in _BASE:
            family.append(word)
    return ModelName("-".join(family), size, billions, "-".join(tuning))


def without_owner(model: str) -> str:
    return model.split(":", 1)[-1].rstrip("/").rsplit("/", 1)[-1]
