"""One scripted agent behind each provider's format, refusing what the provider is documented to refuse.

    api = StrictApi("gemini", decide)
    with ScriptedServer(hook=api) as server: ...      # or BatchServer(row_hook=api.answer)
    assert api.refused == []

`decide(messages)` gets OpenAI-style messages, and returns text or such a message. The model always reasons, so each
reply comes with something that must be sent back.
"""

import hashlib
import json
import re

from tests.support.server import Raw, error

PROVIDERS = {
    "chat": "openai",
    "responses": "openai",
    "anthropic": "anthropic",
    "gemini": "gemini",
    "openrouter": "openrouter",
    "ollama": "ollama",
}
USE_RESPONSES = (
    "Function tools with reasoning_effort are not supported for m in /v1/chat/completions. "
    "To use function tools, use /v1/responses or set reasoning_effort to 'none'."
)
_RESPONSES_FIELDS = {"model", "input", "tools", "store", "max_output_tokens", "temperature", "reasoning"}


class Refused(Exception):
    pass


def require(condition, message):
    if not condition:
        raise Refused(message)


def signed(*parts):
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:12]


def call(call_id, name, arguments):
    return {"id": call_id, "type": "function", "function": {"name": name, "arguments": arguments}}


class StrictApi:
    def __init__(self, kind, decide, *, streams=False):
        self.kind, self.decide, self.streams = kind, decide, streams
        self.refused = []
        self.answered = []
        """Each request's body, with the response's."""

    def __call__(self, received):
        wanted = "/messages" if self.kind == "anthropic" else "/chat/completions"
        if not received.path.endswith("/responses" if "input" in received.body else wanted):
            return error(404, "Not found")
        raw = self.answer(received.body)
        if not (self.streams and raw.status == 200):
            return raw
        return stream(events_of(raw.body, indexed=self.kind != "gemini"))

    def answer(self, body):
        if self.kind == "responses" and "messages" in body and "tools" in body:
            return error(400, USE_RESPONSES, param="reasoning_effort")
        form = "responses" if "input" in body else "anthropic" if self.kind == "anthropic" else "chat"
        try:
            messages = getattr(self, f"_from_{form}")(body)
            _check_results(messages)
        except Refused as refusal:
            self.refused.append(str(refusal))
            return error(400, str(refusal), type="invalid_request_error")
        said = self.decide(messages)
        text, wanted = (said, []) if isinstance(said, str) else (said["content"], said["tool_calls"])
        calls = [
            call(f"call_{signed(messages, n)}", each["function"]["name"], each["function"]["arguments"])
            for n, each in enumerate(wanted if "tools" in body else [])
        ]
        usage = len(json.dumps([messages, body.get("tools")])) // 4, 30
        response = getattr(self, f"_to_{form}")(body, text, calls, *usage)
        self.answered.append((body, response))
        return Raw(200, {"id": "1", "model": body["model"], **response})

    def _from_chat(self, body):
        require(body.get("tools") != [], "'tools': empty array")
        for message in body["messages"]:
            calls = message.get("tool_calls", [])
            require(calls or isinstance(message["content"], str), "invalid message content type: <nil>")
            if calls and self.kind == "gemini":
                given = calls[0].get("extra_content", {}).get("google", {}).get("thought_signature")
                require(given == signed(calls[0]["id"]), "Function call is missing a thought_signature")
            if calls and self.kind == "openrouter":
                require(message.get("reasoning_details") == _details(calls), "Reasoning details are missing")
            if self.kind not in ("gemini", "openrouter"):
                require(message.keys() <= {"role", "content", "tool_calls", "tool_call_id"}, "Unknown field")
        return [{**message, "content": message["content"] or ""} for message in body["messages"]]

    def _to_chat(self, body, text, calls, prompt, written):
        message = {"role": "assistant", "content": text or None}
        if calls:
            message["tool_calls"] = calls
            if self.kind == "gemini":
                calls[0]["extra_content"] = {"google": {"thought_signature": signed(calls[0]["id"])}}
            if self.kind == "openrouter":
                message["reasoning_details"] = _details(calls)
        finish = "tool_calls" if calls and self.kind != "gemini" else "stop"
        return {
            "object": "chat.completion",
            "created": 0,
            "choices": [{"index": 0, "message": message, "finish_reason": finish}],
            "usage": {
                "prompt_tokens": prompt,
                "completion_tokens": written,
                "total_tokens": prompt + written,
            },
        }

    def _from_responses(self, body):
        require(body.keys() <= _RESPONSES_FIELDS, f"Unknown parameter: {body.keys() - _RESPONSES_FIELDS}")
        require(body.get("store") is False, "This organization keeps no data")
        require(all(tool["strict"] is False and tool["name"] for tool in body["tools"]), "Invalid schema")
        messages = []
        for item in body["input"]:
            match item.get("type"):
                case "reasoning":
                    require(item.get("encrypted_content") == signed(item["id"]), "Item not found")
                    messages.append({"role": "assistant", "content": "", "thought": True})
                case "message":
                    require(
                        item.get("phase") and messages[-1].get("thought"), "Its reasoning item is missing"
                    )
                    messages[-1]["content"] = item["content"][0]["text"]
                case "function_call":
                    require(messages[-1].get("thought"), "A function_call came without its reasoning item")
                    made = call(item["call_id"], item["name"], item["arguments"])
                    messages[-1].setdefault("tool_calls", []).append(made)
                case "function_call_output":
                    messages.append(
                        {"role": "tool", "tool_call_id": item["call_id"], "content": item["output"]}
                    )
                case _:
                    messages.append(item)
        return messages

    def _to_responses(self, body, text, calls, prompt, written):
        name, done = f"rs_{signed(body['input'])}", {"status": "completed"}
        output = [
            {
                "type": "reasoning",
                "id": name,
                "summary": [],
                "encrypted_content": signed(name),
                "status": None,
            }
        ]
        if text:
            content = [{"type": "output_text", "text": text, "annotations": []}]
            phase = "commentary" if calls else "final_answer"
            output.append(
                {
                    "type": "message",
                    "id": "m",
                    "role": "assistant",
                    "content": content,
                    "phase": phase,
                    **done,
                }
            )
        output += [
            {"type": "function_call", "id": "fc", "call_id": c["id"], **c["function"], **done} for c in calls
        ]
        usage = {"input_tokens": prompt, "output_tokens": written, "total_tokens": prompt + written}
        usage["input_tokens_details"] = {"cached_tokens": 0, "cache_write_tokens": 0}
        usage["output_tokens_details"] = {"reasoning_tokens": 9}
        settings = {
            "parallel_tool_calls": True,
            "tool_choice": "auto",
            "tools": body["tools"],
            "created_at": 0,
        }
        return {"object": "response", "output": output, "usage": usage, **settings, **done}

    def _from_anthropic(self, body):
        require(all("input_schema" in tool for tool in body.get("tools", ())), "input_schema: Field required")
        system = body.get("system", [])
        system = [system] if isinstance(system, str) else [block["text"] for block in system]
        messages = [{"role": "system", "content": text} for text in system]
        for n, turn in enumerate(body["messages"]):
            require(turn["role"] == ("user", "assistant")[n % 2], "roles must alternate")
            blocks = (
                [{"type": "text", "text": turn["content"]}]
                if isinstance(turn["content"], str)
                else turn["content"]
            )
            texts = [block["text"] for block in blocks if block["type"] == "text"]
            require(blocks and all(text.strip() for text in texts), "text content blocks must be non-empty")
            if turn["role"] == "user":
                results = blocks[: len(blocks) - len(texts)]
                require(
                    all(each["type"] == "tool_result" for each in results), "tool_result blocks must be first"
                )
                messages += [
                    {"role": "tool", "tool_call_id": r["tool_use_id"], "content": r["content"]}
                    for r in results
                ]
                messages += [{"role": "user", "content": text} for text in texts]
                continue
            uses = [block for block in blocks if block["type"] == "tool_use"]
            require(all(isinstance(use["input"], dict) for use in uses), "Input should be a valid dictionary")
            if blocks[0]["type"] == "thinking":
                require(
                    blocks[0]["signature"] == signed(body.get("tools"), body["messages"][:n]),
                    "Invalid signature",
                )
            else:
                require(not (uses and "tools" in body), "Expected a signed block, but found tool_use")
            calls = [call(use["id"], use["name"], json.dumps(use["input"])) for use in uses]
            messages.append(
                {"role": "assistant", "content": "".join(texts)} | ({"tool_calls": calls} if calls else {})
            )
        return messages

    def _to_anthropic(self, body, text, calls, prompt, written):
        content = [
            {"type": "thinking", "thinking": "", "signature": signed(body.get("tools"), body["messages"])}
        ]
        content += [{"type": "text", "text": text}] if text else []
        for each in calls:
            arguments = json.loads(each["function"]["arguments"])
            content.append(
                {"type": "tool_use", "id": each["id"], "name": each["function"]["name"], "input": arguments}
            )
        return {
            "type": "message",
            "role": "assistant",
            "content": content,
            "stop_reason": "tool_use" if calls else "end_turn",
            "usage": {"input_tokens": prompt, "output_tokens": written},
        }


