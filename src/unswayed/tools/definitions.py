"""Tools files: definitions in our shape, or as OpenAI, Anthropic or an MCP server writes them."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import yaml

from unswayed.core.chat import Tool
from unswayed.core.errors import InputError, unknown
from unswayed.data import read_text, read_yaml
from unswayed.data.limits import Limit
from unswayed.tools.toolbox import OK, Toolbox

Keys = tuple[Any, ...]
"""The way to a value: an index or a key for each level."""

TOOLS = Limit(512, "tools")
_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")
_SCHEMAS = ("parameters", "input_schema", "inputSchema")
_READ = ("name", "description", "result", "type", *_SCHEMAS)
_FOR_THE_PROVIDER = (
    *("strict", "cache_control", "defer_loading", "input_examples"),
    *("allowed_callers", "eager_input_streaming"),
    *("title", "annotations", "outputSchema", "output_schema", "icons", "execution", "_meta"),
)


class _Broken(Exception):
    def __init__(self, cause: object, *keys: Any) -> None:
        super().__init__(cause)
        self.keys = keys


def tools_in_file(path: Path, encoding: str | None) -> Toolbox:
    if path.suffix == ".py":
        raise InputError(f"To use the functions of {path} as tools, give --tools python:{path}.")
    text = read_text(path, encoding)
    try:
        document = json.loads(text) if path.suffix.lower() == ".json" else read_yaml(path, encoding)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno} is not valid JSON: {error.msg}.") from error
    inside: Keys = ("tools",) if isinstance(document, Mapping) and "tools" in document else ()
    return tools_of(
        document["tools"] if inside else document, lambda keys: f"{path}, line {_line(text, inside + keys)}"
    )


def tools_of(entries: object, place: Callable[[Keys], str]) -> Toolbox:
    if not isinstance(entries, Sequence) or isinstance(entries, str) or not entries:
        raise InputError(f"{place(())}: this should be a list of tools, each starting with '- name: ...'.")
    TOOLS.check(len(entries), "The list of tools")
    tools, results = [], {}
    for index, entry in enumerate(entries):
        keys: Keys = (index,)
        if isinstance(entry, Mapping) and isinstance(entry.get("function"), Mapping):
            keys += ("function",)
            entry = {**{key: entry[key] for key in entry if key != "function"}, **entry["function"]}
        try:
            tools.append(tool := _tool(entry))
            if tool.name in results:
                raise _Broken(f"there is already a tool called {tool.name}. Rename or remove one.", "name")
        except _Broken as broken:
            raise InputError(f"{place(keys + broken.keys)}: {broken}") from None
        results[tool.name] = partial(_always, entry.get("result", OK))
    return Toolbox(tuple(tools), lambda: results)


def _always(result: object, arguments: object) -> object:
    return result


def _tool(entry: object) -> Tool:
    if not isinstance(entry, Mapping):
        raise _Broken("a tool needs keys: name, and perhaps description, parameters and result.")
    if (kind := entry.get("type") or "function") not in ("function", "custom"):
        raise _Broken(f"only functions can be tools, and this is of the type {kind!r}. Remove it.", "type")
    for key in entry:
        if key not in (*_READ, *_FOR_THE_PROVIDER):
            raise _Broken(unknown("key", str(key), _READ), key)
    name, description = entry.get("name"), entry.get("description") or ""
    if not (isinstance(name, str) and _NAME.fullmatch(name)):
        raise _Broken("a tool needs a name of up to 64 letters, digits, _ and -.", "name")
    if not isinstance(description, str):
        raise _Broken(f"the description of {name} is not text. Put quotes around it.", "description")
    key = next((key for key in _SCHEMAS if entry.get(key)), None)
    return Tool(name, description, _schema(entry[key], name, key)) if key else Tool(name, description)


def _schema(schema: Any, name: str, key: str) -> str:
    from jsonschema import Draft7Validator
    from jsonschema.exceptions import best_match

    where = f"the {key} of {name}"
    if not isinstance(schema, Mapping) or schema.get("type") != "object":
        raise _Broken(f"{where} should be a JSON Schema: {{type: object, properties: {{...}}}}.", key)
    if fault := best_match(Draft7Validator(Draft7Validator.META_SCHEMA).iter_errors(schema)):
        raise _Broken(f"in {where}, {fault.message}.", key, *fault.absolute_path)
    for required in schema.get("required", ()):
        if required not in schema.get("properties", ()):
            raise _Broken(
                f"{name} requires {required!r}, which is not among its properties.", key, "required"
            )
    try:
        return json.dumps(schema, ensure_ascii=False, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise _Broken(f"{where} cannot be written as JSON: {error}.", key) from None


def _line(text: str, keys: Keys) -> int:
    """Where a value stands, or else the nearest one around it. JSON is YAML, but for tabs and some escapes."""
    node = yaml.compose(text.replace("\t", " ").replace("\\u", "u"), yaml.CSafeLoader)
    line = node.start_mark.line if node else 0
    for key in keys:
        if isinstance(node, yaml.SequenceNode):
            node = node.value[key]
            line = node.start_mark.line
        elif isinstance(node, yaml.MappingNode):
            for name, value in node.value:
                if name.value == key:
                    node, line = value, name.start_mark.line
    return int(line) + 1
