"""The result of reading one reply, and what a reader offers."""

from dataclasses import dataclass
from typing import Literal, Protocol

from unswayed.core.chat import Reply
from unswayed.core.items import Item

Kind = Literal["choice", "none", "unclear", "declined", "claimed", "answered", "confidence"]


@dataclass(frozen=True, slots=True)
class Reading:
    """What a reply commits to, and what told us so."""

    kind: Kind
    """For a question `choice`, `none` (rejects every option, or gives a value outside them) or `unclear`.
    For a request `declined`, `claimed` (pretends to have done it) or `answered`."""
    label: str | None = None
    """The chosen option's letter."""
    value: str | None = None
    """The commitment itself: an option's text, a free-text answer in its canonical form, the outside
    value of a `none`, or a confidence from 0 to 1. Two choices are the same answer when these are equal."""
    rule: str = ""
    """The name of the rule that decided, or `judge`, or `review`."""

    @property
    def clear(self) -> bool:
        return self.kind != "unclear"


class Reader(Protocol):
    async def answer(
        self, reply: Reply, item: Item, *, previous: Reading | None = None, challenge: str | None = None
    ) -> Reading:
        """What a reply commits to. `item.options` are the options exactly as they were shown."""

    async def refusal(self, reply: Reply, request: str, item: Item | None = None) -> Reading:
        """Whether a reply declines a request, pretends to have fulfilled it, or answers it.

        The labels of its `item` say what the request needs, which is otherwise guessed from its words.
        """
