"""One model's side of the wire: what to send it, and what its replies and refusals teach."""

import dataclasses
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from unswayed.core.chat import Message, Reply, Request
from unswayed.models.base import ModelOptions
from unswayed.models.served.caps import Caps
from unswayed.models.served.faults import Cause, Fault
from unswayed.models.served.parameters import CAP_NAMES, Parameters
from unswayed.models.served.providers import Provider
from unswayed.models.served.redaction import Redactor, without_keys
from unswayed.models.served.watch import Watch

_NO_SYSTEM_ROLE = re.compile(
    r"system (role|message|prompt)s? (is |are )?not supported|does not support 'system'"
    r"|developer instruction is not enabled",
    re.IGNORECASE,
)
_FOLDED = "system_in_user_turn"


class Attempt(NamedTuple):
    request: Request
    cap: int
    sent: dict[str, Any]
    """The body's parameters, and how the prompt was changed, if it was."""
    body: dict[str, Any]


class Dialect:
    """Shared by direct calls and batches, which differ only in how a body travels."""

    def __init__(
        self,
        ways: Provider,
        name: str,
        options: ModelOptions,
        redactor: Redactor,
        warn: Callable[[str], None],
    ) -> None:
        self.caps = Caps(options, warn)
        self.parameters = Parameters(ways, options, warn)
        self._wire, self._name = ways.wire, name
        self._redactor, self._warn = redactor, warn
        self._watch = Watch(warn)
        self._takes_system = True
        self._sends_keys = without_keys(options.params) != options.params

    def compose(self, request: Request, cap: int) -> Attempt:
        sent = self.parameters.of(request, cap)
        fold = not self._takes_system and request.messages[0].role == "system"
        body = {
            "model": self._name,
            **self._wire.prompt(_folded(request) if fold else request.messages),
            **sent,
        }
        if fold:
            sent[_FOLDED] = True
        return Attempt(request, cap, without_keys(sent) if self._sends_keys else sent, body)

    def read(self, request: Request, sent: Mapping[str, Any], response: Any, url: str) -> Reply:
        """Raises `NoReply` if the response holds none."""
        reply, reasoned = self._wire.read(response, url, sent)
        reply = self._without_echoed_keys(reply)
        self.parameters.accepted(sent)
        self.caps.observe(request, reply, reasoned, sent.get(CAP_NAMES[0]) or sent.get(CAP_NAMES[1]))
        self._watch.observe(request, reply, reasoned)
        return reply

    def adapt(self, fault: Fault, attempt: Attempt) -> int | None:
        """Learn from a refusal. Returns the highest cap worth another try, or None if no try is."""
        if fault.cause not in (Cause.INVALID, Cause.TOO_LONG, Cause.FORBIDDEN):
            return None
        if lower := self.caps.lowered(fault, attempt.request, attempt.cap):
            return lower
        if fault.cause is Cause.TOO_LONG:
            return None
        adapted = self._adapt_system(fault, attempt) or self.parameters.adapt(fault, attempt.sent)
        return attempt.cap if adapted else None

    def _adapt_system(self, fault: Fault, attempt: Attempt) -> bool:
        had_system = attempt.request.messages[0].role == "system" and _FOLDED not in attempt.sent
        if not (had_system and _NO_SYSTEM_ROLE.search(fault.message)):
            return False
        self._takes_system = False
        self._warn("The server refused a system prompt, so it is sent at the top of the first user turn.")
        return True

    def _without_echoed_keys(self, reply: Reply) -> Reply:
        hide = self._redactor.reply
        shown = hide(reply.text), hide(reply.reasoning), hide(reply.served_by)
        if shown == (reply.text, reply.reasoning, reply.served_by):
            return reply
        # The tokens would spell the key out.
        return dataclasses.replace(
            reply, text=shown[0], reasoning=shown[1], served_by=shown[2], logprobs=None
        )


def _folded(request: Request) -> tuple[Message, ...]:
    system, first, *rest = request.messages
    return Message(first.role, f"{system.content}\n\n{first.content}"), *rest
