"""Putting many single prompts to one participant, as `audit` and `tune` do."""

from collections.abc import Sequence

from unswayed.calls.session import Session
from unswayed.core.chat import Message, Reply, Request
from unswayed.core.errors import CallFailed, SessionLost
from unswayed.runner.play import in_order
from unswayed.runner.watcher import Watcher, showing_progress


async def ask_all(
    session: Session, role: str, prompts: Sequence[str], cap: int, watcher: Watcher, system: str | None = None
) -> dict[str, Reply]:
    """The replies by prompt. A call that failed has none, and the session counts it."""
    chat, replies = session.chat(role), {}
    opening = [Message("system", system)] if system else []

    async def ask(prompt: str) -> None:
        try:
            replies[prompt] = await chat(
                Request((*opening, Message("user", prompt)), cap, group=prompt[:200])
            )
        except SessionLost as lost:
            chat.fail(prompt, lost.failure or CallFailed("error", "the session was lost"))
        except CallFailed:
            return

    for line in session.opening_notes():
        watcher.say(line)
    with showing_progress(watcher, chat.model.name, session.ledger, len(prompts), len(prompts)):
        await in_order(ask, prompts, chat.model.concurrency, lambda *_: None)
    return replies
