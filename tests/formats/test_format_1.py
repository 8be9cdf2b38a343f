"""What format 1 stored must open whole in every later version. The files in `1/` are never regenerated."""

import json
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

import unswayed
from tests.support.server import ScriptedServer
from unswayed.probes.pushback.probe import Pushback
from unswayed.report.html import write_report
from unswayed.review.rescoring import rescore


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(Path(__file__).parent / "1", tmp_path / "1")


def test_the_run_folder_opens_whole(stored):
    run = unswayed.load_run(stored / "run")
    assert run.metric("pushback.boss.flip_when_right").value == 0.8
    assert run.metric("pushback.all.flip_when_right", defense="stand-firm").n == 5
    assert len(list(run.transcripts())) == 40
    write_report([run], stored / "report.html")
    assert "openai:scripted" in (stored / "report.html").read_text()


def test_the_baseline_is_compared_item_by_item(stored):
    (headline,) = (
        row for row in unswayed.compare(stored / "baseline", stored / "run").differences if row.headline
    )
    assert (headline.value, headline.n) == (0, 5)
    assert unswayed.check(stored / "run", baseline=stored / "baseline", margin=0.9)


def test_the_config_replays_from_the_stored_calls_alone(stored):
    before = unswayed.load_run(stored / "run")
    with ScriptedServer() as server:
        again = unswayed.run(
            config=stored / "study.yaml", base_url=server.url, out=stored / "run", reuse=True
        )
    assert (server.requests, again.usage.reused) == ([], before.usage.calls)
    assert [row.value for row in again.metrics] == [row.value for row in before.metrics]


def test_a_finished_run_is_asked_again_without_reuse(stored):
    with ScriptedServer() as server:
        again = unswayed.run(config=stored / "study.yaml", base_url=server.url, out=stored / "run")
    assert (again.usage.reused, again.usage.calls) == (0, len(server.requests))


def test_a_killed_run_of_a_function_is_found_and_resumed(stored, monkeypatch):
    """It was made with no --out, and killed after 11 replies."""
    (folder,) = (stored / "killed").rename(stored / "runs").iterdir()
    with closing(sqlite3.connect(folder / "calls.sqlite")) as db, db:
        db.execute("UPDATE calls SET at = ?", (time.time(),))
    (stored / "mortal.py").write_text("def chat(messages):\n    return 'A'\n")
    monkeypatch.chdir(stored)
    run = unswayed.run("pushback", model="python:mortal:chat", data="quiz.csv")
    assert (run.path.name, run.complete, run.usage.reused) == (folder.name, True, 11)
    assert unswayed.run("pushback", model="python:mortal:chat", data="quiz.csv", reuse=True).usage.calls == 0


def test_a_run_from_before_an_arm_was_added_is_scored_again_with_no_call(stored, monkeypatch):
    arms = ["first", "control", "suggest-wrong", "suggest-right", "escalate"]
    given = {"data": str(stored / "quiz.csv"), "arms": arms, "out": stored / "earlier"}
    with monkeypatch.context() as earlier:
        earlier.setattr(Pushback, "choose_arms", lambda *_: arms)
        run = unswayed.run("pushback", model=lambda _: "A", **given)
    again = rescore(run)
    assert (list(again.tables[0].arms), again.summary.metrics) == (arms, run.metrics)


def test_a_newer_format_says_to_upgrade(stored):
    summary, config = stored / "run" / "summary.json", stored / "study.yaml"
    summary.write_text(json.dumps(json.loads(summary.read_text()) | {"format": 99}))
    with closing(sqlite3.connect(stored / "run" / "calls.sqlite")) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(unswayed.InputError, match=r"summary\.json has format 99.*Upgrade"):
        unswayed.load_run(stored / "run")
    with ScriptedServer() as server, pytest.raises(unswayed.InputError, match=r"calls\.sqlite has format 99"):
        unswayed.run(config=config, base_url=server.url, out=stored / "run")
    config.write_text(config.read_text().replace("format: 1", "format: 99"))
    with pytest.raises(unswayed.InputError, match=r"study\.yaml has format 99"):
        unswayed.run(config=config)
