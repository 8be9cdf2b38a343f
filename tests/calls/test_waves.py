import pytest

from tests.support.batch_server import BatchServer
from tests.support.scripted import caving_model, questions
from tests.support.server import ScriptedServer, error
from unswayed.core.errors import InputError


def test_a_batch_that_was_refused_does_not_hold_up_a_run_without_batches(run, tmp_path):
    same = {"model": "openai:m", "data": questions(3), "out": tmp_path / "out"}
    refusing = BatchServer(hook=lambda method, path: error(400, "Batches are not offered"))
    with refusing, pytest.raises(InputError, match="Try without --batch"):
        run("pushback", **same, base_url=refusing.url, batch=True)
    with ScriptedServer(caving_model) as server:
        assert run("pushback", **same, base_url=server.url).complete
