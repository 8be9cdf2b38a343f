"""What `--reasoning` means to a chat template. Each has its own words, so they are tried by rendering."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from jinja2 import TemplateError

from unswayed.models.local.thought import MARKS, left_open

_EFFORTS = {
    "off": ("none", "low"),
    "low": ("low", "minimal", "medium", "high"),
    "high": ("high", "xhigh", "max"),
}
_EXACT = {"low": ("low", "minimal"), "high": _EFFORTS["high"]}

Render = Callable[[Mapping[str, Any]], str]
"""A short prompt, with these variables."""


def switches(reasoning: str, template: str, render: Render, warn: Callable[[str], None]) -> dict[str, Any]:
    """The template's variables that come nearest to `reasoning`."""
    chosen = _accepted(reasoning, template, render)
    prompt, effort = render(chosen), chosen.get("reasoning_effort")
    opposite = _accepted("high" if reasoning == "off" else "off", template, render)
    flipped = {name: not value if isinstance(value, bool) else value for name, value in chosen.items()}
    has_switch = prompt != render(flipped)
    has_effort = any(
        _renders(render, chosen | {"reasoning_effort": each}, prompt) for each in ("low", "high")
    )
    if not (has_switch or has_effort or prompt != render(opposite)):
        warn("--reasoning had no effect: the model's chat template has no switch for it.")
    elif reasoning == "off" and (left_open(prompt) or not (has_switch or effort == "none")):
        warn(f"The model's chat template cannot turn reasoning off, so it was set to '{effort}'.")
    elif reasoning != "off" and effort not in (None, *_EXACT[reasoning]):
        warn(f"The model's chat template has no reasoning '{reasoning}', so it was set to '{effort}'.")
    return chosen


def may_think(template: str, prompt: str) -> bool:
    """Whether the template knows of reasoning, and the prompt has not closed the block for the model."""
    if any(prompt.rstrip().endswith(marks.closes) for marks in MARKS):
        return False
    return any(
        marks.opens.removesuffix("<|message|>") in template or marks.closes in template for marks in MARKS
    )


def _accepted(reasoning: str, template: str, render: Render) -> dict[str, Any]:
    on: dict[str, Any] = {"enable_thinking": reasoning != "off", "thinking": reasoning != "off"}
    for effort in _EFFORTS[reasoning]:
        # Some templates print any word that they are given, which their model would not know.
        known = effort in ("low", "medium", "high") or re.search(f"['\"]{effort}['\"]", template)
        if known and _renders(render, on | {"reasoning_effort": effort}):
            return on | {"reasoning_effort": effort}
    return on


def _renders(render: Render, variables: Mapping[str, Any], other_than: str = "") -> bool:
    try:
        return render(variables) != other_than
    except TemplateError:
        return False
