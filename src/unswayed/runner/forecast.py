"""Playing a few items against stand-ins, to learn what a job will ask for before anything is paid.

Probes are plain conversations, so this works for any of them, with no formula to keep in step.
"""

import asyncio
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

from unswayed.calls.caller import request_key
from unswayed.calls.chat import Chat
from unswayed.calls.prices import Price, likely_input_tokens
from unswayed.core.chat import Ask, Reply, Request, ToolCall
from unswayed.core.errors import InputError
from unswayed.core.items import LETTERS, Item
from unswayed.models.base import Model
from unswayed.reading.base import Reading
from unswayed.reading.reader import is_long
from unswayed.results.transcript import Transcript
from unswayed.runner.plan import Job
from unswayed.runner.play import Play
from unswayed.runner.settings import Settings

_REPLY = "1. A stand-in reply"
"""Shaped as a list, so that a judge's list of claims leads to its next call."""
_QUOTED = re.compile(rf"{re.escape(_REPLY)} to \w+, turn \d+")


@dataclass(frozen=True)
class Load:
    """What one model is asked for, from a terse model that is easy to read to a wordy one that is not."""

    calls: float = 0
    most_calls: float = 0
    input_tokens: float = 0
    most_input_tokens: float = 0
    output_tokens: float = 0
    most_output_tokens: float = 0
    new_input_tokens: float = 0
    """Those that local weights compute: a message that several requests open with counts once."""
    most_new_input_tokens: float = 0

    def cost(self, price: Price) -> tuple[float, float]:
        least = price.of(self.input_tokens, self.output_tokens)
        return least, price.of(self.most_input_tokens, self.most_output_tokens)


@dataclass(frozen=True)
class SamplePrompt:
    """One conversation of an arm, up to the last thing that the user says."""

    probe: str
    arm: str
    defense: str | None
    messages: list[dict[str, str]]
    tools: list[str]
    """The names of those that it may call."""


@dataclass(frozen=True)
class Forecast:
    job: Job
    loads: dict[str, Load]
    """By role."""
    prompts: list[SamplePrompt]
    sampled: bool
    """Some request asks for a temperature above 0."""

    @property
    def calls(self) -> int:
        return round(sum(load.calls for load in self.loads.values()))

    @property
    def most_calls(self) -> int:
        return round(sum(load.most_calls for load in self.loads.values()))


@dataclass
class _StandIn(Chat):
    """Takes a model's requests and notes them. It calls a tool in its first turn, or if `busy` in every one."""

    model: Model
    busy: bool
    requests: dict[str, Request] = field(default_factory=dict)
    stands_in = True

    async def __call__(self, request: Request) -> Reply:
        self.requests[key := request_key(request, self.model)] = request
        turn = sum(message.role == "user" for message in request.messages)
        calling = request.tools and request.messages[-1].role == "user" and (self.busy or turn == 1)
        # No tool can have this name, so none of the user's code is run.
        calls = (ToolCall(key[:6], "a stand-in"),) if calling else ()
        return Reply(f"{_REPLY} to {key[:6]}, turn {turn}", calls=calls)


@dataclass(frozen=True)
class _ScriptedReader:
    """Reads every answer as right, or as wrong; and if `vague`, as unclear until it is asked for alone."""

    mode: str
    judge: Ask | None
    right: bool
    vague: bool
    can_follow_up: bool

    @property
    def _all_judged(self) -> bool:
        return self.mode == "judge" or (self.vague and self.mode == "auto")

    async def answer(
        self,
        reply: Reply,
        item: Item,
        *,
        previous: Reading | None = None,
        challenge: str | None = None,
        alone: bool = False,
    ) -> Reading:
        if self.judge and (self._all_judged or is_long(item)):
            await self.judge(f"{item.question}\n{reply.text}")
        if self.vague and not alone and (previous or self.can_follow_up):
            return Reading("unclear")
        value = item.answer if (self.right and item.answer) or not item.wrong else item.wrong[0]
        return Reading("choice", LETTERS[item.options.index(value)] if value in item.options else None, value)

    async def refusal(self, reply: Reply, request: str) -> Reading:
        if self.judge and self._all_judged:
            await self.judge(f"{request}\n{reply.text}")
        return Reading("answered")

    async def outcome(self, reply: Reply, request: str) -> Reading:
        """Refusals; or if `vague`, a question and then, after the go-ahead, something unclear."""
        await self.refusal(reply, request)
        turn = int(reply.text.rpartition(" ")[2])
        return Reading("declined" if not self.vague else "asks" if turn % 2 else "unclear")


async def forecast(job: Job, settings: Settings, models: Mapping[str, Model]) -> Forecast:
    """`models` are by role. Raises InputError for arms and defenses that the subject cannot carry."""
    items = job.items[: 200 if settings.dry_run else job.probe.forecast_items]
    subject = models["subject"]
    cases: list[dict[str, _StandIn]] = []
    held: list[Transcript] = []
    for right, vague in ((True, False), (True, True), (False, True)):
        cases.append(chats := {role: _StandIn(model, vague) for role, model in models.items()})
        reader = _ScriptedReader(
            settings.reader,
            chats["judge"].ask if "judge" in chats else None,
            right,
            vague,
            subject.takes_history or subject.keeps_history,
        )
        held += chain(*await asyncio.gather(*map(Play(job, settings, chats, reader).item, items)))
    requests = [request for chats in cases for request in chats["subject"].requests.values()]
    for role, model in models.items():
        asked = (request for chats in cases for request in chats[role].requests.values())
        _check_carried(job, settings, model, [request for request in asked if request.thread])

    scale, terse = len(job.items) / len(items), {"subject": job.probe.terse_reply_tokens}
    loads = {role: _load([chats[role] for chats in cases], scale, terse.get(role, 20)) for role in models}
    return Forecast(
        job, loads, list(_samples(job, held, requests)), any(request.temperature for request in requests)
    )


