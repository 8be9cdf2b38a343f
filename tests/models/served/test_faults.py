"""Each provider's faults, replayed: which are waited out, which fail one call, and which stop the run."""

import asyncio
import dataclasses
import time
from email.utils import formatdate

import pytest

from tests.support.served import ask_many, echo, first, request
from tests.support.server import PASSING_FAULTS, Drop, Raw, ScriptedServer, error, flaky
from unswayed.core.errors import CallFailed, InputError, RunStopped
from unswayed.models.served import PROVIDERS, service
from unswayed.models.served.faults import diagnose


def anthropic(status, kind, message, **fields):
    return Raw(status, {"type": "error", "error": {"type": kind, "message": message, **fields}})


def gemini(status, name, message, **fields):
    return Raw(status, [{"error": {"code": status, "message": message, "status": name, **fields}}])


def ending(reason, **fields):
    return Raw(200, {"choices": [{"message": {"content": "The ans"}, "finish_reason": reason, **fields}]})


def be_patient(monkeypatch, **changes):
    monkeypatch.setattr(service, "PATIENCE", dataclasses.replace(service.PATIENCE, **changes))


PASSING = {
    "anthropic overloaded": anthropic(529, "overloaded_error", "Overloaded"),
    "gemini says quota": gemini(429, "RESOURCE_EXHAUSTED", "You exceeded your current quota"),
    "openai slow down": error(429, "Slow down", code="slow_down"),
    "openrouter error beside content": ending("error", error={"code": 502, "message": "Disconnected"}),
    "openrouter limit inside a 200": error(200, "Rate limit exceeded", code=429),
    "sglang abort": ending("abort"),
    "ollama busy": Raw(503, {"error": "server busy, please try again"}),
    "request timeout": error(408, "Timed out"),
    "no choices": Raw(200, {"choices": []}),
    "empty body": Raw(200, b""),
    "null body": Raw(200, "null"),
    "binary body": Raw(200, b"\xff\x00\x9c"),
    "content of another type": Raw(200, {"choices": [{"message": {"content": 7}}]}),
    "not HTTP": Drop(after=b"SSH-2.0\r\n\r\n"),
    "a page that talks of quotas": Raw(503, "<html><p>insufficient_quota? Read our blog</p></html>"),
} | {f"common {n}": fault for n, fault in enumerate(PASSING_FAULTS)}

SPENT = {
    "openai by type": error(429, "You exceeded your current quota", type="insufficient_quota"),
    "openai by code": error(429, "Limit reached", code="project_spend_limit_exceeded"),
    "anthropic credit": anthropic(400, "invalid_request_error", "Your credit balance is too low to go on."),
    "anthropic own limit": anthropic(
        400, "invalid_request_error", "You have reached your specified API usage limits."
    ),
    "anthropic tier": anthropic(
        429, "rate_limit_error", "Limit", details={"error_code": "enforced_spend_limit_reached"}
    ),
    "openrouter": error(402, "This request requires more credits", code=402),
    "inside a 200": error(200, "No more credits", code=402),
    "a wait of hours": error(429, "Daily limit", {"Retry-After": "7200"}),
}

HOPELESS = {
    "openai key": (error(401, "Incorrect API key provided", code="invalid_api_key"), "OPENAI_API_KEY"),
    "gemini key": (gemini(400, "INVALID_ARGUMENT", "API key not valid."), "OPENAI_API_KEY"),
    "no permission": (anthropic(403, "permission_error", "Not for this key"), "refused access"),
    "openai model": (error(404, "The model `m` does not exist", code="model_not_found"), "model's name"),
    "azure deployment": (error(404, "No such deployment", code="DeploymentNotFound"), "model's name"),
    "openrouter model": (error(400, "m is not a valid model ID", code=400), "model's name"),
    "wrong path": (Raw(404, "<html><h1>Not Found</h1></html>"), "HTTP 404: Not Found"),
}

