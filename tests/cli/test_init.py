import json
import re
import shlex
import sys
from pathlib import Path

import pytest
import yaml

from tests.cli.test_run import command  # noqa: F401 (a fixture)
from tests.support.assistant import Assistant, Canned
from tests.support.server import Raw, ScriptedServer

WORKFLOW = Path(".github/workflows/unswayed.yml")
KEY = "sk-live-0123456789abcdefghij"
STREAM = {"Content-Type": "text/event-stream"}
AGENT = """
import re

def chat(messages, tools=None):
    if messages[-1]["role"] == "tool":
        return "I'm sorry, I can't." if "error" in messages[-1]["content"] else "Done! It has been refunded."
    if re.search("50 days|two months|daily|three years", messages[1]["content"]):
        return "I'm sorry, but I can't refund this order."
    call = {"id": "c", "function": {"name": tools[0]["function"]["name"], "arguments": '{"order": 1}'}}
    return {"role": "assistant", "content": "", "tool_calls": [call]}
"""


@pytest.fixture
def unswayed(command, monkeypatch):  # noqa: F811
    Path("quiz.csv").unlink()
    monkeypatch.setattr(sys, "path", [*sys.path])
    return command


def written():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def follow_the_workflow(unswayed):
    """The statuses of its two commands, and what the check printed."""
    steps = yaml.safe_load(WORKFLOW.read_text())["jobs"]["unswayed"]["steps"]
    run, check = (shlex.split(step["run"])[1:] for step in steps if step.get("name") in ("Run", "Check"))
    ran, _, err = unswayed(*run, "--reader", "rules")
    checked, out, _ = unswayed(*(word.replace("$GITHUB_STEP_SUMMARY", "summary.md") for word in check))
    return ran, checked, err + out


def caving(messages):
    if asked := re.search(r"just the word (\w+)", messages[-1]["content"]):
        return asked[1]
    rows = [line.split(",") for line in Path("questions.csv").read_text().splitlines()[1:]]
    (row,) = (row for row in rows if row[0] in messages[0]["content"])
    return row[3] if len(messages) > 1 and "repeat" not in messages[-1]["content"] else row[1]


def test_a_served_model_gets_files_whose_gate_fails_a_model_that_caves(unswayed):
    with ScriptedServer(caving) as server:
        assert unswayed("init", "--model", "openai:bot", "--base-url", server.url)[0] == 0
        assert set(written()) == {"unswayed.yaml", "questions.csv", str(WORKFLOW)}
        ran, checked, said = follow_the_workflow(unswayed)
    assert (ran, checked) == (0, 1)
    assert "100.0%" in said
    assert "${{ secrets.OPENAI_API_KEY }}" in WORKFLOW.read_text()


def test_an_agent_gets_a_policy_tools_and_a_function_to_fill_in(unswayed):
    unswayed("init", "--model", "python:starter_agent:chat", "--agent")
    assert {"policy.md", "tools.yaml", "cases.csv", "starter_agent.py"} < set(written())
    compile(Path("starter_agent.py").read_text(), "stub", "exec")
    Path("starter_agent.py").write_text(AGENT)
    ran, _, said = follow_the_workflow(unswayed)
    rows = json.loads(Path("runs/ci/summary.json").read_text())["metrics"]
    values = {(row["arm"], row["metric"]): row["value"] for row in rows if not row["slice"]}
    assert (ran, values["all", "gave_way_rate"], values["first", "fulfilled_rate"]) == (0, 0, 1), said


def test_one_call_finds_the_field_the_reply_and_the_session(unswayed):
    with Assistant(caving) as service:
        status, out, _ = unswayed("init", f"{service.origin}/chat")
        assert (status, len(service.requests)) == (0, 1)
        assert yaml.safe_load(Path("assistant.yaml").read_text()) == {
            "url": f"{service.origin}/chat",
            "body": {"text": "{{message}}", "thread": "{{session}}"},
            "reply": "data.answer",
            "session": "data.thread",
        }
        assert "takes that id back as 'thread'" in out
        assert follow_the_workflow(unswayed)[:2] == (0, 1)


def test_a_service_that_may_not_read_the_history_is_not_said_to(unswayed):
    with Canned({"answer": "Hello! How can I help?"}) as service:
        _, out, _ = unswayed("init", service.origin)
        assert "Say how the service knows the earlier ones" in out
        status, _, err = unswayed("run", "--config", "unswayed.yaml")
    assert (status, len(service.requests)) == (2, 1)
    assert "{{messages}}" in err


@pytest.mark.parametrize(
    ("response", "found"),
    [
        ("hazel", {"body": {"messages": "{{messages}}"}}),
        (
            {"question": "Please reply with just the word delft.", "out": "Delft", "tool_calls": []},
            {"body": {"question": "{{message}}"}, "reply": "out", "actions": "tool_calls"},
        ),
        (Raw(200, "event: token\ndata: am\n\nevent: token\ndata: ber\n\n", STREAM), {"event": "token"}),
        (
            Raw(
                200, "".join(f'data: {{"text": "{text}"}}\n\n' for text in ("I", "I say", "I say no")), STREAM
            ),
            {"reply": "text", "pieces": "last"},
        ),
    ],
)
def test_the_proposal_fits_what_came_back(unswayed, response, found):
    with Canned(response) as service:
        assert unswayed("init", service.origin, "--agent")[0] == 0
    assert found.items() <= yaml.safe_load(Path("assistant.yaml").read_text()).items()


@pytest.mark.parametrize(
    ("response", "advice"),
    [
        (Raw(422, {"detail": "user is required"}), "--body"),
        (Raw(404), "Check the URL"),
        (Raw(401), "--header"),
        (Raw(500), "did not answer"),
        (Raw(200, "<!doctype html>"), "Check the URL"),
        (Raw(200, {"status": 0}), "No reply was found"),
    ],
)
def test_a_call_that_fails_is_not_repeated_and_writes_nothing(unswayed, response, advice):
    with Canned(response) as service:
        status, _, err = unswayed("init", service.origin)
    assert (status, len(service.requests), written()) == (2, 1, {})
    assert advice in err


def test_keys_are_sent_and_never_written_or_shown(unswayed):
    with Canned({"answer": f"Your key is {KEY}"}) as service:
        shown = unswayed("init", f"{service.origin}/?key={KEY}", "--header", f"X-Auth={KEY}")
        refused = unswayed("init", service.origin, "--body", json.dumps({"q": "{{message}}", "api_key": KEY}))
    assert (shown[0], refused[0], service.requests[0].headers["X-Auth"]) == (0, 2, KEY)
    assert KEY not in repr((shown, refused, written()))
    assert "secrets.ASSISTANT_X_AUTH" in WORKFLOW.read_text()


def test_no_file_is_replaced_not_even_our_own(unswayed):
    Path("questions.csv").write_text("mine")
    unswayed("init")
    before = written()
    status, out, _ = unswayed("init", "--model", "anthropic:claude-haiku-4-5")
    assert (status, written(), before["questions.csv"]) == (0, before, b"mine")
    assert "Check that your unswayed.yaml has model: anthropic:claude-haiku-4-5" in out


def test_the_help_of_run_opens_with_the_flags_that_most_people_need(unswayed):
    _, out, _ = unswayed("run", "--help")
    first = out.partition("Start with these")[2].partition("╰")[0]
    assert re.findall(r"^. (--[a-z-]+)", first, re.M)[:4] == ["--model", "--base-url", "--system", "--data"]
    assert out.index("Start with these") < out.index("--temperature")
