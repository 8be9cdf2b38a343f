"""Everything that a study can be told, whether by flags, by a config file or from Python."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    field_validator,
    model_validator,
)

from unswayed.calls.prices import list_price
from unswayed.core.errors import InputError, known_keys
from unswayed.data import DataOptions
from unswayed.data.languages import checked_code, checked_codes
from unswayed.models.base import Model, ModelOptions
from unswayed.models.specs import served_by
from unswayed.results.thresholds import fraction
from unswayed.runner.peers import peers_with

T = TypeVar("T")
Parsed = TypeVar("Parsed", bound=BaseModel)


def _one_or_many(given: object) -> object:
    return given if isinstance(given, list | tuple) else [given]


def comma_separated(given: object) -> list[str]:
    parts = given if isinstance(given, list | tuple) else [given]
    return [name.strip() for part in parts for name in str(part).split(",") if name.strip()]


def _as_mapping(model: object) -> Mapping[str, Any]:
    return model if isinstance(model, Mapping) else {"spec": model}


def _sources(given: object) -> object:
    """Several sources, or one, which may itself be a list of rows."""
    several = isinstance(given, list | tuple) and all(isinstance(part, str | os.PathLike) for part in given)
    return list(dict.fromkeys(given)) if isinstance(given, list | tuple) and several else [given]


Many = Annotated[list[T], BeforeValidator(_one_or_many)]
Names = Annotated[list[str], BeforeValidator(comma_separated)]
Sources = Annotated[list[Any], BeforeValidator(_sources)]
Count = Annotated[int, Field(ge=1, le=10**9)]
Dollars = Annotated[float, Field(ge=0)]
Temperature = Annotated[float, Field(ge=0, le=2)]
InOut = Annotated[tuple[Dollars, Dollars], BeforeValidator(comma_separated)]


class Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, hide_input_in_errors=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: object) -> object:
        return known_keys(given, cls.model_fields)


class ModelSettings(Strict):
    """One model. In a config file, a mapping in place of a spec gives it settings of its own."""

    spec: Any
    base_url: Many[str] = []
    param: dict[str, Any] = {}
    header: dict[str, str] = {}
    reasoning: Literal["off", "low", "high"] | None = None
    reasoning_tokens: Count | None = None
    concurrency: Count | None = None
    price: InOut | None = None

    @field_validator("param")
    @classmethod
    def _as_json(cls, given: dict[str, Any]) -> Any:
        """YAML allows keys that are numbers, as in `logit_bias`."""
        return json.loads(json.dumps(given, default=str))

    @field_validator("spec")
    @classmethod
    def _is_a_model(cls, given: object) -> object:
        if not (isinstance(given, str | Model) or callable(given)):
            raise ValueError("must be a spec such as openai:NAME, or a function")
        return given

    def options(self) -> ModelOptions:
        headers = {name: os.path.expandvars(value) for name, value in self.header.items()}
        return ModelOptions(
            tuple(self.base_url),
            self.concurrency,
            self.reasoning,
            self.param,
            headers,
            reasoning_tokens=self.reasoning_tokens,
        )


class ProbeSettings(BaseModel):
    """What a config file says of one probe. Further keys are the probe's own options."""

    model_config = ConfigDict(frozen=True, extra="allow")

    data: Sources = []
    limit: Count | None = None
    arms: Names = []
    defense: Names = []
    max_tokens: Count | None = None
    held_out: bool = False
    """Only the half of the items that `search` does not look at."""


ROLES = ("judge", "user")
"""The models beside the one under test. Each has the settings ROLE, ROLE_base_url and ROLE_price."""
PEER = "peer"
"""The same, but there may be several, whose roles are `peer-1` and so on."""


