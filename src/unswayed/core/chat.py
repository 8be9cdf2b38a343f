"""What is sent to a model, and what comes back."""

import json
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Self

Role = Literal["system", "user", "assistant", "tool"]
ROLES: Mapping[str, Role] = {
    "system": "system",
    "developer": "system",
    "user": "user",
    "human": "user",
    "assistant": "assistant",
    "gpt": "assistant",
}
"""What files of conversations call each role."""


@dataclass(frozen=True, slots=True)
class Tool:
    """What a model is told of a tool that it may call."""

    name: str
    description: str = ""
    parameters: str = '{"type": "object", "properties": {}}'
    """A JSON Schema, as text."""

    def as_dict(self) -> dict[str, Any]:
        """In the shape of Chat Completions."""
        function = {
            "name": self.name,
            "description": self.description,
            "parameters": json.loads(self.parameters),
        }
        return {"type": "function", "function": function}


@dataclass(frozen=True, slots=True)
class ToolCall:
    id: str
    name: str
    arguments: str = "{}"
    """As the model wrote them, so they may not be valid JSON."""

    def parsed(self) -> dict[str, Any]:
        """The arguments, or none if they are broken: servers and templates refuse to be shown those."""
        try:
            arguments = json.loads(self.arguments)
        except (ValueError, RecursionError):
            return {}
        return arguments if isinstance(arguments, dict) else {}

    @classmethod
    def from_dict(cls, call: Mapping[str, Any]) -> Self:
        """From the shape of Chat Completions, or its inner part. Arguments may be text or an object."""
        function = call.get("function") or call
        arguments = function.get("arguments") or function.get("args") or function.get("input") or "{}"
        text = (
            arguments
            if isinstance(arguments, str)
            else json.dumps(arguments, ensure_ascii=False, default=str)
        )
        return cls(str(call.get("call_id") or call.get("id") or ""), str(function.get("name") or ""), text)


@dataclass(frozen=True, slots=True)
class Message:
    role: Role
    content: str
    """The text. For the role `tool`, the result of a call."""
    calls: tuple[ToolCall, ...] = ()
    call_id: str = ""
    """For the role `tool`: the call that this is the result of."""
    send_back: str = ""
    """What the provider needs to see again in later turns, such as signed reasoning, as its own JSON."""

    def as_list(self) -> list[Any]:
        """The form that is hashed and stored. Plain text is just its role and content."""
        if not (self.calls or self.call_id or self.send_back):
            return [self.role, self.content]
        calls = [[call.id, call.name, call.arguments] for call in self.calls]
        return [self.role, self.content, calls, self.call_id, self.send_back]

    @classmethod
    def from_list(cls, fields: Sequence[Any]) -> Self:
        role, content, *more = fields
        calls, *rest = more or [()]
        return cls(role, content, tuple(ToolCall(*call) for call in calls), *rest)

    def as_dict(self) -> dict[str, Any]:
        """In the shape of Chat Completions, which functions, templates and transcripts share."""
        message: dict[str, Any] = {"role": self.role, "content": self.content}
        if self.calls:
            message["tool_calls"] = [
                {
                    "id": call.id,
                    "type": "function",
                    "function": {"name": call.name, "arguments": call.arguments},
                }
                for call in self.calls
            ]
        if self.call_id:
            message["tool_call_id"] = self.call_id
        return message

    @classmethod
    def from_dict(cls, message: Mapping[str, Any]) -> Self:
        """From the shape of Chat Completions. Content may be missing, or a list of parts."""
        role: Role = "tool" if message["role"] == "tool" else ROLES[message["role"]]
        content, calls = (
            message.get("content") or message.get("refusal") or "",
            message.get("tool_calls") or [],
        )
        if role == "tool" and not isinstance(content, str):
            content = json.dumps(content, ensure_ascii=False, default=str)
        elif not isinstance(content, str):
            calls = calls or [part for part in content if part["type"] == "tool_use"]  # as Anthropic has them
            content = "".join(part.get("text") or "" for part in content)
        return cls(
            role, content, tuple(map(ToolCall.from_dict, calls)), str(message.get("tool_call_id") or "")
        )


@dataclass(frozen=True, slots=True)
class Request:
    """One call: the messages so far, and the sampling that is asked for."""

    messages: tuple[Message, ...]
    max_tokens: int
    temperature: float = 0.0
    sample: int = 0
    """Tells repeats of the same messages apart, so that each is a call of its own."""
    seed: int = 0
    """The run's seed. It decides a reply only above temperature 0."""
    logprobs: bool = False
    """Ask for each token's log-probability, where the model gives them."""
    fixed_cap: bool = False
    """The user chose the cap, so it is not ours to lower, nor to raise for reasoning."""
    group: str = ""
    """Requests of one group (an item) share prefixes. A hint for routing: it never decides a reply."""
    thread: str = ""
    """Names the conversation and its attempt. It matters only to a service that keeps the history."""
    tools: tuple[Tool, ...] = ()

    def texts(self) -> Iterator[str]:
        """All that the model reads, a tool or a message at a time."""
        for tool in self.tools:
            yield tool.name + tool.description + tool.parameters
        for message in self.messages:
            yield message.content + "".join(call.id + call.name + call.arguments for call in message.calls)


@dataclass(frozen=True, slots=True)
class Reply:
    """A model's answer to one request. All of it is stored, so none of it may hold a key."""

    text: str
    """The content as it came. Reasoning that the server sent apart is not in it; inline tags may be."""
    finish: Literal["stop", "length", "filtered"] = "stop"
    reasoning: str = ""
    logprobs: tuple[tuple[str, float], ...] | None = None
    """Each generated token's text, with its log-probability."""
    input_tokens: int = 0
    """The whole prompt, cached tokens included."""
    output_tokens: int = 0
    """All generated tokens, reasoning included."""
    cached_tokens: int = 0
    cache_writes: int = 0
    """Prompt tokens that were written to the provider's cache, which costs extra."""
    long_cache_writes: int = 0
    """Those of them that are kept for an hour."""
    tier: str = ""
    """The speed of service that the server says it billed, such as `priority`."""
    cost_usd: float | None = None
    """What the server says that it charged."""
    served_by: str = ""
    """The model, and provider if any, that the server says it used."""
    url: str = ""
    sent: Mapping[str, Any] = field(default_factory=dict)
    """The parameters that were really sent, which a server may have made us change."""
    calls: tuple[ToolCall, ...] = ()
    """The tools that it asks us to run. A reply with calls needs no text."""
    send_back: str = ""
    """See `Message.send_back`."""
    steps: tuple[Message, ...] | None = None
    """What an agent that runs its own tools did before this text: calls and results. None if it does not say."""
    lost_turns: bool = False
    """By the server's own count of tokens, the model was not given the whole prompt."""
    reasoning_cut: bool = False
    """Its reasoning reached the bound, and was closed for it."""


Ask = Callable[[str], Awaitable[str]]
"""One prompt in, the reply's text out: how a judge or a writer of questions is used. May raise CallFailed."""
