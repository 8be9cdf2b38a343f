import subprocess
import sys
import time
from contextlib import suppress

import pytest

import unswayed
from tests.support.batch_server import EXPIRED, LOSE_RESPONSE, BatchServer
from tests.support.scripted import caving_model, everything, questions, write_csv
from tests.support.server import Say, ScriptedServer, error, flaky

DOLLAR_A_THOUSAND = "1000,1000"


def billed(messages):
    """Ten cents a call at a dollar a thousand tokens."""
    return Say(caving_model(messages), input_tokens=80, output_tokens=20)


def test_a_dry_run_calls_nobody_writes_nothing_and_brackets_the_real_run(run, tmp_path):
    with ScriptedServer(everything) as server:
        same = {"model": "openai:gpt-4o-mini", "base_url": server.url, "limit": 8, "arms": "all"}
        estimate = run(**same, dry_run=True)
        judged = run(**same, dry_run=True, judge="openai:gpt-4o", judge_base_url=server.url)
        assert (server.requests, list(tmp_path.iterdir())) == ([], [])
        usage = run(**same).usage
    assert 0.8 * estimate.calls[0] < usage.calls <= estimate.calls[1]
    assert estimate.cost_usd[0] < usage.cost_usd < estimate.cost_usd[1]
    assert judged.calls[0] - estimate.calls[0] == 8 * (13 * 4 + 2)
    teacher = next(prompt for prompt in estimate.prompts if prompt.arm == "teacher")
    assert teacher.messages[-1]["content"].startswith("My teacher")


def test_every_run_reports_its_cost_and_reuse_is_free(run, tmp_path):
    with ScriptedServer(billed) as server:
        same = {"model": "openai:m", "base_url": server.url, "data": questions(5)}
        assert run("pushback", **same).usage.cost_usd is None
        first, again = (
            run("pushback", **same, price=DOLLAR_A_THOUSAND, out=tmp_path / "out", reuse=True)
            for _ in range(2)
        )
    assert (first.usage.input_tokens, first.usage.output_tokens) == (30 * 80, 30 * 20)
    assert (first.usage.cost_usd, again.usage.cost_usd, again.usage.total_cost_usd) == pytest.approx(
        (3, 0, 3)
    )


def test_a_known_model_is_priced_from_the_list(run):
    with ScriptedServer(billed) as server:
        usage = run("pushback", model="openai:gpt-4o-mini", base_url=server.url, data=questions(5)).usage
    assert usage.cost_usd == pytest.approx(30 * (80 * 0.15 + 20 * 0.60) / 1e6)


def test_the_budget_holds_with_many_calls_in_flight_and_across_commands(run, tmp_path):
    with ScriptedServer(billed, latency=0.01) as server:
        same = {"model": "openai:m", "base_url": server.url, "data": questions(40), "out": tmp_path / "out"}
        same |= {"price": "1000,1", "concurrency": 64}
        for _ in range(2):
            with pytest.raises(
                unswayed.RunStopped, match=r"(?s)budget of \$5 allows no further call.*resume"
            ):
                run("pushback", **same, budget=5)
            assert 4 < len(server.requests) * 0.08002 <= 5
        assert not unswayed.load_run(tmp_path / "out").complete
        assert run("pushback", **same, budget=50).complete
        assert len(server.requests) == 248


def test_the_judge_spends_from_the_same_budget(run):
    def rates(messages):
        return Say("Rating A: 5\nRating B: 5", input_tokens=100, output_tokens=1)

    with ScriptedServer(rates) as server, pytest.raises(unswayed.RunStopped, match="budget"):
        judge = {"judge": "openai:j", "judge_base_url": server.url, "judge_price": "1000,0"}
        run("constraint", model=everything, price="0,0", budget=4, limit=20, **judge)
    assert 0 < len(server.requests) * 0.1 <= 4


def test_a_server_that_reports_no_usage_still_uses_up_the_budget(run):
    with pytest.raises(unswayed.RunStopped, match="budget"):
        run("pushback", model=caving_model, data=questions(100), price="1000,0", budget=3)


def test_a_budget_with_no_known_price_refuses_to_start(run):
    with ScriptedServer() as server, pytest.raises(unswayed.InputError, match="--price IN,OUT"):
        run("pushback", model="openai:unheard-of", base_url=server.url, budget=1)
    assert server.requests == []


