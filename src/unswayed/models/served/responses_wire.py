"""OpenAI's Responses, which its current models need in order to call tools. Nothing is stored on the server."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from unswayed.core.chat import Message, Reply, Tool, ToolCall
from unswayed.models.served.faults import NoReply
from unswayed.models.served.wire import Finish, Wire, count, fields_of, openai_bill, replayable

NOT_TAKEN = ("seed", "logprobs", "chat_template_kwargs")
NAMES = {
    "max_tokens": "max_output_tokens",
    "max_completion_tokens": "max_output_tokens",
    "reasoning_effort": "reasoning.effort",
    "verbosity": "text.verbosity",
}
"""What it calls the parameters of Chat Completions."""
_INCOMPLETE: dict[Any, Finish] = {"max_output_tokens": "length", "content_filter": "filtered"}


class ResponsesWire(Wire):
    name, path = "responses", "/responses"

    def body(
        self, messages: Sequence[Message], tools: Sequence[Tool], parameters: Mapping[str, Any]
    ) -> dict[str, Any]:
        body: dict[str, Any] = {
            "input": [item for each in messages for item in self._items(each)],
            "store": False,
        }
        for name, value in parameters.items():
            outer, _, inner = NAMES.get(name, name).partition(".")
            body[outer] = {**body.get(outer, {}), inner: value} if inner else value
        if tools:  # left to itself it makes schemas strict, and optional arguments required
            body["tools"] = [{"type": "function", **t.as_dict()["function"], "strict": False} for t in tools]
        return body

    def _items(self, message: Message) -> list[dict[str, Any]]:
        if message.role == "tool":
            return [{"type": "function_call_output", "call_id": message.call_id, "output": message.content}]
        calls = [
            {"type": "function_call", "call_id": call.id, "name": call.name, "arguments": replayable(call)}
            for call in message.calls
        ]
        text = [{"role": message.role, "content": message.content}] if message.content or not calls else []
        items = []
        for item in self._kept(message) or text:
            if item.get("type") != "function_call":
                items.append(item)
            elif calls:
                items.append(item | calls.pop(0))
        return items + calls

    def _read(self, body: dict[str, Any]) -> tuple[Reply, Any, bool]:
        items, status = body["output"], body.get("status") or "completed"
        reason = fields_of(body, "incomplete_details").get("reason")
        if status != "completed" and reason not in _INCOMPLETE:
            raise NoReply(f"the reply broke off, with the status '{status}' ({reason or 'no reason given'})")
        thoughts = [item for item in items if item["type"] == "reasoning"]
        said = (_text(item["content"]) for item in items if item["type"] == "message")
        reply = Reply(
            text="\n\n".join(filter(None, said)),
            finish=_INCOMPLETE.get(reason, "stop"),
            reasoning="".join(_text(item.get("content") or item.get("summary") or ()) for item in thoughts),
            served_by=str(body.get("model") or ""),
            calls=tuple(ToolCall.from_dict(item) for item in items if item["type"] == "function_call"),
        )
        details = fields_of(fields_of(body, "usage"), "output_tokens_details")
        # With nothing stored, reasoning that is not included could only be referred to in vain.
        whole = all(item.get("encrypted_content") or item.get("content") for item in thoughts)
        kept = [{name: value for name, value in item.items() if value is not None} for item in items]
        return reply, kept if whole else None, bool(reply.reasoning or count(details, "reasoning_tokens"))

    def _bill(self, usage: Mapping[str, Any], body: Mapping[str, Any]) -> dict[str, Any]:
        return openai_bill(usage, body, "input_tokens", "output_tokens")


def responses_path(chat_path: str) -> str:
    """On Azure's classic API it is not under the deployment."""
    return re.sub(r"(/deployments/[^/]+)?/chat/completions$", ResponsesWire.path, chat_path)


def _text(parts: Any) -> str:
    return "".join(part.get("text") or part.get("refusal") or "" for part in parts)
