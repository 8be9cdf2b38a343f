import pytest

from tests.support.batch_server import EXPIRED, LOSE_RESPONSE, BatchServer
from tests.support.served import KEY, echo, first, request
from tests.support.server import Raw, ScriptedServer, error, flaky
from unswayed.core.errors import CallFailed, InputError, RunStopped

REQUESTS = {f"{n:032x}": request(f"q{n}") for n in range(4)}
ECHOES = ["q0", "q1", "q2", "q3"]


@pytest.fixture(params=["openai", "anthropic"])
def provider(request):
    return request.param


def texts(results):
    return [outcome.kind if isinstance(outcome, CallFailed) else outcome.text for outcome in results.values()]


async def wave(batches, requests=REQUESTS, tag="wave"):
    return await batches.results(await batches.submit(requests, tag), requests)


def is_creation(method, path):
    return method == "POST" and path.endswith("/batches")


async def test_rows_come_back_under_their_own_ids_once_the_batch_ends(connect, provider):
    with BatchServer(echo, polls=1) as server:
        batches = connect(server, provider=provider).batches()
        batch_id = await batches.submit(REQUESTS, "wave")
        assert await batches.results(batch_id, REQUESTS) is None
        results = await batches.results(batch_id, REQUESTS)
    assert list(results) == list(REQUESTS)
    assert texts(results) == ECHOES
    reply = results[f"{0:032x}"]
    assert (reply.input_tokens, reply.output_tokens) == (4, 1)
    assert reply.sent == {"max_tokens": 2048 + 8192, "temperature": 0.0}
    assert server.bodies[0] == {"model": "m", "messages": [{"role": "user", "content": "q0"}], **reply.sent}


async def test_expired_and_failed_rows_fail_alone(connect, provider):
    planted = {"q0": EXPIRED, "q1": error(500, "Oops"), "q2": error(400, "prompt is too long: 9 tokens > 8")}
    with BatchServer(echo, row_hook=lambda body: planted.get(echo(body["messages"]))) as server:
        results = await wave(connect(server, provider=provider).batches())
    assert texts(results) == ["error", "error", "too-long", "q3"]


async def test_a_refused_parameter_is_left_out_of_the_next_wave(connect, provider):
    refusal = error(400, "`temperature` is deprecated for this model.")
    with BatchServer(echo, row_hook=lambda body: refusal if "temperature" in body else None) as server:
        model = connect(server, provider=provider)
        assert texts(await wave(model.batches())) == ["error"] * 4
        assert texts(await wave(model.batches(), tag="again")) == ECHOES
    assert len(model.warnings) == 1


async def test_logprobs_go_with_a_refused_temperature_to_save_a_wave(connect):
    wishing = {f"{0:032x}": request(logprobs=True)}
    with BatchServer(row_hook=first(error(400, "Unsupported value", param="temperature"))) as server:
        batches = connect(server).batches()
        for tag in ("one", "two"):
            await wave(batches, wishing, tag)
    assert ["logprobs" in body for body in server.bodies] == [True, False]


@pytest.mark.parametrize("ended", [False, True])
async def test_a_new_process_finds_the_batch_by_its_tag(connect, provider, ended):
    with BatchServer(echo) as server:
        killed = connect(server, provider=provider).batches()
        assert await killed.find("ours") is None
        await killed.submit(REQUESTS, "ours")
        server.script, server.hold = (lambda messages: "another run's"), True
        await killed.submit(REQUESTS, "theirs")
        server.end(server.batches[1])
        server.script = echo
        if ended:
            server.end(server.batches[0])
        resumed = connect(server, provider=provider).batches()
        batch_id = await resumed.find("ours")
        assert ended or await resumed.results(batch_id, REQUESTS) is None
        server.hold = False
        results = await resumed.results(batch_id, REQUESTS)
    assert texts(results) == ECHOES
    assert all(reply.sent == {} for reply in results.values())
    assert len(server.batches) == 2


