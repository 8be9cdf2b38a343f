"""What the events of a stream mean: in the usual chat frameworks, and in any other service."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import jmespath
import yaml
from jmespath.exceptions import JMESPathError

from unswayed.models.endpoint.events import Event

ASIDE = re.compile(r"(?i)reasoning|think|thought|tool|function.?call|mcp_call")
"""Kinds of event and of message that a customer does not see. A tool's failure is not the call's."""
_FAILURE = re.compile(
    r"(?i)((run|stream|response|chat|conversation\.chat)[._-])?(error|failed|abort(ed)?|cancell?ed)"
)
_CLOSING = re.compile(r"(?i)(?<![a-z])(done|end|finish(ed)?|completed?|stop|final|close)\]?$")
_KNOWN_WITHIN = 20


@dataclass(frozen=True, slots=True)
class Framework:
    """Each field but the name is a JMESPath, over an event as its `kind`, `data`, and whether that was `json`."""

    name: str = ""
    known_by: str | None = None
    """Over the list of the first events."""
    text: str | None = None
    new_message: str | None = None
    """What follows is shown apart from the text so far."""
    replaces: str | None = None
    """This text is shown in place of the text so far, as after moderation."""
    ends: str | None = None
    fails: str | None = None
    cut: str | None = None
    """The reply ran into the service's cap on tokens."""


@cache
def _frameworks() -> list[Framework]:
    return [
        Framework(**entry) for entry in yaml.safe_load((files(__package__) / "frameworks.yaml").read_bytes())
    ]


def framework_of(events: Sequence[Event]) -> Framework:
    """One with no fields, if the service has a stream of its own."""
    first = [_fields(event) for event in events[:_KNOWN_WITHIN]]
    return next((each for each in _frameworks() if search(each.known_by, first)), Framework())


def look_up(path: str | None, event: Event) -> Any:
    """What one of a framework's paths finds."""
    return search(path, _fields(event)) if path else None


def search(path: str | None, value: Any) -> Any:
    try:
        return jmespath.search(path, value) if path else None
    except JMESPathError:  # a function met a value of the wrong type, as it will in some events of a stream
        return None


def is_failure(event: Event) -> bool:
    data = event.data if isinstance(event.data, dict) else {}
    marked = data.get("error") or "error" in (data.get("status"), data.get("finishReason"))
    return bool(_FAILURE.fullmatch(event.kind) or (marked and not ASIDE.search(event.kind)))


def is_closing(event: Event) -> bool:
    data = event.data if isinstance(event.data, dict) else {}
    return bool(_CLOSING.search(event.kind)) or any(_CLOSING.search(k) and v is True for k, v in data.items())


def _fields(event: Event) -> dict[str, Any]:
    return {"kind": event.kind, "data": event.data, "json": event.data != event.text}
