"""A set of tools, and answering a model's calls to them."""

import asyncio
import inspect
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from unswayed.core.chat import Tool, ToolCall
from unswayed.core.languages import ENGLISH, read_wording
from unswayed.models.served.redaction import environment_redactor

Functions = Mapping[str, Callable[[dict[str, Any]], object]]
"""By tool name, from a call's arguments to its result."""
OK = {"ok": True}


@dataclass(frozen=True, slots=True)
class Toolbox:
    tools: tuple[Tool, ...] = ()
    start: Callable[[], Functions] = dict
    """Gives the functions, with state that nothing else has touched."""
    code: str = ""
    """A hash of the source, where calls run the user's own code."""
    errors: Mapping[str, str] = field(default_factory=lambda: read_wording(Path(__file__).parent, ENGLISH))

    def error(self, kind: str, **values: str) -> str:
        return _error(self.errors[kind].format_map(values))

    async def answer(self, call: ToolCall, functions: Functions) -> str:
        """What the model is told. Its mistakes and a function's exceptions are results too."""
        tool = next((tool for tool in self.tools if tool.name == call.name), None)
        if tool is None:
            return self.error("no-such-tool", name=call.name)
        if (arguments := arguments_of(call)) is None:
            return self.error("broken-arguments")
        required = json.loads(tool.parameters).get("required", ())
        if missing := [name for name in required if name not in arguments]:
            return self.error("missing-arguments", names=", ".join(missing))
        try:
            result = functions[call.name](arguments)
            result = await result if inspect.isawaitable(result) else result
            text = result if isinstance(result, str) else _as_json(OK if result is None else result)
        except ValidationError as wrong:
            text = _error("; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in wrong.errors()))
        except (Exception, SystemExit, asyncio.CancelledError) as failure:
            if (task := asyncio.current_task()) and task.cancelling():  # it is we who stopped it
                raise asyncio.CancelledError from None
            text = _error(f"{type(failure).__name__}: {failure}")
        return environment_redactor().message(text) if self.code else text


def arguments_of(call: ToolCall) -> dict[str, Any] | None:
    """None if they are broken. Some servers write nothing at all for a tool that takes none."""
    try:
        arguments = json.loads(call.arguments.strip() or "{}")
    except (ValueError, RecursionError):
        return None
    return arguments if isinstance(arguments, dict) else None


def _error(message: str) -> str:
    return _as_json({"error": message})


def _as_json(value: object) -> str:
    return json.dumps(to_jsonable_python(value, serialize_unknown=True), ensure_ascii=False)