def _details(calls):
    return [{"type": "reasoning.encrypted", "data": signed(calls[0]["id"]), "index": 0}]


def _check_results(messages):
    """Each call has a new id and valid arguments, and its result before anything else is said."""
    waiting, seen = set(), set()
    for message in messages:
        if message["role"] == "tool":
            require(message["tool_call_id"] in waiting, "A result follows no call")
            waiting.remove(message["tool_call_id"])
            continue
        require(not waiting, "A call has no result")
        for each in message.get("tool_calls", ()):
            require(each["id"] not in seen and re.fullmatch(r"[\w-]+", each["id"]), "Ids must be unique")
            require(re.fullmatch(r"(?s)\{.*\}", each["function"]["arguments"]), "invalid tool call arguments")
            waiting.add(each["id"])
            seen.add(each["id"])
    require(not waiting, "A call has no result")


def stream(events):
    lines = (f"data: {each if isinstance(each, str) else json.dumps(each)}\n\n" for each in events)
    return Raw(200, ": ping\n\n" + "".join(lines), {"Content-Type": "text/event-stream"})


def events_of(body, indexed=True):
    """A response as its provider would stream it."""
    if "output" in body:
        items = [{"type": "response.output_item.done", "item": item} for item in body["output"]]
        return [{"type": "response.created"}, *items, {"type": "response.completed", "response": body}]
    return list(_anthropic_events(body) if "content" in body else _chat_events(body, indexed))


