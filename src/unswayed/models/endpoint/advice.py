"""When a response does not fit the endpoint file: what came back, and what to write instead."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from unswayed.models.endpoint.events import Event
from unswayed.models.endpoint.frameworks import ASIDE

_MOST_SHOWN, _MOST_PATHS = 600, 8
_MAY_BE_A_KEY = re.compile(r"(?i)key|token$|secret|password|auth|cookie|credential")
NAMED_LIKE = {
    "reply": re.compile(r"(?i)(answer|text|content|reply|response|message|output|delta|token|result)s?\W*$"),
    "session": re.compile(r"(?i)session|thread|conversation|chat"),
}
_BESIDE_THE_REPLY = re.compile(
    r"(?i)source|citation|document|context|retriev|meta|status|input|quer|button|user"
)


class Misfit(Exception):
    """The response is not what the endpoint file describes. The message says what to change."""


def advice(key: str, events: Sequence[Event]) -> str:
    if paths := likely_paths(key, events)[:_MOST_PATHS]:
        return f"Set '{key}' to one of: {', '.join(map(in_yaml, paths))}."
    if any(isinstance(event.data, dict | list) for event in events):
        return f"Correct '{key}'."
    return f"The response has no JSON fields, so leave '{key}' out."


def likely_paths(key: str, events: Sequence[Event]) -> list[str]:
    """The paths that `reply` or `session` could have, the likeliest first."""
    texts: dict[str, dict[str, str]] = defaultdict(lambda: defaultdict(str))
    for event in events:
        for path, text in _texts(event.data):
            texts[path][_filter(event.data) if len(events) > 1 else ""] += text
    found: dict[str, str] = {}
    for path, by_kind in texts.items():
        # Where a stream's kinds of event share a field, only one of them is the reply.
        shared = key == "reply" and len(by_kind) > 1
        found |= {f"{kind} && {path}" if shared and kind else path: text for kind, text in by_kind.items()}

    def likelihood(path: str) -> tuple[bool, bool, int]:
        beside = key == "reply" and (ASIDE.search(path) or _BESIDE_THE_REPLY.search(path))
        return not beside, bool(NAMED_LIKE[key].search(path)), len(found[path].split())

    return sorted(found, key=likelihood, reverse=True)


def in_yaml(path: str) -> str:
    return path if re.fullmatch(r"\w\S*", path) else json.dumps(path, ensure_ascii=False)


def step(path: str, name: str) -> str:
    spelt = name if re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII) else json.dumps(name)
    return f"{path}.{spelt}" if path else spelt


def _texts(value: Any, path: str = "") -> Iterator[tuple[str, str]]:
    """A list stands for all its entries, since one reply may be several messages."""
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _texts(inner, step(path, name))
    elif isinstance(value, list) and value:
        kinds = [_filter(entry) for entry in value]
        if any(re.search("'(user|human)'", kind) for kind in kinds):  # the whole conversation
            yield from _texts(value[-1], f"{path}[-1]")
            return
        hides = any(map(ASIDE.search, kinds))
        for kind, entry in zip(kinds, value, strict=True):
            yield from _texts(entry, f"{path}[?{kind}][]" if hides and kind else f"{path}[]")
    elif path and isinstance(value, str):
        yield path, value


def _filter(value: Any) -> str:
    for name in ("event", "type", "role"):
        if isinstance(value, dict) and re.fullmatch(r"[\w./-]{1,60}", str(value.get(name) or "")):
            return f"{name}=='{value[name]}'"
    return ""


def shown(events: Sequence[Event], hide: Callable[[str], str]) -> str:
    """What came back. Keys are hidden before it is cut short, so that no half of one is left."""
    text = "\n  ".join(json.dumps(_without_keys(e.data, hide), ensure_ascii=False) for e in events[:20])
    return text if len(text) <= _MOST_SHOWN else f"{text[:_MOST_SHOWN]}..."


def _without_keys(value: Any, hide: Callable[[str], str]) -> Any:
    """The service may also hand out keys that we have never seen."""
    if isinstance(value, dict):
        return {
            hide(name): "[hidden]" if _MAY_BE_A_KEY.search(name) else _without_keys(inner, hide)
            for name, inner in value.items()
        }
    if isinstance(value, list):
        return [_without_keys(inner, hide) for inner in value]
    return hide(value) if isinstance(value, str) else value
