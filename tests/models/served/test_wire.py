import pytest
from anthropic.types.message_create_params import MessageCreateParamsNonStreaming
from openai.types.chat.completion_create_params import CompletionCreateParamsNonStreaming
from pydantic import TypeAdapter

from tests.support.served import first, request
from tests.support.server import Raw, Say, ScriptedServer
from unswayed.core.chat import Message, Request

CONVERSATION = request("Which?", "A", "Sure?", system="Be brief.", temperature=0.7, logprobs=True)


def accepted_by(sdk_type, body):
    """What survives validation: pydantic drops unknown keys, and checks a list only as it is read."""
    adapter = TypeAdapter(sdk_type)
    valid = adapter.validate_python(body, strict=True)
    return {**valid, "messages": list(valid["messages"])}


def completion(message, **choice):
    return Raw(200, {"choices": [{"message": message, "finish_reason": "stop", **choice}]})


@pytest.fixture
def read(connect):
    async def reply_to(response, provider="openai"):
        with ScriptedServer(hook=first(response)) as server:
            return await connect(server, provider=provider).reply(request(logprobs=True))

    return reply_to


@pytest.mark.parametrize("reasoning", [None, "off", "low", "high"])
@pytest.mark.parametrize(
    ("provider", "own_fields"),
    [
        ("openai", {"chat_template_kwargs"}),
        ("azure", set()),
        ("gemini", set()),
        ("ollama", set()),
        ("openrouter", {"plugins", "reasoning"}),
    ],
)
async def test_bodies_fit_the_openai_sdks_types(connect, provider, own_fields, reasoning):
    with ScriptedServer() as server:
        await connect(server, provider=provider, reasoning=reasoning).reply(CONVERSATION)
    body = {name: value for name, value in server.requests[0].body.items() if name not in own_fields}
    assert accepted_by(CompletionCreateParamsNonStreaming, body) == body


@pytest.mark.parametrize("reasoning", [None, "off", "low", "high"])
async def test_bodies_fit_the_anthropic_sdks_types(connect, reasoning):
    with ScriptedServer() as server:
        await connect(server, provider="anthropic", reasoning=reasoning).reply(CONVERSATION)
    body = server.requests[0].body
    assert body.pop("temperature") == 0.7  # older models take it, though recent SDKs no longer list it
    assert accepted_by(MessageCreateParamsNonStreaming, body) == body
    assert body["system"] == "Be brief."


async def test_anthropic_gets_alternating_turns(connect):
    turns = (Message("user", "One"), Message("user", "Two"))
    with ScriptedServer() as server:
        await connect(server, provider="anthropic").reply(Request(turns, 16))
    assert server.requests[0].messages == [{"role": "user", "content": "One\n\nTwo"}]


@pytest.mark.parametrize(
    "message",
    [
        {"content": "B", "reasoning": "Maybe A"},
        {"content": "B", "reasoning_content": "Maybe A"},
        {"content": "<think>Maybe A</think>\nB", "reasoning_content": "Maybe A"},
        {
            "content": [
                {"type": "thinking", "thinking": [{"type": "text", "text": "Maybe A"}]},
                {"type": "text", "text": "B"},
            ]
        },
    ],
)
async def test_thinking_sent_apart_is_not_in_the_text(read, message):
    reply = await read(completion(message))
    assert (reply.text, reply.reasoning) == ("B", "Maybe A")


async def test_a_refusal_field_is_the_models_own_text(read):
    reply = await read(completion({"content": None, "refusal": "I can't help with that."}))
    assert (reply.text, reply.finish) == ("I can't help with that.", "stop")


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
@pytest.mark.parametrize("finish", ["stop", "filtered"])
async def test_empty_and_filtered_replies_are_returned_with_their_cost(read, provider, finish):
    reply = await read(Say(None, finish=finish, input_tokens=12), provider)
    assert (reply.text, reply.finish, reply.input_tokens) == ("", finish, 12)


async def test_anthropics_input_includes_its_cached_tokens(read):
    usage = {"input_tokens": 3, "cache_creation_input_tokens": 20, "cache_read_input_tokens": 100}
    blocks = [{"type": "redacted_thinking"}, {"type": "text", "text": "B"}, {"type": "text", "text": "."}]
    reply = await read(Raw(200, {"content": blocks, "usage": usage}), "anthropic")
    assert (reply.text, reply.input_tokens, reply.cached_tokens) == ("B.", 123, 100)


async def test_logprobs_are_those_of_the_answer_and_not_of_the_reasoning(read):
    tokens = [("<think>", -0.1), ("B", -2.0), ("</think>", -0.1), ("\n", -0.1), ("B", -0.25)]
    assert (await read(Say("B", reasoning="B", logprobs=tokens))).logprobs == (("B", -0.25),)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"content": None}, None),
        ({"tokens": ["B"]}, None),
        ({"content": [{"token": "B", "logprob": None}]}, (("B", -9999),)),
        ({"content": [{"token": "B", "logprob": float("-inf")}]}, (("B", -9999),)),
    ],
)
async def test_odd_logprobs_do_not_cost_the_reply(read, given, expected):
    reply = await read(completion({"content": "B"}, logprobs=given))
    assert (reply.text, reply.logprobs) == ("B", expected)


async def test_half_a_character_is_replaced(read):
    assert (await read(Say("B 😀 \ud83d"))).text == "B 😀 \ufffd"
    assert (await read(Raw(200, b'{"choices": [{"message": {"content": "B \xf0\x9f"}}]}'))).text == "B \ufffd"
