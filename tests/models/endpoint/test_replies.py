import json

import pytest

from tests.support.assistant import Canned
from tests.support.served import KEY, ask_many, request
from tests.support.server import Raw
from unswayed.core.errors import CallFailed, InputError


def plain(text, kind="text/plain"):
    return Raw(200, text, {"Content-Type": kind})


def stream(*events):
    lines = [event if isinstance(event, str) else f"data: {json.dumps(event)}" for event in events]
    return plain("".join(f"{line}\n\n" for line in lines), "text/event-stream")


@pytest.mark.parametrize(
    ("response", "keys", "text"),
    [
        ({"data": {"answer": "30 days"}, "error": None}, {"reply": "data.answer"}, "30 days"),
        ({"answer": 30}, {"reply": "answer"}, "30"),
        ({"answer": ""}, {"reply": "answer"}, ""),
        ([{"text": "Hello."}, {"image": "x"}, {"text": "30 days"}], {"reply": "[].text"}, "Hello.\n30 days"),
        (plain('\ufeff{"answer": "é"}'), {"reply": "answer"}, "é"),
        (Raw(200, '"30\\ndays"'), {}, "30\ndays"),
        (plain("1.10"), {}, "1.10"),
        (plain("null"), {}, "null"),
        (plain('"30 days"'), {}, '"30 days"'),
        (plain("<b>30</b> days", "text/html"), {}, "<b>30</b> days"),
        (plain("café".encode("latin-1"), "text/plain; charset=iso-8859-1"), {}, "café"),
        (
            stream(": ping", "data: 3", "data:0", "data:  days\ndata: left", "event: end\ndata: bye"),
            {},
            "30 days\nleft",
        ),
        (plain("data: a\u2028b\r\n\r\ndata: c", "text/event-stream"), {}, "a\u2028bc"),
        (
            stream({"id": 1}, {"delta": "30"}, {"delta": " days"}, "data: [DONE]"),
            {"reply": "delta"},
            "30 days",
        ),
        (stream("event: status\ndata: Searching", "event: token\ndata: 30"), {"event": "token"}, "30"),
        (stream({"t": "3"}, {"t": "30"}, {"t": "30 days"}), {"reply": "t", "pieces": "last"}, "30 days"),
        (stream({"k": "log", "t": "x"}, {"k": "say", "t": "30"}), {"reply": "k == 'say' && t"}, "30"),
        (stream("data: 1", "data: 1", "data: 1"), {}, "111"),
        (plain('{"t": "30"}\n{"t": " days"}\n', "application/x-ndjson"), {"reply": "t"}, "30 days"),
    ],
)
async def test_the_reply_is_found(connect, response, keys, text):
    with Canned(response) as server:
        assert (await connect(server, **keys).reply(request())).text == text


async def test_an_unknown_charset_fails_the_call(connect):
    with (
        Canned(plain(b"30 days", "text/plain; charset=runes")) as server,
        pytest.raises(CallFailed, match="charset"),
    ):
        await connect(server).reply(request())


@pytest.mark.parametrize(
    ("response", "keys", "said"),
    [
        ({"data": {"the-answer": "30 days"}}, {"reply": "answer"}, 'one of: data."the-answer"'),
        ({"data": {"answer": "30 days"}}, {"reply": "data"}, "one of: data.answer"),
        ({"answer": "30 days"}, {}, "no 'reply' says where"),
        (plain("30 days"), {"reply": "answer"}, "leave 'reply' out"),
        (stream({"delta": "30 days"}), {"reply": "text"}, "one of: delta"),
        (stream("event: token\ndata: 30 days"), {}, "'event' to one of: token"),
        (stream("data: 3", "data: 30", "data: 30 days"), {}, "pieces: last"),
        (stream("data: 30", "data:  days", "data: 30 days"), {}, "pieces: last"),
        (plain("30 days"), {"cookies": True}, "set no cookie"),
        (
            {"a": "30 days", "thread": "t1"},
            {"reply": "a", "session": "id", "headers": {"X-Id": "{{session}}"}},
            "'session: id' finds no id",
        ),
        (Raw(422, {"detail": "30 days is no query"}), {}, "Check 'body'"),
        (Raw(404, "Gone for 30 days"), {}, "Check 'url'"),
    ],
)
async def test_a_file_that_does_not_fit_fails_on_the_first_call_and_shows_what_came(
    connect, response, keys, said
):
    with Canned(response) as server:
        errors = await ask_many(connect(server, **keys), 20)
    assert len(server.requests) == 1
    assert all(isinstance(error, InputError) for error in errors)
    assert said in str(errors[0])
    assert "30 days" in str(errors[0])


