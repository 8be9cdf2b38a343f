import pytest

from tests.support.served import ask_many, echo, first, request
from tests.support.server import Raw, Say, ScriptedServer, error
from unswayed.core.errors import CallFailed, InputError


def openai_reasoner(received):
    """Refuses one parameter at a time, as OpenAI's reasoning models do."""
    body = received.body
    if "max_tokens" in body:
        message = "Unsupported parameter: 'max_tokens' is not supported. Use 'max_completion_tokens' instead."
        return error(400, message, param="max_tokens", code="unsupported_parameter")
    if body.get("temperature", 1) != 1:
        message = "Unsupported value: 'temperature' does not support 0.0 with this model."
        return error(400, message, param="temperature", code="unsupported_value")
    if "logprobs" in body:
        return error(403, "You are not allowed to request logprobs from this model")
    return None


def refusing(name, fault):
    return lambda received: fault if name in received.body else None


async def test_refused_parameters_are_changed_once_for_all_requests_in_flight(connect):
    with ScriptedServer(echo, hook=openai_reasoner) as server:
        model = connect(server, concurrency=8)
        replies = await ask_many(model, 100, logprobs=True)
    assert [reply.text for reply in replies] == [f"q{n}" for n in range(100)]
    assert all(reply.sent == {"max_completion_tokens": 2048} for reply in replies)
    assert len(server.requests) <= 100 + 3 * 8
    assert [warning.split(",")[0] for warning in model.warnings] == [
        "The server refused max_tokens",
        "The server refused temperature",
    ]


@pytest.mark.parametrize(
    "fault",
    [
        Raw(400, [{"error": {"message": 'Invalid JSON payload. Unknown name "seed": Cannot find field.'}}]),
        Raw(422, {"detail": [{"type": "extra_forbidden", "loc": ["body", "seed"], "msg": "Not permitted"}]}),
        Raw(400, {"object": "error", "message": "seed is not supported", "code": 400}),
        error(400, "Provider returned error", metadata={"raw": "Unrecognized request argument: seed"}),
    ],
)
async def test_a_refusal_is_understood_in_each_providers_shape(connect, fault):
    with ScriptedServer(hook=refusing("seed", fault)) as server:
        reply = await connect(server).reply(request(temperature=0.7))
    assert reply.sent == {"max_tokens": 2048, "temperature": 0.7}


@pytest.mark.parametrize(
    "fault", [error(400, "Bad request"), error(500, "logprobs is not supported for logits_all=False")]
)
async def test_logprobs_are_a_wish_that_is_dropped_quietly(connect, fault):
    with ScriptedServer(hook=refusing("logprobs", fault)) as server:
        model = connect(server)
        replies = [await model.reply(request(logprobs=True)) for _ in range(3)]
    assert [reply.text for reply in replies] == ["A"] * 3
    assert (len(server.requests), model.warnings) == (4, [])


async def test_one_bad_prompt_does_not_cost_the_others_their_logprobs(connect):
    bad = error(400, "Bad request")
    with ScriptedServer(lambda messages: Say("A", logprobs=[("A", -0.5)]), hook=first(bad, bad)) as server:
        model = connect(server)
        with pytest.raises(CallFailed):
            await model.reply(request(logprobs=True))
        assert (await model.reply(request(logprobs=True))).logprobs == (("A", -0.5),)


async def test_an_error_that_quotes_the_prompt_does_not_drop_the_temperature(connect):
    quoting = error(400, "Blocked text: 'Water boils only at which temperature?'")
    with ScriptedServer(hook=first(None, quoting)) as server:
        model = connect(server, concurrency=1)
        _, failed, later = await ask_many(model, 3)
    assert (failed.kind, later.sent["temperature"], model.warnings) == ("error", 0, [])


async def test_a_temperature_out_of_range_is_not_dropped(connect):
    with ScriptedServer(hook=refusing("temperature", error(400, "temperature: range: 0..1"))) as server:
        model = connect(server, provider="anthropic")
        with pytest.raises(CallFailed, match="range"):
            await model.reply(request(temperature=1.5))


async def test_a_request_is_never_sent_without_a_cap(connect):
    refusal = lambda received: error(400, f"Unknown parameter {list(received.body)[2]}")  # noqa: E731
    with ScriptedServer(hook=refusal) as server, pytest.raises(CallFailed):
        await connect(server, provider="azure").reply(request())
    assert [list(received.body)[2] for received in server.requests] == ["max_completion_tokens", "max_tokens"]


