"""The starter files for one kind of assistant."""

import json
import keyword
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from unswayed.calls.prices import list_price
from unswayed.models.specs import served_by
from unswayed.starter.assistant import ENDPOINT_FILE, Assistant

CONFIG = "unswayed.yaml"

# Workflows and endpoint files have double braces of their own.
_TEMPLATES = Environment(
    "<%",
    "%>",
    "<<",
    ">>",
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    undefined=StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.filters["yaml"] = lambda value: json.dumps(value, ensure_ascii=False)


def starter_files(assistant: Assistant) -> Iterator[tuple[Path, str, str]]:
    """Each file's path, what it is for, and its text."""
    spec, own_prompt = assistant.spec or "", assistant.kind == "endpoint"
    sheet = "cases.csv" if assistant.agent else "questions.csv"
    module, _, function = spec.removeprefix("python:").rpartition(":")
    wanted = [
        (CONFIG, "the settings of a run", True),
        (ENDPOINT_FILE, "how to talk to your service", assistant.proposal),
        ("function.py", "a function to fill in", assistant.kind == "python" and _is_new(module, function)),
        (sheet, "samples, to replace with 40 or more of your own", True),
        ("policy.md", "a sample policy, used as the system prompt", assistant.agent and not own_prompt),
        ("tools.yaml", "sample tools", assistant.agent and not own_prompt and not assistant.tools),
        ("workflow.yml", "the gate in CI", True),
    ]
    paths = {
        "function.py": f"{module.removesuffix('.py')}.py",
        "workflow.yml": ".github/workflows/unswayed.yml",
    }
    facts = {
        "assistant": assistant,
        "sheet": sheet,
        "own_prompt": own_prompt,
        "function": function,
        "priced": served_by(assistant.spec) and not assistant.base_url and list_price(spec),
    }
    for name, purpose, needed in wanted:
        if needed:
            yield Path(paths.get(name, name)), purpose, _TEMPLATES.get_template(f"{name}.in").render(facts)


def _is_new(module: str, function: str) -> bool:
    """Whether this names a plain module that does not exist yet. Nothing of the user's is imported to find out."""
    name = module.removesuffix(".py")
    plain = all(part.isidentifier() and not keyword.iskeyword(part) for part in (name, function))
    return plain and not (Path(name).is_dir() or Path(f"{name}.py").exists() or find_spec(name))
