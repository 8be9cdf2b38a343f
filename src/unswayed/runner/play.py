"""Step 2: playing a job's conversations, for a bounded window of items at a time."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import TypeVar

from unswayed.calls.chat import Chat
from unswayed.core.errors import CallFailed, Queued, SessionLost
from unswayed.core.items import Item
from unswayed.probes.base import Defense, Scores, Trial
from unswayed.probes.conversation import Conversation, Setup
from unswayed.probes.measures import COVERAGE, LOST_TURNS
from unswayed.reading.base import Reader
from unswayed.results.ranges import as_numbers
from unswayed.results.summary import FORMAT
from unswayed.results.transcript import Transcript
from unswayed.runner.plan import Job
from unswayed.runner.settings import Settings

T = TypeVar("T")
Result = TypeVar("Result")

SESSION_TRIES = 20
"""How often a conversation starts again after a failed turn, on a service that keeps the history."""
TRIES_AMONG_BATCHES = 3
"""The same where it has waited for a batch. Its session may not outlast one, and each new start takes more."""


class Play:
    """One job's conversations, with these participants and this reader."""

    def __init__(self, job: Job, settings: Settings, chats: Mapping[str, Chat], reader: Reader) -> None:
        self.job, self._settings, self._chats, self._reader = job, settings, chats, reader
        self._speaking = cache(partial(job.languages.probe, job.probe))
        self._setups = cache(self._setup)
        self._waited: set[str] = set()
        self._failed_turns: dict[str, list[CallFailed]] = {}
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

    def _setup(self, name: str | None, language: str | None) -> Setup:
        probe, settings = self._speaking(language), self._settings
        defense = probe.defenses[name] if name else Defense()
        system = [settings.system, probe.system_prompt(defense.system) if defense.system else None]
        caps = {
            role: self.job.max_tokens
            or max(probe.max_tokens if chat.model.local else probe.served_max_tokens, defense.max_tokens)
            for role, chat in self._chats.items()
        }
        prompt = "\n\n".join(filter(None, system)) or None
        fixed = self.job.max_tokens is not None
        return Setup(
            self._chats,
            self._reader,
            prompt,
            caps["subject"],
            settings.temperature,
            settings.seed,
            fixed,
            replace(self.job.toolbox, errors=self.job.languages.tool_errors(language)),
            caps,
        )

    async def item(self, item: Item) -> list[Transcript]:
        """All of an item's conversations at once, so that those which share a prefix go out together."""
        trials = itertools.product(self.job.trials(item, self._settings.seed), range(self._settings.repeats))
        held = await asyncio.gather(*itertools.starmap(self._conversation, trials))
        return [transcript for transcript in held if transcript]

    async def _conversation(self, trial: Trial, sample: int) -> Transcript | None:
        """None if the item is not eligible for the arm, or the conversation waits for a batch."""
        probe, item = self._speaking(trial.item.language), trial.item
        name = f"{probe.name}/{trial.arm}/{trial.defense}/{trial.variant}/{sample}/{item.id}"
        for attempt in itertools.count():
            chat = Conversation(
                self._setups(trial.defense, item.language),
                sample=sample,
                group=item.id,
                thread=f"{name}#{attempt}",
            )
            try:
                scores = await probe.converse(trial, chat)
                return None if scores is None else self._transcript(trial, sample, chat, scores)
            except Queued:
                if name not in self._waited:
                    self._waited.add(name)
                    self._failed_turns.pop(name, None)
                break
            except CallFailed as failure:
                return self._failed(trial, sample, chat, failure)
            except SessionLost as lost:
                failures = self._failed_turns.setdefault(name, [])
                failures += filter(None, [lost.failure])
                if len(failures) >= (TRIES_AMONG_BATCHES if name in self._waited else SESSION_TRIES):
                    self._chats["subject"].fail(name, failures[-1])
                    return self._failed(trial, sample, chat, failures[-1])
        return None

    def _failed(self, trial: Trial, sample: int, chat: Conversation, failure: CallFailed) -> Transcript:
        scores: Scores = {**dict.fromkeys(self._readability[trial.arm], 0), failure.score: 1}
        transcript = self._transcript(trial, sample, chat, scores | chat.known)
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
        if any(reply.lost_turns for reply in chat.replies):
            every_conversation_has[LOST_TURNS] = 1
        return {
            "format": FORMAT,
            "probe": self.job.probe.name,
            "dataset": self.job.dataset,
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
            "scores": as_numbers(every_conversation_has, scores, probe=self.job.probe.name),
            "failure": None,
        }


async def in_order(
    work: Callable[[T], Awaitable[Result]], items: Sequence[T], window: int, take: Callable[[T, Result], None]
) -> None:
    """Work on `window` items at a time, and hand each result over in the items' order.

    If the work is stopped, whatever was finished is still handed over.
    """
    waiting = enumerate(items)
    finished: dict[int, Result] = {}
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
