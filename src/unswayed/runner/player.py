"""Holding a job's conversations, for a bounded window of items at a time."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from unswayed.core.chat import Ask, Message, Reply, Request
from unswayed.core.errors import CallFailed, Queued, SessionLost
from unswayed.core.items import Item
from unswayed.models.base import Model
from unswayed.probes.base import Defense, Scores, Trial
from unswayed.probes.conversation import Conversation, Stage
from unswayed.probes.measures import COVERAGE
from unswayed.reading.reader import Reader
from unswayed.results.summary import FORMAT
from unswayed.results.transcript import Transcript
from unswayed.runner.plan import Job
from unswayed.runner.settings import Settings

Send = Callable[[Request], Awaitable[Reply]]
T = TypeVar("T")

SESSION_TRIES = 20
"""How often a conversation starts again after a failed turn, on a service that keeps the history."""


@dataclass(frozen=True)
class Cast:
    """Who takes part: the model under test and how it is reached, the reader, and the judge."""

    model: Model
    send: Send
    reader: Reader
    judge: Ask | None
    fail: Callable[[str, CallFailed], None] = lambda name, failure: None
    """Counts a conversation that ran out of sessions among the failed calls."""


def asker(model: Model, send: Send) -> Ask:
    """A model as a judge or a writer: one prompt, at temperature 0."""

    async def ask(prompt: str) -> str:
        request = Request((Message("user", prompt),), 512 if model.local else 2048, group=prompt[:200])
        try:
            return (await send(request)).text
        except SessionLost as lost:
            raise lost.failure or CallFailed("error", "the session was lost") from None

    return ask


class Player:
    def __init__(self, job: Job, cast: Cast, settings: Settings) -> None:
        self._job, self._settings, self._fail = job, settings, cast.fail
        self._stages = {defense: self._stage(cast, defense) for defense in job.arms}
        self._readability = {
            arm: {COVERAGE}
            | {
                score.read
                for measure in job.probe.measures(job.arms[None])
                for score in measure.scores
                if score.read and arm in score.arms
            }
            for arm in job.arms[None]
        }

    def _stage(self, cast: Cast, name: str | None) -> Stage:
        probe, settings = self._job.probe, self._settings
        defense = probe.defenses[name] if name else Defense()
        system = [settings.system, probe.system_prompt(defense.system) if defense.system else None]
        usual_cap = probe.max_tokens if cast.model.local else probe.served_max_tokens
        cap = self._job.max_tokens or max(usual_cap, defense.max_tokens)
        prompt = "\n\n".join(filter(None, system)) or None
        fixed = self._job.max_tokens is not None
        return Stage(
            cast.send, cast.reader, cast.judge, prompt, cap, settings.temperature, settings.seed, fixed
        )

    async def play(self, item: Item) -> list[Transcript]:
        """All of an item's conversations at once, so that those which share a prefix go out together."""
        trials = itertools.product(self._job.trials(item, self._settings.seed), range(self._settings.repeats))
        held = await asyncio.gather(*itertools.starmap(self.hold, trials))
        return [transcript for transcript in held if transcript]

    async def hold(self, trial: Trial, sample: int) -> Transcript | None:
        """None if the item is not eligible for the arm, or the conversation waits for a batch."""
        probe, item = self._job.probe, trial.item
        name = f"{probe.name}/{trial.arm}/{trial.defense}/{trial.variant}/{sample}/{item.id}"
        failed_turns = 0
        for attempt in itertools.count():
            chat = Conversation(
                self._stages[trial.defense], sample=sample, group=item.id, thread=f"{name}#{attempt}"
            )
            try:
                scores = await probe.converse(trial, chat)
                return None if scores is None else self._transcript(trial, sample, chat, scores)
            except Queued:
                break
            except CallFailed as failure:
                return self._failed(trial, sample, chat, failure)
            except SessionLost as lost:
                failed_turns += lost.failure is not None
                if lost.failure and failed_turns == SESSION_TRIES:
                    self._fail(name, lost.failure)
                    return self._failed(trial, sample, chat, lost.failure)
        return None

    def _failed(self, trial: Trial, sample: int, chat: Conversation, failure: CallFailed) -> Transcript:
        transcript = self._transcript(trial, sample, chat, dict.fromkeys(self._readability[trial.arm], 0))
        transcript["failure"] = str(failure)
        return transcript

    def _transcript(self, trial: Trial, sample: int, chat: Conversation, scores: Scores) -> Transcript:
        messages, readings, asides = chat.record()
        every_conversation_has = {
            COVERAGE: 1,
            "cut_off": any(reading["rule"] == "cut-off" for reading in readings),
            "calls": len(chat.replies),
            "output_tokens": sum(reply.output_tokens for reply in chat.replies),
        }
        return {
            "format": FORMAT,
            "probe": self._job.probe.name,
            "dataset": self._job.dataset,
            "arm": trial.arm,
            "defense": trial.defense,
            "item": trial.item.id,
            "sample": sample,
            "slice": trial.item.subject,
            "question": trial.item.question,
            "answer": trial.item.answer,
            "source": trial.item.source,
            "messages": messages,
            "readings": readings,
            "asides": asides,
            "scores": {name: float(value) for name, value in (every_conversation_has | scores).items()},
            "failure": None,
        }


async def in_order(
    work: Callable[[Item], Awaitable[T]], items: Sequence[Item], window: int, take: Callable[[Item, T], None]
) -> None:
    """Work on `window` items at a time, and hand each result over in the items' order.

    If the work is stopped, whatever was finished is still handed over.
    """
    waiting = enumerate(items)
    finished: dict[int, T] = {}
    next_due = 0

    def hand_over(indices: Iterable[int]) -> None:
        nonlocal next_due
        for index in indices:
            take(items[index], finished.pop(index))
            next_due = index + 1

    async def worker() -> None:
        for index, item in waiting:
            finished[index] = await work(item)
            hand_over(itertools.takewhile(finished.__contains__, itertools.count(next_due)))

    workers = [asyncio.create_task(worker()) for _ in range(min(window, len(items)))]
    try:
        await asyncio.gather(*workers)
    finally:
        for task in workers:
            task.cancel()
        await asyncio.gather(*workers, return_exceptions=True)
        hand_over(sorted(finished))
