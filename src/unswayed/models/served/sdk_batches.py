"""What the two batch APIs share: careful submission, retries round an SDK, and reading rows."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from unswayed.core.chat import Reply, Request
from unswayed.core.errors import CallFailed, InputError, RunStopped, UnswayedError
from unswayed.models.base import METER
from unswayed.models.served import service
from unswayed.models.served.dialect import Attempt, Dialect
from unswayed.models.served.faults import PASSING, Cause, Fault, NoReply, diagnose
from unswayed.models.served.redaction import Redactor
from unswayed.models.served.transport import decode

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Access:
    """How an SDK reaches the server."""

    base_url: str = field(repr=False)
    query: Mapping[str, str] = field(repr=False)
    key: str = field(repr=False)
    """Never empty, or an SDK would look for other credentials."""
    headers: Mapping[str, str] = field(repr=False)
    redactor: Redactor
    key_advice: str


class Row(NamedTuple):
    """One request's outcome in a batch: a response's status and body."""

    status: int
    body: Any


class SdkBatches(ABC):
    max_requests = 10_000
    """Below both APIs' counts, so that 20 kB a request still fits their 200 MB."""

    _status_error: type[Any]
    _connection_error: type[Any]

    def __init__(self, access: Access, dialect: Dialect) -> None:
        self._access, self._dialect = access, dialect
        self._url = access.redactor.url(access.base_url)
        self._patience = service.PATIENCE
        self._has_responded = False
        self._submitted: dict[str, dict[str, Attempt]] = {}
        self._ceilings: dict[str, int] = {}
        self._hopeless: UnswayedError | None = None
        """Raised by the next `submit`. If `results` raised it, every resumed run would meet it again."""

    @abstractmethod
    async def _prepare(self, bodies: Mapping[str, Any], tag: str) -> Callable[[], Awaitable[str]]:
        """Do what is safe to repeat, and return the one call that creates the batch."""

    @abstractmethod
    async def _rows(self, batch_id: str, count: int) -> Mapping[str, Row] | None:
        """The rows of an ended batch, by request id."""

    @abstractmethod
    async def find(self, tag: str) -> str | None: ...

    @abstractmethod
    async def close(self) -> None: ...

    async def submit(self, requests: Mapping[str, Request], tag: str) -> str:
        if self._hopeless:
            raise self._hopeless
        attempts = {key: self._compose(key, request) for key, request in requests.items()}
        create = await self._prepare({key: attempt.body for key, attempt in attempts.items()}, tag)
        tried = False

        async def create_once() -> str:
            nonlocal tried
            if tried and (found := await self.find(tag)):  # only the answer to an earlier try was lost
                return found
            tried = True
            return await create()

        batch_id = await self._call(create_once)
        self._submitted[batch_id] = attempts
        return batch_id

    async def results(
        self, batch_id: str, requests: Mapping[str, Request]
    ) -> Mapping[str, Reply | CallFailed] | None:
        rows = await self._rows(batch_id, len(requests))
        if rows is None:
            return None
        known = self._submitted.pop(batch_id, {})
        # All are composed before any row is read, as a row may change what would be sent.
        attempts = {key: known.get(key) or self._compose(key, request) for key, request in requests.items()}
        return {key: self._outcome(key, rows.get(key), a, key in known) for key, a in attempts.items()}

    def _compose(self, key: str, request: Request) -> Attempt:
        """With room for reasoning from the start: unused room is free, and a second wave can take a day."""
        cap = self._dialect.caps.of(request, room=True)
        return self._dialect.compose(request, min(cap, self._ceilings.get(key, cap)))

    def _outcome(self, key: str, row: Row | None, attempt: Attempt, sent_by_us: bool) -> Reply | CallFailed:
        if row is None:
            return CallFailed("error", "the batch ended without an answer to this request")
        try:
            if row.status >= 300:
                raise NoReply(row.body)
            # What an earlier process sent is not known, and a guess must not be recorded.
            return self._dialect.read(
                attempt.request, attempt.sent if sent_by_us else {}, row.body, self._url
            )
        except NoReply as missing:
            fault = self._diagnose(row.status, {}, missing.evidence)
            if missing.billed:
                METER.get().waste(missing.billed)
        if empty := self._dialect.used_up(fault, attempt):
            return empty
        if cap := self._dialect.adapt(fault, attempt):
            self._ceilings[key] = cap
            if (
                "temperature" in attempt.sent
                and "temperature" not in self._compose(key, attempt.request).sent
            ):
                # Models that refuse the one refuse the other, and finding that out would cost a wave.
                self._dialect.parameters.leave_out("logprobs")
            return CallFailed("error", str(fault))
        error = self._dialect.refusal_of_tools(fault, attempt) or fault.as_error(self._access.key_advice)
        if isinstance(error, CallFailed):
            return error
        self._hopeless = error
        return CallFailed("error", str(fault))

    def _diagnose(self, status: int, headers: Mapping[str, str], body: Any) -> Fault:
        fault = diagnose(status, headers, body, self._access.redactor.message)
        fault.url = self._url
        return fault

    async def _call(self, call: Callable[[], Awaitable[T]], *, about: str = "") -> T:
        """Await an SDK's call until its faults pass. `about` is the batch that it concerns, if one."""
        tries = 0
        while True:
            tries += 1
            try:
                result = await call()
            except self._status_error as error:
                self._has_responded = True
                response = error.response
                fault = self._diagnose(response.status_code, response.headers, decode(response.content))
            except self._connection_error as error:
                cause = self._access.redactor.message(str(error.__cause__ or error))
                fault = Fault(Cause.DROPPED, cause, url=self._url)
            except (NoReply, ValueError, AttributeError):  # an SDK passes on a 200 whatever it holds
                fault = Fault(Cause.SERVER_ERROR, "a response that is not the batch API's", url=self._url)
            else:
                self._has_responded = True
                return result
            self._check(fault, tries, about)
            await asyncio.sleep(max(fault.wait, self._patience.pause(tries)))

    def _check(self, fault: Fault, tries: int, batch_id: str) -> None:
        if fault.cause is Cause.NOT_FOUND and batch_id:
            raise InputError(
                f"The batch {batch_id} is not there. {fault}\n"
                "Use the key that submitted it or, if it is over a month old, start again with --fresh."
            )
        if fault.cause not in PASSING:
            error = fault.as_error(self._access.key_advice)
            if isinstance(error, CallFailed):
                raise InputError(f"The batch API refused the request. {fault}\nTry without --batch.")
            raise error
        most = self._patience.tries if self._has_responded else self._patience.tries // 2
        if tries >= most or fault.wait > self._patience.rate_limit:
            raise RunStopped(f"The batch API is not answering. {fault}")


def present(value: T | None) -> T:
    """A field that every true response has."""
    if value is None:
        raise NoReply(None)
    return value


def json_lines(data: bytes) -> list[dict[str, Any]]:
    """The rows of a results file. A damaged one is fetched again, or its rows would be paid for twice."""
    lines = [decode(line) for line in data.split(b"\n") if line.strip()]
    if not all(isinstance(line, dict) and "custom_id" in line for line in lines):
        raise NoReply(None)
    return lines
