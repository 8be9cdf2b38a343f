"""How long a run on local weights will take, judged by the speed of its first steps."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from unswayed.calls.session import Session
from unswayed.models.base import Model
from unswayed.runner.forecast import Forecast, Load
from unswayed.runner.watcher import Watcher, duration

_WORTH_SAYING_SECONDS = 120
_SHORT_THOUGHT = 150


@contextmanager
def saying_how_long(
    session: Session, forecasts: Sequence[Forecast], watcher: Watcher, at_worst: str = ""
) -> Iterator[None]:
    """Of each local model that takes part. `at_worst` is whatever else the longer figure supposes."""

    async def say(model: Model, loads: Sequence[Load]) -> None:
        while not (speed := model.tokens_a_second):  # noqa: ASYNC110 (it is set by another thread)
            await asyncio.sleep(0.5)
        to_do = max(0, 1 - len(session.ledger.reused) / sum(forecast.calls for forecast in forecasts))
        short_thought = min(model.reasoning_tokens, _SHORT_THOUGHT)
        least = sum(load.new_input_tokens + load.output_tokens + load.calls * short_thought for load in loads)
        most = sum(
            load.most_new_input_tokens + load.most_output_tokens + load.most_calls * model.reasoning_tokens
            for load in loads
        )
        if to_do * most / speed >= _WORTH_SAYING_SECONDS:
            watcher.say(
                f"{model.name} computes about {speed:,.0f} tokens a second here, so its calls will take "
                f"{duration(to_do * least / speed)} if replies are short, and {duration(to_do * most / speed)} "
                f"if {at_worst}all {'reasoning and ' if model.reasoning_tokens else ''}replies fill their caps."
            )

    loads: dict[Model, list[Load]] = {}
    for role, chat in session.chats.items():
        if chat.model.local:
            loads.setdefault(chat.model, []).extend(
                each.loads[role] for each in forecasts if role in each.loads
            )
    waiting = [asyncio.create_task(say(*each)) for each in loads.items()]
    try:
        yield
    finally:
        for task in waiting:
            task.cancel()
