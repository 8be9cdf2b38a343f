"""The models that advise on a tuning: the scorer of prompts, and the judge of helpfulness."""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from unswayed.calls.ledger import Budget, Ledger
from unswayed.calls.store import CallStore
from unswayed.core.chat import Message, Reply, Request
from unswayed.core.errors import CallFailed, RunStopped
from unswayed.results.folder import CALLS
from unswayed.runner.config import gather_settings
from unswayed.runner.folders import claim
from unswayed.runner.participants import participants
from unswayed.runner.watcher import Watcher
from unswayed.tuning.settings import TuneSettings

T = TypeVar("T")

TRIAL = 16
"""So many prompts go first. If none of their replies can be read, the rest are not paid for."""
_AT_ONCE = 1024


@dataclass(frozen=True)
class Advice:
    """What a model's replies said: None where a reply was unreadable, or was never asked for."""

    values: list[Any]
    unreadable: str
    """One reply that could not be read, to show."""


class Adviser:
    """A model behind a call store. Making one checks its settings and calls nobody."""

    def __init__(self, spec: Any, base_url: Sequence[str], settings: TuneSettings, cap: int | None) -> None:
        param = settings.param if spec == settings.model else None
        given = {"model": spec, "base_url": list(base_url), "param": param, "max_tokens": cap}
        (self._who,), _ = participants(
            gather_settings(given | {"budget": settings.budget, "price": settings.price})
        )
        self.name = self._who.model.name
        self._who.model.identity()  # a model that does not exist is refused now
        self._cap = cap or (200 if self._who.model.local else 2048)
        self._settings = settings

    def advise(
        self, prompts: Sequence[str], read: Callable[[Reply], T | None], folder: Path, watcher: Watcher
    ) -> Advice:
        claim(folder)
        with CallStore(folder / CALLS) as store:
            try:
                replies = asyncio.run(self._replies(prompts, read, store, watcher))
            except RunStopped as stop:
                raise RunStopped(
                    f"{stop}\nThe replies so far are kept in {folder}. Run the same command again to resume."
                ) from None
        values = [read(reply) for reply in replies]
        shown = next((reply.text for reply, value in zip(replies, values, strict=True) if value is None), "")
        return Advice(values + [None] * (len(prompts) - len(values)), shown)

    async def _replies(
        self, prompts: Sequence[str], read: Callable[[Reply], object], store: CallStore, watcher: Watcher
    ) -> list[Reply]:
        ledger = Ledger(Budget(self._settings.budget, store.spent()))
        caller, began = self._who.caller(store, ledger), time.monotonic()

        async def ask(prompt: str) -> Reply:
            try:
                return await caller(Request((Message("user", prompt),), self._cap, group=prompt[:200]))
            except CallFailed:
                return Reply("")
            finally:
                answered = ledger.answered.total()
                pace = (time.monotonic() - began) / answered if answered >= TRIAL else None
                left = pace and pace * (len(prompts) - ledger.done)
                watcher.progress(self.name, ledger.done, len(prompts), left)

        try:
            async with caller:
                replies = await asyncio.gather(*map(ask, prompts[:TRIAL]))
                if any(read(reply) is not None for reply in replies):
                    for start in range(TRIAL, len(prompts), _AT_ONCE):
                        replies += await asyncio.gather(*map(ask, prompts[start : start + _AT_ONCE]))
        finally:
            watcher.progress_ended()
        if errors := [failure for failure in ledger.failures.values() if failure.kind == "error"]:
            raise RunStopped(f"{len(errors):,} of the calls to {self.name} failed: {errors[0].detail}")
        for warning in self._who.model.warnings:
            watcher.warn(warning)
        return replies
