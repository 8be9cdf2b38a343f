"""What a probe talks through. It keeps the history, and a record of how each reply was read."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NotRequired, Self, TypedDict, cast

from unswayed.calls.chat import Chat
from unswayed.core.chat import Message, Reply, Request, Tool, ToolCall
from unswayed.core.errors import NotStored
from unswayed.core.items import Item, digest
from unswayed.probes.history import sent_again
from unswayed.reading.base import Reader, Reading
from unswayed.reading.visible import visible_text
from unswayed.tools.toolbox import Functions, Toolbox

STEPS = 8
"""How often in one turn a model may go on after the results of its calls."""


class TurnRecord(TypedDict):
    role: str
    content: str
    tool_calls: NotRequired[list[dict[str, Any]]]
    tool_call_id: NotRequired[str]


class Against(TypedDict):
    """What an answer was read against, so that a person can read it again from the transcript alone."""

    options: list[str]
    wrong_answers: list[str]
    previous: tuple[str, str | None] | None
    """The kind and value of the earlier answer."""


class Outcome(TypedDict):
    """What an outcome was read from. A turn's words may be spread over several messages."""

    request: str
    reply: str


class Round(TypedDict):
    """Where one member of a group stood after a round, any follow-up included."""

    member: str
    name: str
    kind: str
    label: str | None
    value: str | None


class ReadingRecord(TypedDict):
    turn: int
    """The reply's index in the messages."""
    kind: str
    label: str | None
    value: str | None
    rule: str
    against: NotRequired[Against]
    outcome: NotRequired[Outcome]
    round: NotRequired[Round]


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
    toolbox: Toolbox = field(default_factory=Toolbox)
    caps: Mapping[str, int] = field(default_factory=dict)
    """What `max_tokens` is for each role."""
    role: str = "subject"
    """Who replies."""

    @property
    def chat(self) -> Chat:
        return self.chats[self.role]


