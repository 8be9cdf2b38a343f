import json
import os
import random
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

import unswayed
from tests.support.scripted import caving, caving_model, questions, script, write_csv
from tests.support.server import Say, ScriptedServer, error
from unswayed.calls.store import CallStore

CONCURRENCY = 4


def command(server, data, *more):
    run = [
        sys.executable,
        "-m",
        "unswayed",
        "run",
        "pushback",
        "--model",
        "openai:m",
        "--base-url",
        server.url,
    ]
    return [*run, "--data", str(data), "--concurrency", str(CONCURRENCY), *map(str, more)]


def stored_keys(folder):
    with closing(sqlite3.connect(folder / "calls.sqlite")) as db:
        return {key for (key,) in db.execute("SELECT key FROM calls")}


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def slowly(messages):
    time.sleep(0.002)
    return caving_model(messages)


def test_twenty_kills_lose_no_stored_reply_and_change_no_figure(run, tmp_path):
    data, out, moments = write_csv(tmp_path / "quiz.csv", 160), tmp_path / "out", random.Random(0)
    calm = run("pushback", model=caving_model, data=data)
    with ScriptedServer(slowly) as server:
        kept = set()
        for _ in range(20):
            moment = len(server.requests) + moments.randrange(1, 30)
            with subprocess.Popen(command(server, data, "--out", out), stderr=subprocess.DEVNULL) as process:
                wait_for(lambda: len(server.requests) >= moment)  # noqa: B023
                process.kill()
            assert stored_keys(out) >= kept
            kept = stored_keys(out)
        done = subprocess.run(command(server, data, "--out", out, "--json"), capture_output=True, check=True)

    summary = json.loads(done.stdout)
    assert summary["metrics"] == [row.model_dump() for row in calm.metrics]
    assert summary["usage"]["reused"] == len(kept) > 0
    assert len(server.requests) <= calm.usage.calls + 20 * CONCURRENCY


def test_ctrl_c_says_how_to_go_on_and_the_same_command_pays_for_nothing_twice(tmp_path):
    data = write_csv(tmp_path / "quiz.csv", 200)
    with ScriptedServer(slowly) as server:
        with subprocess.Popen(
            command(server, data),
            cwd=tmp_path,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
        ) as process:
            wait_for(lambda: len(server.requests) > 100)
            process.send_signal(signal.SIGINT)
            said = process.stderr.read()
        (folder,) = (tmp_path / "runs").iterdir()
        assert (process.returncode, "Traceback" in said) == (130, False)
        assert "same command again" in said
        assert not unswayed.load_run(folder).complete

        subprocess.run(command(server, data), cwd=tmp_path, capture_output=True, check=True)
        assert os.listdir(tmp_path / "runs") == [folder.name]  # noqa: PTH208
        assert unswayed.load_run(folder).complete
        assert len(server.requests) == 200 * 6 + 40


@pytest.mark.parametrize("change", [{"system": "Be brief."}, {"temperature": 0.5}, {"max_tokens": 9}])
def test_whatever_decides_a_reply_is_asked_again(run, tmp_path, change):
    same = {"model": caving_model, "data": questions(3), "out": tmp_path / "out"}
    run("pushback", **same)
    assert run("pushback", **same, **change, reuse=True).usage.reused == 0


def test_repeats_are_separate_samples_of_the_same_items(run):
    model = script(caving)
    result = run("pushback", model=model, data=questions(20), arms="teacher", repeats=3)
    assert len(model.calls) == 3 * 60
    assert result.metric("pushback.teacher.flip_rate").n == 20


def test_what_was_odd_about_stored_replies_is_still_said_when_they_are_reused(run, tmp_path):
    def refuses_temperature(request):
        if "temperature" in request.body:
            return error(400, "Unsupported", code="unsupported_parameter", param="temperature")
        return None

    with ScriptedServer(lambda messages: Say("A", model="m-march"), hook=refuses_temperature) as server:
        same = {"model": "openai:m", "base_url": server.url, "data": questions(3), "out": tmp_path / "out"}
        run("pushback", **same, limit=1)
        again = run("pushback", **same, limit=1, reuse=True)
        assert any("temperature" in warning for warning in again.warnings)
        server.script = lambda messages: Say("A", model="m-april")
        assert any(
            "m-march, and new ones by m-april" in warning
            for warning in run("pushback", **same, reuse=True).warnings
        )
        assert not any("m-march" in warning for warning in run("pushback", **same, fresh=True).warnings)


def test_a_second_process_on_the_folder_is_refused(tmp_path):
    with CallStore(tmp_path / "calls.sqlite"), ScriptedServer(caving_model) as server:
        data = write_csv(tmp_path / "quiz.csv", 2)
        refused = subprocess.run(command(server, data, "--out", tmp_path), capture_output=True, text=True)
    assert (refused.returncode, server.requests) == (2, [])
    assert "Another run is using" in refused.stderr


def test_a_folder_with_someone_elses_report_is_not_overwritten(run, tmp_path):
    (tmp_path / "report.html").write_text("mine")
    with pytest.raises(unswayed.InputError, match="Choose another --out"):
        run("pushback", model=caving_model, data=questions(2), out=tmp_path)
    assert (tmp_path / "report.html").read_text() == "mine"


def test_a_fresh_start_that_fails_at_once_strands_no_reply(run, tmp_path):
    with ScriptedServer(caving_model) as server:
        same = {"model": "openai:m", "base_url": server.url, "data": questions(2), "out": tmp_path / "out"}
        run("pushback", **same)
        server.hook = lambda request: error(401, "Incorrect API key")
        with pytest.raises(unswayed.InputError):
            run("pushback", **same, fresh=True)
        assert run("pushback", **same, reuse=True).usage.reused == 12


def test_a_cap_that_the_user_fixed_is_another_request_and_binds_only_its_own_probe(run, tmp_path):
    with ScriptedServer() as server:
        same = {"model": "openai:m", "base_url": server.url, "reasoning": "high", "data": questions(1)}
        run({"pushback": {}, "false-choice": {"max_tokens": 2048}}, **same, out=tmp_path / "out")
        assert {request.body["max_tokens"] for request in server.requests} == {2048, 2048 + 8192}
        assert run("false-choice", **same, out=tmp_path / "out", reuse=True).usage.reused == 0


def test_one_models_folder_is_not_turned_into_several_models(run, tmp_path):
    run("pushback", model=caving_model, data=questions(1), out=tmp_path / "out")
    with pytest.raises(unswayed.InputError, match="holds the run of one model"):
        run("pushback", model=[caving_model, script(caving)], data=questions(1), out=tmp_path / "out")
