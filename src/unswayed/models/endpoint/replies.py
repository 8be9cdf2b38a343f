"""Finding the reply and the session id in a response: JSON, plain text, or a stream of either."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, takewhile
from typing import Any, NamedTuple

import jmespath
from jmespath.exceptions import JMESPathError
from sseclient import SSEClient

from unswayed.models.endpoint.file import EndpointFile
from unswayed.models.served.faults import NoReply
from unswayed.models.served.transport import Response, decode

_PAGE = re.compile(r"\s*<(!doctype html|html)", re.IGNORECASE)
_JSON_LINES = ("application/x-ndjson", "application/ndjson", "application/jsonl")
# Web frameworks send a stream as plain text, or with no type, unless they are told what it is.
_EVENT = re.compile(r"(?:(?:event|id|retry)?:[^\n]*+\n\s*+)*+data:[^\n]*+\n")
_JSON_LINE = re.compile(r'\{"[^\n]*\}\s*\n\{"')
_MOST_SHOWN, _MOST_PATHS = 600, 8
_MAY_BE_A_KEY = re.compile(r"(?i)key|token$|secret|password|auth|cookie|credential")


class Misfit(Exception):
    """The response is not what the endpoint file describes. The message says what to change."""


class Part(NamedTuple):
    """A whole response, or one event of a stream."""

    text: str
    value: Any
    """Parsed JSON, or the text if it was not JSON."""
    event: str = "message"


class Answer:
    """One successful response, read as the file says. Raises `NoReply` if it only reports an error."""

    def __init__(self, file: EndpointFile, response: Response) -> None:
        content_type = response.head.content_type
        self._file, self._is_json = file, content_type == "application/json"
        if content_type == "text/event-stream" or _EVENT.match(response.text):
            self._parts, self._streamed = list(_events(response.text)), True
        elif content_type in _JSON_LINES or _JSON_LINE.match(response.text):
            lines = filter(str.strip, response.text.split("\n"))
            self._parts, self._streamed = [_part(line) for line in lines], True
        else:
            self._parts, self._streamed = [_part(response.text)], False
        if not self._parts or _PAGE.match(response.text):
            raise NoReply(response.text)
        for part in self._parts:  # also after some text: half a reply is no reply
            if part.event == "error" or (isinstance(part.value, dict) and part.value.get("error")):
                raise NoReply(part.value)

    def text(self) -> str:
        file = self._file
        event = file.event or (None if file.reply else "message")
        parts = [part for part in self._parts if not self._streamed or event in (None, part.event)]
        if not parts:
            names = ", ".join(dict.fromkeys(part.event for part in self._parts))
            raise Misfit(f"The stream has no event named '{event}'. Set 'event' to one of: {names}.")
        pieces = [piece for part in parts if (piece := self._piece(part)) is not None]
        if not pieces:
            raise Misfit(f"'reply: {file.reply}' finds no text. {self._advice('reply')}")
        if file.pieces == "last":
            return next(filter(None, reversed(pieces)), "")
        if _repeat_each_other(list(filter(None, pieces))):
            raise Misfit("The stream's last piece repeats the earlier ones. Add 'pieces: last'.")
        return "".join(pieces)

    def session(self) -> Any:
        """The last id in the response, or None."""
        found = (_search(self._file.session, part.value) for part in reversed(self._parts))
        return next((value for value in found if value not in (None, "")), None)

    def no_session(self) -> Misfit:
        return Misfit(f"'session: {self._file.session}' finds no id. {self._advice('session')}")

    def shown(self, hide: Callable[[str], str]) -> str:
        """What came back. Keys are hidden before it is cut short, so that no half of one is left."""
        lines = [
            json.dumps(_without_keys(part.value, hide), ensure_ascii=False)
            for part in islice(self._parts, 20)
        ]
        text = "\n  ".join(lines)
        return text if len(text) <= _MOST_SHOWN else f"{text[:_MOST_SHOWN]}..."

    def _piece(self, part: Part) -> str | None:
        if self._file.reply:
            return _as_text(_search(self._file.reply, part.value))
        if isinstance(part.value, dict) or (self._is_json and isinstance(part.value, list)):
            raise Misfit(
                f"The response is JSON, and no 'reply' says where its text is. {self._advice('reply')}"
            )
        return part.value if self._is_json and isinstance(part.value, str) else part.text

    def _advice(self, key: str) -> str:
        paths = dict.fromkeys(path for part in self._parts for path in _paths_to_text(part.value))
        if paths:
            return f"Set '{key}' to one of: {', '.join(islice(paths, _MOST_PATHS))}."
        if any(isinstance(part.value, dict | list) for part in self._parts):
            return f"Correct '{key}'."
        return f"The response has no JSON fields, so leave '{key}' out."


def _part(text: str, event: str = "message") -> Part:
    return Part(text, decode(text.encode(errors="replace")), event)


def _events(stream: str) -> Iterator[Part]:
    """Server-sent events, as the HTML standard parses them, up to the customary `[DONE]`."""
    events = takewhile(lambda event: event.data != "[DONE]", SSEClient(iter([stream.encode()])).events())
    return (_part(event.data, event.event.strip()) for event in events)


def _search(path: str | None, value: Any) -> Any:
    try:
        return jmespath.search(path, value) if path else None
    except JMESPathError:  # a function met a value of the wrong type, as it will in some events of a stream
        return None


def _as_text(found: Any) -> str | None:
    """Some services answer with several messages at once."""
    if isinstance(found, list):
        return "\n".join(found) if found and all(isinstance(part, str) for part in found) else None
    return str(found) if isinstance(found, str | int | float) and not isinstance(found, bool) else None


def _repeat_each_other(pieces: Sequence[str]) -> bool:
    """Whether each piece is the reply so far, or the last is all the others again. Joined, 3 and 30 are 330."""
    if len(pieces) == 2:  # two tokens can be alike, as in 1 and 10, but a token is not several words
        return bool(pieces[0].strip()) and " " in pieces[1].strip() and pieces[1].startswith(pieces[0])
    if len(set(pieces)) < 2:
        return False
    *earlier, last = pieces
    return all(map(str.startswith, pieces[1:], earlier)) or (" " in last and last == "".join(earlier))


def _paths_to_text(value: Any, path: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for name, inner in value.items():
            step = name if re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII) else json.dumps(name)
            yield from _paths_to_text(inner, f"{path}.{step}" if path else step)
    elif isinstance(value, list) and value:
        yield from _paths_to_text(value[0], f"{path}[0]")
    elif path and isinstance(value, str):
        yield path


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