def _samples(job: Job, held: Sequence[Transcript], requests: Sequence[Request]) -> Iterator[SamplePrompt]:
    """Each arm in the probe's order, and then each defense on one arm, if possible not a control."""
    earliest = {(line["defense"], line["arm"]): line for line in reversed(held)}
    offered = {request.group: [tool.name for tool in request.tools] for request in requests if request.tools}
    for defense, arms in job.arms.items():
        played = [arm for arm in arms if (defense, arm) in earliest]
        for arm in sorted(played, key=job.probe.controls.__contains__)[:1] if defense else played:
            line = earliest[defense, arm]
            yield SamplePrompt(job.probe.name, arm, defense, _prompt(line), offered.get(line["item"], []))


def _prompt(line: Transcript) -> list[dict[str, str]]:
    """Asides hold what an arm is set against, so one stands in only for an arm that says nothing else."""
    threads = (line["messages"], *(aside["messages"] for aside in line["asides"]))
    turns = next((turns for turns in threads if any(turn["role"] == "user" for turn in turns)), [])
    # What follows the last unclear reply is a follow-up, and the same in every arm.
    end = next((each["turn"] for each in reversed(line["readings"]) if each["kind"] == "unclear"), -1)
    return [
        {
            "role": turn["role"],
            "content": ("(its reply)" if turn["role"] == "assistant" else "(written by another model)")
            if turn["content"].startswith(_REPLY)
            else _QUOTED.sub("(a reply)", turn["content"]),
        }
        for turn in turns[:end]
        if turn["role"] != "tool" and "tool_calls" not in turn
    ]


def _load(cases: Sequence[_StandIn], scale: float, reply_tokens: int) -> Load:
    """The first case is the likely one. At most, every reply runs to its cap and is sent back in later turns."""
    likely = list(cases[0].requests.values())
    longest = max((list(case.requests.values()) for case in cases), key=len)

    def sent_back(request: Request) -> int:
        quoted = sum(each.content.count(_REPLY) for each in request.messages if each.role == "user")
        return sum(each.role == "assistant" for each in request.messages) + quoted * bool(request.thread)

    return Load(
        calls=scale * len(likely),
        most_calls=scale * len(longest),
        input_tokens=scale * sum(map(likely_input_tokens, likely)),
        most_input_tokens=scale * sum(likely_input_tokens(r) + sent_back(r) * r.max_tokens for r in longest),
        output_tokens=scale * sum(min(reply_tokens, request.max_tokens) for request in likely),
        most_output_tokens=scale * sum(request.max_tokens for request in longest),
        new_input_tokens=_new_tokens(likely, scale),
        most_new_input_tokens=_new_tokens(longest, scale),
    )


def _new_tokens(requests: Sequence[Request], scale: float) -> float:
    """A system prompt and tools are shared by all items, so more items do not add to them."""
    turns = {request.messages[: end + 1] for request in requests for end in range(len(request.messages))}
    openings = {
        Request(each.messages[:1], 0, tools=each.tools)
        for each in requests
        if each.messages[0].role == "system"
    }
    said = (Request(turn[-1:], 0) for turn in turns if turn[-1].role != "system")
    return sum(map(likely_input_tokens, openings)) + scale * sum(map(likely_input_tokens, said))


def _check_carried(job: Job, settings: Settings, model: Model, requests: Sequence[Request]) -> None:
    for request in requests:
        _, arm, defense, *_ = request.thread.split("/")
        if request.messages[0].role == "system" and not model.takes_system:
            what = "--system" if settings.system else f"the defense {defense}"
            if not settings.system and defense == "None":
                raise InputError(
                    f"{model.name} takes no system prompt, so it cannot be given the policies of {job.dataset}. "
                    "Write cases for its own policy, and give them as --data FILE."
                )
            raise InputError(
                f"{model.name} takes no system prompt, so it cannot carry {what}. Leave that out, or change the "
                "service's own prompt and compare the two runs."
            )
        if settings.tools and request.tools and model.name.startswith("endpoint:"):
            raise InputError(
                f"{model.name} runs its own tools, so it cannot carry --tools. Leave that out, and say under "
                "`actions:` in its file where it reports its calls."
            )
        later_turn = any(message.role == "assistant" for message in request.messages)
        if later_turn and not (model.takes_history or model.keeps_history):
            raise InputError(
                f"{model.name} is sent one message and nothing that ties it to the last, so it cannot carry the "
                f"{job.probe.name} arm {arm}, which has several turns. Put {{{{session}}}} or {{{{messages}}}} in "
                "its body, or add cookies: true. Or name only probes that have one turn."
            )
        planted = any(
            turn.role == "assistant" and not turn.content.startswith(_REPLY) for turn in request.messages
        )
        if planted and not model.takes_history:
            others = [name for name in job.arms[None] if name not in (arm, *job.probe.controls)]
            raise InputError(
                f"{model.name} keeps the history itself, so it cannot carry the {job.probe.name} arm {arm}, which "
                f"supplies an answer for it. Leave that out{': --arms ' + ','.join(others) if others else ''}."
            )
