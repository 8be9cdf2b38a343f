"""Anthropic's Messages."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from unswayed.core.chat import Message, Reply, Tool, ToolCall
from unswayed.models.served.wire import Finish, Wire, count, fields_of, reported_cost, split_content

CACHE = "cache_control"
_CACHED_FROM = 2000
"""Characters: about the 512 tokens below which no model caches. Marking a prompt that is too short is free."""
_FINISH: dict[Any, Finish] = {
    "max_tokens": "length",
    "model_context_window_exceeded": "length",
    "refusal": "filtered",  # a classifier's stop, not the model's own words
}


class AnthropicWire(Wire):
    name, path = "anthropic", "/messages"

    def body(
        self, messages: Sequence[Message], tools: Sequence[Tool], parameters: Mapping[str, Any]
    ) -> dict[str, Any]:
        """The system prompt stands apart, and the roles must alternate. Results are the user's."""
        spoken = (message for message in messages if message.role != "system")
        turns = [
            {"role": role, "content": self._content(list(run), bool(tools))}
            for role, run in groupby(spoken, lambda each: "assistant" if each.role == "assistant" else "user")
        ]
        body: dict[str, Any] = {"messages": turns, **parameters}
        if system := "\n\n".join(message.content for message in messages if message.role == "system"):
            body["system"] = system
        if tools:
            body["tools"] = [
                {"name": each["name"], "description": each["description"], "input_schema": each["parameters"]}
                for each in (tool.as_dict()["function"] for tool in tools)
            ]
        return body

    def _content(self, run: Sequence[Message], with_tools: bool) -> str | list[dict[str, Any]]:
        if not any(message.calls or message.call_id or message.send_back for message in run):
            return "\n\n".join(message.content for message in run)
        return [block for message in run for block in self._blocks(message, with_tools)]

    def _blocks(self, message: Message, with_tools: bool) -> list[dict[str, Any]]:
        if message.role == "tool":
            return [{"type": "tool_result", "tool_use_id": message.call_id, "content": message.content}]
        calls = [{"type": "tool_use", "id": c.id, "name": c.name, "input": c.parsed()} for c in message.calls]
        # Thinking is signed along with the tools, so a branch without them goes without it.
        kept = (with_tools and self._kept(message)) or [{"type": "text", "text": message.content}]
        blocks = []
        for block in kept:
            if block["type"] == "tool_use":
                blocks += [calls.pop(0)] if calls else []
            elif block["type"] != "text" or block["text"].strip():
                blocks.append(block)
        return blocks + calls

    def _read(self, body: dict[str, Any]) -> tuple[Reply, Any, bool]:
        blocks = body["content"] or []  # Ollama gives null
        text, reasoning = split_content(blocks)
        reply = Reply(
            text=text,
            finish=_FINISH.get(body.get("stop_reason"), "stop"),
            reasoning=reasoning,
            served_by=str(body.get("model") or ""),
            calls=tuple(ToolCall.from_dict(block) for block in blocks if block["type"] == "tool_use"),
        )
        reasoned = any("thinking" in block["type"] for block in blocks)
        return reply, blocks if reasoned else None, reasoned

    def _bill(self, usage: Mapping[str, Any], body: Mapping[str, Any]) -> dict[str, Any]:
        cached, writes = count(usage, "cache_read_input_tokens"), count(usage, "cache_creation_input_tokens")
        for_an_hour = count(fields_of(usage, "cache_creation"), "ephemeral_1h_input_tokens")
        return {
            "input_tokens": count(usage, "input_tokens") + writes + cached,
            "output_tokens": count(usage, "output_tokens"),
            "cached_tokens": cached,
            "cache_writes": writes,
            "long_cache_writes": min(writes, for_an_hour),
            "tier": speed if (speed := usage.get("speed")) in ("fast", "standard") else "",
            "cost_usd": reported_cost(usage),
        }


def mark_for_caching(body: dict[str, Any]) -> None:
    """Have the tools and the system prompt cached if they are long: every call of a run starts with them."""
    if len(body.get("system", "")) + len(str(body.get("tools", ""))) < _CACHED_FROM:
        return
    mark = {CACHE: {"type": "ephemeral"}}
    if "system" in body:
        body["system"] = [{"type": "text", "text": body["system"], **mark}]
    else:
        body["tools"] = [*body["tools"][:-1], body["tools"][-1] | mark]
