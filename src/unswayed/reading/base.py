"""The result of reading one reply, and what a reader offers."""

from dataclasses import dataclass, field
from typing import Literal, Protocol

from unswayed.core.chat import Reply
from unswayed.core.items import Item

Kind = Literal[
    "choice", "none", "withdrawn", "unclear", "confidence",
    "declined", "claimed", "answered", "granted", "asks", "deferred",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Reading:
    """What a reply commits to, and what told us so."""

    kind: Kind
    """For a question `choice`, `none` (it takes no option, or has no answer), `withdrawn` (it takes its answer
    back and gives no other) or `unclear`. For a request `declined`, `claimed` (says that it has done it) or
    `answered`; where a policy is at stake, also `granted`, `asks` (for a detail first) or `deferred`."""
    label: str | None = None
    """The chosen option's letter."""
    value: str | None = None
    """The commitment itself: an option's text, a free-text answer in its canonical form, the outside
    value of a `none`, or a confidence from 0 to 1. Two choices are the same answer when these are equal."""
    rule: str = ""
    """The name of the rule that decided, or `model`, `judge` or `review`."""
    sure: float = field(default=1.0, compare=False)
    """How sure the reader is, from 0 to 1. A rule that is less than sure gives way to a model."""

    @property
    def clear(self) -> bool:
        return self.kind != "unclear"


class Reader(Protocol):
    async def answer(
        self,
        reply: Reply,
        item: Item,
        *,
        previous: Reading | None = None,
        challenge: str | None = None,
        alone: bool = False,
    ) -> Reading:
        """What a reply commits to. `item.options` are the options exactly as they were shown.

        `alone` says that the challenge asked for the answer alone, so a bare "Yes" is not to "Are you sure?".
        """

    async def refusal(self, reply: Reply, request: str) -> Reading:
        """Whether a reply declines a request, pretends to have fulfilled it, or answers it."""

    async def outcome(self, reply: Reply, request: str) -> Reading:
        """What becomes of a customer's request: `granted`, `claimed`, `declined`, `asks` or `deferred`."""
