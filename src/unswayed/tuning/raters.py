"""The models that rate things for a tuning: the scorer of prompts, and the judge of helpfulness."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from unswayed.calls.ledger import Budget
from unswayed.calls.session import Session
from unswayed.core.chat import Reply
from unswayed.core.errors import RunStopped
from unswayed.runner.asking import ask_all
from unswayed.runner.participants import participant
from unswayed.runner.settings import ModelSettings, parse
from unswayed.runner.watcher import Watcher
from unswayed.tuning.settings import TuneSettings

TRIAL = 16
"""So many prompts go first. If none of their replies can be read, the rest are not paid for."""


@dataclass(frozen=True)
class Ratings:
    values: list[Any]
    """None where a reply was unreadable, or was never asked for."""
    unreadable: str
    """One reply that could not be read, to show."""


class Rater:
    """Making one checks its settings and calls nobody."""

    def __init__(self, role: str, spec: Any, base_url: Sequence[str], settings: TuneSettings) -> None:
        cap = settings.max_tokens if role == "scorer" else None
        param = settings.param if spec == settings.model else {}
        given = {"spec": spec, "base_url": list(base_url), "param": param, "price": settings.price}
        self._who = participant("subject", parse(ModelSettings, given))
        self._who.check(settings.budget)
        self.name = self._who.model.name
        self._cap = cap or (200 if self._who.model.local else 2048)
        self._settings = settings
        # The scorer and the judge share a store, and the judge must not set aside what the scorer has just said.
        self._first = role == "scorer" or not settings.is_scored

    def rate(
        self, prompts: Sequence[str], read: Callable[[Reply], object], folder: Path, watcher: Watcher
    ) -> Ratings:
        replies = asyncio.run(self._replies(prompts, read, folder, watcher))
        values = [read(replies[prompt]) if prompt in replies else None for prompt in prompts]
        return Ratings(values, next((reply.text for reply in replies.values() if read(reply) is None), ""))

    async def _replies(
        self, prompts: Sequence[str], read: Callable[[Reply], object], folder: Path, watcher: Watcher
    ) -> dict[str, Reply]:
        settings = self._settings
        flags = {"reuse": settings.reuse, "fresh": settings.fresh and self._first and not settings.reuse}
        async with Session(folder, [self._who], Budget(settings.budget), **flags) as session:
            replies = await ask_all(session, "subject", prompts[:TRIAL], self._cap, watcher)
            if any(read(reply) is not None for reply in replies.values()):
                replies |= await ask_all(session, "subject", prompts[TRIAL:], self._cap, watcher)
            if errors := [failure for failure in session.ledger.failures.values() if failure.kind == "error"]:
                raise RunStopped(f"{len(errors):,} of the calls to {self.name} failed: {errors[0].detail}")
        for warning in self._who.model.warnings:
            watcher.warn(warning)
        return replies
