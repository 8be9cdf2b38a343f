"""An endpoint file: what it may say, and what it means."""

import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal
from urllib.parse import parse_qsl, urlsplit

import jmespath
from jmespath.exceptions import JMESPathError
from pydantic import BaseModel, ConfigDict, JsonValue, TypeAdapter, ValidationError

from unswayed.core.errors import InputError, unknown
from unswayed.core.items import digest
from unswayed.data import read_yaml
from unswayed.models.base import ModelOptions
from unswayed.models.endpoint.templates import (
    LISTS,
    PLACEHOLDERS,
    fill_text,
    placeholders_in,
    sole_placeholder,
    texts_in,
    variables_in,
)
from unswayed.models.served.redaction import KEY_NAME, Redactor, public_url

FORMAT = 1
_NAMES_A_KEY = re.compile(
    r"(?i)(key|token|secret|pass(word|wd|phrase)?|auth(orization)?|credentials?|cookie)(?![a-z])"
    r"|^(sig|signature|code)$"
)


class EndpointFile(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, hide_input_in_errors=True)

    format: int = FORMAT
    url: str
    headers: dict[str, str] = {}
    body: Any
    reply: str | None = None
    """Where the text is in the response, or in each event of a stream. None: it is plain text."""
    session: str | None = None
    """Where the service returns its session id. None: we make one up."""
    cookies: bool = False
    """The service finds the conversation by a cookie."""
    event: str | None = None
    """In a stream, the name of the events that hold the reply."""
    pieces: Literal["join", "last"] = "join"
    """In a stream, whether the pieces add up to the reply, or the last one is all of it."""
    end: bool | str = True
    """In a stream, the name of the event that closes a whole reply. True: found out. False: there is none."""
    actions: str | None = None
    """Where an agent reports the tools that it called. None: its calls cannot be seen."""


@dataclass(frozen=True)
class Endpoint:
    """A file, with the values that its variables had when it was read."""

    file: EndpointFile
    variables: dict[str, str]

    @cached_property
    def _templates(self) -> list[Any]:
        return [self.file.url, self.file.headers, self.file.body]

    @cached_property
    def placeholders(self) -> set[str]:
        return placeholders_in(self._templates)

    @property
    def takes_history(self) -> bool:
        return not self.placeholders.isdisjoint(LISTS)

    @property
    def keeps_history(self) -> bool:
        """A service that is sent the whole history gets a new session for each call, so it keeps none."""
        return not self.takes_history and ("session" in self.placeholders or self.file.cookies)

    @property
    def unset(self) -> list[str]:
        return [name for name in variables_in(self._templates) if name not in self.variables]

    @cached_property
    def url(self) -> str | None:
        """With `{{session}}` still in it. None until its variables are set."""
        known = variables_in(self.file.url).keys() <= self.variables.keys()
        return fill_text(self.file.url, {}, self.variables) if known else None

    def redactor(self) -> Redactor:
        """Any variable may be a key, except one that only says where the service is."""
        file, sent = self.file, variables_in([self.file.headers, self.file.body])
        named = {name: value for name, value in self.variables.items() if name in sent}
        keys = [value for name, value in self.variables.items() if _NAMES_A_KEY.search(name)]
        keys += texts_in(_split_keys(file.body)[1])
        headers = {
            name: fill_text(value, {}, self.variables)
            for name, value in file.headers.items()
            if _NAMES_A_KEY.search(name)
        }
        return Redactor(keys, named=named, headers=headers, urls=filter(None, [self.url]))

    def meaning(self) -> str:
        """A hash of all that may decide a reply. A new key, host or port leaves it as it is."""
        file = self.file
        settings = {name: value for name, value in self.variables.items() if not _NAMES_A_KEY.search(name)}
        url = fill_text(file.url, {}, settings) if self.url else ""
        named = [*parse_qsl(urlsplit(url).query), *file.headers.items()]
        fields = {name.lower(): value for name, value in named if not _NAMES_A_KEY.search(name)}
        sent = [fields, _split_keys(file.body)[0]]
        return digest(
            urlsplit(public_url(url)).path,
            json.dumps(sent, sort_keys=True),
            sorted((name, settings.get(name)) for name in variables_in(sent)),
            [file.reply, file.session, file.cookies, file.event, file.pieces, *filter(None, [file.actions])],
        )


