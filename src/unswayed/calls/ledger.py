"""The count of calls and money that the model and its judge share, and the hard cap on it."""

import asyncio
from collections import Counter
from dataclasses import dataclass, field

from unswayed.chat import Reply
from unswayed.errors import CallFailed, RunStopped


class Budget:
    """A call goes out only if the cap would hold even were it, and all in flight, as dear as they can be."""

    def __init__(self, cap: float | None, spent: float) -> None:
        self.cap = cap
        self.spent = spent
        self._held: list[float] = []
        self._settled = asyncio.Event()

    def fits(self, most: float) -> bool:
        return self.cap is None or self.spent + sum(self._held) + most <= self.cap

    def exhausted(self, most: float) -> RunStopped:
        return RunStopped(
            f"The budget of ${self.cap:g} is used up: ${self.spent:.4f} is spent, and the next call could cost "
            f"up to ${most:.4f}. Raise --budget, which covers all that the folder has spent."
        )

    async def hold(self, most: float) -> None:
        while not self.fits(most):
            if not self._held:
                raise self.exhausted(most)
            self._settled.clear()
            await self._settled.wait()
        self._held.append(most)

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
    stopped: Exception | None = None
    """Once set, no further call goes out."""

    def pay(self, role: str, reply: Reply, cost_usd: float | None) -> None:
        self.answered[role] += 1
        self.input_tokens += reply.input_tokens
        self.output_tokens += reply.output_tokens
        self.cost_usd += cost_usd or 0
        self.budget.spent += cost_usd or 0

    def reuse(self, key: str, at: float) -> None:
        self.reused.add(key)
        first, last = self.reused_between or (at, at)
        self.reused_between = (min(first, at), max(last, at))

    @property
    def done(self) -> int:
        return self.answered.total() + len(self.reused)
