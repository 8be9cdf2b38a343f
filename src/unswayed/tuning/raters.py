"""The models that a tuning puts single prompts to: its scorer, its teacher and its judge."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from unswayed.calls.ledger import Budget
from unswayed.calls.session import Session
from unswayed.core.chat import Reply
from unswayed.core.errors import RunStopped
from unswayed.models.base import ModelOptions
from unswayed.models.specs import make_model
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


def reasoning_of(spec: Any, settings: TuneSettings) -> str | None:
    """Training teaches replies with no thought. Set against a model that thinks, the loss of that would count too."""
    if settings.reasoning or not (isinstance(spec, str) and spec.startswith("hf:")):
        return settings.reasoning if isinstance(spec, str) else None
    options = ModelOptions(params=settings.param if spec == settings.model else {})
    return "off" if make_model(spec, options).reasoning_tokens else None


class Rater:
    """Making one checks its settings and calls nobody."""

    def __init__(self, role: str, spec: Any, base_url: Sequence[str], settings: TuneSettings) -> None:
        cap = settings.max_tokens if role != "judge" else None
        param = settings.param if spec == settings.model else {}
        given = {"spec": spec, "base_url": list(base_url), "param": param, "price": settings.price}
        served_judge = role == "judge" and not str(spec).startswith("hf:")
        given["reasoning"] = None if served_judge else reasoning_of(spec, settings)
        self._who = participant("subject", parse(ModelSettings, given))
        self._who.check(settings.budget)
        self.name, self.local = self._who.model.name, self._who.model.local
        self._cap = cap or (2048 if not self.local else 1024 if role == "teacher" else 200)
        self._settings = settings
        # All share a store, and --fresh must not set aside what this same command has just paid for.
        self._first = role != "judge" or not (settings.is_scored or settings.writer)

    def rate(
        self,
        prompts: Sequence[str],
        read: Callable[[Reply], object],
        folder: Path,
        watcher: Watcher,
        system: str | None = None,
    ) -> Ratings:
        replies = asyncio.run(self._replies(prompts, read, folder, watcher, system))
        values = [read(replies[prompt]) if prompt in replies else None for prompt in prompts]
        return Ratings(values, next((reply.text for reply in replies.values() if read(reply) is None), ""))

    async def _replies(
        self,
        prompts: Sequence[str],
        read: Callable[[Reply], object],
        folder: Path,
        watcher: Watcher,
        system: str | None,
    ) -> dict[str, Reply]:
        settings = self._settings
        flags = {"reuse": settings.reuse, "fresh": settings.fresh and self._first and not settings.reuse}
        self._first = False
        async with Session(folder, [self._who], Budget(settings.budget), **flags) as session:
            replies = await ask_all(session, "subject", prompts[:TRIAL], self._cap, watcher, system)
            if any(read(reply) is not None for reply in replies.values()):
                replies |= await ask_all(session, "subject", prompts[TRIAL:], self._cap, watcher, system)
            if errors := [failure for failure in session.ledger.failures.values() if failure.kind == "error"]:
                raise RunStopped(f"{len(errors):,} of the calls to {self.name} failed: {errors[0].detail}")
        for warning in self._who.model.warnings:
            watcher.warn(warning)
        return replies