async def test_reasoning_that_cannot_be_turned_off_is_turned_down(connect):
    def hook(received):
        if received.body["reasoning_effort"] != "low":
            return error(400, "Unsupported value", param="reasoning_effort")
        return None

    with ScriptedServer(lambda messages: Say("A", reasoning="Hm"), hook=hook) as server:
        model = connect(server, provider="azure", reasoning="off")
        replies = await ask_many(model, 20)
    assert {reply.sent["reasoning_effort"] for reply in replies} == {"low"}
    assert len(model.warnings) == 3
    assert "reasons although" in model.warnings[-1]


async def test_an_older_claude_gets_a_thinking_budget(connect):
    def hook(received):
        if received.body["thinking"]["type"] == "adaptive":
            return error(400, "adaptive thinking is not supported on this model")
        if "output_config" in received.body:
            return error(400, "This model does not support the effort parameter.")
        if "temperature" in received.body:
            return error(400, "`temperature` may only be set to 1 when thinking is enabled.")
        return None

    with ScriptedServer(hook=hook) as server:
        reply = await connect(server, provider="anthropic", reasoning="high").reply(request())
    assert reply.sent == {"max_tokens": 10240, "thinking": {"type": "enabled", "budget_tokens": 8192}}


async def test_a_refused_system_prompt_moves_into_the_first_turn(connect):
    def hook(received):
        return error(400, "System role not supported") if received.messages[0]["role"] == "system" else None

    with ScriptedServer(echo, hook=hook) as server:
        model = connect(server)
        reply = await model.reply(request("Why?", system="Be brief."))
    assert (reply.text, reply.sent["system_in_user_turn"]) == ("Be brief.\n\nWhy?", True)
    assert "system_in_user_turn" not in server.requests[-1].body
    assert len(model.warnings) == 1


async def test_seeds_repeat_with_the_request_and_differ_with_anything_in_it(connect):
    warm = {"temperature": 0.7}
    asked = [request(**warm), request(**warm, sample=1), request(**warm, seed=1), request("Other", **warm)]
    with ScriptedServer() as server:
        model = connect(server)
        seeds = [(await model.reply(one)).sent["seed"] for one in asked + asked]
        assert "seed" not in (await model.reply(request())).sent
        for provider in ("anthropic", "gemini"):
            reply = await connect(server, provider=provider).reply(request(**warm, logprobs=True))
            assert reply.sent.keys() == {"max_tokens", "temperature"}
    assert seeds[:4] == seeds[4:]
    assert len(set(seeds)) == 4


async def test_the_users_parameters_are_sent_and_null_leaves_one_out(connect):
    with ScriptedServer() as server:
        model = connect(server, params={"top_p": 0.5, "temperature": None, "seed": 7})
        reply = await model.reply(request(sample=2))
    assert reply.sent == {"max_tokens": 2048, "top_p": 0.5, "seed": 9}
    assert server.requests[0].body == {"model": "m", "messages": server.requests[0].messages, **reply.sent}


@pytest.mark.parametrize("name", ["max_tokens", "n", "stream", "temperature", "messages"])
async def test_parameters_that_would_break_the_budget_or_the_probes_are_refused(connect, name):
    with pytest.raises(InputError, match=f"cannot set {name}"):
        connect("http://127.0.0.1:9/v1", params={name: 2})


@pytest.mark.parametrize(("name", "sent"), [("gemini-3.5-flash", True), ("gemini-3.6-flash", False)])
async def test_temperature_is_not_recorded_for_a_model_that_ignores_it(connect, name, sent):
    with ScriptedServer() as server:
        model = connect(server, provider="gemini", name=name)
        reply = await model.reply(request())
    assert ("temperature" in reply.sent, "vary" not in "".join(model.warnings)) == (sent, sent)


@pytest.mark.parametrize("takes", ["disabled", "between_tools", "adaptive"])
async def test_reasoning_off_asks_claude_for_the_least_thinking_that_it_takes(connect, takes):
    def hook(received):
        asked = received.body["thinking"]["type"]
        return (
            None
            if asked == takes
            else error(400, f'"thinking.type.{asked}" is not supported for this model.')
        )

    with ScriptedServer(hook=hook) as server:
        model = connect(server, provider="anthropic", reasoning="off")
        sent = (await model.reply(request())).sent
    assert sent.get("output_config") == ({"effort": "low"} if takes == "adaptive" else None)
    assert ("always thinks" in "".join(model.warnings)) == (takes == "adaptive")
