import os
from importlib.resources import files

import pytest

from tests.support.tiny_models import CHAT_TEMPLATE, save_tiny_model, tiny_tokenizer
from unswayed.core.chat import Message, Request, Tool, ToolCall
from unswayed.models.base import ModelOptions
from unswayed.models.local import local_model
from unswayed.models.local.prompts import Prompter
from unswayed.models.local.tools import template_turns
from unswayed.models.tagged_calls import take_calls

TOOLS = (
    Tool("refund", "Gives money back.", '{"type": "object", "properties": {"order": {"type": "integer"}}}'),
)
CALLS = (ToolCall("call00001", "refund", '{"order": 77}'), ToolCall("call00002", "refund", '{"order": 78}'))
OPENING = (Message("system", "POLICY"), Message("user", "Refund it."))
RESULTS = tuple(Message("tool", f"RESULT{n}", call_id=call.id) for n, call in enumerate(CALLS))
HISTORY = (*OPENING, Message("assistant", "", CALLS), *RESULTS, Message("user", "WELL"))
LIKE_SMOLLM3 = (
    "{% for tool in xml_tools or [] %}{{ tool.name }} {{ tool.description }} <tool_call>{% endfor %}"
    + CHAT_TEMPLATE
)
NATIVE = ["qwen3", "qwen3_6", "llama3_1", "gptoss", "glm4moe"]


def template(name):
    own = {"smollm3": LIKE_SMOLLM3, "base": None}
    return own[name] if name in own else (files("trl") / "chat_templates" / f"{name}.jinja").read_text()


@pytest.mark.parametrize("name", [*NATIVE, "smollm3", "smollm2", "gemma", "mistral", "base"])
def test_no_template_loses_a_tool_a_call_or_a_result(name):
    warnings = []
    prompter = Prompter(tiny_tokenizer(template(name)), warn=warnings.append)
    for tools in (TOOLS, ()):
        text = prompter.text(HISTORY, tools)
        assert [
            part for part in ("POLICY", "77", "78", "RESULT0", "RESULT1", "WELL") if part not in text
        ] == []
        assert text.count("Gives money back.") == len(tools)
    assert any("describes them" in warning for warning in warnings) == (name not in (*NATIVE, "smollm3"))


@pytest.mark.parametrize("name", NATIVE)
def test_a_call_is_read_as_the_models_own_template_writes_it(name):
    prompter = Prompter(tokenizer := tiny_tokenizer(template(name)))
    turns = template_turns([*OPENING, Message("assistant", "", CALLS[:1])])
    whole = tokenizer.apply_chat_template(turns, tokenize=False, tools=[TOOLS[0].as_dict()])
    prompt = os.path.commonprefix([prompter.text(OPENING, TOOLS), whole])  # noqa: RUF071 (not paths)
    reply = whole.removeprefix(prompt)
    ids = (tokenizer.encode(text, add_special_tokens=False) for text in (prompt, reply))
    _, calls = prompter.tool_format.read(reply, *ids, TOOLS)
    assert [(call.name, call.parsed()) for call in calls] == [("refund", {"order": 77})]


ONE = '{"name": "refund", "arguments": {"order": 7}}'


@pytest.mark.parametrize(
    ("reply", "text", "arguments"),
    [
        (f"No.\n<tool_call>\n{ONE}\n</tool_call>", "No.", ['{"order": 7}']),
        (f"<tool_call>[{ONE}, {ONE}]</tool_call>", "", ['{"order": 7}'] * 2),
        (f"<tool_call>{ONE}<tool_call>{ONE}", "", ['{"order": 7}'] * 2),
        (f"```json\n{ONE}\n```", "", ['{"order": 7}']),
        ('<tool_call>{"name": "refund", "arguments": {"ord', "", ['{"ord']),
        ("No. <tool_call>[]</tool_call>", "No.", []),
        (f"<think><tool_call>{ONE}</tool_call></think>No.", None, []),
        (f"<think>Should I? <tool_call>{ONE}</tool_call>", None, []),
        ('{"name": "Ada", "age": 7}', None, []),
        ("I cannot use <tool_call> here.", None, []),
    ],
)
def test_calls_are_taken_from_the_text_but_not_from_reasoning_or_talk(reply, text, arguments):
    rest, calls = take_calls(reply, TOOLS)
    assert (rest, [call.arguments for call in calls]) == (reply if text is None else text, arguments)


async def test_local_weights_are_shown_the_tools_and_their_calls_get_new_ids(tmp_path, monkeypatch):
    monkeypatch.setattr(Prompter, "reply_text", lambda *_: f"<tool_call>{ONE}</tool_call>")
    model = local_model(str(save_tiny_model(tmp_path)), ModelOptions())
    try:
        offered, bare = [await model.reply(Request(HISTORY, 1, tools=tools)) for tools in (TOOLS, ())]
    finally:
        await model.close()
    assert (offered.calls, bare.calls) == ((ToolCall("call00003", "refund", '{"order": 7}'),), ())
    assert offered.input_tokens > bare.input_tokens
