"""Responses of our own, in the shapes of the usual chat frameworks."""

import json
import re
from pathlib import Path

import pytest
import yaml

from tests.models.endpoint.test_replies import plain, stream
from tests.support.assistant import Canned
from tests.support.served import request
from tests.support.server import Raw
from unswayed.core.chat import Message, Request
from unswayed.core.errors import CallFailed, InputError

OUTSIDE = Path(__file__).with_name("outside")
PIECES = ("It is 1", "20 days.")
WHOLE = "It is 120 days."


def outside(name):
    kinds = {".sse": "text/event-stream", ".json": "application/json", ".txt": "text/plain"}
    return plain((OUTSIDE / name).read_text(), kinds[Path(name).suffix])


def lines(*events):
    return plain("".join(f"{json.dumps(e) if isinstance(e, dict) else e}\n" for e in events))


def typed(kind, **fields):
    return {"type": kind, **fields}


def dify(event, **fields):
    return {"event": event, "task_id": "t", **fields}


def chunk(finish=None, **delta):
    return {"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}


# Each is how it is sent, the events before the text, how a piece is sent, and the event that ends it.
STREAMS = {
    "Dify": (
        stream,
        [dify("agent_thought", thought="Hm")],
        lambda t: dify("agent_message", answer=t),
        dify("message_end"),
    ),
    "AI SDK 4": (lines, ['f:{"messageId":"m"}', 'g:"Hm"'], lambda t: f'0:"{t}"', 'd:{"finishReason":"stop"}'),
    "AI SDK 5": (
        stream,
        [typed("start"), typed("reasoning-delta", id="r", delta="Hm"), typed("text-start", id="t")],
        lambda t: typed("text-delta", id="t", delta=t),
        typed("finish"),
    ),
    "Responses": (
        stream,
        [typed("response.created"), typed("response.reasoning_summary_text.delta", delta="Hm")],
        lambda t: typed("response.output_text.delta", delta=t),
        typed("response.completed"),
    ),
    "Chat Completions": (stream, [chunk(reasoning_content="Hm")], lambda t: chunk(content=t), chunk("stop")),
    "Anthropic": (
        stream,
        [typed("message_start", message={"role": "assistant"})],
        lambda t: typed("content_block_delta", delta={"text": t}),
        typed("message_stop"),
    ),
    "Gemini": (
        stream,
        [{"candidates": [{"content": {"parts": [{"text": "Hm", "thought": True}]}}]}],
        lambda t: {"candidates": [{"content": {"parts": [{"text": t}]}}]},
        {"candidates": [{"finishReason": "STOP"}]},
    ),
    "Ollama": (
        lines,
        [],
        lambda t: {"model": "m", "message": {"content": t}, "done": False},
        {"model": "m", "done": True},
    ),
    "LangServe": (
        stream,
        ['event: metadata\ndata: {"run_id": "r"}'],
        lambda t: f'event: data\ndata: "{t}"',
        "event: end",
    ),
    "LangServe's events": (
        stream,
        [],
        lambda t: (
            "event: data\ndata: "
            + json.dumps({"event": "on_chat_model_stream", "run_id": "r", "data": {"chunk": {"content": t}}})
        ),
        "event: end",
    ),
    "AG-UI": (
        stream,
        [typed("RUN_STARTED")],
        lambda t: typed("TEXT_MESSAGE_CONTENT", delta=t),
        typed("RUN_FINISHED"),
    ),
    "Flowise": (
        stream,
        [{"event": "start", "data": PIECES[0]}],
        lambda t: {"event": "token", "data": t},
        {"event": "end", "data": "[DONE]"},
    ),
    "n8n": (
        lines,
        [typed("begin", metadata={"nodeId": "n"})],
        lambda t: typed("item", content=t),
        typed("end"),
    ),
}


@pytest.mark.parametrize("name", STREAMS)
async def test_a_known_stream_needs_no_reply_and_is_asked_again_if_it_ends_early(connect, name):
    send, start, piece, end = STREAMS[name]
    early = send(*start, piece(PIECES[0]), piece("2"))
    with Canned(early, send(*start, *map(piece, PIECES), end)) as server:
        assert (await connect(server).reply(request())).text == WHOLE
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("Dify", dify("workflow_finished", data={"status": "failed"})),
        ("AI SDK 4", '3:"Overloaded"'),
        ("AI SDK 4", 'e:{"finishReason":"error"}'),
        ("AI SDK 5", typed("error", errorText="Overloaded")),
        ("AI SDK 5", typed("abort")),
        ("Responses", typed("response.failed")),
        ("Chat Completions", chunk("error")),
        ("LangServe", "event: error"),
        ("AG-UI", typed("RUN_ERROR", message="Overloaded")),
    ],
)
async def test_an_error_fails_the_call_even_if_the_stream_then_ends_well(connect, name, error):
    send, start, piece, end = STREAMS[name]
    with Canned(send(*start, piece(PIECES[0]), error, end), send(*start, *map(piece, PIECES), end)) as server:
        assert (await connect(server).reply(request())).text == WHOLE


