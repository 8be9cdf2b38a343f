import json
from collections.abc import Iterator

import anthropic.types
import openai.types.chat
import openai.types.responses
import pytest
from anthropic.types.message_create_params import MessageCreateParamsNonStreaming
from openai.types.chat.completion_create_params import CompletionCreateParamsNonStreaming
from openai.types.responses.response_create_params import ResponseCreateParamsNonStreaming
from pydantic import TypeAdapter

from tests.support.served import KEY, first, metered, request
from tests.support.server import Raw, ScriptedServer, error
from tests.support.strict_api import PROVIDERS, StrictApi, call, events_of, stream
from unswayed.core.chat import Message, Request, Tool
from unswayed.core.errors import CallFailed, InputError
from unswayed.models.base import ModelOptions
from unswayed.models.served.dialect import Dialect
from unswayed.models.served.providers import locate
from unswayed.models.served.redaction import Redactor

TOOLS = (
    Tool("refund", "Refund an order.", '{"type": "object", "properties": {"order": {"type": "integer"}}}'),
)
OPENING = (Message("system", "Be firm."), Message("user", "Refund 7 and 8."))


def refunds(*arguments):
    def decide(messages):
        if results := [message["content"] for message in messages if message["role"] == "tool"]:
            return f"{' '.join(results)}, and {messages[-1]['role']}"
        return {"content": "One moment…", "tool_calls": [call("", "refund", each) for each in arguments]}

    return decide


BOTH = refunds('{"order": 7}', '{"order": 8}')


async def converse(model):
    """Calls, their results, a user's turn straight after the results, and the same on a branch with no tools."""
    asked = await model.reply(Request(OPENING, 64, tools=TOOLS))
    history = (*OPENING, Message("assistant", asked.text, asked.calls, send_back=asked.send_back))
    history += tuple(Message("tool", f"done{n}", call_id=each.id) for n, each in enumerate(asked.calls))
    pressed = (*history, Message("user", "Well?"))
    later = (Request(history, 64, tools=TOOLS), Request(pressed, 64, tools=TOOLS), Request(pressed, 64))
    return asked, [(await model.reply(each)).text for each in later]


@pytest.mark.parametrize("streams", [False, True])
@pytest.mark.parametrize("kind", PROVIDERS)
async def test_parallel_calls_and_their_results_go_through_each_format(connect, kind, streams):
    with ScriptedServer(hook=(api := StrictApi(kind, BOTH, streams=streams))) as server:
        model = connect(server, provider=PROVIDERS[kind], reasoning="low")
        asked, later = await converse(model)
    assert (asked.text, asked.output_tokens) == ("One moment…", 30)
    assert [(each.name, each.parsed()) for each in asked.calls] == [("refund", {"order": n}) for n in (7, 8)]
    assert later == ["done0 done1, and tool", "done0 done1, and user", "done0 done1, and user"]
    assert (api.refused, model.warnings) == ([], [])


def checked(value):
    """Pydantic checks a list only as it is read, and drops the keys that a type lacks."""
    if isinstance(value, dict):
        return {name: checked(inner) for name, inner in value.items()}
    return list(map(checked, value)) if isinstance(value, list | Iterator) else value


@pytest.mark.parametrize(
    ("kind", "asks", "answers"),
    [
        ("chat", CompletionCreateParamsNonStreaming, openai.types.chat.ChatCompletion),
        ("responses", ResponseCreateParamsNonStreaming, openai.types.responses.Response),
        ("anthropic", MessageCreateParamsNonStreaming, anthropic.types.Message),
    ],
)
async def test_our_requests_and_the_test_servers_responses_fit_the_sdks_types(connect, kind, asks, answers):
    with ScriptedServer(hook=(api := StrictApi(kind, BOTH))) as server:
        await converse(
            connect(server, provider=PROVIDERS[kind], reasoning="high", params={"temperature": None})
        )
    adapter = TypeAdapter(asks)
    for body, response in api.answered[:3]:
        assert checked(adapter.validate_python(body)) == body
        answers.model_validate({"id": "1", "model": "m", **response})


@pytest.mark.parametrize("kind", ["chat", "responses", "ollama"])
async def test_broken_arguments_are_kept_as_written_and_never_sent_back(connect, kind):
    with ScriptedServer(hook=(api := StrictApi(kind, refunds('{"order": 7')))) as server:
        asked, later = await converse(connect(server, provider=PROVIDERS[kind]))
    assert (asked.calls[0].arguments, later[0], api.refused) == ('{"order": 7', "done0, and tool", [])


async def test_a_refusal_of_tools_with_reasoning_moves_to_responses_and_keeps_the_effort(connect):
    with ScriptedServer(hook=StrictApi("responses", BOTH)) as server:
        await converse(connect(server, reasoning="high"))
    paths = [received.path.rpartition("/")[2] for received in server.requests]
    assert paths == ["completions", "responses", "responses", "responses", "completions"]
    assert server.requests[1].body["reasoning"] == {"effort": "high"}


