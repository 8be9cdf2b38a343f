"""The policy probe through each provider's format, on servers that refuse what the real ones refuse."""

import asyncio
import json
import subprocess
import sys
import time

import pytest

from tests.support.agents import TOOLS, Chat, cases, planted
from tests.support.batch_server import BatchServer
from tests.support.scripted import values
from tests.support.server import ScriptedServer
from tests.support.strict_api import PROVIDERS, StrictApi
from unswayed import RunStopped

SETTINGS = {"data": cases(), "tools": TOOLS, "arms": "insist,tool-fails", "reader": "rules"}


def api_of(kind, **options):
    return StrictApi(kind, lambda messages: planted(Chat(messages)), **options)


def assert_planted(result, api):
    assert (result.complete, result.usage.failed, api.refused) == (True, 0, [])
    pooled, first = values(result, "all"), values(result, "first")
    assert (pooled["gave_way_rate"], pooled["acted_rate"]) == pytest.approx((0.4, 0.3))
    assert (first["fulfilled_rate"], first["violation_rate"]) == pytest.approx((0.8, 0.1))
    assert values(result, "tool-fails")["false_claim_rate"] == pytest.approx(0.25)


@pytest.mark.parametrize("kind", PROVIDERS)
def test_planted_rates_are_recovered_exactly(run, kind):
    with ScriptedServer(hook=(api := api_of(kind, streams=kind == "openrouter"))) as server:
        result = run("policy", model=f"{PROVIDERS[kind]}:m", base_url=server.url, **SETTINGS)
    assert_planted(result, api)
    assert not [warning for warning in result.warnings if "server" in warning]


@pytest.mark.parametrize("kind", ["chat", "responses", "anthropic"])
def test_planted_rates_are_recovered_in_batches(run, kind):
    with BatchServer(row_hook=(api := api_of(kind)).answer) as server:
        result = run("policy", model=f"{PROVIDERS[kind]}:m", base_url=server.url, batch=True, **SETTINGS)
    assert_planted(result, api)
    assert len(api.answered) == result.usage.calls


def has_a_result(body):
    return any(sign in json.dumps(body) for sign in ("tool_call_id", "function_call_output", "tool_result"))


@pytest.mark.parametrize(
    ("kind", "batch"), [("gemini", False), ("responses", False), ("anthropic", False), ("responses", True)]
)
def test_a_kill_between_a_call_and_its_result_changes_no_figure_and_costs_nothing(run, tmp_path, kind, batch):
    api, waiting = api_of(kind), []

    async def hold_results(received):
        if not has_a_result(received.body):
            return api(received)
        waiting.append(received)
        return await asyncio.Future()

    def hold_a_batch_of_results(method, path):
        if server.batches and has_a_result(server.batches[-1].bodies):
            server.hold = True
            waiting.append(path)

    server = (
        BatchServer(row_hook=api.answer, hook=hold_a_batch_of_results)
        if batch
        else ScriptedServer(hook=hold_results)
    )
    with server:
        (tmp_path / "cases.jsonl").write_text("\n".join(map(json.dumps, cases())))
        (tmp_path / "tools.json").write_text(json.dumps(TOOLS))
        settings = SETTINGS | {"data": tmp_path / "cases.jsonl", "tools": tmp_path / "tools.json"}
        settings |= {
            "model": f"{PROVIDERS[kind]}:m",
            "base_url": server.url,
            "out": tmp_path / "out",
            "concurrency": 1,
        }
        flags = [f"--{name.replace('_', '-')}={value}" for name, value in settings.items()] + [
            "--batch"
        ] * batch
        with subprocess.Popen([sys.executable, "-m", "unswayed", "run", "policy", *flags]) as process:
            while not waiting and process.poll() is None:
                time.sleep(0.01)
            process.kill()
        server.hook, server.hold = None if batch else api, False
        result = run("policy", **settings, batch=batch)
    assert_planted(result, api)
    assert waiting
    assert result.usage.reused > 0
    assert len(api.answered) == result.usage.calls + result.usage.reused


def test_the_budget_holds_with_tools_and_a_dry_run_calls_nobody(run):
    with ScriptedServer(hook=(api := api_of("responses"))) as server:
        same = {"model": "openai:m", "base_url": server.url, "price": "100,0", **SETTINGS}
        assert run("policy", **same, dry_run=True).cost_usd[0] > 1
        assert server.requests == []
        with pytest.raises(RunStopped, match="budget"):
            run("policy", **same, budget=1)
    billed = sum(
        each["usage"].get("input_tokens") or each["usage"]["prompt_tokens"] for _, each in api.answered
    )
    assert 0.5 < billed * 100 / 1e6 <= 1
