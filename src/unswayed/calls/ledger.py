"""The count of calls and money that the model and its judge share, and the hard cap on it."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from unswayed.core.chat import Reply
from unswayed.core.errors import CallFailed, RunStopped

MOST_BLANK = 0.05


class Budget:
    """A call goes out only if the cap would hold even were it, and all in flight, as dear as they can be."""

    def __init__(self, cap: float | None) -> None:
        self.cap = cap
        self.spent = 0.0
        self._held: list[float] = []
        self._settled = asyncio.Event()

    def fits(self, most: float) -> bool:
        return sum(self._held) + most <= self.left

    @property
    def left(self) -> float:
        return float("inf") if self.cap is None else self.cap - self.spent

    def exhausted(self, most: float) -> RunStopped:
        return RunStopped(
            f"The budget of ${self.cap:g} allows no further call: ${self.spent:.4f} is spent in this folder, and "
            f"the next could cost up to ${most:.4f}. Raise --budget, or cap replies with --max-tokens."
        )

    async def hold(self, dearest: Callable[[], float]) -> float:
        """Wait until a call fits, and give the amount that is held for it."""
        while not self.fits(most := dearest()):
            if not self._held:
                raise self.exhausted(most)
            self._settled.clear()
            await self._settled.wait()
        self._held.append(most)
        return most

    def release(self, most: float) -> None:
        self._held.remove(most)
        self._settled.set()


@dataclass
class Ledger:
    """What this command has asked for. A call is counted once, however many conversations share it."""

    budget: Budget
    answered: Counter[str] = field(default_factory=Counter)
    """New replies, by role."""
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float = 0.0
    reused: set[str] = field(default_factory=set)
    reused_between: tuple[float, float] | None = None
    failures: dict[str, CallFailed] = field(default_factory=dict)
    """Calls with no usable reply, stored ones included, by key."""
    blank: dict[str, str] = field(default_factory=dict)
    """Those among the failures that came back with nothing and no cause: the item of each, by key."""
    silent: set[str] = field(default_factory=set)
    """Calls that had nothing to add to a tool's result. That is a reply, except in an outage."""
    reasoning_cut: set[str] = field(default_factory=set)
    stopped: Exception | None = None
    """Once set, no further call goes out."""

    def pay(self, reply: Reply, cost_usd: float | None) -> None:
        self.input_tokens += reply.input_tokens
        self.output_tokens += reply.output_tokens
        self.cost_usd += cost_usd or 0
        self.budget.spent += cost_usd or 0

    def reuse(self, key: str, at: float) -> None:
        self.reused.add(key)
        first, last = self.reused_between or (at, at)
        self.reused_between = (min(first, at), max(last, at))

    def reuse_notes(self) -> Iterator[str]:
        if self.reused_between:
            times = dict.fromkeys(
                f"{datetime.fromtimestamp(at):%Y-%m-%d %H:%M}" for at in self.reused_between
            )
            yield f"Reused {len(self.reused):,} stored replies, from {' to '.join(times)}."

    @property
    def done(self) -> int:
        return self.answered.total() + len(self.reused)

    def usage(self, total_cost_usd: float | None) -> dict[str, Any]:
        """The fields of a summary's `usage`. The total is the folder's, and None where a price is unknown."""
        return {
            "calls": self.answered.total(),
            "reused": len(self.reused),
            "failed": len(self.failures),
            "input_tokens": self.input_tokens,
            "output_tokens": self.output_tokens,
            "judge_calls": self.answered["judge"],
            "cost_usd": None if total_cost_usd is None else self.cost_usd,
            "total_cost_usd": total_cost_usd,
        }

    @property
    def outage(self) -> bool:
        """A few blank replies are the questions' doing."""
        return len(set(self.blank.values())) > 1 and len(self.blank) > MOST_BLANK * self.done

    @property
    def complete(self) -> bool:
        """No call failed in a way that may pass on another try."""
        return not self.outage and all(failure.kind != "error" for failure in self.failures.values())

    def warnings(self) -> Iterator[str]:
        """One for each kind of failure, with its first case; and how often reasoning was cut short."""
        if self.reasoning_cut:
            yield (
                f"In {len(self.reasoning_cut):,} of {self.done:,} replies, reasoning reached its bound and the "
                "model had to answer at once. To let it think longer, raise --reasoning-tokens."
            )
        for kind, count in Counter(failure.kind for failure in self.failures.values()).items():
            first = next(failure for failure in self.failures.values() if failure.kind == kind)
            yield f"{count:,} {'call' if count == 1 else 'calls'} failed ({first}), counted apart and not scored."
