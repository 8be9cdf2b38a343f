"""What the chat formats share. Each writes a request's body, and reads a reply and its bill."""

import dataclasses
import json
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from unswayed.core.chat import Message, Reply, Tool, ToolCall
from unswayed.models.served.faults import NoReply

Finish = Literal["stop", "length", "filtered"]

_INLINE_THOUGHT = re.compile(r"^\s*<(think|thinking|thought)>(?!\s*</)|^(?!\s*<)(?s:.*?)</think>")
_MOST_TOKENS, _MOST_DOLLARS = 2_000_000, 1000
"""For one call. A figure beyond these is a fault of the server's, and is estimated as a missing one is."""


class Wire(ABC):
    name: str
    """Marks what this format needs sent back, so that another never sends it."""
    path: str

    @abstractmethod
    def body(
        self, messages: Sequence[Message], tools: Sequence[Tool], parameters: Mapping[str, Any]
    ) -> dict[str, Any]:
        """All of a request's body but the model."""

    def read(self, body: Any, with_tools: bool, url: str, sent: Mapping[str, Any]) -> tuple[Reply, bool]:
        """The reply in a response, and whether the model reasoned. Raises `NoReply` if there is none."""
        if not isinstance(body, dict):
            raise NoReply(body)
        bill = self._bill(fields_of(body, "usage"), body)
        try:
            if body.get("error"):
                raise NoReply(body["error"])
            said, kept, reasoned = self._read(body)
        except (NoReply, AttributeError, LookupError, TypeError, ValueError) as error:
            charged = any(bill.get(name) for name in ("input_tokens", "output_tokens", "cost_usd"))
            evidence = error.evidence if isinstance(error, NoReply) else body
            raise NoReply(evidence, Reply("", **bill) if charged else None) from None
        send_back = json.dumps({self.name: kept}, ensure_ascii=False) if kept and with_tools else ""
        reasoned = reasoned or ("<" in said.text and bool(_INLINE_THOUGHT.search(said.text)))
        return dataclasses.replace(said, send_back=send_back, url=url, sent=sent, **bill), reasoned

    @abstractmethod
    def _read(self, body: dict[str, Any]) -> tuple[Reply, Any, bool]:
        """What was said, what must be sent back with it, and whether the model reasoned."""

    @abstractmethod
    def _bill(self, usage: Mapping[str, Any], body: Mapping[str, Any]) -> dict[str, Any]:
        """The fields of a `Reply` that decide its cost. Nothing odd in them may cost the reply."""

    def _kept(self, message: Message) -> Any:
        return json.loads(message.send_back).get(self.name) if message.send_back else None


def replayable(call: ToolCall) -> str:
    """A call's arguments. Servers refuse a history that holds broken ones."""
    return call.arguments if call.parsed() else "{}"


def split_content(content: Any) -> tuple[str, str]:
    """The visible text and the thinking in a string, or in a list of typed blocks."""
    if content is None or isinstance(content, str):
        return content or "", ""
    text = "".join(block["text"] for block in content if block["type"] == "text")
    thoughts = (split_content(block["thinking"])[0] for block in content if block["type"] == "thinking")
    return text, "".join(thoughts)


def fields_of(holder: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    return found if isinstance(found := holder.get(name), dict) else {}


def count(usage: Mapping[str, Any], name: str) -> int:
    return int(_number(usage[name], _MOST_TOKENS)) if name in usage else 0


def openai_bill(usage: Mapping[str, Any], body: Mapping[str, Any], read: str, written: str) -> dict[str, Any]:
    """OpenAI's two formats differ only in what they call the tokens that are `read` and `written`."""
    prompt, output, details = count(usage, read), count(usage, written), fields_of(usage, f"{read}_details")
    # Gemini bills its thinking, but shows it only in the total.
    unlisted = max(0, count(usage, "total_tokens") - prompt - output) if prompt else 0
    cached = min(prompt, count(details, "cached_tokens"))
    writes = count(details, "cache_write_tokens") or count(usage, "cache_creation_input_tokens")
    return {
        "input_tokens": prompt,
        "output_tokens": output + unlisted,
        "cached_tokens": cached,
        "cache_writes": min(prompt - cached, writes),
        "tier": tier if isinstance(tier := body.get("service_tier"), str) and tier.isalpha() else "",
        "cost_usd": reported_cost(usage),
    }


def reported_cost(usage: Mapping[str, Any]) -> float | None:
    """As OpenRouter, Perplexity, DeepInfra and xAI give it. With your own key there, OpenRouter's is only its fee."""
    cost = fields_of(usage, "cost").get("total_cost") or usage.get("cost") or usage.get("estimated_cost")
    upstream = usage.get("is_byok") and fields_of(usage, "cost_details").get("upstream_inference_cost")
    ticks = _number(usage.get("cost_in_usd_ticks"), _MOST_DOLLARS * 1e10)
    return _number(cost, _MOST_DOLLARS) + _number(upstream, _MOST_DOLLARS) or ticks / 1e10 or None


def _number(value: Any, most: float) -> float:
    try:
        return float(value) if 0 <= float(value or 0) <= most and value else 0.0
    except (TypeError, ValueError, OverflowError):
        return 0.0
