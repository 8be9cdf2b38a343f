"""A Python function as the model: it takes a list of `{"role", "content"}` and returns text."""

import asyncio
import importlib
import inspect
import os
import sys
from collections.abc import Awaitable, Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from unswayed.core.chat import Reply, Request
from unswayed.core.errors import CallFailed, InputError, UnswayedError
from unswayed.models.base import Model, ModelOptions
from unswayed.models.fingerprint import fingerprint
from unswayed.models.served.redaction import Redactor

ChatFunction = Callable[[list[dict[str, str]]], str | Awaitable[str]]


class FunctionModel(Model):
    takes_sampling = False

    def __init__(self, function: ChatFunction, options: ModelOptions, name: str | None = None) -> None:
        super().__init__()
        self.name = (
            name or f"python:{function.__module__}:{getattr(function, '__name__', type(function).__name__)}"
        )
        try:
            inspect.signature(function).bind([])
        except (TypeError, ValueError):
            raise InputError(f"{self.name} must take one argument: the list of messages.") from None
        self._function = function
        self._source = fingerprint(function)
        waits = inspect.iscoroutinefunction(function) or inspect.iscoroutinefunction(type(function).__call__)
        # A plain function may not be safe in threads, so it runs one call at a time unless the user says more.
        self.concurrency = options.concurrency or (16 if waits else 1)
        self._threads = None if waits else ThreadPoolExecutor(self.concurrency)

    def identity(self) -> Mapping[str, Any]:
        return {"kind": "python", "source": self._source}

    async def reply(self, request: Request) -> Reply:
        messages = [message.as_dict() for message in request.messages]
        if self._threads:
            text = await asyncio.get_running_loop().run_in_executor(self._threads, self._call, messages)
        else:
            text = self._call(messages)
        if inspect.isawaitable(text):
            with self._failures():
                text = await text
        if not isinstance(text, str | None):
            raise InputError(
                f"{self.name} must return the reply's text, but returned a {type(text).__name__}."
            )
        return Reply((text or "").encode(errors="replace").decode())

    def _call(self, messages: list[dict[str, str]]) -> str | Awaitable[str]:
        with self._failures():
            return self._function(messages)

    @contextmanager
    def _failures(self) -> Iterator[None]:
        """Caught where they are raised: asyncio cannot carry a `StopIteration`, and `sys.exit` would end the run."""
        try:
            yield
        except UnswayedError:
            raise
        except (Exception, SystemExit) as error:
            raise CallFailed("error", _without_keys(f"{self.name} raised {error!r}")) from error

    async def close(self) -> None:
        if self._threads:
            self._threads.shutdown(wait=False, cancel_futures=True)


def import_function(name: str) -> ChatFunction:
    """`module:function`, where the module may also be a file in or under the working directory."""
    module, _, attribute = name.rpartition(":")
    if not module or not attribute:
        raise InputError(f"'python:{name}' must name a module and a function, as in python:my_module:chat.")
    folder = Path.cwd()
    if module.endswith(".py"):
        folder, module = Path(module).resolve().parent, Path(module).stem
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))
    try:
        function: ChatFunction | None = getattr(importlib.import_module(module), attribute, None)
    except (Exception, SystemExit) as error:
        raise InputError(_without_keys(f"Cannot import '{module}' for python:{name}: {error!r}")) from error
    if not callable(function):
        raise InputError(f"The module '{module}' has no function '{attribute}'.")
    return function


def _without_keys(message: str) -> str:
    """We cannot know which keys the function uses, so all that the environment holds are hidden."""
    keys = [
        value
        for name, value in os.environ.items()
        if name.endswith(("_KEY", "_TOKEN", "_SECRET", "_PASSWORD"))
    ]
    return Redactor(keys).message(message)[:500]
