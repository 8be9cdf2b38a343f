"""Short ways to make and ask a served model."""

import asyncio

from unswayed.core.chat import Message, Request
from unswayed.models.base import METER, Meter

KEY = "sk-test-9f8e7d6c5b4a39281706"


def request(*turns, system=None, max_tokens=2048, **settings):
    """A request whose turns alternate between the user and the assistant."""
    messages = [Message("system", system)] if system else []
    messages += [Message(("user", "assistant")[n % 2], turn) for n, turn in enumerate(turns or ["Hello"])]
    return Request(tuple(messages), max_tokens, **settings)


async def ask_many(model, count, **settings):
    """The replies to "q0", "q1" and so on, asked at once. A failure stands in its reply's place."""
    calls = (model.reply(request(f"q{n}", group=f"item{n}", **settings)) for n in range(count))
    return await asyncio.gather(*calls, return_exceptions=True)


def metered():
    """The list that gets this task's billed attempts of no use."""
    wasted = []
    METER.set(Meter(wasted.append))
    return wasted


def echo(messages):
    return messages[-1]["content"]


def first(*faults):
    """A hook that gives these answers to the first requests, and then lets the script speak."""
    left = list(faults)
    return lambda *received: left.pop(0) if left else None
