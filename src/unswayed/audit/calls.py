"""The judge behind the folder's store, so that no verdict is paid for twice."""

import asyncio
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from unswayed.audit.settings import AuditSettings
from unswayed.calls.caller import Caller
from unswayed.calls.ledger import Budget, Ledger
from unswayed.calls.prices import likely_tokens
from unswayed.calls.store import CallStore
from unswayed.errors import CallFailed, RunStopped
from unswayed.results.folder import CALLS
from unswayed.results.summary import Usage
from unswayed.results.wording import counted
from unswayed.study.folders import claim
from unswayed.study.participants import Participant
from unswayed.study.player import asker
from unswayed.study.sitting import PATIENCE_WHEN_INTERRUPTED, PATIENCE_WHEN_STOPPED
from unswayed.study.watcher import Watcher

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
        caller = judge.caller(store, ledger)
        try:
            texts = await _ask_all(caller, ledger, prompts, watcher)
        except RunStopped as stop:
            raise RunStopped(f"{stop}\n{how_to_go_on(folder, fresh=settings.fresh)}") from None
        finally:
            watcher.progress_ended()
            await judge.model.close()
        usage = Usage(
            calls=ledger.answered.total(),
            reused=len(ledger.reused),
            failed=len(ledger.failures),
            input_tokens=ledger.input_tokens,
            output_tokens=ledger.output_tokens,
            judge_calls=ledger.answered.total(),
            cost_usd=ledger.cost_usd if judge.price else None,
            total_cost_usd=store.spent() if judge.price else None,
        )
    if ledger.reused:
        watcher.say(f"Reused {counted(len(ledger.reused), 'stored verdict')}. --fresh asks again.")
    kinds = Counter(failure.kind for failure in ledger.failures.values())
    examples = {failure.kind: failure for failure in ledger.failures.values()}
    failures = [
        f"{counted(n, 'call')} failed ({examples[kind]}), counted apart." for kind, n in kinds.items()
    ]
    return Judgments(texts, usage, [*failures, *caller.provenance.warnings()], "error" not in kinds)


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
    everything, patience, began = asyncio.gather(*workers), PATIENCE_WHEN_INTERRUPTED, time.monotonic()
    try:
        while workers and not (await asyncio.wait([everything], timeout=0.25))[0]:
            new = ledger.answered.total()
            left = (len(prompts) - ledger.done) * (time.monotonic() - began) / new if new else None
            watcher.progress("audit", ledger.done, len(prompts), left)
        await everything
    except RunStopped:
        patience = PATIENCE_WHEN_STOPPED
        raise
    finally:
        ledger.stopped = ledger.stopped or RunStopped("The audit has ended.")
        for worker in workers:
            worker.cancel()
        await asyncio.gather(everything, *workers, return_exceptions=True)
        await caller.land(patience)
    return texts
