import asyncio
from collections import defaultdict

import pytest

from tests.support.served import ask_many, echo, first, request
from tests.support.server import Drop, ScriptedServer, error
from unswayed.core.errors import RunStopped
from unswayed.models.served.faults import Cause, Fault
from unswayed.models.served.limiter import Limiter
from unswayed.models.served.redaction import Redactor
from unswayed.models.served.service import Service
from unswayed.models.served.transport import Outgoing


@pytest.mark.parametrize(
    ("provider", "asked", "expected"), [("openai", 256, 256), ("openai", None, 16), ("ollama", None, 4)]
)
async def test_exactly_the_allowed_number_is_in_flight(connect, provider, asked, expected):
    full = asyncio.Barrier(expected)

    async def wait_until_full(received):
        await full.wait()

    with ScriptedServer(hook=wait_until_full, latency=0.01) as server:
        await ask_many(connect(server, provider=provider, concurrency=asked), 2 * expected)
    assert server.most_in_flight == expected


async def test_concurrency_falls_to_what_the_server_bears(connect):
    def four_at_once(received):
        return error(429, "Too many") if server.in_flight > 4 else None

    with ScriptedServer(echo, hook=four_at_once, latency=0.005) as server:
        replies = await ask_many(connect(server, concurrency=32), 400)
    assert [reply.text for reply in replies] == [f"q{n}" for n in range(400)]
    assert len(server.requests) < 600


async def free_slots(limiter):
    tasks = [asyncio.create_task(limiter.acquire()) for _ in range(100)]
    await asyncio.sleep(0)
    taken = sum(not task.cancel() for task in tasks)
    for _ in range(taken):
        limiter.release()
    return taken


async def test_one_burst_of_rate_limits_lowers_the_limit_once_and_successes_restore_it():
    limiter = Limiter(10)
    for _ in range(10):
        limiter.shrink(sent_in_round=0)
    assert await free_slots(limiter) == 7
    for _ in range(100):
        limiter.grow()
    assert await free_slots(limiter) == 10


async def test_a_waiter_cancelled_as_its_turn_comes_gives_the_slot_back():
    limiter = Limiter(1)
    await limiter.acquire()
    waiter = asyncio.create_task(limiter.acquire())
    await asyncio.sleep(0)
    limiter.release()
    waiter.cancel()
    await asyncio.gather(waiter, return_exceptions=True)
    assert await free_slots(limiter) == 1


async def test_an_item_stays_on_one_replica_and_moves_only_when_that_dies(connect):
    with ScriptedServer() as a, ScriptedServer() as b, ScriptedServer() as c:
        model = connect(a, b, c)
        homes = [reply.url for reply in await ask_many(model, 60)]
        assert [reply.url for reply in await ask_many(model, 60)] == homes
        assert min(len(server.requests) for server in (a, b, c)) >= 20
        a.stop()
        after = [reply.url for reply in await ask_many(model, 60)]
    moves = defaultdict(set)
    for home, now in zip(homes, after, strict=True):
        moves[home].add(now)
    url_a, url_b, url_c = (f"{server.url}/chat/completions" for server in (a, b, c))
    assert moves == {url_a: {url_b, url_c}, url_b: {url_b}, url_c: {url_c}}
    assert [url_a in warning for warning in model.warnings] == [True]


async def test_a_replica_that_only_returns_errors_is_left(connect):
    with ScriptedServer(hook=lambda received: error(502, "Bad gateway")) as broken, ScriptedServer() as sound:
        replies = await ask_many(connect(broken, sound, concurrency=1), 40)
    assert [reply.text for reply in replies] == ["A"] * 40


async def test_the_run_stops_when_no_replica_lives(connect):
    with ScriptedServer() as a, ScriptedServer() as b:
        model = connect(a, b)
    with pytest.raises(RunStopped):
        await model.reply(request())


async def test_what_a_service_may_have_acted_on_is_not_sent_again_unless_repeatable():
    with ScriptedServer(hook=first(error(429, "Slow down"), Drop())) as server:
        service = Service([server.url], {}, concurrency=1, warn=print, redactor=Redactor(), key_advice="")
        with pytest.raises(Fault) as raised:
            await service.post(lambda: Outgoing({"text": "hi"}), print, repeatable=False)
        await service.close()
    assert (raised.value.cause, len(server.requests)) == (Cause.DROPPED, 2)
