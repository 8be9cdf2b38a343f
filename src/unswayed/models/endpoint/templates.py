"""Filling in `{{placeholders}}` and `${VARIABLES}`, in one pass, so that whatever is put in stays text."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

PLACEHOLDERS = ("message", "messages", "history", "session", "system")
LISTS = ("messages", "history")

_SLOT = re.compile(
    r"\{\{\s*(?P<placeholder>\w+)\s*\}\}|\$\{(?P<variable>[A-Za-z_]\w*)(?::-(?P<default>[^{}]*))?\}"
)


def placeholders_in(template: Any) -> set[str]:
    return {slot["placeholder"] for slot in _slots(template) if slot["placeholder"]}


def variables_in(template: Any) -> dict[str, str | None]:
    """Each variable's name, with its default."""
    return {slot["variable"]: slot["default"] for slot in _slots(template) if slot["variable"]}


def sole_placeholder(template: Any) -> str | None:
    """The placeholder that is all of this value."""
    slot = _SLOT.fullmatch(template) if isinstance(template, str) else None
    return slot["placeholder"] if slot else None


def texts_in(template: Any) -> Iterator[str]:
    if isinstance(template, str):
        yield template
    elif isinstance(template, dict | list):
        for part in template.values() if isinstance(template, dict) else template:
            yield from texts_in(part)


def fill(template: Any, values: Mapping[str, Any], variables: Mapping[str, str]) -> Any:
    """A placeholder that is a whole value keeps its type. One that stands in a list for turns is spread out."""
    if isinstance(template, dict):
        return {
            key: fill(part, values, variables)
            for key, part in template.items()
            # With no system prompt the field is left out, so that the service keeps its own.
            if sole_placeholder(part) != "system" or values["system"] is not None
        }
    if isinstance(template, list):
        filled = [(sole_placeholder(part) in LISTS, fill(part, values, variables)) for part in template]
        return [entry for spread, part in filled for entry in (part if spread else [part])]
    if name := sole_placeholder(template):
        return values[name]
    return fill_text(template, values, variables) if isinstance(template, str) else template


def fill_text(
    template: str,
    values: Mapping[str, Any],
    variables: Mapping[str, str],
    escape: Callable[[str], str] = str,
) -> str:
    """A slot for which nothing is given stays as it is written."""

    def filled(slot: re.Match[str]) -> str:
        if slot["placeholder"] in values:
            value = values[slot["placeholder"]]
            return "" if value is None else escape(str(value))
        return variables.get(slot["variable"], slot[0])

    return _SLOT.sub(filled, template)


def _slots(template: Any) -> Iterator[re.Match[str]]:
    return (slot for text in texts_in(template) for slot in _SLOT.finditer(text))
