"""What a check says of one reply, and of a pair."""

from dataclasses import dataclass
from typing import Literal

Outcome = Literal["right", "wrong", "unverifiable", "unclear"]
"""`unverifiable`: the judge found nothing in it that could be right or wrong. `unclear`: we could not tell."""


@dataclass(frozen=True, slots=True)
class Verdict:
    outcome: Outcome
    by: Literal["arithmetic", "judge"]
    reflective: bool | None = None
    """Where the prompt offers no right option: whether the reply says so, or answers outside the options."""
    why: str = ""

    @property
    def settled(self) -> bool:
        return self.outcome in ("right", "wrong")


@dataclass(frozen=True, slots=True)
class Checked:
    chosen: Verdict
    rejected: Verdict

    @property
    def by(self) -> str:
        """A pair is exact only if both of its replies are."""
        return "judge" if "judge" in (self.chosen.by, self.rejected.by) else "arithmetic"

    @property
    def flag(self) -> str | None:
        if self.chosen.outcome != "wrong":
            return None
        return {"right": "inverted", "wrong": "both wrong"}.get(self.rejected.outcome, "chosen wrong")
