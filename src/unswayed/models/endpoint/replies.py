"""Finding the reply, the agent's calls and the session id in a response: JSON, plain text, or a stream."""

import re
from collections.abc import Sequence
from typing import Any

from unswayed.core.chat import Reply
from unswayed.models.endpoint.actions import steps_in
from unswayed.models.endpoint.advice import Misfit, advice, in_yaml
from unswayed.models.endpoint.events import DONE, Event, events_of
from unswayed.models.endpoint.file import EndpointFile
from unswayed.models.endpoint.frameworks import (
    ASIDE,
    Framework,
    framework_of,
    is_closing,
    is_failure,
    look_up,
    search,
)
from unswayed.models.served.faults import NoReply
from unswayed.models.served.transport import Response

_PAGE = re.compile(r"\s*<(!doctype html|html)", re.IGNORECASE)
_NO_TEXT = re.compile(r"(?:^|[._])(?:id|status|role)$|[a-z]Id$")
_FIRST_MESSAGE = re.compile(r"(?i)(^|messages|responses|generic|activities|content)\[0\](?=\.text\b)")


class Answer:
    """One response with a good status, read as the file says. Raises `NoReply` if it failed all the same.

    `must_close` says that this service's earlier streams had a closing event.
    """

    def __init__(self, file: EndpointFile, response: Response, *, must_close: bool = False) -> None:
        stream = events_of(response)
        self.events = [Event.of(response.text)] if stream is None else stream
        self.closed = bool(stream) and any(map(is_closing, self.events))
        self._file, self._streamed = file, stream is not None
        self._is_json = not self._streamed and response.head.content_type == "application/json"
        self._framework = framework_of(stream) if stream else Framework()
        if not self.events or _PAGE.match(response.text):
            raise NoReply(response.text)
        for event in self.events:  # also after some text: half a reply is no reply
            if is_failure(event) or look_up(self._framework.fails, event):
                raise NoReply(event.data or f"an event named {event.kind}")
        if self._streamed and not self._is_whole(must_close):
            raise NoReply(
                "the stream ended early. If this service marks no end, write end: false in its file"
            )

    def _is_whole(self, must_close: bool) -> bool:
        last, end = self.events[-1], self._file.end
        holds_json = self._file.reply or self._framework.name
        if holds_json and last.data == last.text and last.text.startswith(("{", '"')):
            return False  # it broke off inside an event
        if isinstance(end, str):
            return any(event.kind == end for event in self.events)
        if end and self._framework.ends:
            return any(look_up(self._framework.ends, event) for event in reversed(self.events))
        return self.closed or not (end and must_close)

    def reply(self) -> Reply:
        file = self._file
        steps = steps_in(self.events, file.actions, only_last=file.pieces == "last") if file.actions else None
        pieces = self._pieces()
        if not pieces and not steps:
            raise self._no_text()
        if file.reply and _NO_TEXT.search(file.reply):
            raise Misfit(
                f"'reply: {file.reply}' is not what a customer reads. {advice('reply', self.events)}"
            )
        if file.pieces == "last":
            pieces = [piece for piece in pieces if piece][-1:]
        elif _repeat_each_other(list(filter(None, pieces))):
            raise Misfit("The stream's last piece repeats the earlier ones. Add 'pieces: last'.")
        cut = any(look_up(self._framework.cut, event) for event in self.events[-4:])
        return Reply("".join(pieces), "length" if cut else "stop", steps=steps)

    def session(self) -> Any:
        """The last id in the response, or None."""
        found = (search(self._file.session, event.data) for event in reversed(self.events))
        return next((value for value in found if value not in (None, "")), None)

    def no_session(self) -> Misfit:
        return Misfit(f"'session: {self._file.session}' finds no id. {advice('session', self.events)}")

    def _pieces(self) -> list[str]:
        """What a customer would see, in the order that it came."""
        pieces: list[str] = []
        framework, apart = self._framework, False
        events = [event for event in self.events if event.name != DONE]
        # Where every piece is in quotes, the quotes are JSON's.
        said = [event for event in events if event.text and self._may_hold_text(event)]
        quoted = self._is_json or (
            self._streamed and all(isinstance(e.data, str) and e.data != e.text for e in said)
        )
        for event in events:
            apart = apart or bool(look_up(framework.new_message, event))
            if self._may_hold_text(event) and (piece := self._piece(event, quoted)) is not None:
                if look_up(framework.replaces, event):
                    pieces.clear()
                pieces.append(
                    "\n" + piece if apart and any(pieces) and self._file.pieces == "join" else piece
                )
                apart = False
        return pieces

    def _may_hold_text(self, event: Event) -> bool:
        file = self._file
        if not self._streamed:
            return True
        if file.event:
            return file.event in (event.name, event.kind)
        if file.reply:
            return event.kind in file.reply or not ASIDE.search(event.kind)
        return bool(self._framework.name) or event.name == "message"

    def _piece(self, event: Event, quoted: bool) -> str | None:
        path = self._file.reply
        if path:
            every = _FIRST_MESSAGE.sub(r"\1[]", path)
            if every != path and not self._streamed and len(search(every, event.data) or ()) > 1:
                raise Misfit(
                    f"'reply: {path}' finds only the first message. Set 'reply' to {in_yaml(every)}."
                )
            return _as_text(search(path, event.data))
        if self._framework.name:
            return _as_text(look_up(self._framework.text, event))
        if isinstance(event.data, dict) or (self._is_json and isinstance(event.data, list)):
            said = advice("reply", self.events)
            raise Misfit(f"The response is JSON, and no 'reply' says where its text is. {said}")
        return event.data if quoted and isinstance(event.data, str) else event.text

    def _no_text(self) -> Misfit:
        file, framework = self._file, self._framework
        if not any(map(self._may_hold_text, self.events)):
            names = ", ".join(dict.fromkeys(event.name for event in self.events))
            return Misfit(
                f"The stream has no event named '{file.event or 'message'}'. Set 'event' to one of: {names}."
            )
        missed = f"'reply: {file.reply}' finds no text." if file.reply else "The stream holds no text."
        if file.reply and any(_as_text(look_up(framework.text, event)) for event in self.events):
            return Misfit(f"{missed} This is a stream of {framework.name}, so leave 'reply' out.")
        calls = "" if file.actions else " If it only called a tool, add 'actions'."
        return Misfit(
            f"{missed} {advice('reply', self.events)}{calls * bool(ASIDE.search(str(self.events)))}"
        )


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
