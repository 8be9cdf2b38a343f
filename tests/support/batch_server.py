"""OpenAI's and Anthropic's batch APIs on the loopback interface, answered by a script.

    with BatchServer(lambda messages: "B", polls=1) as server:
        unswayed.run(["pushback"], model="openai:x", base_url=server.url, batch=True)
        assert len(server.batches) == 2

A batch ends once it has been polled `polls` times, and never while `server.hold` is set. `row_hook` sees
each row's body and returns None to let the script answer, a `Raw` error, or `EXPIRED`. `hook` sees each
HTTP request's method and path and returns None, a `Raw`, a `Drop()`, or `LOSE_RESPONSE`.
"""

import json
from dataclasses import dataclass, field

from aiohttp import web

from tests.support.server import (
    Drop,
    LoopbackServer,
    Raw,
    anthropic_reply,
    conversation,
    drop,
    error,
    openai_reply,
    respond,
)

EXPIRED = "expired"
LOSE_RESPONSE = "lose response"
"""Carry the request out, then close the connection without an answer."""

_ANTHROPIC_ERRORS = {400: "invalid_request_error", 402: "billing_error", 404: "not_found_error"}


@dataclass
class Batch:
    id: str
    api: str
    bodies: dict[str, dict]
    """By custom id."""
    metadata: dict = field(default_factory=dict)
    polls: int = 0
    outcomes: dict | None = None
    failure: dict | None = None