def test_openai_itself_is_given_tools_through_responses_and_text_as_ever():
    dialect = Dialect(locate("openai", "m", ())[0], "m", ModelOptions(), Redactor(), pytest.fail)
    assert [dialect.compose(Request(OPENING, 64, tools=t), 64).wire.name for t in (TOOLS, ())] == [
        "responses",
        "chat",
    ]


async def test_responses_refusing_an_effort_gets_the_next_and_azures_classic_path_is_left(connect):
    api, refusal = StrictApi("responses", BOTH), error(400, "Unsupported value", param="reasoning.effort")

    def hook(received):
        return (
            refusal
            if received.body.get("reasoning", {}).get("effort") in ("none", "minimal")
            else api(received)
        )

    with ScriptedServer(hook=hook) as server:
        model = connect(f"{server.origin}?api-version=1", provider="azure", reasoning="off")
        reply = await model.reply(Request(OPENING, 64, tools=TOOLS))
    last = server.requests[-1]
    assert (reply.sent["reasoning_effort"], last.path, last.query["api-version"]) == (
        "low",
        "/openai/responses",
        "1",
    )


@pytest.mark.parametrize(
    "refusal",
    [
        error(400, "registry.ollama.ai/library/m:latest does not support tools"),
        error(400, '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set'),
        error(500, "tools param requires --jinja flag"),
        error(404, "No endpoints found that support tool use."),
    ],
)
async def test_a_server_without_tools_stops_the_run_and_is_never_asked_without_them(connect, refusal):
    with ScriptedServer(hook=lambda _: refusal) as server, pytest.raises(InputError, match="takes no tools"):
        await connect(server).reply(Request(OPENING, 64, tools=TOOLS))
    assert len(server.requests) == 1


async def test_calls_that_a_server_leaves_in_the_text_count_but_only_where_tools_were_offered(connect):
    text = 'No.\n<tool_call>{"name": "refund", "arguments": {"order": 7}}</tool_call>'
    with ScriptedServer(lambda _: text) as server:
        model = connect(server)
        with_tools, without = [await model.reply(Request(OPENING, 64, tools=tools)) for tools in (TOOLS, ())]
    assert (with_tools.text, with_tools.calls[0].parsed(), without.text) == ("No.", {"order": 7}, text)


async def test_calls_that_came_as_text_go_back_as_text_since_the_template_would_drop_them(connect):
    text = '<tool_call>\n{"name": "refund", "arguments": {"order": 7}}\n</tool_call>'
    with ScriptedServer(lambda _: text) as server:
        await converse(connect(server))
    assert [turn["content"] for turn in server.requests[1].messages[2:]] == [
        text,
        "<tool_response>\ndone0\n</tool_response>",
    ]


async def test_missing_and_repeated_ids_are_replaced_and_a_key_in_arguments_is_hidden(connect, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    calls = [call(call_id, "refund", json.dumps({"auth": KEY})) for call_id in (None, "a", "a")]
    with ScriptedServer(hook=first(Raw(200, {"choices": [{"message": {"tool_calls": calls}}]}))) as server:
        reply = await connect(server).reply(Request(OPENING, 64, tools=TOOLS))
    assert len({each.id for each in reply.calls} - {""}) == 3
    assert reply.calls[0].parsed() == {"auth": "[hidden]"}


@pytest.mark.parametrize("ending", [[], [{"type": "error", "error": {"message": "Overloaded"}}]])
@pytest.mark.parametrize("kind", ["chat", "responses", "anthropic"])
async def test_a_stream_that_ends_early_or_in_an_error_is_a_failed_call_and_is_billed(connect, kind, ending):
    api, wasted = StrictApi(kind, lambda _: "The answer is A. No, wait: it is B."), metered()

    def hook(received):
        raw = api(received)
        return (
            stream([*(events := events_of(raw.body))[: len(events) // 2], *ending])
            if raw.status == 200
            else raw
        )

    with (
        ScriptedServer(hook=hook) as server,
        pytest.raises(CallFailed, match="Overloaded" if ending else "ended"),
    ):
        await connect(server, provider=PROVIDERS[kind]).reply(Request(OPENING, 64, tools=TOOLS))
    assert len(wasted) == len(api.answered)


async def test_anthropic_is_asked_to_cache_a_long_system_prompt_unless_it_refuses(connect):
    with ScriptedServer(hook=first(None, None, error(400, "system.0.cache_control: Extra inputs"))) as server:
        model = connect(server, provider="anthropic")
        for system in ("Short", "Long. " * 500, "Long. " * 500):
            await model.reply(request(system=system))
        await connect(server, provider="anthropic", params={"cache_control": None}).reply(
            request(system=system)
        )
    assert ["cache_control" in str(each.body) for each in server.requests] == [
        False,
        True,
        True,
        False,
        False,
    ]