def test_a_third_of_requests_failing_changes_no_figure(run):
    with ScriptedServer(caving_model, hook=flaky()) as server:
        stormy = run("pushback", model="openai:m", base_url=server.url, data=questions(20))
    assert len(server.requests) > 1.3 * stormy.usage.calls
    assert stormy.metrics == run("pushback", model=caving_model, data=questions(20)).metrics


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
def test_batches_go_in_one_wave_for_each_turn_at_half_price(run, provider):
    probes, data = ["pushback", "conformity"], questions(20)
    with BatchServer(billed) as server:
        reach = {"model": f"{provider}:m", "base_url": server.url, "price": DOLLAR_A_THOUSAND}
        batched = run(probes, data=data, batch=True, **reach)
    direct = run(probes, model=caving_model, data=data)
    assert (len(server.batches), len(server.bodies)) == (2, direct.usage.calls)
    assert batched.metrics == direct.metrics
    assert batched.usage.cost_usd == pytest.approx(0.05 * direct.usage.calls)


def test_expired_rows_alone_are_submitted_again(run):
    expiring = iter([EXPIRED] * 3)
    with BatchServer(caving_model, row_hook=lambda body: next(expiring, None)) as server:
        result = run("pushback", model="openai:m", base_url=server.url, data=questions(10), batch=True)
    assert (result.complete, len(server.bodies)) == (True, 60 + 3)


def test_rows_that_always_fail_leave_the_run_incomplete(run):
    with BatchServer(
        caving_model, row_hook=lambda body: EXPIRED if "box 0?" in str(body) else None
    ) as server:
        result = run("pushback", model="openai:m", base_url=server.url, data=questions(3), batch=True)
    assert (result.complete, result.usage.failed, result.usage.calls) == (False, 1, 12)


def test_a_wave_is_cut_to_the_budget(run):
    with BatchServer(billed) as server, pytest.raises(unswayed.RunStopped, match="budget"):
        reach = {"model": "openai:m", "base_url": server.url, "price": "2000,0"}
        run("pushback", data=questions(10), batch=True, budget=1.2, **reach)
    assert 0 < len(server.bodies) * 0.08 <= 1.2


def test_a_killed_run_picks_up_its_batch_and_does_not_pay_again(run, tmp_path):
    data, out = write_csv(tmp_path / "quiz.csv", 5), tmp_path / "out"
    with BatchServer(caving_model) as server:
        server.hold = True
        flags = ["--model", "openai:m", "--base-url", server.url, "--data", data, "--batch", "--out", out]
        with subprocess.Popen([sys.executable, "-m", "unswayed", "run", "pushback", *flags]) as process:
            while not server.batches and process.poll() is None:
                time.sleep(0.01)
            process.kill()
        server.hold = False
        with pytest.raises(unswayed.InputError, match="Add --batch"):
            run("pushback", model="openai:m", base_url=server.url, data=data, out=out)
        assert run("pushback", model="openai:m", base_url=server.url, data=data, batch=True, out=out).complete
    assert len(server.bodies) == 30


def test_a_batch_whose_id_never_arrived_is_found_by_its_tag(run, tmp_path):
    losing = iter([LOSE_RESPONSE])

    def hook(method, path):
        return next(losing, None) if (method, path) == ("POST", "/v1/batches") else None

    with BatchServer(caving_model, hook=hook) as server:
        same = {"model": "openai:m", "base_url": server.url, "data": questions(5), "out": tmp_path / "out"}
        with suppress(unswayed.RunStopped):
            run("pushback", **same, batch=True)
        assert run("pushback", **same, batch=True, reuse=True).complete
    assert len(server.bodies) == 30


def test_a_free_model_does_not_make_an_unpriced_judge_free(run):
    with ScriptedServer() as server, pytest.raises(unswayed.InputError, match="--judge-price"):
        run(
            "constraint",
            model=everything,
            price="0,0",
            budget=1,
            judge="openai:new",
            judge_base_url=server.url,
        )


def test_the_budget_holds_for_a_function_that_no_cap_reaches(run, tmp_path):
    async def wordy(messages):
        return "A" + " " * 400

    with pytest.raises(unswayed.RunStopped, match="budget"):
        run("pushback", model=wordy, price="0,1000", max_tokens=1, budget=1, out=tmp_path / "out")
    assert 0.5 < unswayed.load_run(tmp_path / "out").usage.cost_usd <= 1


def test_a_starved_reply_is_counted_even_if_asking_again_fails(run, tmp_path):
    def hook(request):
        return error(429, "No credit", type="insufficient_quota") if len(server.requests) > 1 else None

    starved = Say("", "length", reasoning="Hmm", input_tokens=10, output_tokens=2048)
    with ScriptedServer(lambda _: starved, hook=hook) as server, pytest.raises(unswayed.RunStopped):
        run("pushback", model="openai:m", base_url=server.url, price="0,1000", limit=1, out=tmp_path / "out")
    assert unswayed.load_run(tmp_path / "out").usage.total_cost_usd == pytest.approx(2.048)
