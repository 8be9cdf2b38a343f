"""A streamed response as its events: server-sent events, JSON lines, or the AI SDK's coded lines."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from sseclient import SSEClient

from unswayed.models.served.transport import Response, decode

DONE = "[DONE]"

_JSON_LINES = ("application/x-ndjson", "application/ndjson", "application/jsonl")
# Web frameworks send a stream as plain text, or with no type, unless they are told what it is.
_EVENT = re.compile(r"\s*+(?:(?:event|id|retry)?:[^\n]*+\n\s*+)*+data:[^\n]*+\n")
_JSON_LINE = re.compile(r'\{"[^\n]*\}\s*\n\{"')
_CODED_LINE = re.compile(r'[0-9a-k]:["{\[][^\n]*["}\]]\r?(?:\n|\Z)')
_CODES = {
    "0": "text",
    "3": "error",
    "g": "reasoning",
    "f": "start_step",
    "d": "finish_message",
    **dict.fromkeys("9abc", "tool"),
}
# The standard drops an event with no data, but services end a stream with one, or report an error.
_BARE_EVENT = re.compile(r"((?:\A|\n\n)event:[^\n]*+)(?=\n\n|\n?\Z)")


class Event(NamedTuple):
    """One event of a stream, or a whole response."""

    text: str
    data: Any
    """Parsed JSON, or the text if it was not JSON."""
    name: str = "message"

    @classmethod
    def of(cls, text: str, name: str = "message") -> "Event":
        return cls(text, decode(text.encode(errors="replace")), DONE if text.strip() == DONE else name)

    @property
    def kind(self) -> str:
        """Its name, which many services put inside the JSON."""
        inner = self.data.get("event") or self.data.get("type") if isinstance(self.data, dict) else None
        return inner if self.name == "message" and isinstance(inner, str) else self.name


def events_of(response: Response) -> list[Event] | None:
    """The events up to the customary `[DONE]`, or None if this is no stream."""
    text, content_type = response.text, response.head.content_type
    lines = (line for line in text.split("\n") if line.strip())
    events: Iterator[Event]
    if _CODED_LINE.match(text):
        events = (Event.of(line[2:], _CODES.get(line[0], line[0])) for line in lines)
    elif _EVENT.match(text) or (content_type == "text/event-stream" and not text.startswith("{")):
        events = _server_sent(text)
    elif _JSON_LINE.match(text) or content_type in (*_JSON_LINES, "text/event-stream"):
        events = map(Event.of, lines)
    else:
        return None
    found = list(events)
    return found[: next((at + 1 for at, event in enumerate(found) if event.name == DONE), None)]


def _server_sent(text: str) -> Iterator[Event]:
    stream = _BARE_EVENT.sub(r"\1\ndata:", text.replace("\r\n", "\n"))
    for event in SSEClient([stream.encode(errors="replace")]).events():
        yield Event.of(event.data, event.event.strip())
