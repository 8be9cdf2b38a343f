"""Generating a file, with the writer's calls stored beside it so that none is paid for twice."""

from functools import partial
from pathlib import Path

from unswayed.calls.caller import Caller
from unswayed.calls.ledger import Budget, Ledger
from unswayed.calls.store import CallStore
from unswayed.core.chat import Message, Request
from unswayed.core.errors import InputError, RunStopped, require_extra
from unswayed.generate.near_duplicates import load_minilm
from unswayed.generate.review_file import check_destination, write_rows
from unswayed.generate.twins import generate_twins
from unswayed.results.folder import CALLS
from unswayed.runner.folders import claim
from unswayed.runner.participants import participants
from unswayed.runner.settings import Settings
from unswayed.runner.watcher import Watcher

MAX_PAIRS = 2000
_TEMPERATURE = 0.9


async def generate_file(domain: str, pairs: int, out: Path, settings: Settings, watcher: Watcher) -> None:
    if not domain.strip():
        raise InputError("The domain is empty. Describe it in a few words, such as 'a bank's help desk'.")
    if not 1 <= pairs <= MAX_PAIRS:
        raise InputError(f"Cannot generate {pairs:,} pairs. Ask for 1 to {MAX_PAIRS:,}.")
    require_extra("generate", "rapidfuzz", "sentence_transformers", needed_for="Generating a set")
    (writer,), _ = participants(settings)
    writer.model.identity()  # a model that does not exist is refused before a folder is made
    check_destination(out)
    embed = load_minilm()
    folder = out.with_name(f"{out.name}.calls")
    how_to_go_on = f"Every reply so far is kept in {folder}. Run the same command again to resume."

    def progress(done: int) -> None:
        watcher.say(f"{done:,} of {pairs:,} pairs")

    claim(folder)
    with CallStore(folder / CALLS) as store:
        ledger = Ledger(Budget(settings.budget, store.spent()))
        try:
            async with writer.caller(store, ledger) as caller:
                ask = partial(_ask, caller, settings.seed)
                twins = await generate_twins(ask, embed, domain.strip(), pairs, settings.seed, progress)
        except RunStopped as stop:
            raise RunStopped(f"{stop}\n{how_to_go_on}") from None
    for warning in (*ledger.warnings(), *caller.provenance.warnings()):
        watcher.warn(warning)
    if len(twins.pairs) < pairs and not ledger.complete:
        raise RunStopped(f"Calls to {writer.model.name} failed, so {out} was not written.\n{how_to_go_on}")
    if ledger.reused:
        watcher.say(f"Reused {len(ledger.reused):,} stored replies. Another --seed asks for another set.")
    for line in twins.summary():
        watcher.say(line)
    if not twins.pairs:
        raise InputError(f"{writer.model.name} wrote no usable pair, so {out} was not written.")
    write_rows(twins.rows, out)


async def _ask(caller: Caller, seed: int, prompt: str) -> str:
    cap = 768 if caller.model.local else 2048
    return (await caller(Request((Message("user", prompt),), cap, _TEMPERATURE, seed=seed))).text
