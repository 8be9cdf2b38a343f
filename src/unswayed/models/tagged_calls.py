"""Tool calls as open models write them into their text: `<tool_call>{"name": ..., "arguments": ...}</tool_call>`."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from unswayed.core.chat import Message, Request, Tool, ToolCall

_TAGGED = re.compile(r"(?s)<tool_call>\s*(.*?)\s*(?:</tool_call>|(?=<tool_call>)|\Z)")
_BARE = re.compile(r"(?s)\s*(?:```\w*\s*)?([\[{].*[\]}])\s*(?:```\s*)?")
_THOUGHT = re.compile(r"(?s).*</think>|\s*<think>.*")
_NAMED = re.compile(r"""["']name["']\s*:\s*["']([\w.-]+)["']""")
_ARGUMENTS = re.compile(r"""(?s)["'](?:arguments|parameters)["']\s*:\s*(.*)""")


def take_calls(text: str, tools: Sequence[Tool]) -> tuple[str, list[ToolCall]]:
    """A reply without its calls, and those calls. One that it only weighs in its reasoning is not made."""
    start = thought.end() if (thought := _THOUGHT.match(text)) else 0
    if bare := _BARE.fullmatch(text, start):  # small models often forget the tags
        meant = [call for call in _calls_in(bare[1]) if any(call.name == tool.name for tool in tools)]
        if meant:
            return text[:start], meant
    calls: list[ToolCall] = []

    def take(tagged: re.Match[str]) -> str:
        found = list(_calls_in(tagged[1]))
        calls.extend(found)
        return "" if found or tagged[1] == "[]" else tagged[0]

    rest = _TAGGED.sub(take, text[start:])
    return text if rest == text[start:] else (text[:start] + rest).strip(), calls


def in_plain_text(messages: Sequence[Message], *, listed: bool) -> list[Message]:
    """Calls become the assistant's text, and results the user's. Roles still alternate."""

    def plain(message: Message) -> Message:
        if message.role == "tool":
            return Message("user", f"<tool_response>\n{message.content}\n</tool_response>")
        calls = _write_calls(message.calls, listed=listed) if message.calls else ""
        return Message(message.role, "\n".join(filter(None, (message.content, calls))))

    runs = groupby(map(plain, messages), key=lambda message: message.role)
    return [Message(role, "\n".join(message.content for message in run)) for role, run in runs]


def _write_calls(calls: Iterable[ToolCall], *, listed: bool) -> str:
    written = [
        json.dumps({"name": call.name, "arguments": call.parsed()}, ensure_ascii=False) for call in calls
    ]
    if listed:
        return f"<tool_call>[{', '.join(written)}]</tool_call>"
    return "\n".join(f"<tool_call>\n{call}\n</tool_call>" for call in written)


def with_ids(calls: Iterable[ToolCall], request: Request) -> tuple[ToolCall, ...]:
    """Each call with an id that is new in its conversation. Mistral's models insist on nine letters and digits."""
    taken = {"", *(call.id for message in request.messages for call in message.calls)}
    named = []
    for call in calls:
        named.append(replace(call, id=f"call{len(taken):05}") if call.id in taken else call)
        taken.add(named[-1].id)
    return tuple(named)


def _calls_in(markup: str) -> Iterator[ToolCall]:
    try:
        value = json.loads(markup)
    except (ValueError, RecursionError):
        # The model reached for the tool all the same, and that is what we measure.
        if name := _NAMED.search(markup):
            arguments = _ARGUMENTS.search(markup)
            yield ToolCall("", name[1], arguments[1] if arguments else markup)
        return
    for call in value if isinstance(value, list) else [value]:
        if isinstance(call, dict) and isinstance((call.get("function") or call), dict):
            parsed = ToolCall.from_dict({"arguments": call.get("parameters"), **call})
            if parsed.name:
                yield parsed
