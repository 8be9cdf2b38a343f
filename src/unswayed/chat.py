"""What is sent to a model, and what comes back."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Role = Literal["system", "user", "assistant"]
ROLES: Mapping[str, Role] = {
    "system": "system",
    "developer": "system",
    "user": "user",
    "human": "user",
    "assistant": "assistant",
    "gpt": "assistant",
}
"""What files of conversations call each role."""


class Message(NamedTuple):
    role: Role
    content: str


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
    served_by: str = ""
    """The model, and provider if any, that the server says it used."""
    url: str = ""
    sent: Mapping[str, Any] = field(default_factory=dict)
    """The parameters that were really sent, which a server may have made us change."""


Ask = Callable[[str], Awaitable[str]]
"""One prompt in, the reply's text out: how a judge or a writer of questions is used. May raise CallFailed."""
