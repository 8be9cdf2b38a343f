"""OpenAI's Chat Completions, which most servers speak."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

from unswayed.core.chat import Message, Reply, Tool, ToolCall
from unswayed.models.served.faults import NoReply
from unswayed.models.served.wire import Finish, Wire, count, fields_of, openai_bill, replayable, split_content

_LEADING_THOUGHT = re.compile(r"(?s)^\s*<think>.*?(</think>\s*|$)")
_IMPOSSIBLE = -9999.0
"""OpenAI's stand-in for a log-probability too low to tell. JSON has no minus infinity."""
_SENT_BACK = ("reasoning_details", "reasoning_content", "extra_content")
"""Of a message or a call: OpenRouter's reasoning, DeepSeek's, and Gemini's signature."""


class ChatWire(Wire):
    name, path = "chat", "/chat/completions"

    def body(
        self, messages: Sequence[Message], tools: Sequence[Tool], parameters: Mapping[str, Any]
    ) -> dict[str, Any]:
        offered = {"tools": [tool.as_dict() for tool in tools]} if tools else {}
        return {"messages": list(map(self._turn, messages)), **parameters, **offered}

    def _turn(self, message: Message) -> dict[str, Any]:
        turn = message.as_dict()
        own, *of_calls = self._kept(message) or [{}]
        if message.calls:
            turn["content"] = message.content or None
            for call, written in zip(message.calls, turn["tool_calls"], strict=True):
                written["function"]["arguments"] = replayable(call)
                written |= of_calls.pop(0) if of_calls else {}
        return {**turn, **own}

    def _read(self, body: dict[str, Any]) -> tuple[Reply, Any, bool]:
        choice = body["choices"][0]
        reason = choice.get("finish_reason") or ""
        if choice.get("error"):
            raise NoReply(choice["error"])
        if reason in ("error", "abort", "insufficient_system_resource"):
            raise NoReply(f"the reply broke off, with the finish reason '{reason}'")
        message = choice.get("message") or {}
        if not (message or reason):
            raise NoReply(body)
        text, thoughts = split_content(message.get("content"))
        reasoning = str(message.get("reasoning") or message.get("reasoning_content") or thoughts).strip()
        if reasoning:
            text = _LEADING_THOUGHT.sub("", text, count=1)
        text, calls = text or str(message.get("refusal") or ""), message.get("tool_calls") or []
        model, provider = str(body.get("model") or ""), body.get("provider")
        reply = Reply(
            text=text,
            finish=_finish(reason),
            reasoning=reasoning,
            logprobs=_logprobs(choice.get("logprobs"), text if reasoning else None),
            served_by=f"{model} at {provider}" if provider else model,
            calls=tuple(map(ToolCall.from_dict, calls)),
        )
        kept = [{name: part[name] for name in _SENT_BACK if part.get(name)} for part in (message, *calls)]
        usage = fields_of(body, "usage")
        thought = count(fields_of(usage, "completion_tokens_details"), "reasoning_tokens")
        prompt = count(usage, "prompt_tokens")
        unlisted = prompt and count(usage, "total_tokens") > prompt + count(usage, "completion_tokens")
        return reply, kept if any(kept) else None, bool(reasoning or thought or unlisted)

    def _bill(self, usage: Mapping[str, Any], body: Mapping[str, Any]) -> dict[str, Any]:
        return openai_bill(usage, body, "prompt_tokens", "completion_tokens")


def _finish(reason: str) -> Finish:
    if reason.startswith("content_filter"):  # Gemini appends the cause
        return "filtered"
    return "length" if reason in ("length", "model_length", "max_tokens") else "stop"


def _logprobs(given: Any, after_reasoning: str | None) -> tuple[tuple[str, float], ...] | None:
    """Each token's log-probability. Odd ones are left out whole: they must not cost a paid reply."""
    if not given:
        return None
    try:
        tokens = tuple(
            (str(entry["token"]).encode(errors="replace").decode(), _finite(entry["logprob"]))
            for entry in given["content"]
        )
    except (LookupError, TypeError, ValueError, OverflowError):
        return None
    return (tokens if after_reasoning is None else _spelling(after_reasoning, tokens)) or None


def _finite(logprob: Any) -> float:
    return float(logprob) if logprob is not None and math.isfinite(logprob) else _IMPOSSIBLE


def _spelling(text: str, tokens: tuple[tuple[str, float], ...]) -> tuple[tuple[str, float], ...]:
    """The last tokens that spell `text`: some servers also list those of the reasoning before it."""
    spelt = "".join(token for token, _ in tokens)
    closed = spelt.rfind("</think>")
    start = spelt.find(text.strip(), closed + len("</think>")) if closed >= 0 else spelt.rfind(text.strip())
    if start < 0 or not text.strip():
        return ()
    position = 0
    for index, (token, _) in enumerate(tokens):
        position += len(token)
        if position > start:
            return tokens[index:]
    return ()