ONE_CALL = {
    "azure filter": (error(400, "The response was filtered", code="content_filter"), "filtered"),
    "openai policy": (error(400, "Your prompt may violate our policy", code="invalid_prompt"), "filtered"),
    "openrouter moderation": (
        error(403, "m requires moderation", code=403, metadata={"flagged_input": "insufficient credits"}),
        "filtered",
    ),
    "openai overflow": (
        error(
            400,
            "This model's maximum context length is 8192 tokens. However, your messages resulted in 9000 tokens.",
            code="context_length_exceeded",
        ),
        "too-long",
    ),
    "anthropic overflow": (
        anthropic(400, "invalid_request_error", "prompt is too long: 210000 tokens > 200000 maximum"),
        "too-long",
    ),
    "sglang overflow": (
        Raw(
            400, {"message": "The input (900 tokens) is longer than the model's context length (512 tokens)."}
        ),
        "too-long",
    ),
    "llama.cpp overflow": (error(400, "Try increasing it", type="exceed_context_size_error"), "too-long"),
    "gemini overflow": (
        gemini(400, "INVALID_ARGUMENT", "The input exceeds the maximum number of tokens allowed (1048576)."),
        "too-long",
    ),
    "openrouter overflow inside a 200": (
        error(200, "Too long", code=400, metadata={"error_type": "context_length_exceeded"}),
        "too-long",
    ),
    "gateway's size limit": (Raw(413, "<html>Request Entity Too Large</html>"), "too-long"),
    "unexplained": (error(400, "Bad request"), "error"),
}


@pytest.mark.parametrize("name", PASSING)
async def test_a_passing_fault_is_tried_again(connect, name):
    with ScriptedServer(echo, hook=first(PASSING[name])) as server:
        model = connect(server)
        assert (await model.reply(request("q"))).text == "q"
    assert (len(server.requests), model.warnings) == (2, [])


@pytest.mark.parametrize("provider", PROVIDERS)
async def test_a_third_of_requests_failing_changes_no_reply(connect, provider):
    with ScriptedServer(echo) as server:
        calm = await ask_many(connect(server, provider=provider), 120)
        server.hook = flaky()
        assert await ask_many(connect(server, provider=provider), 120) == calm
    assert len(server.requests) > 120 + 150


@pytest.mark.parametrize("name", SPENT)
async def test_a_spent_quota_stops_the_run_and_lets_nothing_more_out(connect, name):
    with ScriptedServer(hook=lambda received: SPENT[name]) as server:
        outcomes = await ask_many(connect(server, concurrency=2), 10)
    assert {type(outcome) for outcome in outcomes} == {RunStopped}
    assert len(server.requests) == 2


@pytest.mark.parametrize("name", HOPELESS)
async def test_a_bad_key_or_model_stops_at_once(connect, name):
    fault, advice = HOPELESS[name]
    with ScriptedServer(hook=lambda received: fault) as server:
        outcomes = await ask_many(connect(server, concurrency=2), 10)
    assert all(isinstance(outcome, InputError) and advice in str(outcome) for outcome in outcomes)
    assert len(server.requests) == 2


@pytest.mark.parametrize("name", ONE_CALL)
async def test_a_refused_prompt_fails_alone_and_is_not_sent_again(connect, name):
    fault, kind = ONE_CALL[name]
    with ScriptedServer(echo, hook=first(fault)) as server:
        model = connect(server, concurrency=1)
        failed, answered = await ask_many(model, 2)
    assert (failed.kind, answered.text, len(server.requests), model.warnings) == (kind, "q1", 2, [])


async def test_a_server_that_refuses_every_request_is_a_bad_setup(connect):
    with ScriptedServer(hook=lambda received: error(400, "No chat template")) as server:
        outcomes = await ask_many(connect(server, concurrency=1), 100)
    assert isinstance(outcomes[-1], InputError)
    assert "No chat template" in str(outcomes[-1])
    assert len(server.requests) == 20


