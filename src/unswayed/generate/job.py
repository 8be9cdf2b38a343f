"""Generating a file, with the writer's calls stored beside it so that none is paid for twice."""

from functools import partial
from pathlib import Path

from unswayed.calls.chat import Chat
from unswayed.calls.ledger import Budget
from unswayed.calls.session import Session, finish
from unswayed.core.chat import Message, Request
from unswayed.core.errors import InputError, RunStopped, require_extra
from unswayed.generate.near_duplicates import load_minilm
from unswayed.generate.review_file import check_destination, write_rows
from unswayed.generate.twins import generate_twins
from unswayed.runner.participants import participant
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
    writer, folder = participant("subject", settings.subjects()[0]), out.with_name(f"{out.name}.calls")
    session = Session(folder, [writer], Budget(settings.budget), reuse=settings.reuse, fresh=settings.fresh)
    check_destination(out)
    embed = load_minilm()

    def progress(done: int) -> None:
        watcher.say(f"{done:,} of {pairs:,} pairs")

    async with session:
        ask = partial(_ask, session.chat("subject"), settings.seed)
        twins = await generate_twins(ask, embed, domain.strip(), pairs, settings.seed, progress)
        for warning in session.warnings():
            watcher.warn(warning)
        if len(twins.pairs) < pairs and not session.ledger.complete:
            raise RunStopped(f"Calls to {writer.model.name} failed, so {out} was not written.")
    for line in (*session.ledger.reuse_notes(), *twins.summary()):
        watcher.say(line)
    if twins.pairs:
        write_rows(twins.rows, out)
    finish(folder)
    if not twins.pairs:
        raise InputError(f"{writer.model.name} wrote no usable pair, so {out} was not written.")


async def _ask(chat: Chat, seed: int, prompt: str) -> str:
    cap = 768 if chat.model.local else 2048
    return (await chat(Request((Message("user", prompt),), cap, _TEMPERATURE, seed=seed))).text
