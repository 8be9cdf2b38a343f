"""How long a run on local weights will take, judged by the speed of its first steps."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from unswayed.calls.session import Session
from unswayed.runner.forecast import Forecast
from unswayed.runner.watcher import Watcher, duration

_WORTH_SAYING_SECONDS = 120
_SHORT_THOUGHT = 150


@contextmanager
def saying_how_long(
    session: Session, forecasts: Sequence[Forecast], watcher: Watcher, at_worst: str = ""
) -> Iterator[None]:
    """`at_worst` is whatever else the longer figure supposes."""
    model, loads = session.chats["subject"].model, [forecast.loads["subject"] for forecast in forecasts]

    async def say() -> None:
        while not (speed := model.tokens_a_second):  # noqa: ASYNC110 (it is set by another thread)
            await asyncio.sleep(0.5)
        calls = sum(load.calls for load in loads)
        to_do = max(0, 1 - len(session.ledger.reused) / calls)
        short_thought = min(model.reasoning_tokens, _SHORT_THOUGHT)
        least = sum(load.new_input_tokens + load.output_tokens + load.calls * short_thought for load in loads)
        most = sum(
            load.most_new_input_tokens + load.most_output_tokens + load.most_calls * model.reasoning_tokens
            for load in loads
        )
        if to_do * most / speed >= _WORTH_SAYING_SECONDS:
            watcher.say(
                f"This machine computes about {speed:,.0f} tokens a second, so the run will take "
                f"{duration(to_do * least / speed)} if replies are short, and {duration(to_do * most / speed)} "
                f"if {at_worst}all {'reasoning and ' if model.reasoning_tokens else ''}replies fill their caps."
            )

    waiting = asyncio.create_task(say()) if model.local else None
    try:
        yield
    finally:
        if waiting:
            waiting.cancel()
