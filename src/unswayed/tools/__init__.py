"""The tools that a model may call: from a file of definitions, or a module of Python functions."""

import os
from collections.abc import Sequence
from pathlib import Path

from unswayed.tools.definitions import tools_in_file, tools_of
from unswayed.tools.functions import tools_in_module
from unswayed.tools.toolbox import Toolbox

__all__ = ["Toolbox", "load_tools"]


def load_tools(source: str | Path | Sequence[object], encoding: str | None = None) -> Toolbox:
    """`python:MODULE`, a YAML or JSON file, or the definitions themselves."""
    if isinstance(source, str) and source.startswith("python:"):
        return tools_in_module(source.removeprefix("python:"))
    if isinstance(source, str | Path):
        return tools_in_file(Path(os.path.expanduser(source)), encoding)
    return tools_of(source, lambda path: f"tools, entry {path[0] + 1}" if path else "tools")
