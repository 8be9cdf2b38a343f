"""A JSON service over HTTP, made dependable: retries, rate limits, replicas, and no key in any error.

Nothing here knows a chat format, so any model that is reached by POST can be built on it.
"""

import asyncio
import random
import re
import time
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from unswayed.core.errors import CallFailed, InputError, RunStopped, UnswayedError
from unswayed.models.base import METER
from unswayed.models.served.faults import PASSING, Cause, Fault, NoReply, diagnose
from unswayed.models.served.limiter import Limiter
from unswayed.models.served.redaction import Redactor
from unswayed.models.served.replicas import Replica, Replicas
from unswayed.models.served.transport import Outgoing, Response, Transport

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Patience:
    """How long to keep trying. Times are in seconds."""

    tries: int = 18
    """If a third of all attempts fail, fewer than one call in 300 million runs out of these."""
    first_pause: float = 0.05
    longest_pause: float = 3.0
    reply: float = 600.0
    timeouts: int = 3
    first_contact: float = 3.0
    """For a server that has never responded: most likely it is not running."""
    rate_limit: float = 150.0
    """For a rate limit that lets nothing through. Limits by the minute pass well within it."""

    def pause(self, failures: int) -> float:
        return min(self.longest_pause, self.first_pause * 1.6 ** min(failures - 1, 50)) * random.uniform(
            0.5, 1
        )


PATIENCE = Patience()
"""Read when a service is made, so that tests can replace it."""

_NEVER_PROCESSED = {Cause.UNREACHABLE, Cause.RATE_LIMITED}
_LOST_CALLS_OF_AN_OUTAGE = 8
_REFUSALS_OF_A_BAD_SETUP = 20


