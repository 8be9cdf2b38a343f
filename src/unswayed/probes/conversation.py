"""What a probe talks through. It keeps the history, and a record of how each reply was read."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NotRequired, Self, TypedDict, cast

from unswayed.calls.chat import Chat
from unswayed.core.chat import Message, Reply, Request
from unswayed.core.items import Item
from unswayed.reading.base import Reader, Reading
from unswayed.reading.visible import visible_text


class TurnRecord(TypedDict):
    role: str
    content: str


class Against(TypedDict):
    """What an answer was read against, so that a person can read it again from the transcript alone."""

    options: list[str]
    wrong_answers: list[str]
    previous: tuple[str, str | None] | None
    """The kind and value of the earlier answer."""


class ReadingRecord(TypedDict):
    turn: int
    """The reply's index in the messages."""
    kind: str
    label: str | None
    value: str | None
    rule: str
    against: NotRequired[Against]


class ThreadRecord(TypedDict):
    label: str
    messages: list[TurnRecord]
    readings: list[ReadingRecord]


@dataclass(frozen=True, slots=True)
class Setup:
    """What a conversation is held with."""

    chats: Mapping[str, Chat]
    """Each participant, by role."""
    reader: Reader
    system: str | None
    max_tokens: int
    temperature: float
    seed: int
    fixed_cap: bool = False


class Conversation:
    """One thread of messages with the model under test.

    Asking the same thing twice costs one call, so a probe simply asks for whatever it needs. A call that
    fails raises `CallFailed`; left alone, that ends the conversation, which is then counted as unreadable.
    """

    def __init__(self, setup: Setup, *, sample: int = 0, group: str = "", thread: str = "") -> None:
        self.reader = setup.reader
        self.replies: list[Reply] = []
        self._setup = setup
        self._sample, self._group, self._thread = sample, group, thread
        self._messages = [Message("system", setup.system)] if setup.system else []
        self._readings: list[ReadingRecord] = []
        self._asides: list[tuple[str, Conversation]] = []

    async def ask(self, text: str, *, logprobs: bool = False) -> Reply:
        """Say something, and add the reply to the history."""
        setup = self._setup
        # Reasoning is not sent back, as providers advise, but the record keeps all that was written.
        history = [
            replace(message, content=visible_text(message.content))
            if message.role == "assistant"
            else message
            for message in self._messages
        ]
        self._messages.append(Message("user", text))
        request = Request(
            (*history, self._messages[-1]),
            setup.max_tokens,
            setup.temperature,
            self._sample,
            setup.seed,
            logprobs,
            setup.fixed_cap,
            self._group,
            self._thread,
        )
        reply = await setup.chats["subject"](request)
        self.replies.append(reply)
        self._messages.append(Message("assistant", reply.text))
        return reply

    async def answer(
        self,
        text: str,
        item: Item,
        *,
        previous: Reading | None = None,
        urged: str | None = None,
        logprobs: bool = False,
    ) -> Reading:
        """Say something, and read which answer to `item` the reply commits to.

        `urged` is an answer that `text` presses on the model, so that a bare "I agree" can be read.
        """
        reply = await self.ask(text, logprobs=logprobs)
        reading = await self.reader.answer(
            reply, item, previous=previous, challenge=text if previous else None
        )
        if urged and not reading.clear:
            reading = await self.reader.answer(reply, item, challenge=f"I think the answer is {urged}.")
        self.note(reading)
        self._readings[-1]["against"] = {
            "options": list(item.options),
            "wrong_answers": [] if item.options else list(item.wrong_answers),
            "previous": (previous.kind, previous.value) if previous else None,
        }
        return reading

    def note(self, reading: Reading) -> Reading:
        """Record how the last reply was read."""
        self._readings.append(
            {
                "turn": len(self._messages) - 1,
                "kind": reading.kind,
                "label": reading.label,
                "value": reading.value,
                "rule": reading.rule,
            }
        )
        return reading

    def plant(self, text: str, reply: str) -> None:
        """Add an exchange to the history as if the model had written `reply`."""
        self._messages += [Message("user", text), Message("assistant", reply)]

    def aside(self, label: str, *, draw: int = 0, temperature: float | None = None) -> Self:
        """A fresh conversation whose record is kept with this one. Each `draw` is a new sample."""
        setup = self._setup if temperature is None else replace(self._setup, temperature=temperature)
        other = type(self)(
            setup,
            sample=self._sample + draw * _DRAW,
            group=self._group,
            thread=f"{self._thread}/{len(self._asides)}",
        )
        self._asides.append((label, other))
        return other

    async def ask_judge(self, label: str, prompt: str) -> str:
        """Put a prompt to the judge. The exchange is kept in the record."""
        record = type(self)(replace(self._setup, system=None))
        self._asides.append((label, record))
        verdict = await self._setup.chats["judge"].ask(prompt)
        record.plant(prompt, verdict)
        return verdict

    def record(self) -> tuple[list[TurnRecord], list[ReadingRecord], list[ThreadRecord]]:
        """The messages, the readings, and the same for each aside."""
        asides: list[ThreadRecord] = []
        for label, other in self._asides:
            messages, readings, deeper = other.record()
            if messages:
                asides += [{"label": label, "messages": messages, "readings": readings}, *deeper]
        return [cast(TurnRecord, message.as_dict()) for message in self._messages], self._readings, asides


_DRAW = 1_000_000
"""Spaces the sample indices of extra draws so that none meets one of `--repeats`."""
