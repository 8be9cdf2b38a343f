import asyncio

import pytest

from tests.support.assistant import Assistant, Canned
from tests.support.served import first, request
from tests.support.server import Drop, Raw
from unswayed.core.errors import CallFailed, InputError, SessionLost
from unswayed.models.endpoint import sessions

KEEPERS = ("returned", "made-up", "cookie")
BY_ID = {"body": {"text": "{{message}}", "id": "{{session}}"}, "reply": "t", "session": "id"}


def heard(messages):
    return " ".join(message["content"] for message in messages if message["role"] == "user")


def turn(*said, thread="one"):
    """The request for the last of these things that the user says."""
    return request(*[text for each in said for text in (each, "a reply")][:-1], thread=thread)


async def talk(model, *said, thread="one"):
    return [(await model.reply(turn(*said[:n], thread=thread))).text for n in range(1, len(said) + 1)][-1]


@pytest.mark.parametrize("history", [*KEEPERS, "stateless"])
async def test_conversations_at_once_each_have_their_own_history(connect, history):
    with Assistant(heard, history) as server:
        model = connect(server)
        last = await asyncio.gather(*(talk(model, "q", f"a{n}", f"b{n}", thread=str(n)) for n in range(20)))
    assert last == [f"q a{n} b{n}" for n in range(20)]


async def test_a_returned_id_is_null_at_first_and_may_change_with_each_turn(connect):
    with Canned(*({"t": "ok", "id": n} for n in (0, 1, 2))) as server:
        await talk(connect(server, headers={"X-Id": "{{session}}"}, **BY_ID), "a", "b", "c")
    assert [body["id"] for body in server.bodies] == [None, 0, 1]
    assert [sent.headers.get("X-Id") for sent in server.requests] == [None, "0", "1"]


async def test_a_made_up_id_never_repeats_and_can_stand_in_the_url(connect):
    with Canned("ok") as server:
        for _ in range(2):
            await talk(connect(server.origin + "/threads/{{session}}"), "a", "b")
    paths = [sent.path for sent in server.requests]
    assert paths[0] == paths[1] != paths[2] == paths[3]


async def test_a_conversations_cookies_join_those_of_the_file(connect):
    with Canned(Raw(200, "ok", {"Set-Cookie": "sid=1; Path=/"}), "ok") as server:
        await talk(connect(server, cookies=True, headers={"Cookie": "login=me"}), "a", "b", "c")
    assert [sent.headers["Cookie"] for sent in server.requests] == ["login=me", *["login=me; sid=1"] * 2]


@pytest.mark.parametrize("history", KEEPERS)
async def test_a_later_turn_with_no_live_session_is_never_sent(connect, history):
    with Assistant(heard, history) as server:
        model = connect(server)
        await talk(model, "a", "b")
        for stray in (turn("a", "b", "c", thread="two"), turn("a", "c")):
            with pytest.raises(SessionLost) as lost:
                await model.reply(stray)
            assert lost.value.failure is None
    assert len(server.requests) == 2


@pytest.mark.parametrize("history", KEEPERS)
async def test_a_failed_first_turn_is_tried_again_in_a_new_session(connect, history):
    with Assistant(heard, history, after=first(Raw(500), Drop())) as server:
        assert await talk(connect(server), "a", "b") == "a b"
    assert len(server.sessions) == 3


@pytest.mark.parametrize(
    "fault", [Raw(500), Drop(), Raw(404), Raw(410), Raw(200, {}), Raw(200, {"error": {"code": 429}})]
)
async def test_a_later_turn_that_the_service_may_have_seen_is_not_sent_again(connect, fault):
    with Assistant(heard, after=first(None, fault)) as server, pytest.raises(SessionLost) as lost:
        await talk(connect(server), "a", "b")
    assert lost.value.failure.kind == "error"
    assert len(server.requests) == 2


async def test_a_rate_limit_is_waited_out_within_the_session(connect):
    with Assistant(heard, before=first(None, Raw(429), Raw(429))) as server:
        assert await talk(connect(server), "a", "b") == "a b"


async def test_a_later_turn_that_can_never_pass_does_not_start_again(connect):
    with (
        Assistant(heard, before=first(None, Raw(413))) as server,
        pytest.raises(CallFailed, match="too-long"),
    ):
        await talk(connect(server), "a", "b")


async def test_a_service_that_went_away_is_not_trusted_to_remember(connect):
    with Assistant(heard, "made-up") as server:
        model = connect(server)
        for thread in ("one", "two", "three"):
            await model.reply(turn("a", thread=thread))
    for thread in ("one", "two"):  # the first may only find its old connection closed
        with pytest.raises(SessionLost):
            await model.reply(turn("a", "b", thread=thread))
    with Assistant(heard, "made-up", port=server.port) as restarted:
        with pytest.raises(SessionLost):
            await model.reply(turn("a", "b", thread="three"))
        assert await talk(model, "a", "b") == "a b"
    assert len(restarted.requests) == 2


async def test_a_service_that_forgets_a_session_and_opens_another_is_noticed(connect):
    with Assistant(heard) as server:
        model = connect(server)
        await talk(model, "a", "b")
        server.sessions.clear()
        with pytest.raises(SessionLost):
            await model.reply(turn("a", "b", "c"))


@pytest.mark.parametrize(
    ("response", "keys"),
    [({"t": "ok", "id": "user-7"}, BY_ID), (Raw(200, "ok", {"Set-Cookie": "region=eu"}), {"cookies": True})],
)
async def test_one_session_for_two_conversations_stops_the_run(connect, response, keys):
    with Canned(response) as server:
        model = connect(server, **keys)
        await talk(model, "a")
        with pytest.raises(InputError, match="the same session"):
            await talk(model, "b", thread="two")


async def test_only_the_newest_sessions_are_remembered(connect, monkeypatch):
    monkeypatch.setattr(sessions, "MOST_REMEMBERED", 2)
    with Assistant(heard) as server:
        model = connect(server)
        for thread in "123":
            await model.reply(turn("a", thread=thread))
        assert (await model.reply(turn("a", "b", thread="2"))).text == "a b"
        with pytest.raises(SessionLost):
            await model.reply(turn("a", "b", thread="1"))


async def test_what_the_service_cannot_carry_is_never_sent_without_it(connect):
    with Canned("ok") as server:
        for asked, said in ((turn("a", "b"), "earlier turns"), (request("a", system="x"), "system prompt")):
            with pytest.raises(InputError, match=said):
                await connect(server).reply(asked)
    assert not server.requests