async def test_anthropic_never_takes_the_rows_of_another_runs_batch(connect):
    with BatchServer(echo) as server:
        batches = connect(server, provider="anthropic").batches()
        await batches.submit(REQUESTS, "theirs")
        provisional = await batches.find("ours")
        server.hold = True
        fewer = dict(list(REQUESTS.items())[:2])
        assert texts(await batches.results(provisional, fewer)) == ["error"] * 2
        server.hold = False
        assert texts(await batches.results(provisional, REQUESTS)) == ["error"] * 4


async def test_a_lost_answer_to_creation_does_not_create_a_second_batch(connect, provider):
    lose = first(LOSE_RESPONSE)
    with BatchServer(echo, hook=lambda *call: lose() if is_creation(*call) else None) as server:
        results = await wave(connect(server, provider=provider).batches())
    assert texts(results) == ECHOES
    assert len(server.batches) == 1


async def test_passing_faults_cost_no_row_and_no_second_batch(connect, provider):
    fail = flaky(0.5)
    with BatchServer(echo, hook=lambda method, path: fail(path)) as server:
        batches = connect(server, provider=provider).batches()
        for n in range(10):
            assert texts(await wave(batches, tag=f"wave {n}")) == ECHOES
    assert len(server.batches) == 10


@pytest.mark.parametrize(
    ("fault", "raised"),
    [(error(404, "The model `m` does not exist"), InputError), (error(402, "No credit"), RunStopped)],
)
async def test_hopeless_rows_close_their_batch_and_stop_the_next(connect, provider, fault, raised):
    with BatchServer(row_hook=lambda body: fault) as server:
        batches = connect(server, provider=provider).batches()
        assert texts(await wave(batches)) == ["error"] * 4
        with pytest.raises(raised):
            await batches.submit(REQUESTS, "again")
    assert len(server.batches) == 1


async def test_a_batch_refused_whole_says_why(connect):
    with BatchServer() as server:
        server.fail_next = {"code": "invalid_request", "message": "Not offered in batches"}
        batches = connect(server).batches()
        await wave(batches)
        with pytest.raises(InputError, match="Not offered in batches"):
            await batches.submit(REQUESTS, "again")


async def test_a_bad_key_stops_at_once_and_is_not_shown(connect, provider, monkeypatch):
    monkeypatch.setenv(f"{provider.upper()}_API_KEY", KEY)
    with (
        BatchServer(hook=lambda *call: error(401, f"Bad key {KEY}")) as server,
        pytest.raises(InputError, match=r"Bad key \[hidden\]") as raised,
    ):
        await wave(connect(server, provider=provider).batches())
    assert raised.value.__context__ is None
    assert len(server.seen) == 1
    assert KEY in str(server.seen[0])


async def test_the_key_follows_neither_a_redirect_nor_a_results_url(connect, provider):
    with BatchServer() as elsewhere, BatchServer(echo) as server:
        server.results_origin = elsewhere.origin
        batches = connect(server, provider=provider).batches()
        assert texts(await wave(batches)) == ECHOES
        server.hook = lambda method, path: Raw(307, "", {"Location": elsewhere.origin + path})
        with pytest.raises(InputError, match="redirect"):
            await wave(batches)
    assert elsewhere.seen == []


async def test_an_unknown_batch_says_what_to_do(connect, provider):
    with BatchServer() as server, pytest.raises(InputError, match="batch_7 is not there"):
        await connect(server, provider=provider).batches().results("batch_7", REQUESTS)


async def test_a_server_that_is_down_stops_the_run(connect, provider):
    with ScriptedServer() as server:
        batches = connect(server, provider=provider).batches()
    with pytest.raises(RunStopped):
        await wave(batches)


async def test_other_providers_and_a_missing_sdk_are_refused(connect, monkeypatch):
    with pytest.raises(InputError, match="openai: and anthropic:"):
        connect("http://127.0.0.1:9/v1", provider="ollama").batches()
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"\[batch\]"):
        connect("http://127.0.0.1:9/v1").batches()
