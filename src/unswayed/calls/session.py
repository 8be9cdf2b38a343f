"""All the models of one command, by role, behind one folder's store and one budget."""

import asyncio
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from unswayed.calls.caller import Caller
from unswayed.calls.ledger import Budget, Ledger
from unswayed.calls.prices import Price, no_price
from unswayed.calls.store import CALLS, CallStore
from unswayed.calls.waves import BatchCaller
from unswayed.core.errors import InputError, RunStopped
from unswayed.models.base import Model

PATIENCE_WHEN_STOPPED, PATIENCE_WHEN_INTERRUPTED = 120, 3
"""Seconds that calls in flight get to land."""


@dataclass(frozen=True)
class Participant:
    role: str
    """Such as `subject` or `judge`. It is part of each call's hash."""
    model: Model
    price: Price | None
    in_batches: bool = False


def check_participant(who: Participant, budget: float | None) -> None:
    """Refuse, before a folder is made, a model that does not exist or cannot be used as asked."""
    if who.in_batches:
        who.model.batches()
    if budget is not None and who.price is None:
        raise no_price(who.model.name, who.role)
    who.model.identity()


class Session:
    """Making one calls nobody and writes nothing. Entering it opens the store, and leaving closes the models."""

    def __init__(
        self, folder: Path, participants: Sequence[Participant], budget: Budget, *, fresh: bool = False
    ) -> None:
        self.folder, self.participants, self.ledger = folder, participants, Ledger(budget)
        self.chats: dict[str, Caller] = {}
        self._fresh = fresh
        for each in participants:
            check_participant(each, budget.cap)

    async def __aenter__(self) -> Self:
        async with AsyncExitStack() as stack:
            self.store = stack.enter_context(CallStore(self.folder / CALLS, fresh=self._fresh))
            self.ledger.budget.spent += self.store.spent()
            for each in self.participants:
                stack.push_async_callback(each.model.close)
                kind = BatchCaller if each.in_batches else Caller
                chat = self.chats[each.role] = kind(
                    each.model, each.role, each.price, self.store, self.ledger
                )
                if not each.in_batches and self.store.open_batches(chat.id):
                    raise InputError(
                        f"{self.folder} waits for a batch that is already paid for. Add --batch to collect it."
                    )
            self._closing = stack.pop_all()
        return self

    async def __aexit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        async with self._closing:
            await self.land(error)
        if isinstance(error, RunStopped):
            error.advice = self.how_to_go_on()

    def chat(self, role: str) -> Caller:
        return self.chats[role]

    async def land(self, stop: BaseException | None) -> None:
        """Let no further call out, and store those in flight."""
        self.ledger.stopped = self.ledger.stopped or RunStopped("The run has ended.")
        patience = PATIENCE_WHEN_STOPPED if isinstance(stop, RunStopped) else PATIENCE_WHEN_INTERRUPTED
        await asyncio.gather(*(chat.land(patience) for chat in self.chats.values()))

    def how_to_go_on(self, folder: Path | None = None) -> str:
        without = ", without --fresh," if self._fresh and self.chats and self.store.written else ""
        return f"Every reply so far is kept in {folder or self.folder}. Run the same command again{without} to resume."

    def model_warnings(self) -> list[str]:
        return [warning for chat in self.chats.values() for warning in chat.provenance.warnings()]

    def warnings(self) -> list[str]:
        """Of failed calls, and of the models themselves."""
        return [*self.ledger.warnings(), *self.model_warnings()]

    def usage(self) -> dict[str, Any]:
        """The fields of a summary's `usage`."""
        return self.ledger.usage(
            self.store.spent() if all(each.price for each in self.participants) else None
        )
