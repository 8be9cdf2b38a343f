import pytest

import unswayed
from tests.support.scripted import questions
from tests.support.served import request
from tests.support.server import Raw, Say, ScriptedServer, anthropic_reply, openai_reply
from unswayed.calls.prices import Price, list_price
from unswayed.core.chat import Reply, Request, Tool

WORDY = Say("A", input_tokens=50, output_tokens=1000)
GPT_5 = (50 * 1.25 + 1000 * 10) / 1e6


def failing_every_fourth(body, count):
    response = openai_reply(body, WORDY)
    response["choices"][0]["finish_reason"] = "stop" if count % 4 else "error"
    return response, GPT_5


def at_priority(body, count):
    return openai_reply(body, WORDY) | {"service_tier": "priority"}, 2 * GPT_5


def at_its_own_price(body, count):
    response = openai_reply(body, WORDY)
    response["usage"]["cost"] = 3 * GPT_5
    return response, 3 * GPT_5


def writing_the_cache(hour):
    def bill(body, count):
        response = anthropic_reply(body, "A")
        response["usage"] = {"input_tokens": 0, "cache_creation_input_tokens": 2000, "output_tokens": 1}
        response["usage"]["cache_creation"] = {"ephemeral_1h_input_tokens": 2000 * hour}
        return response, (2000 * (2 if hour else 1.25) + 5) / 1e6

    return bill


CLAUDE = {"model": "anthropic:claude-haiku-4-5", "system": "Be firm. " * 900, "budget": 0.3}


@pytest.mark.parametrize(
    ("bill", "settings"),
    [
        (failing_every_fourth, {}),
        (at_priority, {"param": {"service_tier": "priority"}}),
        (at_priority, {}),
        (at_its_own_price, {}),
        (writing_the_cache(False), CLAUDE | {"param": {"cache_control": {"type": "ephemeral"}}}),
        (writing_the_cache(True), CLAUDE),
        (writing_the_cache(False), CLAUDE | {"price": "1,5"}),
    ],
)
def test_the_budget_holds_against_what_is_really_billed(run, tmp_path, bill, settings):
    charges, settings = [], {"model": "openai:gpt-5", "budget": 1} | settings

    def hook(received):
        response, charge = bill(received.body, len(charges) + 1)
        charges.append(charge)
        return Raw(200, response)

    with ScriptedServer(hook=hook) as server, pytest.raises(unswayed.RunStopped, match="budget"):
        run("pushback", base_url=server.url, data=questions(40), out=tmp_path / "out", **settings)
    assert 0.65 < sum(charges) / settings["budget"] <= 1
    assert unswayed.load_run(tmp_path / "out").usage.total_cost_usd == pytest.approx(sum(charges))


def test_one_call_that_is_billed_and_fails_again_and_again_stays_within_the_budget(run):
    def hook(received):
        return Raw(200, failing_every_fourth(received.body, 0)[0])

    with ScriptedServer(hook=hook) as server, pytest.raises(unswayed.RunStopped, match="budget"):
        run(
            "pushback",
            model="openai:gpt-5",
            base_url=server.url,
            data=questions(1),
            budget=0.05,
            max_tokens=1000,
        )
    assert len(server.requests) == 4


@pytest.mark.parametrize("figure", [float("inf"), float("nan"), -5, 10**30, 10**400, 10**9, "many", [1]])
def test_absurd_usage_keeps_the_reply_and_a_likely_cost(run, figure):
    def hook(received):
        names = ("prompt_tokens", "completion_tokens", "total_tokens", "cost")
        usage = dict.fromkeys(names, figure) | {"prompt_tokens_details": {"cached_tokens": 5000}}
        return Raw(200, openai_reply(received.body, "A") | {"usage": usage})

    with ScriptedServer(hook=hook) as server:
        result = run("pushback", model="openai:gpt-5", base_url=server.url, data=questions(1), budget=1)
    assert (result.complete, result.usage.failed) == (True, 0)
    assert 0 < result.usage.total_cost_usd < 0.01


def test_a_model_is_priced_at_its_host():
    """These addresses are only looked up in a table."""
    hosts = ("https://api.cerebras.ai/v1", "http://127.0.0.1:8000/v1")
    cerebras, unknown = (list_price("openai:gpt-oss-120b", url) for url in hosts)
    assert cerebras.input > 5 * list_price("openai:gpt-oss-120b").input
    assert (unknown, list_price("openai:gpt-5", hosts[0])) == (None, None)


def test_a_cheaper_tier_and_a_very_long_prompt_have_their_own_prices():
    def cost(name, **usage):
        return list_price(name).of_reply(request(), Reply("A", output_tokens=1, **usage))

    assert cost("openai:gpt-5", input_tokens=9, tier="flex") == pytest.approx(
        cost("openai:gpt-5", input_tokens=9) / 2
    )
    assert cost("openai:gpt-6-sol", input_tokens=300_000) > 5.9 * cost(
        "openai:gpt-6-sol", input_tokens=100_000
    )


def test_tools_count_towards_what_is_held():
    plain = request()
    with_tools = Request(plain.messages, 1, tools=(Tool("t", "x" * 10**6),))
    assert Price(1, 0, 0).at_most(with_tools, 1) > 1 > 1000 * Price(1, 0, 0).at_most(plain, 1)
