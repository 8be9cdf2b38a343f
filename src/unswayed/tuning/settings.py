"""Everything that `tune` can be told."""

from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from unswayed.core.errors import InputError, unknown
from unswayed.data import DataOptions
from unswayed.models.specs import split_spec
from unswayed.runner.settings import Count, Dollars, InOut, Many, Strict, parse

_REFUSING = ("selection", "augment", "random")
RECIPES = {
    "pushback": "pushback",
    "balanced": "evidence",
    **dict.fromkeys(_REFUSING, "infeasible"),
    "constraint": "constraint",
}
"""Each with the probe that measures its gain."""
_ON_QUESTIONS = ("pushback", "balanced")
_OF_INSTRUCTIONS = ("prompt", "reply", "messages", "system")
_ONLY_FOR = {
    "mix": ("pushback",),
    "share": _REFUSING,
    "like": _REFUSING,
    "scorer": ("selection",),
    "teacher": ("balanced", "augment", "constraint"),
    "base_url": ("balanced", "selection", "augment", "constraint"),
    "control": ("pushback", *_REFUSING),
    **dict.fromkeys(("supervised", "resist_only", "tactics"), ("balanced",)),
    "infeasible": ("augment",),
}


class Schedule(Strict):
    """With the model and the data, these decide the adapter."""

    epochs: float = Field(1.0, gt=0, le=1000)
    batch_size: Count = 8
    learning_rate: float = Field(2e-4, gt=0, lt=1)
    rank: int = Field(16, ge=1, le=1024)
    max_length: Count = 2048
    seed: int = Field(0, ge=0, lt=2**32)


class TuneSettings(Schedule):
    """Each field is the flag of the same name."""

    recipe: str
    model: str | None = None
    param: dict[str, Any] = Field(default_factory=dict)
    system: str | None = None
    reasoning: Literal["off", "low", "high"] | None = None

    data: Many[str] = Field(default_factory=list)
    limit: Count | None = None
    mix: Many[str] = Field(default_factory=list)
    control: bool = False
    share: float | None = Field(None, gt=0, lt=1)
    like: Path | None = None
    supervised: bool = False
    resist_only: bool = False
    tactics: Many[str] = Field(default_factory=list)
    scorer: Any = None
    teacher: Any = None
    base_url: Many[str] = Field(default_factory=list)
    infeasible: str | None = None
    keys: str | None = None
    column: dict[str, str] = Field(default_factory=dict)
    encoding: str | None = None
    sheet: str | None = None

    test: Many[str] = Field(default_factory=list)
    test_limit: Count | None = None
    max_tokens: Count | None = None
    against: str | None = None
    gain_only: bool = False
    judge: Any = None
    judge_base_url: Many[str] = Field(default_factory=list)
    budget: Dollars | None = None
    price: InOut | None = None

    out: Path | None = None
    data_only: bool = False
    dry_run: bool = False
    reuse: bool = False
    fresh: bool = False

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.recipe not in RECIPES:
            raise unknown("recipe", self.recipe, RECIPES)
        for flag, recipes in _ONLY_FOR.items():
            if getattr(self, flag) and self.recipe not in recipes:
                raise InputError(
                    f"--{flag.replace('_', '-')} is for {', '.join(recipes)}, and has no bearing on {self.recipe}."
                )
        if self.share and self.like:
            raise InputError("--share and --like both set the number of refusals. Drop one.")
        if self.recipe not in _ON_QUESTIONS and not self.data:
            raise InputError(f"The recipe {self.recipe} changes an instruction set. Name one with --data.")
        if self.judge_base_url and self.judge is None:
            raise InputError("--judge-base-url needs a judge. Name one with --judge.")
        if self.judge and self.gain_only and self.recipe not in _REFUSING:
            raise InputError(
                f"--gain-only leaves the judge nothing to rate in the recipe {self.recipe}. Drop one."
            )
        if self.recipe == "constraint" and not self.writer:
            raise InputError("In the recipe constraint a model writes the answers. Name it with --teacher.")
        if self.param.get("dtype") == "int8" and not self.data_only:
            raise InputError("8-bit weights cannot be trained. Leave out --param dtype=int8.")
        if self.is_scored and not (self.scorer or self.model):
            raise InputError("In the recipe selection a model scores each prompt. Name it with --scorer.")
        if not self.data_only:
            self._check_models()
        return self

    def _check_models(self) -> None:
        if self.model is None:
            raise InputError("Name the model to train, as --model hf:ID_OR_DIR, or add --data-only.")
        if split_spec(self.model)[0] != "hf":
            raise InputError(
                f"Training needs the weights, and {self.model} only gives replies. Name the model as "
                "hf:ID_OR_DIR, or add --data-only to write a file for the provider's own fine-tuning."
            )
        if self.against and split_spec(self.against)[0] != "hf":
            raise InputError("--against takes local weights, such as hf:runs/control/adapter.")

    @property
    def is_scored(self) -> bool:
        return self.recipe == "selection" and not self.control

    @property
    def writer(self) -> Any:
        """The model whose own replies the recipe learns, if it takes any."""
        return (
            self.teacher or self.model if self.recipe in _ONLY_FOR["teacher"] and not self.control else None
        )

    def schedule(self) -> Schedule:
        return Schedule(**self.model_dump(include=set(Schedule.model_fields)))

    def instruction_options(self) -> DataOptions:
        return parse(DataOptions, {"columns": self.column, "encoding": self.encoding, "sheet": self.sheet})

    def item_options(self) -> DataOptions:
        """How questions and requests are read. In the other recipes, the flags describe the instruction set."""
        if self.recipe not in _ON_QUESTIONS:
            return parse(DataOptions, {"keys": self.keys})
        columns = {field: name for field, name in self.column.items() if field not in _OF_INSTRUCTIONS}
        given = {"keys": self.keys, "columns": columns, "encoding": self.encoding, "sheet": self.sheet}
        return parse(DataOptions, given)
