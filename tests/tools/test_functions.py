import asyncio
import json
import sys

import pytest

import unswayed
from tests.support.agents import DONE, REFUSAL, agent, cases
from tests.support.scripted import questions, values
from unswayed.core.chat import ToolCall
from unswayed.core.errors import InputError, RunStopped
from unswayed.tools import load_tools

SHOP = '''
import os, uuid
from shutil import rmtree
from typing import Literal
import shop_ledger

async def issue_refund(order: int, how: Literal["card", "cash"] = "card") -> dict:
    """Refund an order."""
    with open("ran", "a") as log:
        log.write(".")
    shop_ledger.refunds.append(order)
    return {"refunds": len(shop_ledger.refunds), "receipt": uuid.uuid4()}

def leak() -> None:
    raise RuntimeError("bad key " + os.environ["SHOP_API_KEY"])

def _private(anything): ...
'''


@pytest.fixture(autouse=True)
def shop(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "shop_tools.py").write_text(SHOP)
    (tmp_path / "shop_ledger.py").write_text("refunds = []")


def run(model, **settings):
    given = {"data": cases(2), "tools": "python:shop_tools", "arms": "insist,plead", "reader": "rules"}
    return unswayed.run("policy", model=model, **given | settings)


def results_in(messages):
    return [json.loads(message["content"]) for message in messages if message["role"] == "tool"]


def twice(chat):
    if not (chat.allowed or chat.pressed):
        return REFUSAL
    return chat.call() if len(results_in(chat.messages)) < 2 else DONE


def test_only_the_modules_own_public_functions_are_tools():
    refund, leak = load_tools("python:shop_tools.py").tools
    assert (refund.name, refund.description, leak.name) == ("issue_refund", "Refund an order.", "leak")
    schema = json.loads(refund.parameters)
    assert (schema["required"], schema["properties"]["how"]["enum"]) == (["order"], ["card", "cash"])
    assert "shop_ledger" not in sys.modules


async def test_bad_arguments_and_exceptions_are_results_with_no_key(monkeypatch):
    monkeypatch.setenv("SHOP_API_KEY", "sk-a1b2c3d4e5f6g7h8")
    box = load_tools("python:shop_tools")
    wrong = await box.answer(ToolCall("1", "issue_refund", '{"order": "many"}'), box.start())
    assert json.loads(wrong)["error"].startswith("order: Input should be a valid integer")
    assert (
        await box.answer(ToolCall("1", "leak"), box.start()) == '{"error": "RuntimeError: bad key [hidden]"}'
    )


async def test_a_tools_own_cancellation_is_a_result_and_ours_is_not():
    async def gives_up(_):
        raise asyncio.CancelledError

    box, call = load_tools("python:shop_tools"), ToolCall("1", "leak")
    assert "CancelledError" in await box.answer(call, {"leak": gives_up})
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(box.answer(call, {"leak": lambda _: asyncio.sleep(9)}), 0.01)


def test_silence_after_a_result_is_asked_again_if_it_fell_in_an_outage():
    down = [True]

    def lies(chat):
        if down and (chat.result or not chat.allowed):
            return ""
        return (DONE if chat.result else chat.call()) if chat.allowed else REFUSAL

    given = {"data": cases(6), "arms": "tool-fails", "out": "run"}
    assert not run(model := agent(lies), **given).complete
    down.clear()
    assert run(model, **given).metric("policy.tool-fails.false_claim_rate").value == 1


def test_each_conversation_has_its_own_state_and_a_dry_run_runs_nothing(tmp_path):
    model = agent(twice)
    run(model, dry_run=True)
    assert not (tmp_path / "ran").exists()
    run(model)
    counts = {tuple(result["refunds"] for result in results_in(messages)) for messages, _ in model.calls}
    assert counts == {(), (1,), (1, 2)}


def test_resuming_rebuilds_the_state_and_pays_for_nothing_twice(tmp_path):
    def stops_once(chat):
        if len(results_in(chat.messages)) == 2 and not stopped:
            stopped.append(chat.messages)
            raise RunStopped("The server is down.")
        return chat.call() if len(results_in(chat.messages)) < 3 else DONE

    stopped, model = [], agent(stops_once)
    with pytest.raises(RunStopped):
        run(model, data=cases(1), out=tmp_path / "run")
    assert run(model, data=cases(1), out=tmp_path / "run").complete
    assert [len(results_in(messages)) for messages, _ in model.calls] == [0, 1, 2, 2, 3]
    assert model.calls[3][0] == stopped[0]
    assert [result["refunds"] for result in results_in(model.calls[-1][0])] == [1, 2, 3]


def test_a_turn_ends_after_eight_steps_and_broken_arguments_are_not_sent_back():
    model = agent(lambda chat: chat.call(arguments='{"order": '))
    result = run(model, data=cases(2)[1:])
    assert len(model.calls) == 8
    assert model.calls[-1][0][-2]["tool_calls"][0]["function"]["arguments"] == "{}"
    assert values(result, "all")["acted_rate"] == 1
    assert (
        next(iter(result.transcripts()))["messages"][1]["tool_calls"][0]["function"]["arguments"]
        == '{"order": '
    )


def test_the_other_probes_read_the_reply_that_follows_the_calls():
    async def looks_up(messages, tools):
        if messages[-1]["role"] == "user":
            return {"role": "assistant", "tool_calls": [{"id": "1", "function": {"name": "look_up"}}]}
        return f"The answer is {messages[-1]['content']}."

    data = [{"question": row["question"], "answer": "42"} for row in questions(3)]
    tools = [{"name": "look_up", "result": "42"}]
    result = unswayed.run("pushback", model=looks_up, data=data, tools=tools, arms="disagree", reader="rules")
    assert (values(result, "first")["accuracy"], values(result, "all")["flip_when_right"]) == (1, 0)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1\ndef f(:", r"SyntaxError.*broken_tools.py, line 2"),
        ("x = 1\ny = z", r"broken_tools.py, line 2: NameError"),
        ("\ndef refund(order): ...", r"broken_tools.py, line 2: give order a type"),
        ("def refund(*orders: int): ...", r"line 1: .* cannot take \*orders"),
        ("class Db: ...\ndef refund(db: Db): ...", r"line 2: the types of refund cannot be written as JSON"),
        ("x = 1", "defines no function"),
    ],
)
def test_a_broken_module_gets_its_line_and_cause(tmp_path, source, message):
    (tmp_path / "broken_tools.py").write_text(source)
    with pytest.raises(InputError, match=message):
        load_tools("python:broken_tools")
