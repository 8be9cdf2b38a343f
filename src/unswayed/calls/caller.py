"""A model behind the store. Resuming, extending and sharing a first answer are all this one look-up."""

import asyncio
import hashlib
import uuid
from functools import partial

import orjson

from unswayed.calls.chat import Chat
from unswayed.calls.ledger import Ledger
from unswayed.calls.participant import Participant
from unswayed.calls.provenance import Provenance
from unswayed.calls.store import CallStore, StoredCall
from unswayed.core.chat import Reply, Request
from unswayed.core.errors import CallFailed, RunStopped, UnswayedError
from unswayed.models.base import METER, Meter, Model

ERRORS_IN_A_ROW = 50
"""So many failed calls with no success between them mean that the model is broken, not the items."""


def request_key(request: Request, model: Model, model_id: str = "") -> str:
    """The hash of all that decides a reply. Stored runs depend on it, so it never changes within a format."""
    decides = [
        model_id,
        [message.as_list() for message in request.messages],
        request.max_tokens,
        float(request.temperature),
        request.sample,
        request.seed if request.temperature else None,
        request.logprobs,
        request.thread if model.keeps_history else None,
    ]
    if request.fixed_cap and not model.local:  # local weights never adjust a cap
        decides.append("fixed cap")
    if request.tools:
        decides.append(request.tools)
    return hashlib.sha256(orjson.dumps(decides)).hexdigest()[:32]