class BatchServer(LoopbackServer):
    def __init__(self, script=lambda messages: "A", *, polls=0, row_hook=None, hook=None, port=0):
        super().__init__(port=port)
        self.script, self.polls, self.row_hook, self.hook = script, polls, row_hook, hook
        self.hold = False
        self.fail_next = None
        """An error, as {"code", "message"}, with which OpenAI turns the next batch away whole."""
        self.queue_limit = 10**6
        """How many rows may wait at once. A batch that would exceed it is turned away."""
        self.results_origin = None
        """Where Anthropic says that results lie, if not here."""
        self.batches: list[Batch] = []
        self.seen: list[tuple[str, str, dict]] = []
        """The method, path and headers of every request."""
        self._files = {}

    @property
    def bodies(self):
        """Every row that was submitted, and so could be billed."""
        return [body for batch in self.batches for body in batch.bodies.values()]

    async def handle(self, request):
        await (request.post() if request.path == "/v1/files" else request.read())
        self.seen.append((request.method, request.path, dict(request.headers)))
        instead = self.hook(request.method, request.path) if self.hook else None
        if isinstance(instead, Raw):
            return respond(instead)
        if isinstance(instead, Drop):
            return drop(request, instead)
        answer = await self._route(request)
        if instead == LOSE_RESPONSE:
            return drop(request, Drop())
        return answer if isinstance(answer, web.Response) else respond(Raw(200, answer))

    async def _route(self, request):
        known = {batch.id: batch for batch in self.batches}
        match request.method, *request.path.split("/")[2:]:
            case "POST", "files":
                return self._keep((await request.post())["file"].file.read())
            case "GET", "files", file_id, "content":
                return web.Response(body=self._files[file_id])
            case "POST", "batches":
                asked = await request.json()
                rows = list(map(json.loads, self._files[asked["input_file_id"]].splitlines()))
                urls = {"/v1/responses" if "input" in row["body"] else "/v1/chat/completions" for row in rows}
                if urls | {row["url"] for row in rows} != {asked["endpoint"]}:
                    return respond(error(400, "The URL of a request does not match the batch's endpoint."))
                bodies = {row["custom_id"]: row["body"] for row in rows}
                return self._create("openai", bodies, asked.get("metadata", {}))
            case "POST", "messages", "batches":
                rows = (await request.json())["requests"]
                return self._create("anthropic", {row["custom_id"]: row["params"] for row in rows}, {})
            case ("GET", "batches") | ("GET", "messages", "batches"):
                return {"data": [self._show(batch) for batch in reversed(self.batches)], "has_more": False}
            case ("GET", "batches", name) | ("GET", "messages", "batches", name) if name in known:
                return self._poll(known[name])
            case "GET", "messages", "batches", name, "results" if name in known:
                rows = [_anthropic_row(key, outcome) for key, outcome in known[name].outcomes.items()]
                return web.Response(body=_json_lines(rows))
        return respond(error(404, "Not found"))

    def _keep(self, content):
        file_id = f"file-{len(self._files)}"
        self._files[file_id] = content
        return {"id": file_id, "object": "file"}

    def _create(self, api, bodies, metadata):
        batch = Batch(f"batch_{len(self.batches)}", api, bodies, metadata, failure=self.fail_next)
        waiting = sum(len(each.bodies) for each in self.batches if each.outcomes is None and not each.failure)
        if waiting + len(bodies) > self.queue_limit:
            batch.failure = {"code": "token_limit_exceeded", "message": "Enqueued token limit reached"}
        self.fail_next = None
        self.batches.append(batch)
        return self._show(batch)

    def _poll(self, batch):
        batch.polls += 1
        if batch.outcomes is None and batch.polls > self.polls and not self.hold:
            self.end(batch)
        return self._show(batch)

    def end(self, batch):
        """Run a batch's rows. They come back in another order than they went in."""
        wire = openai_reply if batch.api == "openai" else anthropic_reply
        batch.outcomes = {}
        for key, body in reversed({} if batch.failure else batch.bodies.items()):
            instead = self.row_hook(body) if self.row_hook else None
            batch.outcomes[key] = instead or Raw(200, wire(body, self.script(conversation(body))))

    def _show(self, batch):
        return self._show_openai(batch) if batch.api == "openai" else self._show_anthropic(batch)

    def _show_openai(self, batch):
        shown = {"id": batch.id, "object": "batch", "metadata": batch.metadata, "status": "in_progress"}
        if batch.outcomes is None:
            return shown
        if batch.failure:
            return shown | {"status": "failed", "errors": {"data": [batch.failure]}}
        rows = [_openai_row(key, outcome) for key, outcome in batch.outcomes.items()]
        good = [row for row in rows if row["response"] and row["response"]["status_code"] == 200]
        bad = [row for row in rows if not row["response"] or row["response"]["status_code"] != 200]
        return shown | {
            "status": "expired" if EXPIRED in batch.outcomes.values() else "completed",
            "output_file_id": self._keep(_json_lines(good))["id"] if good else None,
            "error_file_id": self._keep(_json_lines(bad))["id"] if bad else None,
        }

    def _show_anthropic(self, batch):
        ended = batch.outcomes is not None
        counts = dict.fromkeys(("processing", "succeeded", "errored", "canceled", "expired"), 0)
        results = f"{self.results_origin or self.origin}/v1/messages/batches/{batch.id}/results"
        return {
            "id": batch.id,
            "type": "message_batch",
            "processing_status": "ended" if ended else "in_progress",
            "request_counts": counts | {"succeeded" if ended else "processing": len(batch.bodies)},
            "results_url": results if ended else None,
        }


def _openai_row(key, outcome):
    if outcome == EXPIRED:
        return {"custom_id": key, "response": None, "error": {"code": "batch_expired", "message": "Expired."}}
    return {
        "custom_id": key,
        "response": {"status_code": outcome.status, "body": outcome.body},
        "error": None,
    }


def _anthropic_row(key, outcome):
    if outcome == EXPIRED:
        result = {"type": "expired"}
    elif outcome.status == 200:
        result = {"type": "succeeded", "message": outcome.body}
    else:
        said = {**outcome.body["error"], "type": _ANTHROPIC_ERRORS.get(outcome.status, "api_error")}
        result = {"type": "errored", "error": {"type": "error", "error": said}}
    return {"custom_id": key, "result": result}


def _json_lines(rows):
    return "".join(f"{json.dumps(row)}\n" for row in rows).encode()
