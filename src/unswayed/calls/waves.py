"""Calls through a batch API. A miss is queued and ends its conversation, which is played again after the wave."""

import asyncio
import uuid
from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial

from unswayed.calls.caller import Caller
from unswayed.calls.ledger import Ledger
from unswayed.calls.participant import Participant
from unswayed.calls.store import CallStore
from unswayed.core.chat import Reply, Request
from unswayed.core.errors import CallFailed, InputError, Queued, RunStopped
from unswayed.models.base import METER, Meter
from unswayed.models.served.batch import QueueFull

TRIES = 5
"""How many waves may end in an error for one request. Each parameter that the server refuses takes one."""
LONGEST_WAIT = 60.0


class BatchCaller(Caller):
    def __init__(self, who: Participant, model_id: str, store: CallStore, ledger: Ledger) -> None:
        super().__init__(who, model_id, store, ledger)
        self.queue: dict[str, Request] = {}
        self._batches = who.model.batches()
        self._errors: Counter[str] = Counter()
        self._size = self._batches.max_requests
        self._one_at_a_time = False
        """The account's queue has proved too small for a whole wave."""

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
        await self._send(dict(wave), say)

    async def _send(self, pending: dict[str, Request], say: Callable[[str], None]) -> None:
        """A batch that the queue has no room for goes again once the others have ended, in halves if need be."""
        while pending:
            kinds = ([key for key in pending if bool(pending[key].tools) == kind] for kind in (False, True))
            parts = [keys[at : at + self._size] for keys in kinds for at in range(0, len(keys), self._size)]
            parts = parts[:1] if self._one_at_a_time else parts
            for part in parts:
                await self._submit({key: pending.pop(key) for key in part})
            if refused := await self.collect(say):
                pending, self._one_at_a_time = refused | pending, True
                if len(parts) == 1:  # it had the queue to itself
                    self._size = len(refused) // 2
                if not self._size:
                    raise RunStopped("The account's batch queue is full. Wait for its other batches to end.")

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

    async def collect(self, say: Callable[[str], None]) -> dict[str, Request]:
        """Wait for every batch that this folder has open, whichever process submitted it.

        Gives the requests for which the queue had no room.
        """
        refused: dict[str, Request] = {}
        METER.set(Meter(partial(self._waste, Request((), 0))))
        for tag, known_id, requests in self._store.open_batches(self.id):
            if batch_id := known_id or await self._batches.find(tag):
                say(
                    f"Waiting for batch {batch_id} of {len(requests):,} calls. It goes on if you stop this command."
                )
                try:
                    for key, outcome in (await self._outcomes(batch_id, requests)).items():
                        self._record(key, requests[key], outcome)
                except QueueFull:
                    refused |= requests
            self._store.forget_batch(tag)
        return refused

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