class Service:
    """POSTs to one of `urls`, which are replicas. Connections open with the first request."""

    def __init__(
        self,
        urls: Sequence[str],
        headers: Mapping[str, str],
        *,
        concurrency: int,
        warn: Callable[[str], None],
        redactor: Redactor,
        key_advice: str,
    ) -> None:
        self._urls, self._headers = urls, headers
        self._concurrency, self._warn = concurrency, warn
        self._redactor, self._key_advice = redactor, key_advice
        self._patience = PATIENCE
        self.outages = 0
        """How often a server could not be reached. Each time it may have restarted."""
        self._reset()

    def _reset(self) -> None:
        self._replicas: Replicas | None = None
        self._limiter = Limiter(self._concurrency)
        self._stopped: UnswayedError | None = None
        self._has_responded = False
        self._answered_at: float | None = None
        self._lost_calls = self._refusals = 0

    async def post(
        self,
        compose: Callable[[], Outgoing],
        read: Callable[[Response], T],
        *,
        group: str = "",
        repeatable: bool = True,
        timed_out: Callable[[], None] = lambda: None,
    ) -> T:
        """Send `compose()`, and return what `read` makes of a successful response. It may raise `NoReply`.

        The request is made just before each attempt, so one that waited gains from what others learnt.
        Unless it is `repeatable`, a request that the server may have acted on is not sent again.

        Raises:
            Fault: the server refused this request. Change it and post again, or raise `self.give_up(fault)`.
            CallFailed, RunStopped: the faults did not pass.
        """
        failures: Counter[Cause] | None = None
        failing_since = 0.0
        while True:
            await self._limiter.acquire(first=failures is not None)
            sent_at, sent_in_round = time.monotonic(), self._limiter.round
            try:
                return await self._attempt(compose, read, group)
            except Fault as fault:
                if fault.cause is Cause.TIMED_OUT:
                    timed_out()
                if fault.cause not in (PASSING if repeatable else _NEVER_PROCESSED):
                    raise
                if failures is None:
                    failures, failing_since = Counter(), sent_at
                failures[fault.cause] += 1
                self._check_patience(fault, failures, failing_since)
                pause = max(fault.wait, self._patience.pause(failures.total()))
                if fault.cause is Cause.RATE_LIMITED:
                    # Waiting with the slot held keeps other requests from running into the same limit.
                    self._limiter.shrink(sent_in_round)
                    await asyncio.sleep(pause)
                    pause = 0
            finally:
                self._limiter.release()
            if pause:
                await asyncio.sleep(pause)
            await METER.get().renew()

    def give_up(self, fault: Fault) -> UnswayedError:
        """The error to raise for a refusal that the caller cannot cure."""
        if self._answered_at is not None and fault.cause is Cause.FORBIDDEN:
            return CallFailed("error", str(fault))  # the key works, so a firewall dislikes this prompt
        if self._answered_at is None and fault.cause is Cause.INVALID:
            self._refusals += 1
            if self._refusals >= _REFUSALS_OF_A_BAD_SETUP:
                advice = "Check the model's name, the URL and any --param."
                return self._stop(InputError(f"The server refuses every request. {fault}\n{advice}"))
        error = fault.as_error(self._key_advice)
        return error if isinstance(error, CallFailed) else self._stop(error)

    async def close(self) -> None:
        replicas = self._replicas.all if self._replicas else ()
        self._reset()
        for replica in replicas:
            await replica.transport.close()

    async def _attempt(self, compose: Callable[[], Outgoing], read: Callable[[Response], T], group: str) -> T:
        if self._stopped:
            raise type(self._stopped)(*self._stopped.args)
        replica = (self._replicas or self._connect()).pick(group)
        outgoing = compose()
        check_headers(outgoing.headers.items())
        try:
            response = await replica.transport.post(outgoing)
            self._has_responded, head = True, response.head
            try:
                if head.status >= 300:
                    raise NoReply(response.parsed)
                result = read(response)
            except NoReply as missing:
                if missing.billed:
                    METER.get().waste(missing.billed)
                raise diagnose(head.status, head.headers, missing.evidence, self._redactor.message) from None
        except Fault as fault:
            self._blame(replica, fault)
            raise
        replica.answered()
        self._limiter.grow()
        self._answered_at, self._lost_calls = time.monotonic(), 0
        return result

    def _connect(self) -> Replicas:
        check_headers(self._headers.items())
        transports = (
            Transport(url, self._headers, self._redactor, self._patience.reply) for url in self._urls
        )
        self._replicas = Replicas(list(map(Replica, transports)))
        return self._replicas

    def _blame(self, replica: Replica, fault: Fault) -> None:
        fault.url = replica.transport.public_url
        self.outages += fault.cause is Cause.UNREACHABLE
        if replica.has_answered and fault.cause in (Cause.NOT_FOUND, Cause.REDIRECTED):
            fault.cause = Cause.SERVER_ERROR  # it was there before: a gateway has lost its backend
        broken = fault.cause in PASSING and fault.cause is not Cause.RATE_LIMITED
        if broken and replica.failed(fault.cause) and len(self._urls) > 1:
            self._warn(f"The replica {fault.url} was not answering, so its calls moved to the others.")

    def _check_patience(self, fault: Fault, failures: Counter[Cause], failing_since: float) -> None:
        """Raise if this call has failed for long enough."""
        patience, now = self._patience, time.monotonic()
        if fault.wait > patience.rate_limit:
            raise self._stop(RunStopped(f"The server asks for a wait of {fault.wait:,.0f} s. {fault}"))
        if fault.cause is Cause.RATE_LIMITED:
            if now - max(failing_since, self._answered_at or 0) > patience.rate_limit:
                raise self._stop(RunStopped(f"The rate limit lets no call through. {fault}"))
            return
        tries = failures.total() - failures[Cause.RATE_LIMITED]
        down = RunStopped(f"The server is not answering. {fault}\nCheck that it is running, and the URL.")
        if not self._has_responded and now - failing_since > patience.first_contact:
            all_refused = failures[Cause.UNREACHABLE] >= len(self._urls)
            if all_refused or failures[Cause.DROPPED] >= patience.tries // 2:
                raise self._stop(down)
        if tries < patience.tries and failures[Cause.TIMED_OUT] < patience.timeouts:
            return
        if (self._answered_at or 0) < failing_since:
            self._lost_calls += 1
        if fault.cause is Cause.UNREACHABLE or self._lost_calls >= _LOST_CALLS_OF_AN_OUTAGE:
            raise self._stop(down)
        raise CallFailed("error", f"{fault} (tried {tries} times)")

    def _stop(self, error: UnswayedError) -> UnswayedError:
        """Let no further request out."""
        self._stopped = self._stopped or error
        return error


def check_headers(headers: Iterable[tuple[str, str]]) -> None:
    """Refuse what HTTP cannot carry, without quoting a value: it may be a key."""
    for name, value in headers:
        if not re.fullmatch(r"[\w!#$%&'*+.^`|~-]+", name, re.ASCII):
            raise InputError(
                "A header's name is empty or holds a space or other sign. Write it as Name: value."
            )
        if not (value.isascii() and value.isprintable()):
            raise InputError(
                f"The {name} header holds a line break or a character outside ASCII. "
                "If it carries a key, copy the key again."
            )
