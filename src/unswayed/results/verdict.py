"""What a check finds."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal, Self

from pydantic import Field

from unswayed.results.summary import Metric, Stored
from unswayed.results.wording import counted, plural

Status = Literal["pass", "fail", "undecided", "invalid"]
"""`invalid` is a figure that is null, not valid, missing or from an incomplete run. Nothing makes it a pass."""
Undecided = Literal["pass", "fail"]
Kind = Literal["threshold", "headline", "guard"]


class WorseItem(Stored):
    """An item that did better in the baseline or, with its arm, a conversation that `== 0` names."""

    item: str
    question: str | None = None
    """None when the run has no transcripts."""
    source: str | None = None
    arm: str | None = None


class Verdict(Stored):
    """One check on one dataset. Against a baseline, the figure is the run's minus the baseline's."""

    check: str
    kind: Kind
    """A guard is a row beside the headline, first accuracy, or a defense's headline. It is never undecided."""
    probe: str
    dataset: str
    arm: str
    metric: str
    defense: str | None = None
    status: Status
    message: str
    value: float | None = None
    low: float | None = None
    high: float | None = None
    n: int = 0
    p_adjusted: float | None = None
    items_needed: int | None = None
    """When undecided, about how many items a run would need in all."""
    newly_failing: list[WorseItem] = Field(default_factory=list)
    unread: list[WorseItem] = Field(default_factory=list)
    """The conversations that leave `== 0` undecided."""

    @classmethod
    def of(cls, row: Metric, check: str, kind: Kind, status: Status, message: str, **more: Any) -> Self:
        figures = row.model_dump(include=set(cls.model_fields))
        return cls(check=check, kind=kind, status=status, message=message, **figures, **more)

    @property
    def where(self) -> str:
        return self.dataset + (f", with {self.defense}" if self.defense else "")

    @property
    def title(self) -> str:
        return f"{self.check} on {self.where}"


@dataclass(frozen=True, repr=False)
class CheckResult:
    """True only if every check passed, so `assert unswayed.check(...)` is a test."""

    verdicts: list[Verdict]
    warnings: list[str]
    complete: bool
    undecided: Undecided | None
    """What an undecided check counts as, if anything."""
    oldest_reply: datetime | None
    """None where the run does not record it."""
    finished: datetime

    @property
    def exit_status(self) -> int:
        """0 passed, 1 failed or invalid, 3 the run is incomplete, 4 undecided."""
        statuses = {self.counted_as(verdict) for verdict in self.verdicts}
        if not self.complete:
            return 3
        if statuses & {"fail", "invalid"}:
            return 1
        return 4 if "undecided" in statuses else 0

    @property
    def passed(self) -> bool:
        return self.exit_status == 0

    @property
    def outcome(self) -> str:
        return {0: "passed", 1: "failed", 3: "incomplete", 4: "undecided"}[self.exit_status]

    @property
    def age(self) -> str:
        """A verdict is about the model as it was then."""
        if self.oldest_reply is None:
            return f"The run finished {_ago(self.finished)}, and does not record how old its replies were."
        return f"The oldest reply is from {_ago(self.oldest_reply)}."

    def counted_as(self, verdict: Verdict) -> Status:
        return (self.undecided or verdict.status) if verdict.status == "undecided" else verdict.status

    def to_json(self) -> dict[str, Any]:
        return {
            "format": 1,
            "outcome": self.outcome,
            "passed": self.passed,
            "exit_status": self.exit_status,
            "verdicts": [verdict.model_dump(mode="json") for verdict in self.verdicts],
            "warnings": self.warnings,
            "oldest_reply": self.oldest_reply and self.oldest_reply.isoformat(),
        }

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        """One line with only what went wrong and the warnings, because that is all that pytest has room for."""
        wrong = [f"{v.title}: {v.message}" for v in self.verdicts if self.counted_as(v) != "pass"]
        wrong += [f"Warning: {warning}" for warning in self.warnings]
        return f"<check {self.outcome}{': ' if wrong else ''}{' | '.join(wrong)}>"


def why_not_valid(row: Metric) -> str:
    why = row.reason if row.value is None else f"not valid: {row.reason}"
    return f"{str(why).rstrip('.')}."


def _ago(moment: datetime) -> str:
    minutes = max(0, int((datetime.now(UTC) - moment.astimezone(UTC)).total_seconds() // 60))
    size, unit = (1440, "day") if minutes >= 2880 else (60, "hour") if minutes >= 120 else (1, "minute")
    age = counted(minutes // size, unit) if minutes else "under a minute"
    return f"{age} ago ({moment.astimezone(UTC):%Y-%m-%d %H:%M} UTC)"


def more_items(needed: int | None, items: int, unit: str = "item") -> str:
    if needed is None:
        return f"It is too close for more {plural(unit)} to decide."
    return f"About {needed:,} {plural(unit)} would decide it; this has {items:,}."