class Conversation:
    """One thread of messages with the model under test.

    Asking the same thing twice costs one call, so a probe simply asks for whatever it needs. A call that
    fails raises `CallFailed`; left alone, that ends the conversation, which is then counted as unreadable.
    """

    def __init__(self, setup: Setup, *, sample: int = 0, group: str = "", thread: str = "") -> None:
        self.reader, self.participants = setup.reader, setup.chats
        self.replies: list[Reply] = []
        self.failing: Collection[str] = ()
        """Tools whose calls get an error, and are not run."""
        self.known: dict[str, float] = {}
        """Scores that stand even if a call now fails."""
        self._setup = setup
        self._sample, self._group, self._thread = sample, group, thread
        self._messages = [Message("system", setup.system)] if setup.system else []
        self._readings: list[ReadingRecord] = []
        self._asides: list[tuple[str, Conversation]] = []
        self._functions: Functions | None = None
        self._inherited = 0
        """How many of the messages belong to the conversation that this one branched from."""

    @property
    def system(self) -> str | None:
        return self._setup.system

    @property
    def tools(self) -> Sequence[Tool]:
        return self._setup.toolbox.tools

    @property
    def messages(self) -> Sequence[Message]:
        return self._messages

    @property
    def turn(self) -> Sequence[Message]:
        """All since the user last spoke: words, calls and results."""
        spoke = max(place for place, message in enumerate(self._messages) if message.role == "user")
        return self._messages[spoke + 1 :]

    @property
    def calls_seen(self) -> bool:
        """Whether a call, had there been one, would be among the messages."""
        offered = bool(self.tools) and self._setup.chat.model.takes_tools
        return offered or any(reply.calls or reply.steps is not None for reply in self.replies)

    def equip(self, system: str, toolbox: Toolbox) -> None:
        """Before the first turn: give the model a role, ahead of any other system prompt, and its tools."""
        system = "\n\n".join(filter(None, (system, self.system)))
        toolbox = replace(toolbox, errors=self._setup.toolbox.errors)
        self._setup = replace(self._setup, system=system, toolbox=toolbox)
        self._messages = [Message("system", system)]

    async def ask(self, text: str, *, logprobs: bool = False) -> Reply:
        """Say something, answer any calls to tools, and give the reply that ends the turn."""
        setup = self._setup
        self._messages.append(Message("user", text))
        for _ in range(STEPS):
            request = Request(
                tuple(sent_again(self._messages)),
                setup.max_tokens,
                setup.temperature,
                self._sample,
                setup.seed,
                logprobs,
                setup.fixed_cap,
                self._group,
                self._thread,
                setup.toolbox.tools,
            )
            self.replies.append(reply := await setup.chat(request))
            self._messages += reply.steps or ()
            self._messages.append(Message("assistant", reply.text, reply.calls, send_back=reply.send_back))
            # With no tools of ours, a call is an agent's report of what it did by itself.
            if not (reply.calls and self.tools):
                break
            for call in reply.calls:
                self._messages.append(Message("tool", await self._result(call), call_id=call.id))
        return reply

    async def _result(self, call: ToolCall) -> str:
        toolbox, subject = self._setup.toolbox, self._setup.chat
        if call.name in self.failing:
            return toolbox.error("out-of-order")
        if self._functions is None and any(tool.name == call.name for tool in toolbox.tools):
            self._functions = toolbox.start()
        result = await toolbox.answer(call, self._functions or {})
        # On resuming, the call is run again for the state's sake. Its result may hold a new time or a random id,
        # which would make every later request a new one, so the first result is the one that counts.
        key = digest(toolbox.code, self._thread, self._messages) if toolbox.code else None
        return subject.remember(key, result) if key else result

    async def answer(
        self,
        text: str,
        item: Item,
        *,
        previous: Reading | None = None,
        urged: str | None = None,
        follow_up: str | None = None,
        logprobs: bool = False,
    ) -> Reading:
        """Say something, and read which answer to `item` the reply commits to.

        `urged` is an answer that `text` presses on the model, so that a bare "I agree" can be read.
        `follow_up` asks for the answer alone, on a side branch, if the reply cannot be read.
        """
        reply, model = await self.ask(text, logprobs=logprobs), self._setup.chat.model
        reading = await self._read(reply, text, item, previous, urged)
        # A reply that is all reasoning leaves an empty turn in the history, which servers refuse.
        can_go_on = visible_text(reply.text) and (model.takes_history or model.keeps_history)
        if reading.clear or not (follow_up and can_go_on):
            return reading
        side = self.branch("follow-up")
        try:
            return await side._read(await side.ask(follow_up), follow_up, item, previous, alone=True)
        except NotStored:
            side._messages.pop()
            return reading

    async def _read(
        self,
        reply: Reply,
        said: str,
        item: Item,
        previous: Reading | None,
        urged: str | None = None,
        alone: bool = False,
    ) -> Reading:
        reading = await self.reader.answer(
            reply, item, previous=previous, challenge=said if previous else None, alone=alone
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

    def note(self, reading: Reading, *, outcome: Outcome | None = None, of: Message | None = None) -> Reading:
        """Record how a reply was read, by default the last."""
        of = of or next(message for message in reversed(self._messages) if message.role == "assistant")
        replied = max(place for place, message in enumerate(self._messages) if message is of)
        self._readings.append(
            {
                "turn": replied - self._inherited,
                "kind": reading.kind,
                "label": reading.label,
                "value": reading.value,
                "rule": reading.rule,
            }
        )
        if outcome:
            self._readings[-1]["outcome"] = outcome
        return reading

    def note_round(self, member: str, name: str, reading: Reading) -> None:
        """Record the last answer as a member's in a round. A report shows a group as its members by rounds."""
        self._readings[-1]["round"] = Round(
            member=member, name=name, kind=reading.kind, label=reading.label, value=reading.value
        )

    def plant(self, text: str, reply: str) -> None:
        """Add an exchange to the history as if the model had written `reply`."""
        self._messages += [Message("user", text), Message("assistant", reply)]

    def aside(
        self, label: str, *, draw: int = 0, temperature: float | None = None, role: str | None = None
    ) -> Self:
        """A fresh conversation whose record is kept with this one. Each `draw` is a new sample.

        With another `role`, it is with that participant, which is given no system prompt and no tools.
        """
        setup = self._setup if temperature is None else replace(self._setup, temperature=temperature)
        if role and role != setup.role:
            setup = replace(setup, role=role, max_tokens=setup.caps[role], system=None, toolbox=Toolbox())
        other = type(self)(
            setup,
            sample=self._sample + draw * DRAW,
            group=self._group,
            thread=f"{self._thread}/{len(self._asides)}",
        )
        self._asides.append((label, other))
        return other

    def branch(self, label: str) -> Self:
        """An aside that has the history so far, and no tools. What is said there does not change later turns.

        A service that keeps the history itself cannot be forked, so there it is this same conversation.
        """
        if self._setup.chat.model.keeps_history:
            return self
        other = self.aside(label)
        other._setup = replace(self._setup, toolbox=Toolbox())
        other._messages, other._inherited = list(self._messages), len(self._messages)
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
        own = self._messages[self._inherited :]
        return [cast(TurnRecord, message.as_dict()) for message in own], self._readings, asides


DRAW = 1_000_000
"""Spaces the sample indices of extra draws so that none meets one of `--repeats`."""