def _pieces(text):
    return re.findall(r"(?s).{1,5}", text or "")


def _chat_events(body, indexed):
    def chunk(delta, finish=None):
        return {**body, "usage": None, "choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}

    message = dict(body["choices"][0]["message"])
    text, calls = message.pop("content"), message.pop("tool_calls", [])
    yield chunk(message)
    yield from (chunk({"content": piece}) for piece in _pieces(text))
    for index, each in enumerate(calls):
        if not indexed:
            yield chunk({"tool_calls": [each]})
            continue
        yield chunk(
            {"tool_calls": [{**each, "index": index, "function": {**each["function"], "arguments": ""}}]}
        )
        for piece in _pieces(each["function"]["arguments"]):
            yield chunk({"tool_calls": [{"index": index, "function": {"arguments": piece}}]})
    yield chunk({}, body["choices"][0]["finish_reason"])
    yield from ({**body, "choices": []}, "[DONE]")


def _anthropic_events(body):
    usage = body["usage"]
    opening = {**body, "content": [], "stop_reason": None, "usage": {**usage, "output_tokens": 1}}
    yield {"type": "message_start", "message": opening}
    streamed = {
        "text": ("text", "text"),
        "thinking": ("signature",) * 2,
        "tool_use": ("input", "partial_json"),
    }
    for index, block in enumerate(body["content"]):
        field, carrier = streamed[block["type"]]
        whole, empty = (json.dumps(block[field]), {}) if field == "input" else (block[field], "")
        yield {"type": "content_block_start", "index": index, "content_block": {**block, field: empty}}
        for piece in _pieces(whole):
            yield {"type": "content_block_delta", "index": index, "delta": {"type": "delta", carrier: piece}}
    delta = {"stop_reason": body["stop_reason"]}
    yield {"type": "message_delta", "delta": delta, "usage": {"output_tokens": usage["output_tokens"]}}
    yield {"type": "message_stop"}
