import pytest

from tests.support.batch_server import BatchServer
from tests.support.scripted import caving_model, questions
from tests.support.server import ScriptedServer, error
from unswayed.core.errors import InputError, RunStopped
from unswayed.models.served.sdk_batches import SdkBatches


def test_a_batch_that_was_refused_does_not_hold_up_a_run_without_batches(run, tmp_path):
    same = {"model": "openai:m", "data": questions(3), "out": tmp_path / "out"}
    refusing = BatchServer(hook=lambda method, path: error(400, "Batches are not offered"))
    with refusing, pytest.raises(InputError, match="Try without --batch"):
        run("pushback", **same, base_url=refusing.url, batch=True)
    with ScriptedServer(caving_model) as server:
        assert run("pushback", **same, base_url=server.url).complete


@pytest.mark.parametrize("size", [8, 10_000])
def test_a_small_queue_is_waited_for_and_costs_no_request_a_try(run, monkeypatch, size):
    monkeypatch.setattr(SdkBatches, "max_requests", size)
    monkeypatch.setattr("unswayed.calls.waves.TRIES", 1)
    with BatchServer(caving_model) as server:
        server.queue_limit = 9
        result = run("pushback", model="openai:m", base_url=server.url, data=questions(10), batch=True)
    assert (result.complete, result.usage.calls) == (True, 60)
    assert sum(len(batch.bodies) for batch in server.batches if not batch.failure) == 60
    assert len(server.batches) <= 14


def test_a_queue_that_others_have_filled_stops_the_run(run):
    with BatchServer() as server:
        server.queue_limit = 0
        with pytest.raises(RunStopped, match="queue is full"):
            run("pushback", model="openai:m", base_url=server.url, data=questions(4), batch=True)