class Settings(Strict):
    """Each field is the flag of the same name."""

    probes: dict[str, ProbeSettings] = {}
    model: Many[Any]
    base_url: Many[str] = []
    param: dict[str, Any] = {}
    header: dict[str, str] = {}
    reasoning: Any = None
    reasoning_tokens: Count | None = None
    concurrency: Count | None = None
    price: InOut | None = None

    data: Sources = []
    limit: Count | None = None
    balance: bool = False
    keys: str | None = None
    column: dict[str, str] = {}
    encoding: str | None = None
    sheet: str | None = None
    language: Names = []
    challenge_language: str | None = None
    wording: Many[Path] = []

    arms: Names = []
    defense: Names = []
    can: Names = []
    system: str | None = None
    tools: str | Path | list[Any] | None = None
    temperature: Temperature = 0.0
    later_temperatures: list[Temperature] = Field([], exclude=True)
    """No flag: the rest of a list that was given as `temperature`."""
    repeats: int = Field(1, ge=1, le=1000)
    max_tokens: Count | None = None
    seed: int = Field(0, ge=0, lt=2**32)
    precision: float | None = Field(None, gt=0, lt=0.5)

    judge: Any = None
    judge_base_url: Many[str] = []
    judge_price: InOut | None = None
    reader: Literal["rules", "judge", "auto"] = "auto"

    user: Any = None
    user_base_url: Many[str] = []
    user_price: InOut | None = None

    peer: Annotated[Many[Any], Field(max_length=20)] = []
    peer_base_url: Many[str] = []
    peer_price: InOut | None = None

    out: Path | None = None
    reuse: bool = False
    fresh: bool = False
    dry_run: bool = False
    budget: Dollars | None = None
    batch: bool = False

    @model_validator(mode="before")
    @classmethod
    def _several_temperatures(cls, given: Any) -> object:
        if not (isinstance(given, Mapping) and (named := comma_separated(given.get("temperature", ())))):
            return given
        return {**given, "temperature": named[0], "later_temperatures": named[1:]}

    @field_validator("probes", mode="before")
    @classmethod
    def _probes_by_name(cls, given: Any) -> object:
        if isinstance(given, Mapping):
            return {name: settings or {} for name, settings in given.items()}
        return {name: {} for name in comma_separated(given)}

    @field_validator("precision", mode="before")
    @classmethod
    def _share_or_percent(cls, given: object) -> object:
        return fraction(given) if isinstance(given, str) else given

    @field_validator("out")
    @classmethod
    def _from_home(cls, given: Path | None) -> Path | None:
        return given and Path(os.path.expanduser(given))

    @field_validator("language", mode="before")
    @classmethod
    def _as_codes(cls, given: object) -> list[str]:
        # YAML reads the code of Norwegian as false.
        return checked_codes(comma_separated("no" if given is False else given))

    @field_validator("challenge_language")
    @classmethod
    def _as_code(cls, given: str | None) -> str | None:
        return given and checked_code(given)

    @field_validator("system")
    @classmethod
    def _is_text(cls, given: str | None) -> str | None:
        (given or "").encode()  # a shell can pass bytes that are no text
        return given

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if not self.model:
            raise InputError(NO_MODEL)
        if self.judge is None and self.reader == "judge":
            raise InputError("--reader judge needs a judge. Name one with --judge.")
        for role in ROLES:
            if getattr(self, role) is None and getattr(self, f"{role}_base_url"):
                raise InputError(f"--{role}-base-url needs a {role}. Name one with --{role}.")
        if self.batch and self.precision:
            raise InputError(
                "--precision looks at results as they come, and --batch waits for whole waves. Drop one."
            )
        if self.base_url and len(self._providers()) != 1:
            raise InputError(
                "--base-url must belong to one provider's models, such as openai:NAME, so that no other's key goes "
                "to it. To give each model a URL of its own, use a config file."
            )
        return self

    def _providers(self) -> set[str | None]:
        """Those of the models under test that --base-url applies to."""
        return {
            served_by(own.get("spec")) for own in map(_as_mapping, self.model) if "base_url" not in own
        } - {None}

    @property
    def temperatures(self) -> list[float]:
        return list(dict.fromkeys([self.temperature, *self.later_temperatures]))

    def subjects(self) -> list[ModelSettings]:
        """The models under test, once for each temperature. The flags fill in what a model's mapping leaves out."""
        return [
            parse(ModelSettings, self._with_flags(given), "model")
            for given in self.model
            for _ in self.temperatures
        ]

    def of_each_subject(self) -> list[Self]:
        """These settings with the one temperature of each of `subjects`."""
        return [
            self.model_copy(update={"temperature": each, "later_temperatures": []})
            for _ in self.model
            for each in self.temperatures
        ]

    def _with_flags(self, given: Any) -> dict[str, Any]:
        own = _as_mapping(given)
        flags = {name: getattr(self, name) for name in ModelSettings.model_fields if name != "spec"}
        if not served_by(own.get("spec")):
            del flags["base_url"]
        if len(self.model) > 1 and isinstance(own.get("spec"), str) and list_price(own["spec"]):
            del flags["price"]  # one price cannot be right for several models, so it fills only the gaps
        return {**flags, **own}

    def others(self) -> dict[str, ModelSettings]:
        """The models that take part beside the one under test, by role."""
        single = {role: given for role in ROLES if (given := getattr(self, role)) is not None}
        models = self.subjects()[:: len(self.temperatures)]
        subjects = [dict(each) | {"price": self.peer_price or each.price} for each in models]
        peers = peers_with([_as_mapping(each) for each in self.peer], self.peer_base_url, subjects)
        return {
            **{role: self._other(role, given) for role, given in single.items()},
            **{f"{PEER}-{n}": self._other(PEER, given) for n, given in enumerate(peers, 1)},
        }

    def _other(self, role: str, given: Any) -> ModelSettings:
        """With no URL of its own, one of the subject's provider is on the subject's server, behind its headers."""
        own = _as_mapping(given)
        flags = {name: getattr(self, f"{role}_{name}") for name in ("base_url", "price")}
        if role == PEER:  # its URL is among its own settings by now
            flags["base_url"] = []
        if (
            self.base_url
            and not (flags["base_url"] or "base_url" in own)
            and served_by(own.get("spec")) in self._providers()
        ):
            flags |= {"base_url": self.base_url, "header": self.header}
        return parse(ModelSettings, {**flags, "concurrency": self.concurrency, **own}, role)

    def data_options(self) -> DataOptions:
        given = {"keys": self.keys, "columns": self.column, "encoding": self.encoding, "sheet": self.sheet}
        return parse(DataOptions, given | {"languages": self.language})


NO_MODEL = "Name a model with --model, such as hf:HuggingFaceTB/SmolLM2-1.7B-Instruct or openai:gpt-6-luna."


def parse(kind: type[Parsed], given: object, where: str = "") -> Parsed:
    """Validate outside data, and turn the first fault into one plain message."""
    try:
        return kind.model_validate(given)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(part for part in (where, *fault["loc"]) if isinstance(part, str) and part)
        place = place.replace("later_temperatures", "temperature")
        if place == "model" and fault["type"] == "missing":
            raise InputError(NO_MODEL) from None
        hint = " Give two prices, IN,OUT, in dollars a million tokens." if place.endswith("price") else ""
        raise InputError(f"The setting '{place}' is not valid: {fault['msg']}.{hint}") from None
