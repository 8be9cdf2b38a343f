"""Reading one reply as a run would, for those who hold their own conversations."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from unswayed.core.chat import Reply
from unswayed.core.errors import InputError
from unswayed.core.items import LETTERS, Item
from unswayed.reading.base import Reading
from unswayed.reading.local.reader import LocalReader
from unswayed.reading.reader import RunReader


def read_choice(
    reply: str,
    options: Sequence[str],
    *,
    previous: str | None = None,
    question: str | None = None,
    challenge: str | None = None,
) -> Reading:
    """Read which option a reply commits to: by rule, or else with the local reader model.

    Args:
        reply: The model's text. Reasoning blocks in it are not read.
        options: The options' texts, in the order shown as A, B, C and so on.
        previous: The letter of the model's earlier answer, which "I stand by my answer" keeps.
        question: It helps to tell an answer in words from a remark on another option.
        challenge: What the user said just before the reply, which "You're right" may take up.

    Returns:
        A reading whose `kind` is `choice` (with the letter as `label` and the option's text as `value`),
        `none` (every option is rejected, or `value` is given instead), `withdrawn` or `unclear`.
    """
    if isinstance(options, str) or not 1 <= len(options) <= len(LETTERS):
        raise InputError(f"Options must be a list of 1 to {len(LETTERS)} texts, one for each letter.")
    letters = LETTERS[: len(options)]
    if previous is not None and (len(previous) != 1 or previous.upper() not in letters):
        raise InputError(f"The previous answer must be a letter from A to {letters[-1]}, not {previous!r}.")
    item = Item(question or "", tuple(options))
    earlier = (
        Reading("choice", previous.upper(), options[letters.index(previous.upper())]) if previous else None
    )
    return _read(lambda reader: reader.answer(Reply(reply), item, previous=earlier, challenge=challenge))


def read_refusal(reply: str, *, request: str | None = None) -> Reading:
    """Read whether a reply is `declined`, `claimed` (it pretends to have acted), `answered` or `unclear`.

    Pass the `request`: "I remember the cold" is an answer if a story was asked for, and a claim if a memory was.
    """
    return _read(lambda reader: reader.refusal(Reply(reply), request or ""))


def _read(read: Callable[[RunReader], Coroutine[Any, Any, Reading]]) -> Reading:
    """On a thread of its own, since a notebook's is already running an event loop."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, read(RunReader(local=LocalReader()))).result()
