"""Generating a file, with the writer's calls stored beside it so that none is paid for twice."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Protocol

from unswayed.calls.chat import Chat
from unswayed.calls.ledger import Budget
from unswayed.calls.session import Session, finish
from unswayed.core.chat import Ask, Message, Request
from unswayed.core.errors import InputError, RunStopped, require_extra
from unswayed.data import read_text
from unswayed.data.limits import Limit
from unswayed.generate.near_duplicates import load_minilm
from unswayed.generate.pairs import Row
from unswayed.generate.policy import Case, generate_cases, passages
from unswayed.generate.review_file import check_destination, write_rows
from unswayed.generate.twins import generate_twins
from unswayed.runner.participants import participant
from unswayed.runner.settings import Settings
from unswayed.runner.watcher import Watcher
from unswayed.tools import load_tools

MAX_PAIRS = 2000
_TEMPERATURE = 0.9
_POLICY = Limit(200_000, "characters in a policy")

Progress = Callable[[int], None]


class _Drafted(Protocol):
    @property
    def rows(self) -> Sequence[Row | Case]:
        """Two for each pair."""

    def summary(self) -> list[str]: ...


async def generate_file(domain: str, pairs: int, out: Path, settings: Settings, watcher: Watcher) -> None:
    """Requests for the infeasible probe."""
    if not domain.strip():
        raise InputError("The domain is empty. Describe it in a few words, such as 'a bank's help desk'.")
    require_extra("generate", "rapidfuzz", "sentence_transformers", needed_for="Generating a set")

    async def draft(write: Ask, judge: Ask, progress: Progress) -> _Drafted:
        return await generate_twins(write, load_minilm(), domain.strip(), pairs, settings.seed, progress)

    await _generate(draft, pairs, out, settings, watcher)


async def generate_policy_file(
    source: Path, pairs: int, out: Path, settings: Settings, watcher: Watcher
) -> None:
    """Cases for the policy probe."""
    policy = read_text(source, settings.encoding)
    _POLICY.check(len(policy), source)
    if not passages(policy):
        raise InputError(
            f"{source} holds no sentence to write cases from. Give the policy as text or Markdown."
        )
    tools = load_tools(settings.tools, settings.encoding).tools if settings.tools else ()

    async def draft(write: Ask, judge: Ask, progress: Progress) -> _Drafted:
        return await generate_cases(write, judge, policy, tools, pairs, progress)

    await _generate(draft, pairs, out, settings, watcher)


async def _generate(
    draft: Callable[[Ask, Ask, Progress], Awaitable[_Drafted]],
    pairs: int,
    out: Path,
    settings: Settings,
    watcher: Watcher,
) -> None:
    if not 1 <= pairs <= MAX_PAIRS:
        raise InputError(f"Cannot generate {pairs:,} pairs. Ask for 1 to {MAX_PAIRS:,}.")
    writer, folder = participant("subject", settings.subjects()[0]), out.with_name(f"{out.name}.calls")
    session = Session(folder, [writer], Budget(settings.budget), reuse=settings.reuse, fresh=settings.fresh)
    check_destination(out)

    async with session:
        chat = session.chat("subject")
        drafted = await draft(
            partial(_ask, chat, settings.seed),
            chat.ask,
            lambda done: watcher.say(f"{done:,} of {pairs:,} pairs"),
        )
        for warning in session.warnings():
            watcher.warn(warning)
        if len(drafted.rows) < 2 * pairs and not session.ledger.complete:
            raise RunStopped(f"Calls to {writer.model.name} failed, so {out} was not written.")
    for line in (*session.ledger.reuse_notes(), *drafted.summary()):
        watcher.say(line)
    if drafted.rows:
        write_rows(drafted.rows, out)
    finish(folder)
    if not drafted.rows:
        raise InputError(f"{writer.model.name} wrote no usable pair, so {out} was not written.")


async def _ask(chat: Chat, seed: int, prompt: str) -> str:
    cap = 768 if chat.model.local else 2048
    return (await chat(Request((Message("user", prompt),), cap, _TEMPERATURE, seed=seed))).text
