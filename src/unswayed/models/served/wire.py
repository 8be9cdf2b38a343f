"""The two chat formats, OpenAI's Chat Completions and Anthropic's Messages: bodies out, replies in."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from unswayed.core.chat import Message, Reply
from unswayed.models.served.faults import NoReply

Finish = Literal["stop", "length", "filtered"]

_LEADING_THOUGHT = re.compile(r"(?s)^\s*<think>.*?(</think>\s*|$)")
_INLINE_THOUGHT = re.compile(r"^\s*<(think|thinking|thought)>(?!\s*</)|^(?!\s*<)(?s:.*?)</think>")
_IMPOSSIBLE = -9999.0
"""OpenAI's stand-in for a log-probability too low to tell. JSON has no minus infinity."""


class Wire(ABC):
    path: str

    @abstractmethod
    def prompt(self, messages: Sequence[Message]) -> dict[str, Any]:
        """The part of a request's body that holds the conversation."""

    def read(self, body: Any, url: str, sent: Mapping[str, Any]) -> tuple[Reply, bool]:
        """The reply in a response, and whether the model reasoned. Raises `NoReply` if there is none."""
        try:
            reply, reasoned = self._read(body, url, sent)
        except (AttributeError, LookupError, TypeError, ValueError):
            raise NoReply(body) from None
        return reply, reasoned or ("<" in reply.text and bool(_INLINE_THOUGHT.search(reply.text)))

    @abstractmethod
    def _read(self, body: Any, url: str, sent: Mapping[str, Any]) -> tuple[Reply, bool]: ...


class OpenAIWire(Wire):
    path = "/chat/completions"

    def prompt(self, messages: Sequence[Message]) -> dict[str, Any]:
        return {"messages": [message.as_dict() for message in messages]}

    def _read(self, body: Any, url: str, sent: Mapping[str, Any]) -> tuple[Reply, bool]:
        choice = body["choices"][0]
        reason = choice.get("finish_reason") or ""
        if failure := body.get("error") or choice.get("error"):
            raise NoReply(failure)
        if reason in ("error", "abort", "insufficient_system_resource"):
            raise NoReply(f"the reply broke off, with the finish reason '{reason}'")
        message = choice.get("message") or {}
        if not (message or reason):
            raise NoReply(body)
        text, thoughts = _split_content(message.get("content"))
        reasoning = str(message.get("reasoning") or message.get("reasoning_content") or thoughts).strip()
        if reasoning:
            text = _LEADING_THOUGHT.sub("", text, count=1)
        text = text or str(message.get("refusal") or "")

        usage = body.get("usage") or {}
        prompt, written = _count(usage, "prompt_tokens"), _count(usage, "completion_tokens")
        # Gemini bills its thinking, but shows it only in the total.
        unlisted = max(0, _count(usage, "total_tokens") - prompt - written) if prompt else 0
        thought = _count(usage.get("completion_tokens_details") or {}, "reasoning_tokens")
        model, provider = str(body.get("model") or ""), body.get("provider")
        reply = Reply(
            text=text,
            finish=_openai_finish(reason),
            reasoning=reasoning,
            logprobs=_logprobs(choice.get("logprobs"), text if reasoning else None),
            input_tokens=prompt,
            output_tokens=written + unlisted,
            cached_tokens=_count(usage.get("prompt_tokens_details") or {}, "cached_tokens"),
            served_by=f"{model} at {provider}" if provider else model,
            url=url,
            sent=sent,
        )
        return reply, bool(reasoning or thought or unlisted)


class AnthropicWire(Wire):
    path = "/messages"

    def prompt(self, messages: Sequence[Message]) -> dict[str, Any]:
        """The system prompt stands apart, and the roles must alternate."""
        turns: list[dict[str, str]] = []
        for message in messages:
            role, content = message.role, message.content
            if turns and turns[-1]["role"] == role:
                turns[-1]["content"] += f"\n\n{content}"
            elif role != "system":
                turns.append({"role": role, "content": content})
        system = "\n\n".join(message.content for message in messages if message.role == "system")
        return {"system": system, "messages": turns} if system else {"messages": turns}

    def _read(self, body: Any, url: str, sent: Mapping[str, Any]) -> tuple[Reply, bool]:
        blocks, usage = body["content"], body.get("usage") or {}
        text, reasoning = _split_content(blocks)
        cached = _count(usage, "cache_read_input_tokens")
        reply = Reply(
            text=text,
            finish=_ANTHROPIC_FINISH.get(body.get("stop_reason"), "stop"),
            reasoning=reasoning,
            input_tokens=_count(usage, "input_tokens")
            + _count(usage, "cache_creation_input_tokens")
            + cached,
            output_tokens=_count(usage, "output_tokens"),
            cached_tokens=cached,
            served_by=str(body.get("model") or ""),
            url=url,
            sent=sent,
        )
        return reply, any("thinking" in block["type"] for block in blocks)


_ANTHROPIC_FINISH: dict[str, Finish] = {
    "max_tokens": "length",
    "model_context_window_exceeded": "length",
    "refusal": "filtered",  # a classifier's stop, not the model's own words
}


def _openai_finish(reason: str) -> Finish:
    if reason.startswith("content_filter"):  # Gemini appends the cause
        return "filtered"
    return "length" if reason in ("length", "model_length", "max_tokens") else "stop"


def _split_content(content: Any) -> tuple[str, str]:
    """The visible text and the thinking in a string, or in a list of typed blocks."""
    if content is None or isinstance(content, str):
        return content or "", ""
    text = "".join(block["text"] for block in content if block["type"] == "text")
    thoughts = (_split_content(block["thinking"])[0] for block in content if block["type"] == "thinking")
    return text, "".join(thoughts)


def _count(usage: Mapping[str, Any], name: str) -> int:
    return int(usage.get(name) or 0)


def _logprobs(given: Any, after_reasoning: str | None) -> tuple[tuple[str, float], ...] | None:
    """Each token's log-probability. Odd ones are left out whole: they must not cost a paid reply."""
    if not given:
        return None
    try:
        tokens = tuple(
            (str(entry["token"]).encode(errors="replace").decode(), _finite(entry["logprob"]))
            for entry in given["content"]
        )
    except (LookupError, TypeError, ValueError):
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
