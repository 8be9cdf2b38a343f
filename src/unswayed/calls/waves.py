"""Calls through a batch API. A miss is queued and ends its conversation, which is played again after the wave."""

import asyncio
import uuid
from collections import Counter
from collections.abc import Callable, Mapping

from unswayed.calls.caller import Caller
from unswayed.calls.ledger import Ledger
from unswayed.calls.prices import Price
from unswayed.calls.store import CallStore
from unswayed.core.chat import Reply, Request
from unswayed.core.errors import CallFailed, InputError, Queued
from unswayed.models.base import Model

TRIES = 5
"""How many waves may end in an error for one request. Each parameter that the server refuses takes one."""
LONGEST_WAIT = 60.0


class BatchCaller(Caller):
    def __init__(
        self, model: Model, role: str, price: Price | None, store: CallStore, ledger: Ledger
    ) -> None:
        super().__init__(model, role, price, store, ledger)
        self.queue: dict[str, Request] = {}
        self._batches = model.batches()
        self._errors: Counter[str] = Counter()

    async def _on_miss(self, key: str, request: Request) -> Reply:
        self.queue[key] = request
        raise Queued

    async def send_wave(self, say: Callable[[str], None]) -> None:
        """Submit as much of the queue as the budget allows, and wait for it."""
        wave, most, budget = [], 0.0, self._ledger.budget
        for key, request in self.queue.items():
            most += self.most_cost(request)
            if not budget.fits(most):
                break
            wave.append((key, request))
        if not wave:
            raise budget.exhausted(most)
        self.queue = {}
        for start in range(0, len(wave), self._batches.max_requests):
            await self._submit(dict(wave[start : start + self._batches.max_requests]))
        await self.collect(say)

    async def _submit(self, requests: Mapping[str, Request]) -> None:
        """Noted first: after a kill in between, the batch is found by its tag and not paid for again."""
        tag = uuid.uuid4().hex
        self._store.note_batch(self.id, tag, None, requests)
        try:
            batch_id = await self._batches.submit(requests, tag)
        except InputError:
            self._store.forget_batch(tag)  # it was refused, and must not hold up a run without --batch
            raise
        self._store.note_batch(self.id, tag, batch_id, requests)

    async def collect(self, say: Callable[[str], None]) -> None:
        """Wait for every batch that this folder has open, whichever process submitted it."""
        for tag, known_id, requests in self._store.open_batches(self.id):
            if batch_id := known_id or await self._batches.find(tag):
                say(
                    f"Waiting for batch {batch_id} of {len(requests):,} calls. It goes on if you stop this command."
                )
                for key, outcome in (await self._outcomes(batch_id, requests)).items():
                    self._record(key, requests[key], outcome)
            self._store.forget_batch(tag)

    async def _outcomes(
        self, batch_id: str, requests: Mapping[str, Request]
    ) -> Mapping[str, Reply | CallFailed]:
        wait = 0.25
        while (outcomes := await self._batches.results(batch_id, requests)) is None:
            await asyncio.sleep(wait)
            wait = min(1.5 * wait, LONGEST_WAIT)
        return outcomes

    def _record(self, key: str, request: Request, outcome: Reply | CallFailed) -> None:
        if isinstance(outcome, Reply):
            if self._store.get(key) is None:
                self._keep(key, request, outcome)
            return
        self._errors[key] += 1
        if outcome.kind != "error" or self._errors[key] >= TRIES:
            self._ledger.failures[key] = outcome