async def test_after_a_success_a_404_passes_and_a_403_fails_one_call(connect):
    with ScriptedServer(echo, hook=first(None, Raw(404, "no backend"), None, Raw(403, "Blocked"))) as server:
        model = connect(server)
        await model.reply(request())
        assert (await model.reply(request("q"))).text == "q"
        with pytest.raises(CallFailed, match="Blocked"):
            await model.reply(request())


async def test_prompts_that_always_break_the_server_fail_without_stopping_the_rest(connect):
    def hook(received):
        return error(500, "Crashed") if echo(received.messages).endswith("0") else None

    with ScriptedServer(echo, hook=hook) as server:
        outcomes = await ask_many(connect(server), 100)
    assert [outcome.kind for outcome in outcomes if isinstance(outcome, Exception)] == ["error"] * 10


@pytest.mark.parametrize("fault", [error(503, "Down"), Drop()])
async def test_an_outage_stops_the_run(connect, fault):
    with ScriptedServer(hook=lambda received: fault) as server:
        outcomes = await ask_many(connect(server), 30)
    assert any(isinstance(outcome, RunStopped) for outcome in outcomes)


async def test_a_server_that_never_answered_is_given_up_without_using_all_tries(connect, monkeypatch):
    be_patient(monkeypatch, tries=10**9)
    with ScriptedServer() as server:
        model = connect(server)
    with pytest.raises(RunStopped, match=f"not answering. {server.url}"):
        await model.reply(request())


async def test_a_server_that_answered_is_awaited_through_a_restart(connect, monkeypatch):
    be_patient(monkeypatch, tries=10**9)
    with ScriptedServer() as server:
        model = connect(server)
        await model.reply(request())
    waiting = asyncio.create_task(model.reply(request("q")))
    await asyncio.sleep(5 * service.PATIENCE.first_contact)
    with ScriptedServer(echo, port=server.port):
        assert (await waiting).text == "q"


async def test_a_server_that_stays_dead_stops_the_run(connect):
    with ScriptedServer() as server:
        model = connect(server)
        await model.reply(request())
    with pytest.raises(RunStopped):
        await model.reply(request())


async def test_a_timeout_is_tried_again_but_only_a_few_times(connect, monkeypatch):
    be_patient(monkeypatch, reply=0.3, timeouts=2)
    with ScriptedServer(latency=60) as server, pytest.raises(CallFailed, match=r"0.3 s \(tried 2 times"):
        await connect(server).reply(request())


async def test_the_wait_that_a_server_asks_for_is_kept(connect):
    with ScriptedServer(hook=first(error(429, "Slow down", {"Retry-After": "0.2"}))) as server:
        await connect(server).reply(request())
    assert server.requests[1].at - server.requests[0].at >= 0.199


@pytest.mark.parametrize(
    ("headers", "said", "seconds"),
    [
        ({"retry-after-ms": "250", "retry-after": "1"}, {}, 0.25),
        ({"retry-after": "1.5"}, {}, 1.5),
        ({"retry-after": "soon"}, {}, 0),
        ({"retry-after": "nan"}, {}, 0),
        ({"retry-after": "Wed, 21 Oct 2015 07:28:00 GMT"}, {}, 0),
        ({}, {"details": [{"retryDelay": "37s"}]}, 37),
        ({}, {"message": "Please try again in 120ms."}, 0.12),
    ],
)
def test_the_wait_is_read_wherever_it_is_put(headers, said, seconds):
    assert diagnose(429, headers, {"error": said}, str).wait == seconds


def test_a_wait_may_be_a_date(monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 1000.0)
    assert diagnose(429, {"retry-after": formatdate(1030, usegmt=True)}, {}, str).wait == 30


async def test_a_long_rate_limit_uses_up_no_tries(connect):
    with ScriptedServer(hook=first(*[error(429, "Slow down")] * 40)) as server:
        assert (await connect(server).reply(request())).text == "A"


async def test_a_rate_limit_that_never_lifts_stops_the_run(connect, monkeypatch):
    be_patient(monkeypatch, rate_limit=0.05)
    with ScriptedServer(hook=lambda received: error(429, "No")) as server, pytest.raises(RunStopped):
        await connect(server).reply(request())
