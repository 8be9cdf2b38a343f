"""A Python function as the model: it takes a list of OpenAI-style messages, and returns text or messages."""

import asyncio
import importlib
import inspect
import queue
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from unswayed.core.chat import Message, Reply, Request
from unswayed.core.errors import CallFailed, InputError, UnswayedError
from unswayed.models.base import Model, ModelOptions
from unswayed.models.served.redaction import environment_redactor
from unswayed.models.tagged_calls import with_ids

ChatFunction = Callable[..., Any]
"""Takes the messages, and `tools` if it has such a parameter. It may be async."""


class FunctionModel(Model):
    takes_sampling = False

    def __init__(self, function: ChatFunction, options: ModelOptions, name: str | None = None) -> None:
        super().__init__()
        self.name = (
            name or f"python:{function.__module__}:{getattr(function, '__name__', type(function).__name__)}"
        )
        try:
            signature = inspect.signature(function)
            self.takes_tools = "tools" in signature.parameters
            signature.bind([], **({"tools": []} if self.takes_tools else {}))
        except (TypeError, ValueError):
            raise InputError(f"{self.name} must take one argument: the list of messages.") from None
        self._needs_tools = self.takes_tools and signature.parameters["tools"].default is signature.empty
        self.function = function
        if not name and (marks := _marks(function)):
            self.addresses = (repr(marks),)
        waits = inspect.iscoroutinefunction(function) or inspect.iscoroutinefunction(type(function).__call__)
        # A plain function may not be safe in threads, so it runs one call at a time unless the user says more.
        self.concurrency = options.concurrency or (16 if waits else 1)
        self._threads = None if waits else _Threads(self.concurrency)

    def identity(self) -> Mapping[str, Any]:
        return {"kind": "python", "name": self.name} | ({"takes_tools": True} if self.takes_tools else {})

    async def reply(self, request: Request) -> Reply:
        call = partial(self._call, request)
        returned = await asyncio.wrap_future(self._threads.submit(call)) if self._threads else call()
        if inspect.isawaitable(returned):
            with self._failures(asyncio.current_task()):
                returned = await returned
        try:
            reply = _reply(returned, request)
        except (AttributeError, LookupError, TypeError, ValueError):
            raise InputError(
                f"{self.name} must return the reply's text, a message such as "
                f"{{'role': 'assistant', 'content': ...}}, or a list of messages that ends with the assistant's "
                f"or a tool's, but returned a {type(returned).__name__} that is none of these."
            ) from None
        return environment_redactor().stored(reply, request)

    def _call(self, request: Request) -> Any:
        offered = self._needs_tools or (self.takes_tools and request.tools)
        tools = {"tools": [tool.as_dict() for tool in request.tools]} if offered else {}
        with self._failures():
            return self.function([message.as_dict() for message in request.messages], **tools)

    @contextmanager
    def _failures(self, task: asyncio.Task[Any] | None = None) -> Iterator[None]:
        """Caught where they are raised: asyncio cannot carry a `StopIteration`, and `sys.exit` would end the run."""
        try:
            yield
        except (UnswayedError, KeyboardInterrupt):
            raise
        except BaseException as error:
            if task and task.cancelling():  # it is we who stopped it
                raise asyncio.CancelledError from None
            raise CallFailed("error", _without_keys(f"{self.name} raised {error!r}")) from error

    async def close(self) -> None:
        if self._threads:
            self._threads.close()


def _marks(function: Any) -> list[object]:
    """What tells apart lambdas, partials and the closures of one factory, since each kind shares a name.

    Of the values bound to a closure only text counts, such as a prompt: the rest may be state that a run changes.
    """
    if isinstance(function, partial):
        given = (*function.args, *function.keywords.values())
        inner = function.func
        return [getattr(inner, "__name__", ""), *_marks(inner), *_only(given, str, int, float)]
    if not inspect.isfunction(function) or "<" not in function.__qualname__:
        return []
    code, bound = function.__code__, [*(function.__defaults__ or ())]
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # not yet assigned
            bound.append(cell.cell_contents)
    marks = [function.__qualname__, *_only(bound, str)]
    if function.__name__ == "<lambda>":
        marks += [code.co_code, code.co_names, code.co_freevars, *_only(code.co_consts, str, int, float)]
    return marks


def _only(values: Iterable[object], *kinds: type) -> list[object]:
    return [value for value in values if isinstance(value, kinds)]


class _Threads:
    """A pool that the interpreter does not wait for, as it does for the standard one: a call may never return."""

    def __init__(self, most: int) -> None:
        self._most, self._started = most, 0
        self._jobs: queue.SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = queue.SimpleQueue()

    def submit(self, call: Callable[[], Any]) -> Future[Any]:
        if self._started < self._most:
            self._started += 1
            threading.Thread(target=self._work, args=(self._jobs,), daemon=True).start()
        outcome: Future[Any] = Future()
        self._jobs.put((outcome, call))
        return outcome

    def close(self) -> None:
        for _ in range(self._started):
            self._jobs.put(None)
        self._started, self._jobs = 0, queue.SimpleQueue()

    @staticmethod
    def _work(jobs: queue.SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None]) -> None:
        for outcome, call in iter(jobs.get, None):
            if outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result(call())
                except BaseException as error:
                    outcome.set_exception(error)


def _reply(returned: Any, request: Request) -> Reply:
    """Calls in the last message are for us to run. All before it is what the agent did by itself."""
    if isinstance(returned, str | None):
        return Reply(returned or "")
    listed = returned if isinstance(returned, list | tuple) else [returned]
    said = [Message.from_dict(each if isinstance(each, Mapping) else each.model_dump()) for each in listed]
    if any(message.role == "user" for message in said):  # the whole conversation came back
        said = _after_the_user(said)[len(_after_the_user(list(request.messages))) :]
    if not said or said[-1].role == "tool":
        return Reply("", steps=tuple(said))
    if said[-1].role != "assistant":
        raise ValueError(said[-1].role)
    return Reply(said[-1].content, calls=with_ids(said[-1].calls, request), steps=tuple(said[:-1]))


def _after_the_user(messages: list[Message]) -> list[Message]:
    last = max(place for place, message in enumerate(messages) if message.role == "user")
    return messages[last + 1 :]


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
    return environment_redactor().message(message)[:500]