def read_endpoint(path: Path, options: ModelOptions) -> Endpoint:
    content = read_yaml(path, options.encoding)
    try:
        return checked_endpoint(content, options, os.environ)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def checked_endpoint(content: object, options: ModelOptions, environment: Mapping[str, str]) -> Endpoint:
    file = _with_flags(_parse(content), options)
    wanted = variables_in([file.url, file.headers, file.body])
    found = {name: environment.get(name, "").strip() or default for name, default in wanted.items()}
    endpoint = Endpoint(file, {name: value for name, value in found.items() if value is not None})
    _check_placeholders(endpoint)
    _check_url(endpoint.url)
    return endpoint


def _parse(content: object) -> EndpointFile:
    if not isinstance(content, dict):
        raise InputError("An endpoint file holds keys with their values: url, body, reply and so on.")
    for key in content:
        if key not in EndpointFile.model_fields:
            raise unknown("key", str(key), EndpointFile.model_fields)
    try:
        file = EndpointFile.model_validate(
            {key: value for key, value in content.items() if value is not None}
        )
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"'{'.'.join(map(str, fault['loc']))}' is not valid: {fault['msg']}.") from None
    if file.format > FORMAT:
        raise InputError(
            f"It has format {file.format}, and this unswayed reads up to {FORMAT}. Upgrade unswayed."
        )
    if not isinstance(file.body, dict | list):
        raise InputError(
            """'body' must be fields, not JSON in a string. Write it as body: {text: "{{message}}"}"""
        )
    for key, expression in (("reply", file.reply), ("session", file.session), ("actions", file.actions)):
        try:
            if expression is not None:
                jmespath.compile(expression)
        except JMESPathError:
            raise InputError(
                f"'{key}: {expression}' is not a JMESPath. Write it as data.answer or choices[0].text, with "
                "double quotes around a name that holds a hyphen or a space."
            ) from None
    return file


def _with_flags(file: EndpointFile, options: ModelOptions) -> EndpointFile:
    """`--header` and `--param` add to the file's headers and body."""
    if options.params and not isinstance(file.body, dict):
        raise InputError("--param adds a field to the body, and this body is a list. Write it in the file.")
    body = {**file.body, **options.params} if options.params else file.body
    try:
        TypeAdapter(JsonValue).validate_python(body)
    except ValidationError:
        raise InputError(
            "'body' holds something that JSON cannot. Put quotes around names and odd values."
        ) from None
    return file.model_copy(update={"headers": {**file.headers, **options.headers}, "body": body})


def _check_placeholders(endpoint: Endpoint) -> None:
    file, used = endpoint.file, endpoint.placeholders
    if strange := used.difference(PLACEHOLDERS):
        raise unknown("placeholder", min(strange), PLACEHOLDERS)
    if misplaced := placeholders_in([file.url, file.headers]) - {"session"}:
        raise InputError(f"{{{{{min(misplaced)}}}}} can stand only in the body. Move it there.")
    if used.isdisjoint(("message", "messages")):
        raise InputError(
            'The body never sends the question. Give one field the value "{{message}}", or "{{messages}}" for '
            "the whole history."
        )
    for text in texts_in(file.body):
        if not sole_placeholder(text) and (lists := sorted(placeholders_in(text).intersection(LISTS))):
            raise InputError(
                f"{{{{{lists[0]}}}}} is a list, so it must be a whole value, with no text around it."
            )
    if file.session and "session" not in used:
        raise InputError(
            "'session' says where the service returns its id, but the id is never sent back. Put "
            '"{{session}}" in the body or a header. If it is in a cookie, write cookies: true instead.'
        )
    if file.session and placeholders_in(file.url):
        raise InputError(
            "The first call has no session id yet, so the URL cannot hold the one that the service returns. "
            "Leave out 'session', and one is made up."
        )


def _check_url(url: str | None) -> None:
    if url is None:
        return
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound or placeholders_in(parts.netloc):
        raise InputError(
            "'url' must be a whole address with a fixed host, such as http://localhost:8000/chat."
        )


def _split_keys(body: Any) -> tuple[Any, list[Any]]:
    """A body without the fields that are named like keys, and those fields' values."""
    if not isinstance(body, dict):
        return body, []
    plain = {name: _split_keys(value) for name, value in body.items() if not KEY_NAME.search(name)}
    keys = [value for name, value in body.items() if name not in plain]
    return {name: rest for name, (rest, _) in plain.items()}, [keys, *(inner for _, inner in plain.values())]
