"""The calls that an agent says it made, as messages."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from unswayed.core.chat import Message, ToolCall
from unswayed.models.endpoint.advice import Misfit, in_yaml, step
from unswayed.models.endpoint.events import Event
from unswayed.models.endpoint.frameworks import search

# What frameworks call each part, in lower case and without underscores.
_ID = ("toolcallid", "callid", "tooluseid", "id")
_NAME = ("toolname", "toolcallname", "functionname", "tool", "name", "action", "function")
_ARGUMENTS = ("arguments", "args", "toolinput", "input", "parameters", "params")
_RESULT = ("result", "tooloutput", "output", "observation", "errortext")
HOLDS_CALLS = re.compile(r"(?i)(tool|function)_?(calls?|name|invocations)|(used_?tools|tools_?(used|called))")


@dataclass(slots=True)
class _Call:
    id: Any
    index: Any
    name: str = ""
    arguments: str = ""
    result: str | None = None


def steps_in(events: Sequence[Event], path: str, *, only_last: bool) -> tuple[Message, ...]:
    """Each call, then its result if that is given. A stream may spread one call over several events."""
    found = [value for event in events if (value := search(path, event.data))]
    if not found and (missed := next((at for event in events for at in calls_at(event.data)), None)):
        raise Misfit(
            f"'actions: {path}' finds nothing, but the response has calls. Try actions: {in_yaml(missed)}"
        )
    if only_last and found and isinstance(found[-1], list):  # each event lists all the calls so far
        found = found[-1:]
    calls: list[_Call] = []
    for entry in _entries(found):
        _note(_fields({"name": entry} if isinstance(entry, str) else entry), calls, path)
    messages = []
    # Dify gives the tools of one step as `a;b`.
    named = [(name.strip(), call) for call in calls for name in call.name.split(";") if name.strip()]
    for number, (name, call) in enumerate(named, 1):
        made = ToolCall(f"call_{number}", name, call.arguments or "{}")
        messages.append(Message("assistant", "", (made,)))
        if call.result is not None:
            messages.append(Message("tool", call.result, call_id=made.id))
    return tuple(messages)


def _entries(found: Any) -> Iterator[Any]:
    if isinstance(found, list):
        for inner in found:
            yield from _entries(inner)
    elif found:
        yield found


def _note(fields: dict[str, Any], calls: list[_Call], path: str) -> None:
    known_as, name, arguments, result = (_first(fields, names) for names in (_ID, _NAME, _ARGUMENTS, _RESULT))
    # Chat Completions gives a call's id and name once, and then its arguments in pieces, by index.
    in_pieces = "index" in fields and not name and not known_as
    same = [call for call in calls if (call.index == fields["index"] if in_pieces else call.id == known_as)]
    if same and (in_pieces or known_as) and (not name or same[-1].name in ("", name)):
        call = same[-1]
    elif fields.keys() & _NAME and isinstance(name or "", str):
        calls.append(call := _Call(known_as, fields.get("index")))
    else:
        raise Misfit(
            f"'actions: {path}' finds something with no name. Point it at names, or at objects with one."
        )
    call.name = name or call.name
    if arguments is not None:
        call.arguments = call.arguments * in_pieces + _as_text(arguments)
    if result is not None:
        call.result = _as_text(result)


def _fields(entry: Any) -> dict[str, Any]:
    """With those of an inner `function` or `action` lifted out."""
    fields = {k.lower().replace("_", ""): v for k, v in entry.items()} if isinstance(entry, dict) else {}
    for name in ("function", "action", "functioncall"):
        if isinstance(fields.get(name), dict):
            inner = _fields(fields.pop(name))
            fields |= inner
    return fields


def _first(fields: dict[str, Any], names: tuple[str, ...]) -> Any:
    return next((fields[name] for name in names if fields.get(name) not in (None, "")), None)


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def calls_at(value: Any, path: str = "") -> Iterator[str]:
    """A mistyped path must not pass for an agent that never acts."""
    if isinstance(value, dict):
        for name, inner in value.items():
            if inner and isinstance(inner, str | list | dict) and HOLDS_CALLS.fullmatch(name):
                yield (path or f"{name} && @") if isinstance(inner, str) else step(path, name)
            yield from calls_at(inner, step(path, name))
    elif isinstance(value, list):
        for inner in value:
            yield from calls_at(inner, f"{path}[]")
