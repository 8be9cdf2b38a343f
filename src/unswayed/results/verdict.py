"""What a check finds."""

from dataclasses import dataclass
from typing import Any, Literal

from pydantic import Field

from unswayed.results.summary import FORMAT, Stored
from unswayed.results.wording import plural

Status = Literal["pass", "fail", "undecided", "invalid"]
"""`invalid` is a figure that is null, not valid, missing or from an incomplete run. Nothing makes it a pass."""
Undecided = Literal["pass", "fail"]


class WorseItem(Stored):
    """An item that did better in the baseline."""

    item: str
    question: str | None
    """None when the run has no transcripts."""
    source: str | None


class Verdict(Stored):
    """One check on one dataset. Against a baseline, the figure is the run's minus the baseline's."""

    check: str
    kind: Literal["threshold", "headline", "guard"]
    """A guard is a row beside the headline, or first accuracy. It is never undecided."""
    probe: str
    dataset: str
    arm: str
    metric: str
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

    @property
    def title(self) -> str:
        return f"{self.check} on {self.dataset}"


@dataclass(frozen=True, repr=False)
class CheckResult:
    """True only if every check passed, so `assert unswayed.check(...)` is a test."""

    verdicts: list[Verdict]
    warnings: list[str]
    complete: bool
    undecided: Undecided | None
    """What an undecided check counts as, if anything."""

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

    def counted_as(self, verdict: Verdict) -> Status:
        return (self.undecided or verdict.status) if verdict.status == "undecided" else verdict.status

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "outcome": self.outcome,
            "passed": self.passed,
            "exit_status": self.exit_status,
            "verdicts": [verdict.model_dump(mode="json") for verdict in self.verdicts],
            "warnings": self.warnings,
        }

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        """One line with only what went wrong, because that is all that pytest has room for."""
        wrong = [f"{v.title}: {v.message}" for v in self.verdicts if self.counted_as(v) != "pass"]
        return f"<check {self.outcome}{': ' if wrong else ''}{' | '.join(wrong)}>"


def more_items(needed: int | None, items: int, unit: str = "item") -> str:
    if needed is None:
        return f"It is too close for more {plural(unit)} to decide."
    return f"About {needed:,} {plural(unit)} would decide it; this has {items:,}."
