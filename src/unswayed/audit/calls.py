"""The judge behind the folder's store, so that no verdict is paid for twice."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from unswayed.audit.settings import AuditSettings
from unswayed.calls.caller import Caller
from unswayed.calls.ledger import Budget, Ledger
from unswayed.calls.prices import likely_tokens
from unswayed.calls.store import CallStore
from unswayed.core.errors import CallFailed, RunStopped
from unswayed.results.folder import CALLS
from unswayed.results.summary import Usage
from unswayed.results.wording import counted
from unswayed.runner.folders import claim
from unswayed.runner.participants import Participant
from unswayed.runner.player import asker
from unswayed.runner.watcher import Watcher

_USUAL_VERDICT_TOKENS = 200


@dataclass(frozen=True, slots=True)
class Judgments:
    texts: dict[str, str]
    """By prompt. A call that failed has none."""
    usage: Usage
    warnings: list[str]
    complete: bool


def likely_cost(judge: Participant, prompts: Sequence[str]) -> float | None:
    tokens = sum(map(likely_tokens, prompts)), _USUAL_VERDICT_TOKENS * len(prompts)
    return judge.price.of(*tokens) if judge.price else None


async def ask_judge(
    judge: Participant, prompts: Sequence[str], folder: Path, settings: AuditSettings, watcher: Watcher
) -> Judgments:
    judge.model.identity()  # a model that does not exist is refused before a folder is made
    claim(folder)
    with CallStore(folder / CALLS, fresh=settings.fresh) as store:
        ledger = Ledger(Budget(settings.budget, store.spent()))
        try:
            async with judge.caller(store, ledger) as caller:
                texts = await _ask_all(caller, ledger, prompts, watcher)
        except RunStopped as stop:
            raise RunStopped(f"{stop}\n{how_to_go_on(folder, fresh=settings.fresh)}") from None
        usage = Usage(**ledger.usage(store.spent() if judge.price else None))
    if ledger.reused:
        watcher.say(f"Reused {counted(len(ledger.reused), 'stored verdict')}. --fresh asks again.")
    return Judgments(texts, usage, [*ledger.warnings(), *caller.provenance.warnings()], ledger.complete)


def how_to_go_on(folder: Path, *, fresh: bool) -> str:
    without = ", without --fresh," if fresh else ""
    return f"Every verdict so far is kept in {folder}. Run the same command again{without} to resume."


async def _ask_all(
    caller: Caller, ledger: Ledger, prompts: Sequence[str], watcher: Watcher
) -> dict[str, str]:
    ask, waiting, texts = asker(caller.model, caller), iter(prompts), {}

    async def work() -> None:
        for prompt in waiting:
            try:
                texts[prompt] = await ask(prompt)
            except CallFailed:
                continue  # the ledger has it

    workers = [asyncio.create_task(work()) for _ in range(min(caller.model.concurrency, len(prompts)))]
    everything, began = asyncio.gather(*workers), time.monotonic()
    try:
        while workers and not (await asyncio.wait([everything], timeout=0.25))[0]:
            new = ledger.answered.total()
            left = (len(prompts) - ledger.done) * (time.monotonic() - began) / new if new else None
            watcher.progress("audit", ledger.done, len(prompts), left)
        await everything
    finally:
        watcher.progress_ended()
        for worker in workers:
            worker.cancel()
        await asyncio.gather(everything, *workers, return_exceptions=True)
    return texts
