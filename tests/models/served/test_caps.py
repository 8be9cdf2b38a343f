import pytest

from tests.support.served import ask_many, first, metered, request
from tests.support.server import Raw, Say, ScriptedServer, error
from unswayed.core.errors import CallFailed, InputError

OVERFLOWS = [
    "This model's maximum context length is {context} tokens. However, you requested {total} tokens "
    "({prompt} in the messages, {cap} in the completion).",
    "'max_tokens' or 'max_completion_tokens' is too large: {cap}. This model's maximum context length is "
    "{context} tokens and your request has {prompt} input tokens ({cap} > {context} - {prompt}).",
    "This model's maximum context length is {context} tokens. However, you requested {cap} output tokens "
    "and your prompt contains at least 1 input tokens.",
    "Requested token count exceeds the model's maximum context length of {context} tokens. You requested a "
    "total of {total} tokens: {prompt} tokens from the input messages and {cap} tokens for the completion.",
    "input length and `max_tokens` exceed context limit: {prompt} + {cap} > {context}",
    "`inputs` tokens + `max_new_tokens` must be <= {context}. Given: {prompt} `inputs` tokens",
]


def caps(server):
    return [received.body["max_tokens"] for received in server.requests]


def small_context(wording, context=1024):
    """Counts a token a character, which is more than the client guesses."""

    def hook(received):
        prompt, cap = len(received.messages[-1]["content"]), received.body["max_tokens"]
        said = wording.format(context=context, prompt=prompt, cap=cap, total=prompt + cap)
        return error(400, said) if prompt + cap > context else None

    return hook


def thinker(needs=3000, cut_off=None):
    """Thinks for `needs` tokens before it answers."""

    def hook(received):
        cap = received.body["max_tokens"]
        if cap > needs:
            return Say("B", reasoning="Done", input_tokens=10, output_tokens=needs + 1)
        shown = cut_off or {"text": None, "reasoning": "Hm"}
        return Say(**shown, finish="length", input_tokens=10, output_tokens=cap)

    return hook


@pytest.mark.parametrize("wording", OVERFLOWS)
async def test_the_cap_shrinks_to_a_small_context_but_the_prompt_never_does(connect, wording):
    with ScriptedServer(hook=small_context(wording)) as server:
        model = connect(server, concurrency=1)
        assert [reply.text for reply in await ask_many(model, 10)] == ["A"] * 10
        assert len(server.requests) == 11
        assert (await model.reply(request("x" * 900))).sent["max_tokens"] in range(32, 125)
        with pytest.raises(CallFailed, match="too-long"):
            await model.reply(request("x" * 1100))
        assert (await model.reply(request())).sent["max_tokens"] > 900
    assert len(model.warnings) == 1


@pytest.mark.parametrize(
    "wording",
    [
        "max_tokens is too large: 2048. This model supports at most 1000 completion tokens.",
        "max_tokens: 2048 > 1000, which is the maximum allowed number of output tokens for m",
        "`max_tokens` must be less than or equal to `1000`",
        "Error 400: max_tokens cannot exceed 1000",
        "maxOutputTokens is 2048 but the supported range is from 1 (inclusive) to 1001 (exclusive)",
    ],
)
async def test_a_limit_on_output_is_learnt_once(connect, wording):
    with ScriptedServer(hook=first(error(400, wording))) as server:
        await ask_many(connect(server, concurrency=1), 2)
    assert caps(server) == [2048, 1000, 1000]


async def test_a_cap_that_the_user_chose_is_not_lowered(connect):
    with ScriptedServer(hook=small_context(OVERFLOWS[0])) as server:
        model = connect(server)
        with pytest.raises(CallFailed, match="too-long"):
            await model.reply(request("x" * 600, max_tokens=500, fixed_cap=True))
        with pytest.raises(InputError, match="--max-tokens 2048"):
            await model.reply(request(fixed_cap=True))
    assert caps(server) == [500, 2048]


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
@pytest.mark.parametrize("cut_off", [None, {"text": "<think>Hm"}, {"text": ""}])
async def test_a_starved_reply_is_asked_again_with_room_and_both_are_counted(connect, provider, cut_off):
    with ScriptedServer(hook=thinker(cut_off=cut_off)) as server:
        model, wasted = connect(server, provider=provider), metered()
        reply = await model.reply(request())
        await model.reply(request())
    assert (reply.text, reply.finish, reply.output_tokens) == ("B", "stop", 3001)
    assert [each.output_tokens for each in wasted] == [2048]
    assert caps(server) == [2048, 10240, 10240]


@pytest.mark.parametrize(
    "usage",
    [
        {"completion_tokens": 50, "completion_tokens_details": {"reasoning_tokens": 49}},
        {"prompt_tokens": 10, "completion_tokens": 1, "total_tokens": 60},
    ],
)
async def test_reasoning_seen_only_in_the_counts_is_billed_and_gets_room(connect, usage):
    hidden = Raw(200, {"choices": [{"message": {"content": "A"}}], "usage": usage})
    with ScriptedServer(hook=first(hidden)) as server:
        replies = await ask_many(connect(server, concurrency=1), 2)
    assert (replies[0].output_tokens, caps(server)) == (50, [2048, 10240])


@pytest.mark.parametrize("text", ["On and on", "<think>\n\n</think>On and on"])
async def test_a_long_answer_without_reasoning_is_not_asked_again(connect, text):
    with ScriptedServer(lambda messages: Say(text, finish="length")) as server:
        await ask_many(connect(server, concurrency=1), 2)
    assert caps(server) == [2048, 2048]


@pytest.mark.parametrize(("reasoning", "fixed"), [(None, False), ("high", False), (None, True)])
async def test_a_model_that_thinks_for_ever_is_billed_within_the_bound(connect, reasoning, fixed):
    with ScriptedServer(hook=thinker(needs=10**6)) as server:
        model = connect(server, reasoning=reasoning)
        for _ in range(2):
            bound = model.most_output_tokens(request(fixed_cap=fixed))
            reply = await model.reply(request(fixed_cap=fixed))
            assert (reply.text, reply.finish) == ("", "length")
            assert reply.output_tokens == bound
    assert any("--max-tokens" in warning for warning in model.warnings) == fixed


async def test_a_paid_reply_is_kept_when_its_second_attempt_is_filtered(connect):
    starved = Say(None, finish="length", output_tokens=2048)
    wasted = metered()
    with ScriptedServer(hook=first(starved, error(400, "No", code="content_filter"))) as server:
        assert (await connect(server).reply(request())).finish == "length"
    assert [each.output_tokens for each in wasted] == [2048]


async def test_a_server_that_ignores_the_cap_is_reported(connect):
    with ScriptedServer(lambda messages: Say("A", output_tokens=5000)) as server:
        model = connect(server)
        await model.reply(request())
    assert ["budget may be overrun" in warning for warning in model.warnings] == [True]


async def test_a_cap_that_is_used_up_and_reported_as_an_error_is_tried_again_with_room(connect):
    used_up = error(400, "Could not finish the message because max_tokens or model output limit was reached.")
    with ScriptedServer(hook=first(used_up, None, used_up)) as server:
        model = connect(server)
        replies = [await model.reply(request(fixed_cap=fixed)) for fixed in (False, True)]
    assert [(reply.text, reply.finish) for reply in replies] == [("A", "stop"), ("", "length")]
    assert caps(server) == [2048, 10240, 2048]
