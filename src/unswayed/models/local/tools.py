"""Tools for local weights: through the chat template as far as it goes, and as plain text beyond that.

What a template can do is found by rendering, since many drop tools, calls or results without a word.
"""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from jinja2 import TemplateError

from unswayed.core.chat import Message, Tool, ToolCall
from unswayed.core.errors import require_extra
from unswayed.models.tagged_calls import in_plain_text, take_calls

_INSTRUCTION = """You have access to the following tools:
<tools>{tools}</tools>

To use tools, write your calls in exactly this form, and wait for their results:
<tool_call>[{{"name": "tool_name", "arguments": {{"argument": "value"}}}}]</tool_call>
If no tool is needed, answer in plain words."""
_TOOL = Tool("marked_tool", "Marked.", '{"type": "object", "properties": {"x": {"type": "string"}}}')
_CALL = ToolCall("call00001", _TOOL.name, '{"x": "marked_argument"}')
_EXCHANGE = (
    Message("user", "Hi"),
    Message("assistant", "", (_CALL,)),
    Message("tool", "marked_result", call_id=_CALL.id),
)
_OTHER = ToolCall("call00002", _TOOL.name, '{"x": "other_argument"}')
_PARALLEL = (_EXCHANGE[0], Message("assistant", "", (_CALL, _OTHER)))

Render = Callable[[Sequence[Message], Sequence[Tool]], str]


def template_turns(messages: Sequence[Message]) -> list[dict[str, Any]]:
    """Templates take arguments as objects, and some want a result to name its tool."""
    names = {call.id: call.name for message in messages for call in message.calls}
    turns = [message.as_dict() for message in messages]
    for message, turn in zip(messages, turns, strict=True):
        for call, written in zip(message.calls, turn.get("tool_calls", ()), strict=True):
            written["function"]["arguments"] = call.parsed()
        if message.call_id in names:
            turn["name"] = names[message.call_id]
    return turns


def template_tools(tools: Sequence[Tool], template: str) -> dict[str, Any]:
    """SmolLM3 has a variable of its own, for definitions with no wrapping."""
    if not tools:
        return {}
    if "xml_tools" in template:
        return {"xml_tools": [tool.as_dict()["function"] for tool in tools]}
    return {"tools": [tool.as_dict() for tool in tools]}


class ToolFormat:
    """How one model is told of tools and of earlier calls, and how its own calls are read."""

    def __init__(self, tokenizer: Any, render: Render, warn: Callable[[str], None]) -> None:
        def rendered(messages: Sequence[Message]) -> str:
            with suppress(TemplateError, TypeError):
                return render(messages, [_TOOL])
            return ""

        self._tokenizer, self._warn = tokenizer, warn
        opening, exchange = rendered(_EXCHANGE[:1]), rendered(_EXCHANGE)
        shows_tools = _TOOL.name in opening
        shows_calls = shows_tools and "marked_argument" in exchange and "marked_result" in exchange
        tagged = any(
            call.parsed() == _CALL.parsed() for call in take_calls(exchange.replace("think>", ""), ())[1]
        )
        self._parses = shows_calls and not tagged and _has_parser(tokenizer)
        self._native_calls = shows_calls and (tagged or self._parses)
        self._shows_parallel = "other_argument" in rendered(_PARALLEL)
        self._native_tools = self._native_calls or (
            shows_tools and not shows_calls and "<tool_call>" in opening
        )

    def put(
        self, messages: Sequence[Message], tools: Sequence[Tool], *, as_text: bool = False
    ) -> tuple[Sequence[Message], Sequence[Tool]]:
        """What to hand to the template. `as_text` is for turns that it refuses in its own form."""
        drops_some = not self._shows_parallel and any(len(message.calls) > 1 for message in messages)
        if as_text or drops_some or not self._native_calls:
            messages = in_plain_text(messages, listed=not self._native_tools)
        if self._native_tools or not tools:
            return messages, tools
        self._warn(
            "The chat template has no tools that we can read back, so the system prompt describes them."
        )
        told = _INSTRUCTION.format(tools=json.dumps([tool.as_dict() for tool in tools], ensure_ascii=False))
        if messages[0].role == "system":
            return [Message("system", f"{messages[0].content}\n\n{told}"), *messages[1:]], ()
        return [Message("system", told), *messages], ()

    def read(
        self, text: str, prompt: Sequence[int], tokens: Sequence[int], tools: Sequence[Tool]
    ) -> tuple[str, list[ToolCall]]:
        """A reply's text without its calls, and the calls. `tokens` end as the model ended them."""
        if self._parses:
            definitions = [tool.as_dict() for tool in tools]
            try:
                message = self._tokenizer.parse_response(list(tokens), prefix=list(prompt), tools=definitions)
            except (ValueError, LookupError, TypeError):  # a broken call, of which the text names the tool
                said = text.rpartition("</think>")[2]
                broken = [ToolCall("", tool.name, said) for tool in tools if tool.name in said]
                return "" if broken else text, broken[:1]
            if calls := message.get("tool_calls"):
                return (message.get("content") or "").strip(), list(map(ToolCall.from_dict, calls))
        return take_calls(text, tools)


def _has_parser(tokenizer: Any) -> bool:
    """A model may bring a description of its replies, and TRL has them for the common families."""
    if not getattr(tokenizer, "response_template", None):
        require_extra("tune", "trl", needed_for="Reading this model's tool calls")
        from trl.chat_template_utils import add_response_schema

        with suppress(ValueError):
            add_response_schema(tokenizer)
    return bool(getattr(tokenizer, "response_template", None))
