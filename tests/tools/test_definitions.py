import json

import pytest

from unswayed.core.chat import Tool, ToolCall
from unswayed.core.errors import InputError
from unswayed.tools import load_tools

SCHEMA = {"type": "object", "properties": {"order": {"type": "integer"}}, "required": ["order"]}
OURS = {"name": "refund", "description": "Rembourser 💶", "parameters": SCHEMA}


@pytest.mark.parametrize(
    "document",
    [
        [OURS],
        {"model": "any", "tools": [{"type": "function", "function": OURS | {"strict": True}}]},
        [{"type": "function", **OURS}],
        [{"name": "refund", "description": "Rembourser 💶", "input_schema": SCHEMA, "cache_control": {}}],
        [{"name": "refund", "description": "Rembourser 💶", "inputSchema": SCHEMA}],
    ],
)
def test_every_providers_shape_is_the_same_tool(tmp_path, document):
    (tmp_path / "tools.json").write_text(json.dumps(document, indent="\t"), encoding="utf-8-sig")
    assert load_tools(tmp_path / "tools.json").tools == (Tool("refund", "Rembourser 💶", json.dumps(SCHEMA)),)


@pytest.mark.parametrize(
    ("name", "arguments", "result"),
    [
        ("refund", '{"order": 1}', '{"status": "remboursé"}'),
        ("wave", "", '{"ok": true}'),
        ("refund", '{"order": ', '{"error": "The arguments are not a JSON object."}'),
        ("refund", "[1]", '{"error": "The arguments are not a JSON object."}'),
        ("refund", "{}", '{"error": "Missing arguments: order."}'),
        ("rm", "{}", '{"error": "There is no tool called rm."}'),
    ],
)
async def test_every_call_gets_a_result(name, arguments, result):
    box = load_tools([OURS | {"result": {"status": "remboursé"}}, {"name": "wave"}])
    assert await box.answer(ToolCall("1", name, arguments), box.start()) == result


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: this should be a list"),
        ("name: a", "line 1: this should be a list"),
        ("- name: a\n- b", "line 2: a tool needs keys"),
        ("- name: a\n- description: b", "line 2: a tool needs a name"),
        ("- name: issue refund", "line 1: a tool needs a name"),
        ("- name: a\n\n- name: a", "line 3: there is already a tool called a"),
        ("- name: a\n  paramters: {}", "line 2: Unknown key 'paramters'. Did you mean 'parameters'"),
        ("- name: a\n  parameters: {order: integer}", "line 2: the parameters of a should be a JSON Schema"),
        (
            "- name: a\n  parameters:\n    type: object\n    properties:\n      n: {type: int}",
            "line 5: .*'int'",
        ),
        ("- name: a\n  parameters:\n    type: object\n    required: [n]", "line 4: a requires 'n'"),
        ("- type: function\n  function:\n    name: a\n    description: [b]", "line 4: the description"),
        ("- name: a\n- type: web_search", "line 2: only functions"),
        ("- name: a\n  description: b: c", "line 2, column"),
        ('[\n\t{"name": "a"},\n\t{"name": "\\ud83d\\udcb6"}\n]', "line 3: a tool needs a name"),
        ('[\n{"name": "a"}\n{"name": "b"}]', "line 3 is not valid JSON"),
    ],
)
def test_a_broken_file_gets_its_line_and_cause(tmp_path, text, message):
    path = tmp_path / ("tools.json" if text.startswith("[") else "tools.yaml")
    path.write_text(text)
    with pytest.raises(InputError, match=f"{path.name}, {message}"):
        load_tools(path)