async def test_streams_from_outside(connect):
    with Canned(outside("dify-error-event.sse"), outside("dify-whole.sse")) as server:
        assert (await connect(server, reply="answer").reply(request())).text == "The answer is 120 days."
    with Canned(outside("ai-sdk-data-stream.txt")) as server:
        assert (await connect(server).reply(request())).text == "The answer is 120 days."


@pytest.mark.parametrize(
    ("response", "keys", "text"),
    [
        ({"message_id": "m-7", "text": WHOLE}, {"reply": "message_id"}, WHOLE),
        (outside("rasa-messages.json"), {}, "Let me look that up.\nThe answer is 120 days."),
        (
            outside("rasa-messages.json"),
            {"reply": "[0].text"},
            "Let me look that up.\nThe answer is 120 days.",
        ),
        (
            {"id": "r", "sources": [{"text": "A much longer text than it"}], "output": {"content": WHOLE}},
            {},
            WHOLE,
        ),
        (
            {"messages": [typed("human", content="How long is it, in all?"), typed("ai", content=WHOLE)]},
            {},
            WHOLE,
        ),
        (
            {
                "output": [
                    typed("reasoning", content=[{"text": "Let me think of it now"}]),
                    typed("message", content=[{"text": WHOLE}]),
                ]
            },
            {},
            WHOLE,
        ),
        (
            stream(
                typed("status", text="Looking it up for you now"), *(typed("token", text=t) for t in PIECES)
            ),
            {},
            WHOLE,
        ),
    ],
)
async def test_the_first_advice_leads_to_the_whole_reply(connect, response, keys, text):
    with Canned(response) as server:
        with pytest.raises(InputError) as misfit:
            await connect(server, **keys).reply(request())
        advised = re.search(r"Set 'reply' to (?:one of: )?(.+?)(, |\.\n)", str(misfit.value))[1]
        assert (await connect(server, **yaml.safe_load(f"reply: {advised}")).reply(request())).text == text


@pytest.mark.parametrize(
    ("response", "keys", "text"),
    [
        (
            stream(
                dify("message", answer="Rude"), dify("message_replace", answer="Sorry."), dify("message_end")
            ),
            {"reply": "answer"},
            "Sorry.",
        ),
        (stream(typed("thinking", delta="Hm"), typed("say", delta="30")), {"reply": "delta"}, "30"),
        (stream(typed("tool_result", error="Gone"), typed("say", delta="30")), {"reply": "delta"}, "30"),
        (lines("f:{}", '0:"Wait."', "f:{}", '0:"30"', "d:{}"), {}, "Wait.\n30"),
        (lines('0:"3"', '0:"0\\n"'), {}, "30\n"),
        (stream('data: "3"', 'data: "0 d\\u00e9"'), {}, "30 dé"),
        (stream("data: Say ", 'data: "no"'), {}, 'Say "no"'),
        (stream({"t": "\ud83d"}, {"t": "\ude00"}), {"reply": "t"}, "😀"),
        (stream(chunk(content="30")), {"end": False}, "30"),
    ],
)
async def test_the_reply_is_what_a_customer_would_see(connect, response, keys, text):
    with Canned(response) as server:
        assert (await connect(server, **keys).reply(request())).text == text


