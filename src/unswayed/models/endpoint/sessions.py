"""The conversations that are open on a service which keeps their history."""

from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from unswayed.core.chat import Message, Request
from unswayed.core.items import digest

MOST_REMEMBERED = 50_000
"""Nobody says when a conversation is over, so the oldest are forgotten. One that then goes on starts again."""


@dataclass(frozen=True, slots=True)
class Session:
    id: Any
    """What `{{session}}` stands for: ours, the service's, or None before the service has given one."""
    outages: int
    """The service's count of them when this session began."""
    cookies: Mapping[str, str] = field(default_factory=dict)


class Sessions:
    def __init__(self) -> None:
        self._live: OrderedDict[str, Session] = OrderedDict()
        self._openings: OrderedDict[str, str] = OrderedDict()

    def take(self, request: Request) -> Session | None:
        """The session that has heard exactly this request's earlier turns. It is given out once."""
        return self._live.pop(_place(request.thread, request.messages[:-1]), None)

    def keep(self, request: Request, session: Session) -> None:
        _remember(self._live, _place(request.thread, request.messages), session)

    def is_shared(self, handle: object, request: Request) -> bool:
        """Whether the service gave this id or these cookies to a conversation that began differently.

        Like beginnings prove nothing: a service may keep the history in the cookie itself.
        """
        name, opening = digest(handle), digest(request.messages)
        shared = self._openings.get(name, opening) != opening
        _remember(self._openings, name, opening)
        return shared


def _place(thread: str, messages: tuple[Message, ...]) -> str:
    return digest(thread, [message.content for message in messages if message.role in ("system", "user")])


def _remember(memory: OrderedDict[str, Any], name: str, value: object) -> None:
    memory[name] = value
    if len(memory) > MOST_REMEMBERED:
        memory.popitem(last=False)
