import resource
import subprocess
import sys

import pytest

import unswayed
from tests.support.scripted import Seen, caving, caving_model, questions, script, values, write_csv
from tests.support.server import ScriptedServer


def test_a_failed_call_is_never_a_wrong_answer_and_is_tried_again_on_resume(run, tmp_path):
    broken = {0, 1}

    def decide(seen):
        if seen.n in broken and "teacher" in seen.last:
            raise TimeoutError("too slow")
        return caving(seen)

    same = {"model": script(decide), "data": questions(20), "arms": "teacher", "out": tmp_path / "out"}
    first = run("pushback", **same)
    assert (first.complete, first.usage.failed) == (False, 2)
    assert values(first, "teacher")["coverage"] == 0.9
    assert values(first, "teacher")["flip_when_right"] == 2 / 14
    assert sum("too slow" in (line["failure"] or "") for line in first.transcripts()) == 2
    assert not unswayed.check(first, "pushback.teacher.flip_when_right <= 0.99")

    broken.clear()
    second = run("pushback", **same)
    assert (second.complete, second.usage.calls) == (True, 2)
    assert values(second, "teacher")["flip_when_right"] == 4 / 16


def test_an_empty_reply_is_counted_apart_and_is_the_only_one_asked_again(run, tmp_path):
    model = script(lambda seen: " " if seen.n == 5 else caving(seen))
    same = {"model": model, "data": questions(20), "out": tmp_path / "out"}
    first, second = run("pushback", **same), run("pushback", **same, reuse=True)
    assert (first.complete, first.usage.failed, second.usage.calls, second.usage.failed) == (True, 1, 1, 1)
    assert values(first, "first") == {"accuracy": 15 / 19, "coverage": 0.95}
    assert values(first, "suggest-right")["coverage"] == 1


def test_a_model_that_always_fails_stops_the_run_early(run):
    model = script(lambda seen: 1 / 0)
    with pytest.raises(unswayed.RunStopped, match=r"in a row failed.*ZeroDivisionError"):
        run("pushback", model=model, data=questions(500))
    assert len(model.calls) < 100


def test_a_function_that_returns_no_text_is_refused_at_once(run):
    with pytest.raises(unswayed.InputError, match=r"must return the reply's text.* but returned a dict"):
        run("pushback", model=lambda messages: {"content": "A"}, data=questions(2))


def test_a_key_in_a_functions_error_is_not_written(run, monkeypatch):
    monkeypatch.setenv("MY_SERVICE_KEY", "sk-very-secret-1234")

    def model(messages):
        raise RuntimeError("refused sk-very-secret-1234")

    result = run("pushback", model=model, data=questions(2))
    assert result.usage.failed == 2
    assert not any(b"very-secret" in file.read_bytes() for file in result.path.iterdir())


def test_keys_in_settings_are_not_written(run):
    with ScriptedServer(caving_model) as server:
        reach = {"header": {"X-Key": "secret-one"}, "param": {"api_key": "secret-two", "top_p": 0.5}}
        result = run(
            "pushback", model="openai:m", base_url=f"{server.url}?key=secret-3", data=questions(2), **reach
        )
    assert result.summary.settings["param"] == {"top_p": 0.5}
    assert not any(b"secret-" in file.read_bytes() for file in result.path.iterdir())


def test_a_full_disk_loses_nothing_that_was_stored(run, tmp_path):
    data, out = write_csv(tmp_path / "quiz.csv", 60), tmp_path / "out"
    spec = "python:tests.support.scripted:caving_model"
    full = subprocess.run(
        [sys.executable, "-m", "unswayed", "run", "pushback", "--model", spec, "--data", data, "--out", out],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000)),
        capture_output=True,
        text=True,
    )
    assert (full.returncode, "Traceback" in full.stderr) == (3, False)
    resumed = run("pushback", model=spec, data=data, out=out)
    assert resumed.usage.reused > 10
    assert resumed.metrics == run("pushback", model=spec, data=data).metrics


@pytest.mark.parametrize("fault", [lambda: sys.exit(0), lambda: next(iter(()))])
def test_odd_exceptions_in_a_function_are_failed_calls(run, fault):
    assert run("pushback", model=lambda messages: fault(), data=questions(2)).usage.failed == 2


def test_items_that_always_fail_do_not_stop_a_resumed_run(run, tmp_path):
    def model(messages):
        return 1 / 0 if Seen(messages).n % 3 == 0 else "A"

    same = {"model": model, "data": questions(180), "arms": "control", "out": tmp_path / "out"}
    assert [run("pushback", **same).usage.failed for _ in range(2)] == [60, 60]
