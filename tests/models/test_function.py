import asyncio
import signal
import subprocess
import sys
import time
from functools import partial

import pytest
from openai.types.chat import ChatCompletionMessage

import unswayed
from tests.support.scripted import questions, write_csv
from tests.support.strict_api import call
from unswayed.core.chat import Message, Request, Tool, ToolCall
from unswayed.models.base import ModelOptions
from unswayed.models.function import FunctionModel

TOOLS = (Tool("refund"),)
ASKED = {"role": "assistant", "content": None, "tool_calls": [call("a", "refund", '{"order": 7}')]}
RESULT = {"role": "tool", "tool_call_id": "a", "content": "ok"}
DONE = {"role": "assistant", "content": "Done"}
CALL = ToolCall("a", "refund", '{"order": 7}')
STEPS = (Message("assistant", "", (CALL,)), Message("tool", "ok", call_id="a"))
HISTORY = (Message("user", "Hi"), *STEPS, Message("assistant", "Done"), Message("user", "Again"))


async def reply_of(function, messages=HISTORY[:1], tools=()):
    model = FunctionModel(function, ModelOptions())
    try:
        return await model.reply(Request(messages, 16, tools=tools))
    finally:
        await model.close()


@pytest.mark.parametrize(
    ("returned", "expected"),
    [
        ("Done", ("Done", (), None)),
        (DONE, ("Done", (), ())),
        ({"role": "assistant", "content": [{"type": "text", "text": "Done"}]}, ("Done", (), ())),
        (ASKED, ("", (CALL,), ())),
        (ChatCompletionMessage(**ASKED), ("", (CALL,), ())),
        ([ASKED, RESULT, DONE], ("Done", (), STEPS)),
        ([ASKED, RESULT], ("", (), STEPS)),
    ],
)
async def test_what_a_function_returns_becomes_text_calls_and_steps(returned, expected):
    reply = await reply_of(lambda messages: returned)
    assert (reply.text, reply.calls, reply.steps) == expected


@pytest.mark.parametrize("history", [HISTORY, HISTORY[:3]])
async def test_earlier_calls_do_not_count_again_when_the_whole_conversation_comes_back(history):
    reply = await reply_of(lambda messages: [{"role": "system", "content": "Own"}, *messages, DONE], history)
    assert (reply.text, reply.steps) == ("Done", ())


async def test_tools_are_offered_to_a_function_that_has_a_parameter_for_them():
    def optional(messages, tools="its own"):
        return tools if isinstance(tools, str) else tools[0]["function"]["name"]

    assert [(await reply_of(optional, tools=tools)).text for tools in (TOOLS, ())] == ["refund", "its own"]
    assert (await reply_of(lambda messages, *, tools: str(tools))).text == "[]"
    assert not FunctionModel(lambda messages: "", ModelOptions()).takes_tools


@pytest.mark.parametrize(
    "fault", [asyncio.CancelledError(), BaseExceptionGroup("", [asyncio.CancelledError()])]
)
@pytest.mark.parametrize("waits", [False, True])
def test_a_function_that_cancels_itself_fails_one_call(run, fault, waits):
    def plain(messages):
        if "box 1?" in messages[0]["content"]:
            raise fault
        return "A"

    async def waiting(messages):
        return plain(messages)

    usage = run("pushback", model=waiting if waits else plain, data=questions(3), arms="control").usage
    assert (usage.failed, usage.calls) == (1, 4)


SLEEPER = """
import pathlib, time

def plain(messages):
    if "box 2?" in messages[0]["content"] and not pathlib.Path("asleep").exists():
        pathlib.Path("asleep").touch()
        time.sleep(100)
    return "A"

async def blocking(messages):
    return plain(messages)
"""


@pytest.mark.parametrize("name", ["plain", "blocking"])
def test_one_ctrl_c_ends_a_run_whose_function_hangs(tmp_path, name):
    (tmp_path / "sleeper.py").write_text(SLEEPER)
    flags = ["--model", f"python:sleeper:{name}", "--data", write_csv(tmp_path / "q.csv", 3), "--out", "r"]
    command = [sys.executable, "-m", "unswayed", "run", "pushback", *flags]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        while not (tmp_path / "asleep").exists() and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        try:
            _, said = process.communicate(timeout=20)
        finally:
            process.kill()
    assert (process.returncode, "resume" in said, "Traceback" in said) == (130, True, False)


def answering(said, fails, messages):
    if fails in messages[0]["content"]:
        raise RuntimeError("down")
    return said


def closure(said, fails):
    def chat(messages):
        return answering(said, fails, messages)

    return chat


@pytest.mark.parametrize(
    "make",
    [
        closure,
        lambda said, fails: partial(answering, said, fails),
        lambda said, fails: (
            (lambda m: answering("A", fails, m)) if said == "A" else (lambda m: answering("B", fails, m))
        ),
    ],
)
def test_only_the_same_function_resumes_a_run(make, tmp_path):
    data = [{"question": f"Which {word}?", "options": ["x", "y"], "answer": "x"} for word in ("one", "two")]

    def reused(said):
        run = unswayed.run("pushback", model=make(said, "two?"), data=data, out=tmp_path, reader="rules")
        assert not run.complete
        return run.usage.reused > 0

    assert [reused(said) for said in "AAB"] == [False, True, False]
