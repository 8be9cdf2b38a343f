"""Some servers stream though we never ask. Their events are folded into the body that they would have sent."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from sseclient import SSEClient

from unswayed.core.chat import ToolCall
from unswayed.models.served.transport import decode

_STREAM = re.compile(rb"(\xef\xbb\xbf)?\s*(data|event|id|retry)?:")
_EARLY = {"message": "the stream ended before the reply did"}
_PIECES = {"content", "refusal", "reasoning", "reasoning_content", "arguments", "text", "summary", "data"}
_PIECES |= {"thinking", "signature", "partial_json"}
"""The fields whose texts come piece by piece. Others, such as an id, may be repeated whole."""


def whole_body(content: bytes) -> Any:
    """A response's body. That of a stream which failed, or ended early, holds an `error`."""
    if not _STREAM.match(content):
        return decode(content)
    events, done, body = [], False, dict[str, Any]()
    for event in SSEClient([content]).events():
        done |= event.data.strip() == "[DONE]"
        data = decode(event.data.encode())
        if event.event == "error" or (
            isinstance(data, dict) and "error" in (data.get("type"), data.get("object"))
        ):
            data = {"error": (isinstance(data, dict) and data.get("error")) or data or _EARLY}
        if isinstance(data, dict):
            events.append(data)
    kinds = " ".join(str(event.get("type")) for event in events)
    try:
        if "response." in kinds:
            done = _fold_responses(events, body)
        elif "message_start" in kinds:
            done = _fold_anthropic(events, body)
        else:
            done |= _fold_chat(events, body)
    except (AttributeError, LookupError, TypeError):
        body["error"] = {"message": "a stream in an unknown form"}
    if error := next((event["error"] for event in events if event.get("error")), None if done else _EARLY):
        # What was streamed was generated, and so is billed, even if the count never came.
        written = sum(not event.get("error") for event in events)
        usage = dict(body.get("usage") or {})
        name = "output_tokens" if "message_start" in kinds or "response." in kinds else "completion_tokens"
        body |= {
            "error": error,
            "usage": usage if usage.get(name, 0) not in (0, 1) else usage | {name: written},
        }
    return body


def _fold_chat(events: Sequence[Mapping[str, Any]], body: dict[str, Any]) -> bool:
    choice: dict[str, Any] = {}
    message: dict[str, Any] = {}
    for event in events:
        body |= {name: value for name, value in event.items() if value}
        for piece in (event.get("choices") or [])[:1]:
            _merge(message, piece.get("delta") or piece.get("message") or {})
            _merge(choice, {name: piece.get(name) for name in ("finish_reason", "logprobs", "error")})
    body["choices"] = [{**choice, "message": message}]
    return bool(choice.get("finish_reason"))


def _fold_anthropic(events: Sequence[Mapping[str, Any]], body: dict[str, Any]) -> bool:
    blocks: dict[int, dict[str, Any]] = {}
    for event in events:
        match event.get("type"):
            case "message_start":
                body |= event["message"]
            case "content_block_start":
                blocks[event["index"]] = dict(event["content_block"])
            case "content_block_delta":
                _merge(blocks[event["index"]], {**event["delta"], "type": None})
            case "message_delta":
                _merge(body, {**event["delta"], "usage": event.get("usage")})
    for block in blocks.values():
        if written := block.pop("partial_json", ""):
            block["input"] = written
    body["content"] = list(blocks.values())
    return bool(body.get("stop_reason"))


def _fold_responses(events: Sequence[Mapping[str, Any]], body: dict[str, Any]) -> bool:
    body["output"] = items = [
        event["item"] for event in events if event.get("type") == "response.output_item.done"
    ]
    for event in events:
        if event.get("type") in ("response.completed", "response.incomplete", "response.failed"):
            body |= event["response"] | {"output": event["response"].get("output") or items}
            return True
    return False


def _merge(whole: dict[str, Any], piece: Mapping[str, Any]) -> None:
    for name, value in piece.items():
        if isinstance(value, dict):
            whole[name] = whole.get(name) or {}
            _merge(whole[name], value)
        elif isinstance(value, list):
            whole[name] = whole.get(name) or []
            for entry in value:
                if isinstance(entry, dict):
                    _merge(_continued(whole[name], entry, name == "tool_calls"), entry)
        elif isinstance(value, str) and name in _PIECES:
            whole[name] = (whole.get(name) or "") + value
        elif value or (value is not None and name not in whole):
            whole[name] = value


def _continued(entries: list[dict[str, Any]], piece: Mapping[str, Any], is_call: bool) -> dict[str, Any]:
    """The entry that a piece belongs to. Gemini gives calls no index, and some servers give all the same one."""
    call = ToolCall.from_dict(piece) if is_call else None
    if "index" in piece or (call and not call.name):
        for place in reversed(range(len(entries))):
            known = entries[place].keys() & {"index", "id", "type"}
            another = call and call.name and call.parsed() and ToolCall.from_dict(entries[place]).parsed()
            if not another and all(piece.get(key) in (None, "", entries[place][key]) for key in known):
                return entries[place]
    entries.append({})
    return entries[-1]