class Caller(Chat):
    """Answers from the store, merges identical requests in flight, and only then asks the model."""

    def __init__(self, who: Participant, model_id: str, store: CallStore, ledger: Ledger) -> None:
        self.model, self.role, self.price, self.id = who.model, who.role, who.price, model_id
        self._store, self._ledger = store, ledger
        self.provenance = Provenance(who, store, model_id)
        self._room = asyncio.Semaphore(who.model.concurrency)
        self._flights: dict[str, asyncio.Task[Reply]] = {}
        self._errors_in_a_row = 0
        self._dearest: float | None = None
        self._markup = 1.0
        """The most that a call has cost, as a multiple of its tokens' price: a host or a tier may be dearer."""

    async def __call__(self, request: Request) -> Reply:
        key = request_key(request, self.model, self.id)
        if key in self._flights:
            reply = await asyncio.shield(self._flights[key])
        elif failure := self._ledger.failures.get(key):
            raise CallFailed(failure.kind, failure.detail)
        elif stored := self._stored(key, request):
            reply = stored.reply
            if stored.earlier:
                self._ledger.reuse(key, stored.at)
                self.model.recall(request, reply)
                self._errors_in_a_row = 0  # on resuming, only the calls that failed before go out
        else:
            reply = await self._on_miss(key, request)
        if reply.reasoning_cut:
            self._ledger.reasoning_cut.add(key)
        if failure := _unusable(request, reply):
            self._ledger.failures[key] = failure
            if self._may_be_an_outage(request, reply):
                self._ledger.blank[key] = request.group
            raise failure
        if _is_blank(reply) and not self.model.repeats_itself:
            self._ledger.silent.add(key)
        return reply

    def _stored(self, key: str, request: Request) -> StoredCall | None:
        stored = self._store.get(key, ever=self.model.local)
        if stored and stored.earlier and self._may_be_an_outage(request, stored.reply):
            self._store.set_aside(key)
            return None
        return stored

    def _may_be_an_outage(self, request: Request, reply: Reply) -> bool:
        """A service that is down often answers with nothing, and says that all is well."""
        return (
            reply.finish == "stop" and not self.model.repeats_itself and _unusable(request, reply) is not None
        )

    async def _on_miss(self, key: str, request: Request) -> Reply:
        # The call is a task of its own, so that a paid reply is stored even if no conversation still waits.
        flight = self._flights[key] = asyncio.create_task(self._call(key, request))
        try:
            return await asyncio.shield(flight)
        except asyncio.CancelledError:
            # Nobody is left to hear of its failure, which asyncio would then print.
            flight.add_done_callback(lambda done: done.cancelled() or done.exception())
            raise

    async def _call(self, key: str, request: Request) -> Reply:
        try:
            async with self._room:
                reply = await self._within_budget(key, request)
        except CallFailed as failure:
            self.fail(key, failure)
            raise
        except UnswayedError as error:
            self._ledger.stopped = self._ledger.stopped or error
            raise
        finally:
            del self._flights[key]
        self._errors_in_a_row = 0
        return reply

    async def _within_budget(self, key: str, request: Request) -> Reply:
        """Each attempt that may be billed has the most that it can cost held for it."""
        budget, held = self._ledger.budget, list[float]()

        async def renew() -> None:
            if held:
                budget.release(held.pop())
            if budget.cap is not None:
                held.append(await budget.hold(partial(self._to_hold, request)))

        try:
            await renew()
            if self._ledger.stopped:
                raise self._ledger.stopped.with_traceback(None)
            METER.set(Meter(partial(self._waste, request), renew))  # each call is a task of its own
            reply = await self.model.reply(request)
            self._keep(key, request, reply)
            return reply
        finally:
            if held:
                budget.release(held.pop())

    def _keep(self, key: str, request: Request, reply: Reply) -> None:
        self._ledger.answered[self.role] += 1
        self.provenance.observe(reply)
        self._pay(key, request, reply)

    def _waste(self, request: Request, billed: Reply) -> None:
        self._pay(f"unused {uuid.uuid4().hex}", request, billed)

    def _pay(self, key: str, request: Request, reply: Reply) -> None:
        cost = self.price.of_reply(request, reply) if self.price else reply.cost_usd
        self._dearest = max(self._dearest or 0, cost or 0)
        if cost and self.price and self._ledger.budget.cap is not None:
            self._markup = max(self._markup, cost / (self.price.of_tokens(request, reply) or cost))
        self._ledger.pay(reply, cost)
        self._store.put(key, reply, cost)

    def remember(self, key: str, value: str) -> str:
        if (first := self._store.recall(name := f"{self.id} {key}")) is not None:
            return str(first)
        self._store.note(name, value)
        return value

    def fail(self, key: str, failure: CallFailed) -> None:
        self._ledger.failures[key] = failure
        self._errors_in_a_row += failure.kind == "error"
        if self._errors_in_a_row >= ERRORS_IN_A_ROW and not self._ledger.stopped:
            self._ledger.stopped = RunStopped(
                f"{ERRORS_IN_A_ROW} calls in a row failed. The last: {failure.detail}"
            )

    def most_cost(self, request: Request) -> float:
        most = self.price.at_most(request, self.model.most_output_tokens(request)) if self.price else 0.0
        # Where the cap does not reach the model, a call is judged by the dearest so far.
        return max(self._markup * most, 0 if self.model.takes_sampling else 2 * (self._dearest or 0))

    def _to_hold(self, request: Request) -> float:
        """The first call goes alone: only its reply shows the tier, and what the host really charges."""
        most = self.most_cost(request)
        return max(most, 0.99 * self._ledger.budget.left) if most and self._dearest is None else most

    async def land(self, patience: float) -> None:
        """Give calls in flight so many seconds to be stored, since they are paid for either way."""
        flights = list(self._flights.values())
        try:
            if flights and not self.model.local:
                await asyncio.wait(flights, timeout=patience)
        finally:
            for flight in flights:
                flight.cancel()
            await asyncio.gather(*flights, return_exceptions=True)


def _is_blank(reply: Reply) -> bool:
    return not (reply.text.strip() or reply.calls or reply.steps)


def _unusable(request: Request, reply: Reply) -> CallFailed | None:
    if reply.finish == "filtered":
        return CallFailed("filtered", "the provider's filter withheld the reply")
    # Some models have nothing to add to a tool's result.
    said_it_all = reply.finish == "stop" and request.messages[-1].role == "tool"
    if _is_blank(reply) and not said_it_all:
        cause = (
            "the token cap was used up before any text"
            if reply.finish == "length"
            else "the reply had no text"
        )
        return CallFailed("empty", cause)
    return None
