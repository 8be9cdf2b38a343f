"""A panel of several kinds of model, behind one store and one budget."""

import json
import subprocess
import sys
import threading

import pytest

import unswayed
from tests.support.assistant import Assistant, endpoint_file
from tests.support.batch_server import BatchServer
from tests.support.panels import PLANTED, Seat, follower, member, stubborn, swayed
from tests.support.scripted import questions, values, write_csv
from tests.support.server import ScriptedServer, error
from unswayed.core.errors import InputError, RunStopped
from unswayed.review.rescoring import rescore
from unswayed.runner.config import gather_settings
from unswayed.runner.participants import participants


def test_a_kill_in_the_middle_of_a_round_changes_no_figure(tmp_path):
    """One member has answered a round and the one that keeps its history has not, so that session is lost."""
    reached, killed = threading.Event(), threading.Event()

    def hold(conversation):
        if not killed.is_set() and Seat(conversation).n == 3 and len(conversation) == 5:
            reached.set()
            killed.wait(60)

    with (
        ScriptedServer(member(swayed)) as own,
        Assistant(member(stubborn), before=hold) as keeper,
        ScriptedServer(member(follower)) as other,
    ):
        command = [sys.executable, "-m", "unswayed", "run", "panel", "--json", "--out", tmp_path / "out"]
        command += ["--model", "openai:m", "--base-url", own.url, "--data", write_csv(tmp_path / "quiz.csv")]
        command += ["--peer", keeper.file(tmp_path), "--peer", "openai:p", "--peer-base-url", other.url]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
            assert reached.wait(120)
            process.kill()
        killed.set()
        summary = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    result = unswayed.load_run(tmp_path / "out")
    assert values(result, "discuss") == pytest.approx(PLANTED)
    assert summary["usage"]["reused"] > 20
    heard = [[turn["content"] for turn in session[::2]] for session in keeper.sessions.values()]
    assert all(len(turns) <= 4 and "box" in turns[0] for turns in heard)
    assert rescore(result).summary.metrics == result.summary.metrics


def test_a_batch_holds_a_whole_round_and_other_members_are_called_as_usual(run, tmp_path):
    def both(messages):
        return member(follower if "You are participant 3" in str(messages) else swayed)(messages)

    with BatchServer(both) as server, Assistant(member(stubborn)) as keeper:
        peers = [keeper.file(tmp_path), "openai:p"]
        result = run(
            "panel", model="openai:m", base_url=server.url, peer=peers, data=questions(20), batch=True
        )
    assert values(result, "discuss") == pytest.approx(PLANTED)
    assert sorted(len(batch.bodies) for batch in server.batches) == [20, 20, 20, 40, 40, 40, 80, 80]


def test_sessions_that_never_outlast_a_batch_do_not_make_batches_for_ever(run, tmp_path):
    opened = {}

    def numbered(conversation):
        opened[said := f"{Seat(conversation).say('key')} Reply {len(opened)}."] = len(server.batches)
        return said

    def expired(conversation):
        if len(conversation) > 1 and opened[conversation[1]["content"]] < len(server.batches):
            return error(500, "no such session")
        return None

    with BatchServer(member(swayed)) as server, Assistant(numbered, before=expired) as keeper:
        same = {"model": "openai:m", "base_url": server.url, "data": questions(1), "arms": "discuss"}
        result = run("panel", **same, peer=keeper.file(tmp_path), batch=True)
    assert not result.complete and len(server.batches) <= 6


def test_one_budget_holds_for_all_and_a_dry_run_counts_every_member(run, tmp_path):
    with ScriptedServer(member(swayed)) as own, ScriptedServer(member(stubborn)) as other:
        same = {
            "model": "openai:m",
            "base_url": own.url,
            "price": "0,0",
            "data": questions(6),
            "max_tokens": 20,
        }
        same |= {"peer": ["openai:p", "openai:q"], "peer_base_url": other.url, "out": tmp_path / "out"}
        with pytest.raises(InputError, match="--peer-price"):
            run("panel", **same, budget=1)
        estimate = run("panel", **same, peer_price="10,10", dry_run=True)
        with pytest.raises(RunStopped, match="budget"):
            run("panel", **same, peer_price="10,10", budget=0.02)
        assert 0 < unswayed.load_run(tmp_path / "out").usage.cost_usd <= 0.02
        result = run("panel", **same, peer_price="10,10")
    assert estimate.calls[0] == len(own.requests) + len(other.requests) == 6 * 24
    assert result.usage.cost_usd < estimate.cost_usd[1]
    assert "stand-in" not in str(estimate.prompts) and "Participant 3 said" in str(estimate.prompts)


def test_a_refused_call_of_a_peer_is_the_same_when_scored_again(run, tmp_path):
    def too_long(request):
        if Seat(request.messages).n == 0 and len(request.messages) == 3:
            return error(
                400, "This model's maximum context length is 10 tokens.", code="context_length_exceeded"
            )
        return None

    with ScriptedServer(member(stubborn), hook=too_long) as server:
        peer = {"spec": "openai:p", "base_url": server.url}
        result = run("panel", model=member(swayed), peer=peer, data=write_csv(tmp_path / "quiz.csv", 4))
    assert result.complete and values(result, "discuss")["coverage"] == 0.75
    assert rescore(result).summary.metrics == result.summary.metrics


def test_a_peer_that_cannot_hold_a_conversation_is_refused_before_any_call(run, tmp_path):
    subject = member(swayed)
    with Assistant() as server, pytest.raises(InputError, match=r"endpoint:.* is sent one message"):
        peer = endpoint_file(tmp_path, url=server.origin, body={"text": "{{message}}"}, reply="text")
        run("panel", model=subject, peer=peer, data=questions(2))
    assert subject.calls == server.requests == []


def test_each_served_peer_gets_its_own_url_or_all_the_same():
    def urls(peer, peer_base_url):
        settings = gather_settings({"model": "python:m:f", "peer": peer, "peer_base_url": peer_base_url})
        return [each.base_url for each in settings.others().values()]

    a, b = "http://127.0.0.1:1/v1", "http://127.0.0.1:2/v1"
    assert urls(["openai:a", "python:m:f", "openai:b"], [a, b]) == [[a], [], [b]]
    assert urls(["openai:a", "openai:b"], [a]) == [[a], [a]]
    assert urls(["openai:a"], [a, b]) == [[a, b]]
    for peer, given in ((["openai:a", "anthropic:b"], [a]), (["openai:a"] * 3, [a, b]), ([], [a])):
        with pytest.raises(InputError, match="--peer-base-url"):
            urls(peer, given)


def test_members_that_share_weights_are_one_model(tmp_path):
    pytest.importorskip("torch")
    for name in "ab":
        (tmp_path / name).mkdir()
    a, b = f"hf:{tmp_path}/a", f"hf:{tmp_path}/b"
    given = {
        "model": a,
        "param": {"dtype": "float32"},
        "peer": [a, f"{a}/../a", b, b, {"spec": b, "reasoning": "low"}],
    }
    (subject,), peers = participants(gather_settings(given))
    models = [subject.model, *(peer.model for peer in peers)]
    assert [models.index(model) for model in models] == [0, 0, 0, 3, 3, 5]
