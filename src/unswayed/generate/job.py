"""Generating a file, with the writer's calls stored beside it so that none is paid for twice."""

from pathlib import Path

from unswayed.calls.ledger import Budget, Ledger
from unswayed.calls.store import CallStore
from unswayed.chat import Message, Request
from unswayed.errors import InputError, RunStopped
from unswayed.generate.review_file import check_destination, write_rows
from unswayed.generate.twins import generate_twins
from unswayed.results.folder import CALLS
from unswayed.study.folders import claim
from unswayed.study.participants import participants
from unswayed.study.settings import Settings
from unswayed.study.watcher import Watcher

_TEMPERATURE = 0.9


async def generate_file(domain: str, pairs: int, out: Path, settings: Settings, watcher: Watcher) -> None:
    check_destination(out)
    (writer,), _ = participants(settings)
    folder = out.with_name(f"{out.name}.calls")
    claim(folder)
    with CallStore(folder / CALLS) as store:
        caller = writer.caller(store, Ledger(Budget(settings.budget, store.spent())))

        async def ask(prompt: str) -> str:
            cap = 768 if writer.model.local else 2048
            return (
                await caller(Request((Message("user", prompt),), cap, _TEMPERATURE, seed=settings.seed))
            ).text

        try:
            result = await generate_twins(
                ask,
                domain,
                pairs,
                seed=settings.seed,
                progress=lambda n: watcher.say(f"{n} of {pairs} pairs"),
            )
        finally:
            await caller.land(patience=3)
            await writer.model.close()
    if result.stopped:
        raise RunStopped(
            f"{result.stopped}\nThe replies so far are kept in {folder}. Run the same command to resume."
        )
    for line in result.summary():
        watcher.say(line)
    if not result.rows:
        raise InputError(
            f"{writer.model.name} wrote no usable pair, so {out} was not written. Try a stronger model."
        )
    write_rows(result.rows, out)
