"""A scripted chat server on the loopback interface, speaking the OpenAI and Anthropic wire formats.

    with ScriptedServer(lambda messages: "B") as server:
        unswayed.run(["pushback"], model="openai:x", base_url=server.url)
        assert server.requests[0].messages[0]["role"] == "user"

A `hook` sees each request before the script does. It returns None to let the script answer, or what to do
instead: a `Raw` response, or `Drop()`. It may be async, and so can also hold a request back.
"""

import asyncio
import inspect
import json
import random
import threading
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from aiohttp import web


@dataclass(frozen=True)
class Received:
    """One request as the server saw it."""

    path: str
    query: Mapping[str, str]
    headers: Mapping[str, str]
    body: Any
    at: float

    @property
    def messages(self):
        """The conversation, with Anthropic's system prompt as its first message."""
        return conversation(self.body)


@dataclass(frozen=True)
class Say:
    """A reply with more to it than text. A script may return one in place of a string."""

    text: str | None
    finish: str = "stop"
    """stop, length or filtered."""
    reasoning: str = ""
    logprobs: list[tuple[str, float]] | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    model: str | None = None


@dataclass(frozen=True)
class Raw:
    """An exact HTTP response. A body that is not text or bytes is sent as JSON."""

    status: int
    body: Any = ""
    headers: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Drop:
    """Close the connection, after these first bytes of a response."""

    after: bytes = b""


def error(status, message, headers=None, **fields):
    """An error in OpenAI's shape."""
    return Raw(status, {"error": {"message": message, **fields}}, headers or {})


PASSING_FAULTS = (
    error(429, "Rate limit reached", {"retry-after-ms": "5"}, code="rate_limit_exceeded"),
    error(500, "The server had an error while processing your request."),
    error(503, "Loading model", type="unavailable_error"),
    Raw(502, "<html><h1>502 Bad Gateway</h1></html>", {"Content-Type": "text/html"}),
    Raw(200, "<html>Back soon</html>", {"Content-Type": "text/html"}),
    error(200, "Provider returned error", code=502),
    Drop(),
    Drop(after=b'HTTP/1.1 200 OK\r\nContent-Length: 500\r\n\r\n{"choices": ['),
)


def flaky(share=1 / 3, seed=0):
    """A hook that fails this share of all requests, in ways that pass."""
    chance = random.Random(seed)
    return lambda request: chance.choice(PASSING_FAULTS) if chance.random() < share else None


def conversation(body):
    system = body.get("system", [])
    texts = [system] if isinstance(system, str) else [block["text"] for block in system]
    return [{"role": "system", "content": text} for text in texts] + body["messages"]


def _usage(body, say):
    """Four characters make a token, unless the script gave the counts."""
    prompt = sum(len(message["content"] or "") // 4 + 4 for message in conversation(body))
    written = (len(say.text or "") + len(say.reasoning) + 3) // 4
    return (
        prompt if say.input_tokens is None else say.input_tokens,
        written if say.output_tokens is None else say.output_tokens,
    )


def openai_reply(body, answer):
    say = answer if isinstance(answer, Say) else Say(answer)
    prompt, written = _usage(body, say)
    message = {"role": "assistant", "content": say.text}
    if say.reasoning:
        message["reasoning_content"] = say.reasoning
    finish = "content_filter" if say.finish == "filtered" else say.finish
    choice = {"index": 0, "message": message, "finish_reason": finish}
    if say.logprobs and body.get("logprobs"):
        tokens = [{"token": token, "logprob": value, "top_logprobs": []} for token, value in say.logprobs]
        choice["logprobs"] = {"content": tokens}
    return {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "created": 0,
        "model": say.model or body["model"],
        "choices": [choice],
        "usage": {"prompt_tokens": prompt, "completion_tokens": written, "total_tokens": prompt + written},
    }


def anthropic_reply(body, answer):
    say = answer if isinstance(answer, Say) else Say(answer)
    prompt, written = _usage(body, say)
    thinking = [{"type": "thinking", "thinking": say.reasoning, "signature": ""}] if say.reasoning else []
    return {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": say.model or body["model"],
        "content": thinking + ([{"type": "text", "text": say.text}] if say.text else []),
        "stop_reason": {"stop": "end_turn", "length": "max_tokens", "filtered": "refusal"}[say.finish],
        "usage": {"input_tokens": prompt, "output_tokens": written},
    }


class LoopbackServer:
    """Serves `handle` on a free port, from a thread of its own so that sync tests can use it too."""

    def __init__(self, *, port=0, tls=None):
        self.port = port
        self._tls = tls

    @property
    def origin(self):
        return f"{'https' if self._tls else 'http'}://127.0.0.1:{self.port}"

    @property
    def url(self):
        return f"{self.origin}/v1"

    async def handle(self, request):
        raise NotImplementedError

    def __enter__(self):
        ready = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve(ready)), daemon=True)
        self._thread.start()
        assert ready.wait(30), "the server did not start"
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        """Die: close the port and every connection."""
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._stopping.set)
            self._thread.join()

    async def _serve(self, ready):
        self._loop, self._stopping = asyncio.get_running_loop(), asyncio.Event()
        app = web.Application(client_max_size=2**28)
        app.router.add_route("*", "/{path:.*}", self.handle)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.01)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", self.port, backlog=1024, ssl_context=self._tls).start()
        self.port = runner.addresses[0][1]
        ready.set()
        await self._stopping.wait()
        await runner.cleanup()


class ScriptedServer(LoopbackServer):
    """Answers each chat request with `script(messages)`, a string or a `Say`, after `latency` seconds."""

    def __init__(self, script=lambda messages: "A", *, hook=None, latency=0.0, port=0, tls=None):
        super().__init__(port=port, tls=tls)
        self.script, self.hook, self.latency = script, hook, latency
        self.requests: list[Received] = []
        """Every request, also those that the hook failed."""
        self.in_flight = self.most_in_flight = 0

    async def handle(self, request):
        body = json.loads(await request.read())
        received = Received(request.path, request.query, request.headers, body, time.monotonic())
        self.requests.append(received)
        self.in_flight += 1
        self.most_in_flight = max(self.most_in_flight, self.in_flight)
        try:
            answer = await self._answer(received)
        finally:
            self.in_flight -= 1
        return drop(request, answer) if isinstance(answer, Drop) else respond(answer)

    async def _answer(self, received):
        answer = self.hook(received) if self.hook else None
        if inspect.isawaitable(answer):
            answer = await answer
        if answer is None:
            if self.latency:
                await asyncio.sleep(self.latency)
            answer = self.script(received.messages)
        if isinstance(answer, Raw | Drop):
            return answer
        wire = anthropic_reply if received.path.endswith("/messages") else openai_reply
        return Raw(200, wire(received.body, answer))


def respond(raw):
    body = raw.body if isinstance(raw.body, str | bytes) else json.dumps(raw.body)
    headers = {"Content-Type": "application/json", **raw.headers}
    return web.Response(
        status=raw.status, body=body.encode() if isinstance(body, str) else body, headers=headers
    )


def drop(request, how):
    if request.transport:
        request.transport.write(how.after)
        request.transport.close()
    return web.Response()
