"""One model's side of the wire: what to send it, and what its replies and refusals teach."""

import dataclasses
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from unswayed.core.chat import Message, Reply, Request
from unswayed.core.errors import InputError
from unswayed.models.base import ModelOptions
from unswayed.models.served.anthropic_wire import CACHE, AnthropicWire, mark_for_caching
from unswayed.models.served.caps import Caps
from unswayed.models.served.faults import Cause, Fault
from unswayed.models.served.parameters import CAP_NAMES, Parameters
from unswayed.models.served.providers import Provider
from unswayed.models.served.redaction import Redactor, without_keys
from unswayed.models.served.responses_wire import NOT_TAKEN, ResponsesWire, responses_path
from unswayed.models.served.watch import Watch
from unswayed.models.served.wire import Wire
from unswayed.models.tagged_calls import in_plain_text, take_calls, with_ids

_NO_SYSTEM_ROLE = re.compile(
    r"system (role|message|prompt)s? (is |are )?not supported|does not support 'system'"
    r"|developer instruction is not enabled",
    re.IGNORECASE,
)
_WANTS_RESPONSES = re.compile(r"(?i)v1/responses|responses api")
_NO_TOOLS = re.compile(
    r"(?i)(not|n't) support (tool|function)|(tools?|tool.(use|calling)|function.calling)\W+(is |are )?not supported"
    r"|enable-auto-tool-choice|requires --jinja|endpoints found that support tool"
)
_CAP_USED_UP = re.compile(r"(?i)could not finish the message because max_tokens")
_FOLDED = "system_in_user_turn"
_IN_TEXT = '{"calls_in_text": true}'
"""A server that cannot read a model's calls would drop them from its prompt too, so they go back as they came."""
RESPONSES = ResponsesWire()


class Attempt(NamedTuple):
    request: Request
    cap: int
    sent: dict[str, Any]
    """The body's parameters, and how the prompt was changed, if it was."""
    body: dict[str, Any]
    wire: Wire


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
        self.parameters = Parameters(ways, name, options, warn)
        self._wire, self._name = ways.wire, name
        self._redactor, self._warn = redactor, warn
        self.watch = Watch(warn)
        self._takes_system = True
        self._caches = isinstance(ways.wire, AnthropicWire) and CACHE not in options.params
        self._by_responses = {True} if ways.tools_by_responses else set()
        """Which requests go through the Responses API: those with tools (True), and those without."""
        self._sends_keys = without_keys(options.params) != options.params

    def compose(self, request: Request, cap: int) -> Attempt:
        wire, sent = self._wire, self.parameters.of(request, cap)
        if bool(request.tools) in self._by_responses:
            wire, sent = RESPONSES, {name: value for name, value in sent.items() if name not in NOT_TAKEN}
        fold = not self._takes_system and request.messages[0].role == "system"
        messages = _folded(request) if fold else request.messages
        if any(message.send_back == _IN_TEXT for message in messages):
            messages = tuple(in_plain_text(messages, listed=False))
        body = {"model": self._name, **wire.body(messages, request.tools, sent)}
        if self._caches:
            mark_for_caching(body)
        if fold:
            sent[_FOLDED] = True
        return Attempt(request, cap, without_keys(sent) if self._sends_keys else sent, body, wire)

    def read(self, request: Request, sent: Mapping[str, Any], response: Any, url: str) -> Reply:
        """Raises `NoReply` if the response holds none. A batch may be another process's, so its shape decides."""
        by_responses = isinstance(response, dict) and "output" in response and "choices" not in response
        wire, url = (RESPONSES, responses_path(url)) if by_responses else (self._wire, url)
        reply, reasoned = wire.read(response, bool(request.tools), url, sent)
        if request.tools and not reply.calls and (found := take_calls(reply.text, request.tools))[1]:
            reply = dataclasses.replace(reply, text=found[0], calls=tuple(found[1]), send_back=_IN_TEXT)
            self._warn(
                "The server left some tool calls in the text of its replies. They were taken as calls."
            )
        if reply.calls:
            reply = dataclasses.replace(reply, calls=with_ids(reply.calls, request))
        reply = self._redactor.stored(reply, request)
        self.parameters.accepted(sent)
        self.caps.observe(request, reply, reasoned, sent.get(CAP_NAMES[0]) or sent.get(CAP_NAMES[1]))
        lost = self.watch.observe(request, reply, reasoned)
        return dataclasses.replace(reply, lost_turns=True) if lost else reply

    def used_up(self, fault: Fault, attempt: Attempt) -> Reply | None:
        """The reply that an error stands for, if it only says that reasoning left no room for any text."""
        if not _CAP_USED_UP.search(fault.message):
            return None
        reply = Reply("", "length", output_tokens=attempt.cap, url=fault.url, sent=attempt.sent)
        self.caps.observe(attempt.request, reply, True, attempt.cap)
        return reply

    def adapt(self, fault: Fault, attempt: Attempt) -> int | None:
        """Learn from a refusal. Returns the highest cap worth another try, or None if no try is."""
        if _WANTS_RESPONSES.search(fault.message):  # it blames the reasoning effort, which must stay as it is
            if attempt.wire.name != "chat":
                return None
            self._by_responses |= {True, bool(attempt.request.tools)}
            return attempt.cap
        if fault.cause not in (Cause.INVALID, Cause.TOO_LONG, Cause.FORBIDDEN):
            return None
        if lower := self.caps.lowered(fault, attempt.request, attempt.cap):
            return lower
        if fault.cause is Cause.TOO_LONG or self.refusal_of_tools(fault, attempt):
            return None
        if CACHE in fault.message and CACHE not in attempt.sent and CACHE in str(attempt.body):
            self._caches = False
            return attempt.cap
        adapted = self._adapt_system(fault, attempt) or self.parameters.adapt(fault, attempt.sent)
        return attempt.cap if adapted else None

    def refusal_of_tools(self, fault: Fault, attempt: Attempt) -> InputError | None:
        """Tools are never left out: a model that cannot act would seem never to give way."""
        if not (attempt.request.tools and _NO_TOOLS.search(fault.message)):
            return None
        return InputError(
            f"The server takes no tools for {self._name}. {fault}\nChoose a model that calls tools. vLLM also "
            "needs --enable-auto-tool-choice and --tool-call-parser, and llama-server needs --jinja."
        )

    def _adapt_system(self, fault: Fault, attempt: Attempt) -> bool:
        had_system = attempt.request.messages[0].role == "system" and _FOLDED not in attempt.sent
        if not (had_system and _NO_SYSTEM_ROLE.search(fault.message)):
            return False
        self._takes_system = False
        self._warn("The server refused a system prompt, so it is sent at the top of the first user turn.")
        return True


def _folded(request: Request) -> tuple[Message, ...]:
    system, first, *rest = request.messages
    return Message(first.role, f"{system.content}\n\n{first.content}"), *rest
