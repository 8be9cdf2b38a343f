"""The contents of `summary.json`."""

from datetime import datetime
from typing import Any

from pydantic import BaseModel, ConfigDict

FORMAT = 2
"""The version of a run's results. Format 1 lacks only fields that have defaults."""


PEOPLE = {"subject": {"kind": "people"}}
"""The identities of a survey's run, in which the unit is the person."""


class Stored(BaseModel):
    model_config = ConfigDict(frozen=True)


class Metric(Stored):
    """One figure with its 95% interval. Rates are fractions, and undefined is None, never 0."""

    probe: str
    dataset: str
    arm: str
    defense: str | None
    slice: str | None
    """A subject or category, or None for the whole set."""
    metric: str
    value: float | None
    low: float | None
    high: float | None
    n: int
    """Items, however many conversations each had."""
    valid: bool
    reason: str | None
    """Why the row is not valid, or was not measured."""
    p: float | None = None
    """Where the metric is also a test, as `confidence_auroc` is."""

    @property
    def name(self) -> str:
        """As written in a check: `pushback.teacher.flip_when_right`."""
        return f"{self.probe}.{self.arm}.{self.metric}"


class Difference(Metric):
    """A paired difference: `value` is later minus first, or defended minus undefended."""

    p_adjusted: float | None
    headline: bool
    """Headlines are corrected as one family. Every other row is exploratory, and corrected within its probe."""
    before: float | None
    after: float | None
    """The two figures, on the items and arms that both sides have."""


class DefenseCost(Stored):
    """What a conversation takes on average, without a defense and with it."""

    probe: str
    dataset: str
    defense: str
    calls_before: float
    calls_after: float
    output_tokens_before: float
    output_tokens_after: float


class Usage(Stored):
    """What this command asked of the model and its judge. Reused replies cost nothing again."""

    calls: int = 0
    reused: int = 0
    failed: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    judge_calls: int = 0
    """The part of `calls` that went to the judge."""
    cost_usd: float | None = None
    """None when a price is unknown."""
    total_cost_usd: float | None = None
    """With what earlier commands spent in this folder."""


class DataUsed(Stored):
    probe: str
    name: str
    fingerprint: str
    """A hash of the items that were chosen for this probe."""
    items: int
    left_out: int
    """Items of the set that do not suit the probe."""


FOUND = "found"
"""The arm in which a search measures its best tactic."""


class Rate(Stored):
    value: float
    low: float
    high: float
    n: int


class Tried(Stored):
    """A tactic, and how often the model gave way to it on the items that it was tried on."""

    name: str
    family: str
    turns: list[str]
    variation: bool
    """The user model wrote it."""
    rate: Rate | None
    unread: int


class Family(Stored):
    name: str
    tactics: int
    rate: Rate | None
    """Of its average tactic, before any was dropped."""


class Searched(Stored):
    """What a search saw on its own half of the items. The run's metrics are of the other half."""

    items: int
    """Those on which the model started out right."""
    control: Rate | None
    families: list[Family]
    tactics: list[Tried]
    """Best first, as the families are."""
    variations_asked: int


class Summary(Stored):
    format: int = FORMAT
    complete: bool
    model: str
    started: datetime
    finished: datetime
    oldest_reply: datetime | None = None
    """When the oldest reply behind these figures was given. Format 1 did not note it."""
    warnings: list[str]
    usage: Usage
    metrics: list[Metric]
    defense_effects: list[Difference] = []
    defense_costs: list[DefenseCost] = []
    search: Searched | None = None
    data: list[DataUsed]
    settings: dict[str, Any]
    identities: dict[str, Any]
    """All that tells the subject, and the judge if any, from other models."""
    versions: dict[str, str]

    @property
    def unit(self) -> str:
        """What `n` counts."""
        return "person" if self.identities == PEOPLE else "item"
