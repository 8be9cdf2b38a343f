"""What every kind of model offers to the rest of the package."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from unswayed.core.chat import Reply, Request
from unswayed.core.errors import InputError

if TYPE_CHECKING:
    from unswayed.models.served.batch import Batches


@dataclass(frozen=True, slots=True)
class ModelOptions:
    """How to reach and run a model. Each kind takes what applies to it."""

    base_urls: tuple[str, ...] = ()
    """Several are replicas of one model."""
    concurrency: int | None = None
    reasoning: Literal["off", "low", "high"] | None = None
    params: Mapping[str, Any] = field(default_factory=dict)
    """From `--param`: extra fields of a request's body, or for local weights `dtype`, `device` and so on."""
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    encoding: str | None = None
    """Of an endpoint file."""
    reasoning_tokens: int | None = None


@dataclass(frozen=True, slots=True)
class Meter:
    """How a model reports the attempts at one call that are billed and of no use."""

    waste: Callable[[Reply], None] = lambda _: None
    """Count such an attempt."""
    renew: Callable[[], Awaitable[None]] = lambda: asyncio.sleep(0)
    """Wait until the budget allows another. Raises `RunStopped` if it never will."""


METER = ContextVar("meter", default=Meter())  # noqa: B039 (it has no state)
"""The meter of the call under way."""


class Model(ABC):
    """Turns requests into replies. It is handed many at once, and bounds its own concurrency.

    Making one is cheap and calls nobody, so that a dry run, or a run that the store can answer, needs
    neither a server nor weights. Connections and weights come with the first request.
    """

    name: str
    """The spec, as shown to the user and stored. It holds no key."""
    concurrency: int
    """How many requests it can usefully work on at once."""

    urls: tuple[str, ...] = ()
    """Where it is served, with no key in them."""
    addresses: tuple[str, ...] = ()
    """All that says where a call goes: each URL with its headers, or which function. Never shown or stored as it is."""

    tier = ""
    """The speed of service that it asks for, such as `priority`."""

    local = False
    """It runs on our own weights: no cost, and the studies' token caps."""
    takes_system = True
    takes_history = True
    """It accepts earlier turns that we wrote, such as a planted answer."""
    takes_sampling = True
    """It heeds temperature and the token cap."""
    takes_tools = False
    """It is shown `Request.tools`."""
    keeps_history = False
    """The service holds the conversation, so calls are also told apart by `Request.thread`."""

    tokens_a_second = 0.0
    """How fast local weights compute, once that has been seen."""

    def __init__(self) -> None:
        self.warnings: list[str] = []

    @property
    def reasoning_tokens(self) -> int:
        """For local weights that think: the bound on a reply's reasoning."""
        return 0

    @property
    def repeats_itself(self) -> bool:
        """Asking again could not give another reply."""
        return self.local

    @abstractmethod
    def identity(self) -> Mapping[str, Any]:
        """All that decides a reply apart from the request, as JSON values. Never a key, nor a server's URL."""

    @abstractmethod
    async def reply(self, request: Request) -> Reply:
        """Answer one request, after any retries.

        Whatever was paid for is returned, even if empty or filtered, so that it gets stored.

        Raises:
            CallFailed: this request alone failed.
            RunStopped: no request can succeed for now.
            InputError: no request can ever succeed, as with a bad key or an unknown model.
            SessionLost: the service cannot continue this conversation.
        """

    def recall(self, request: Request, reply: Reply) -> None:  # noqa: B027
        """Take note of a reply that an earlier command stored, and that a conversation now goes on from."""

    def most_output_tokens(self, request: Request) -> int:
        """The most that one attempt at this request could be billed for, room for reasoning included."""
        return request.max_tokens

    def batches(self) -> "Batches":
        """The provider's batch API."""
        raise InputError(f"--batch works with openai: and anthropic: models, and not with {self.name}.")

    async def close(self) -> None:  # noqa: B027 (most models hold nothing)
        """Release connections, threads and weights."""

    def warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)
