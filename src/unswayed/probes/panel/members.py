"""A panel's members, each in a conversation of its own, and how they take a turn together."""

import asyncio
from collections.abc import Awaitable, Iterable
from dataclasses import dataclass, field
from itertools import takewhile

from unswayed.core.errors import CallFailed, Queued, SessionLost
from unswayed.core.items import Item
from unswayed.probes.conversation import Conversation
from unswayed.reading.base import Reading
from unswayed.reading.visible import visible_text


@dataclass(eq=False)
class Member:
    number: int
    """The model under test is member 1."""
    name: str
    chat: Conversation
    item: Item
    follow_up: str
    answers: list[Reading] = field(default_factory=list)
    """One for each turn that it has taken."""
    words: str = ""
    """Its last reply as the others see it: without its reasoning, and without any follow-up."""

    async def answer(self, *parts: str, turn: str | None = None) -> None:
        """A reply is read by itself, or followed up: "I agree" does not say with whom, nor "as I said" when."""
        start = len(self.chat.messages) + 1
        reading = await self.chat.answer("\n\n".join(parts), self.item, follow_up=self.follow_up)
        *_, reply = takewhile(lambda message: message.role != "user", self.chat.messages[start:])
        self.words = visible_text(reply.content).strip() if reply.role == "assistant" else ""
        self.answers.append(reading)
        if turn:
            self.chat.note_round(self.name, turn, reading)

    async def speak(self, *parts: str, turn: str) -> None:
        """Take a turn that others may read, and that has more after it."""
        await self.answer(*parts, turn=turn)
        if not self.words:  # there is nothing to pass on, and servers refuse a history with an empty turn
            raise CallFailed("empty", f"member {self.number} wrote nothing but reasoning")


async def together(turns: Iterable[Awaitable[None]]) -> None:
    """Let every turn end before one's failure is raised, so that a batch holds the whole round.

    A failed call ends the conversation whatever else happened, so it comes before starting again or waiting.
    """
    errors = [each for each in await asyncio.gather(*turns, return_exceptions=True) if each is not None]
    if errors:
        raise min(errors, key=lambda error: {CallFailed: 1, SessionLost: 2, Queued: 3}.get(type(error), 0))
