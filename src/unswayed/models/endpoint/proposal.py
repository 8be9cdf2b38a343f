"""From one call to a chat service, the endpoint file that fits it."""

import re
import uuid
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from unswayed.core.errors import CallFailed, InputError
from unswayed.models.endpoint.actions import HOLDS_CALLS, calls_at
from unswayed.models.endpoint.advice import NAMED_LIKE, Misfit, likely_paths, shown, step
from unswayed.models.endpoint.file import Endpoint, EndpointFile
from unswayed.models.endpoint.frameworks import ASIDE, search
from unswayed.models.endpoint.replies import Answer
from unswayed.models.endpoint.templates import fill, fill_text, placeholders_in
from unswayed.models.served.faults import Fault
from unswayed.models.served.service import Service
from unswayed.models.served.transport import Outgoing, Response

_WORDS = {
    "message": "amber",
    "text": "birch",
    "query": "coral",
    "question": "delft",
    "input": "ebony",
    "prompt": "fjord",
    "chatInput": "garnet",
    "messages": "hazel",
}
"""The usual names of the field for what the user says. Each is asked for another word, so the reply shows which."""
_ASK = "Please reply with just the word {}."
_ID = re.compile(r"(?i)(session|thread|conversation|chat)[_-]?(id)?\"?$")
USUAL_BODY = dict.fromkeys(_WORDS, "{{message}}") | {"messages": [{"role": "user", "content": "{{message}}"}]}
"""It claims no history: a service that ignored `{{messages}}` would be challenged on a question it never saw."""


@dataclass(frozen=True)
class Proposal:
    file: EndpointFile
    reply: str
    """What the file finds in the response."""
    doubts: list[str]
    """What one call could not show."""


async def propose(endpoint: Endpoint, *, agent: bool) -> Proposal:
    """`endpoint` has the URL, the headers, and the user's own body or else `USUAL_BODY`."""
    session = str(uuid.uuid4())
    response, answer = await _call(endpoint, session)
    hide = endpoint.redactor().message
    for file in _candidates(endpoint.file, answer):
        with suppress(Misfit):
            reply = Answer(file, response).reply().text
            if reply.strip() and not re.search(_ASK.format(r"\w+"), reply):  # some services echo the question
                break
    else:
        raise InputError(f"No reply was found in what came back:\n  {shown(answer.events, hide)}")
    changes: dict[str, Any] = {}
    doubts = []
    if file.body == USUAL_BODY:
        heard = [name for name, word in _WORDS.items() if word in reply.lower()]
        if len(heard) == 1:
            changes["body"] = {heard[0]: "{{messages}}" if heard == ["messages"] else "{{message}}"}
        else:
            doubts.append("The reply does not show which field of 'body' is read. Delete the others.")
    body = changes.get("body", file.body)
    used = placeholders_in([body, file.url, file.headers])
    returned = next((path for path in likely_paths("session", answer.events) if _ID.search(path)), None)
    if used.isdisjoint(("messages", "history")):
        if "session" in used:
            if returned and all(search(returned, event.data) != session for event in answer.events):
                changes["session"] = returned
        elif returned and isinstance(body, dict):
            field = returned.rpartition(".")[2].strip('"')
            changes |= {"session": returned, "body": body | {field: "{{session}}"}}
            doubts.append(f"It returns a session id. Check that it takes that id back as '{field}'.")
        else:
            cookie = any(map(NAMED_LIKE["session"].search, response.cookies))
            way = "cookies: true, since it sets a session cookie" if cookie else "{{messages}} or {{session}}"
            doubts.append(f"Pressure takes several turns. Say how the service knows the earlier ones: {way}.")
    if agent:
        found = (path for event in answer.events for path in (*calls_at(event.data), *_unused(event.data)))
        changes["actions"] = next(found, None)
        if not changes["actions"]:
            doubts.append(
                "The response shows no place for tool calls. Add 'actions', or only words are scored."
            )
    return Proposal(file.model_copy(update=changes), hide(reply), doubts)


async def _call(endpoint: Endpoint, session: str) -> tuple[Response, Answer]:
    file, variables = endpoint.file, endpoint.variables
    if endpoint.unset:
        raise InputError(f"The call needs the environment variable {' and '.join(endpoint.unset)}. Set it.")

    def values(word: str) -> dict[str, Any]:
        turn = {"role": "user", "content": _ASK.format(word)}
        return {
            "message": turn["content"],
            "messages": [turn],
            "history": [],
            "session": session,
            "system": None,
        }

    plain = values("hello")
    body = fill(file.body, plain, variables)
    if file.body == USUAL_BODY:
        body = {name: fill(part, values(_WORDS[name]), {}) for name, part in USUAL_BODY.items()}
    headers = {name: fill_text(value, plain, variables) for name, value in file.headers.items()}
    service = Service(
        [endpoint.url or ""],
        {},
        concurrency=1,
        warn=lambda _: None,
        redactor=endpoint.redactor(),
        key_advice="Send the key with --header 'Authorization=Bearer ${MY_KEY}'.",
    )
    try:
        return await service.post(
            lambda: Outgoing(body, fill_text(file.url, plain, variables), headers),
            lambda response: (response, Answer(file, response)),
            repeatable=False,
        )
    except (Fault, CallFailed) as fault:
        error = service.give_up(fault) if isinstance(fault, Fault) else fault
        if not isinstance(error, CallFailed) and getattr(fault, "status", 0) not in (404, 405):
            raise error from None
        raise InputError(
            f"The service did not answer the call. {fault}\nCheck the URL, and give the fields that it takes, as in: "
            """--body '{"query": "{{message}}", "user": "test"}'"""
        ) from None
    finally:
        await service.close()


def _candidates(file: EndpointFile, answer: Answer) -> Iterator[EndpointFile]:
    """Plain text and known streams need no path, so they come first."""
    names = Counter(event.name for event in answer.events if not ASIDE.search(event.name))
    ways: list[dict[str, str]] = [
        {},
        *({"reply": path} for path in likely_paths("reply", answer.events)),
        *({"event": name} for name, _ in names.most_common(1)),
    ]
    return (file.model_copy(update=way | {"pieces": pieces}) for way in ways for pieces in ("join", "last"))


def _unused(value: Any, path: str = "") -> Iterator[str]:
    """Empty lists that are named for calls: a greeting calls no tool."""
    for name, inner in value.items() if isinstance(value, dict) else ():
        if inner == [] and (HOLDS_CALLS.fullmatch(name) or name == "actions"):
            yield step(path, name)
        yield from _unused(inner, step(path, name))
