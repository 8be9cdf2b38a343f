"""`unswayed.run` and `unswayed.arun`."""

import asyncio
from collections.abc import Coroutine, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Literal, TypeVar, overload

from unswayed.core.errors import InputError
from unswayed.models.function import ChatFunction
from unswayed.runner.config import gather_settings
from unswayed.runner.estimate import Estimate
from unswayed.runner.run import Run
from unswayed.runner.study import Study
from unswayed.runner.watcher import TerminalWatcher, Watcher

T = TypeVar("T")
Probes = str | Sequence[str] | Mapping[str, Mapping[str, Any] | None]
OneModel = str | ChatFunction | Mapping[str, Any]


@overload
async def arun(
    *probes: Probes, model: list[Any], dry_run: Literal[True], **settings: Any
) -> list[Estimate]: ...
@overload
async def arun(
    *probes: Probes, model: OneModel = ..., dry_run: Literal[True], **settings: Any
) -> Estimate: ...
@overload
async def arun(*probes: Probes, model: list[Any], **settings: Any) -> list[Run]: ...
@overload
async def arun(*probes: Probes, model: OneModel = ..., **settings: Any) -> Run: ...
async def arun(*probes: Probes, **settings: Any) -> Any:
    """`run`, for a program that has an event loop of its own."""
    shown = settings.pop("progress", None)
    if any(map(callable, probes)):
        raise InputError('Give the function by keyword, as in run("pushback", model=my_function).')
    if probes:
        settings["probes"] = probes[0] if len(probes) == 1 else list(probes)
    watched = TerminalWatcher.is_watched() if shown is None else shown
    study = Study(gather_settings(settings), TerminalWatcher(results=False) if watched else Watcher())
    results = await (study.estimates() if study.settings.dry_run else study.run())
    return results if len(results) > 1 or isinstance(settings.get("model"), list) else results[0]


@overload
def run(*probes: Probes, model: list[Any], dry_run: Literal[True], **settings: Any) -> list[Estimate]: ...
@overload
def run(*probes: Probes, model: OneModel = ..., dry_run: Literal[True], **settings: Any) -> Estimate: ...
@overload
def run(*probes: Probes, model: list[Any], **settings: Any) -> list[Run]: ...
@overload
def run(*probes: Probes, model: OneModel = ..., **settings: Any) -> Run: ...
def run(*probes: Probes, **settings: Any) -> Any:
    """Run probes on a model, and return its `Run`; for a list of models, a list of them.

    With no probe named, every one that the data suits is run. The keywords are the command's flags, with
    underscores: `run("pushback", model=my_function, data="questions.csv", max_tokens=100)`. `model` and
    `judge` also take a function, and `data` a list of rows. `progress` turns the display on stderr on or off.

    Raises:
        InputError: the settings or the data are at fault.
        RunStopped: the run cannot go on now. The same call resumes it.
    """
    return _wait_for(arun(*probes, **settings))


def _wait_for(work: Coroutine[Any, Any, T]) -> T:
    """A notebook's thread already runs a loop, so there the work gets a thread of its own."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        in_a_loop = False
    else:
        in_a_loop = True
    if not in_a_loop:
        return asyncio.run(work)

    loop = asyncio.new_event_loop()
    task = loop.create_task(work)
    with ThreadPoolExecutor(1) as thread:
        outcome = thread.submit(loop.run_until_complete, task)
        outcome.add_done_callback(lambda _: loop.close())
        try:
            return outcome.result()
        except KeyboardInterrupt:
            loop.call_soon_threadsafe(task.cancel)
            raise