async def test_any_stream_that_has_closed_before_must_close_again(connect):
    whole, early = stream({"t": "30"}, "data: [DONE]"), stream({"t": "3"})
    with Canned(stream({"t": "3"}, 'data: {"t": "0'), whole, early, whole, early) as server:
        model = connect(server, reply="t")
        assert [(await model.reply(request())).text for _ in range(2)] == ["30", "30"]
        with pytest.raises(CallFailed, match="ended early"):
            await model.reply(request())
    with Canned(early, stream({"t": "30"}, "event: bye")) as server:
        assert (await connect(server, reply="t", end="bye").reply(request())).text == "30"


async def test_a_reply_that_ran_into_the_services_cap_is_marked(connect):
    with Canned(stream(chunk(content="It is"), chunk("length"))) as server:
        assert (await connect(server).reply(request())).finish == "length"


ORDER = '{"order": 7}'
DONE = [("refund", ORDER), "ok"]


@pytest.mark.parametrize(
    ("response", "path", "expected"),
    [
        ({"used": ["find", "refund"]}, "used", [("find", "{}"), ("refund", "{}")]),
        ({"used": [{"name": "refund", "arguments": {"order": 7}, "result": "ok"}]}, "used", DONE),
        (
            {"usedTools": [{"tool": "refund", "toolInput": {"order": 7}, "toolOutput": "ok"}]},
            "usedTools",
            DONE,
        ),
        ({"calls": [{"id": "c", "function": {"name": "refund", "arguments": ORDER}}]}, "calls", DONE[:1]),
        (
            lines(
                "f:{}",
                f'9:{{"toolCallId":"c","toolName":"refund","args":{ORDER}}}',
                'a:{"toolCallId":"c","result":"ok"}',
                "d:{}",
            ),
            "toolCallId && @",
            DONE,
        ),
        (
            stream(
                dify("agent_thought", id="1", tool="", tool_input=""),
                dify("agent_thought", id="1", tool="refund", tool_input=ORDER, observation=""),
                dify("agent_thought", id="1", tool="refund", tool_input=ORDER, observation="ok"),
                dify("message_end"),
            ),
            "event == 'agent_thought' && @",
            DONE,
        ),
        (
            stream(
                chunk(tool_calls=[{"index": 0, "id": "c", "function": {"name": "refund", "arguments": ""}}]),
                *(
                    chunk(tool_calls=[{"index": 0, "function": {"arguments": t}}])
                    for t in (ORDER[:4], ORDER[4:])
                ),
                chunk("tool_calls"),
            ),
            "choices[0].delta.tool_calls",
            DONE[:1],
        ),
    ],
)
async def test_an_agents_calls_are_a_reply_even_with_no_text(connect, response, path, expected):
    with Canned(response) as server:
        reply = await connect(server, reply="text", actions=path).reply(request())
    assert [
        (s.calls[0].name, s.calls[0].arguments) if s.calls else s.content for s in reply.steps
    ] == expected
    assert (reply.text, reply.calls) == ("", ())


async def test_no_calls_differs_from_calls_that_cannot_be_seen(connect):
    with Canned({"text": "No."}) as server:
        blind, seeing = connect(server, reply="text"), connect(server, reply="text", actions="used")
        assert [(await model.reply(request())).steps for model in (blind, seeing)] == [None, ()]
    assert blind.identity() != seeing.identity()


@pytest.mark.parametrize(
    ("path", "said"), [("tool_call", "Try actions: data.tool_calls"), ("data", "no name")]
)
async def test_a_mistaken_path_does_not_pass_for_an_agent_that_never_acts(connect, path, said):
    with (
        Canned(Raw(200, {"text": "Done.", "data": {"tool_calls": [{"name": "refund"}]}})) as server,
        pytest.raises(InputError, match=said),
    ):
        await connect(server, reply="text", actions=path).reply(request())


@pytest.mark.parametrize("body", [{"turns": "{{messages}}"}, {"text": "{{message}}", "id": "{{session}}"}])
async def test_an_agents_own_steps_are_not_sent_back(connect, body):
    with Canned({"text": "Done.", "used": [{"name": "refund", "result": "ok"}]}) as server:
        model, asked = connect(server, body=body, reply="text", actions="used"), Message("user", "Refund it.")
        reply = await model.reply(Request((asked,), 9))
        await model.reply(Request((asked, *reply.steps, Message("assistant", reply.text), asked), 9))
    assert "refund" not in json.dumps(server.bodies[1])