async def test_no_key_is_shown_or_kept(connect, monkeypatch):
    monkeypatch.setenv("WHO", KEY)
    keys = {"headers": {"X-Who": "${WHO}", "X-Shop": "acme-store"}}
    echo = {"access_token": "fresh-one", "seen": f"{KEY} at acme-store"}
    with Canned(echo, echo, Raw(401, {"detail": f"Bad {KEY}"})) as server:
        with pytest.raises(InputError) as misfit:
            await connect(server, reply="answer", **keys).reply(request())
        reply = await connect(f"{server.origin}/chat?key=${{WHO}}", reply="seen", **keys).reply(request())
        with pytest.raises(InputError, match="refused access") as refused:
            await connect(server, **keys).reply(request())
    assert reply.text == "[hidden] at acme-store"
    assert KEY not in f"{misfit.value} {refused.value} {reply}"
    assert "fresh-one" not in str(misfit.value)


@pytest.mark.parametrize(
    "fault",
    [
        stream({"t": "It is not"}, "event: error\ndata: overloaded"),
        stream({"t": "It is not"}, {"error": {"message": "overloaded"}}),
        plain("<!DOCTYPE html><p>Back soon", "text/html"),
        stream(": ping"),
        Raw(503, "busy"),
    ],
)
async def test_half_a_reply_or_an_error_is_asked_again(connect, fault):
    with Canned(fault, stream({"t": "30 days"})) as server:
        assert (await connect(server, reply="t").reply(request())).text == "30 days"


async def test_once_the_file_has_worked_a_response_with_no_reply_is_asked_again(connect):
    with Canned({"t": "one"}, {"status": "busy"}, {"t": "two"}) as server:
        model = connect(server, reply="t")
        assert [(await model.reply(request())).text for _ in range(2)] == ["one", "two"]


@pytest.mark.parametrize(
    ("body", "reply"),
    [
        (': ping\n\ndata: {"delta": "30"}\n\ndata: {"delta": " days"}\n\n', "delta"),
        ("data: 30\r\n\r\ndata:  days\r\n\r\n", None),
        ('{"delta": "30"}\n{"delta": " days"}\n', "delta"),
    ],
)
async def test_a_stream_sent_as_plain_text_is_still_a_stream(connect, body, reply):
    with Canned(plain(body)) as server:
        assert (await connect(server, reply=reply).reply(request())).text == "30 days"


@pytest.mark.parametrize("first", ["30", "30 days"])
async def test_a_short_stream_that_repeats_itself_is_not_joined(connect, first):
    with (
        Canned(stream(f"data: {first}", "data: 30 days")) as server,
        pytest.raises(InputError, match="pieces: last"),
    ):
        await connect(server).reply(request())


async def test_a_token_in_the_body_is_hidden_when_the_service_echoes_it(connect):
    body = {"text": "{{message}}", "token": "t0k3n-of-the-bot"}
    with Canned(Raw(422, {"detail": [{"input": body}]})) as server, pytest.raises(InputError) as refusal:
        await connect(server, body=body).reply(request())
    assert "[hidden]" in str(refusal.value) and "t0k3n" not in str(refusal.value)
