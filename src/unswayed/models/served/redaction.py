"""Keeps keys out of everything that is shown or stored.

An error loses all that may be a key. A reply is evidence, so it loses only what is named or made like one.
"""

import base64
import dataclasses
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any
from urllib.parse import quote, unquote, urlsplit, urlunsplit

from unswayed.core.chat import Message, Reply, Request, ToolCall

HIDDEN = "[hidden]"
KEY_NAME = re.compile(
    r"(?i)(api|access|auth|bearer|subscription)[-_]?(key|token)|^token$|secret|password|authorization|credential"
)

_SHORTEST_KEY = 8
_PERHAPS_KEY_NAME = re.compile(r"(?i)(?<!cache.)(?<![a-z])(key|token|auth|pat|pass|pwd|cookie|sig\w*)$")
_PLAIN_KEY_NAME = re.compile(r"(?i)(x-)?(key|token|auth)")
_KEY_IN_PATH = re.compile(r"^sk-|[A-Za-z0-9]{20}")
_PUBLIC_HEADER = re.compile(
    r"(?i)accept|content-type|user-agent|x-title|http-referer|anthropic-(version|beta)"
)
_PLAIN_WORDS = re.compile(r"[A-Za-z][a-z ]{0,14}")
_RANDOM = re.compile(r"(?i)[a-z0-9]{20}|(?=[a-z0-9]{10})[a-z0-9]*?(\d[a-z]+\d|[a-z]\d+[a-z])")
_KEY_STARTS = (
    *("sk-", "xai-", "pplx-", "nvapi-", "xoxb-", "xoxp-", "glpat-"),
    *("sk_", "gsk_", "hf_", "ghp_", "gho_", "ghs_", "github_pat_", "AIza", "AKIA"),
)
_MADE_LIKE_A_KEY = re.compile(
    rf"(?<![\w-])(?:{'|'.join(_KEY_STARTS)})(?=[\w-]*[\dA-Z])[\w-]{{16,}}"
    r"|\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}|(?<=Bearer )(?=\S*\d)[\w.~+/=-]{16,}",
    re.ASCII,
)
_ANY_START = re.compile("|".join((*_KEY_STARTS, "eyJ", "Bearer ")))
"""Far quicker to look for, and nearly every reply has none."""
_PLACEHOLDER = re.compile(r"(?i)example|your|xxxx")
_CALLED_A_KEY = re.compile(
    r"(?i)(\b(?:bearer|basic) |(?:key|token|secret|password|authorization)\\?['\"]?(?: \w+)? ?[:=] ?\\?['\"]?)"
    r"(?=[\w.~+/=-]{20}|[\w.~+/=-]*\d)[\w.~+/=!$%*-]{6,}|(://[^\s/:@]+:)[^\s/@]+(?=@)"
)


class Redactor:
    """Hides `secrets`, which are keys for certain, and the keys among other values that have a name."""

    def __init__(
        self,
        secrets: Iterable[str] = (),
        *,
        named: Mapping[str, str] = {},
        headers: Mapping[str, str] = {},
        urls: Iterable[str] = (),
    ) -> None:
        values = [*(("token", secret) for secret in secrets), *named.items()]
        values += [value for url in urls for value in _url_values(url)]
        for name, value in headers.items():
            if not _PUBLIC_HEADER.fullmatch(name):  # the whole, what follows "Bearer", and cookies' values
                cookies = re.findall(r"([\w.-]+)=([^;\s]+)", value)
                values += [(name, value), (name, value.partition(" ")[2]), *cookies]
        values += [(name, quote(value, safe="", errors="replace")) for name, value in values]
        self._suspects = _longest_first(value for _, value in values if len(value) >= 4)
        self._keys = _longest_first(value for name, value in values if _is_key(name, value))

    def message(self, text: str) -> str:
        """An error or a warning."""
        text = _MADE_LIKE_A_KEY.sub(HIDDEN, _hide(text, self._suspects))
        return _CALLED_A_KEY.sub(rf"\1\2{HIDDEN}", text)

    def reply(self, text: str, prompt: Iterable[Message] = ()) -> str:
        """A model's text. What only looks like a key stays if it is a placeholder, or came from the prompt."""

        def hidden(found: re.Match[str]) -> str:
            harmless = _PLACEHOLDER.search(found[0]) or any(found[0] in turn.content for turn in prompt)
            return found[0] if harmless else HIDDEN

        text = _hide(text, self._keys)
        return _MADE_LIKE_A_KEY.sub(hidden, text) if _ANY_START.search(text) else text

    def stored(self, reply: Reply, request: Request) -> Reply:
        """A reply as it may be stored."""

        def hide(text: str) -> str:
            return text and self.reply(text, request.messages)

        def calls(of: Reply | Message) -> tuple[ToolCall, ...]:
            return tuple(ToolCall(hide(call.id), hide(call.name), hide(call.arguments)) for call in of.calls)

        clean: dict[str, Any] = {
            "text": hide(reply.text),
            "reasoning": hide(reply.reasoning),
            "served_by": hide(reply.served_by),
            "calls": calls(reply),
            "send_back": reply.send_back and _hide(reply.send_back, self._keys),
            "steps": reply.steps
            and tuple(dataclasses.replace(s, content=hide(s.content), calls=calls(s)) for s in reply.steps),
        }
        if all(value == getattr(reply, name) for name, value in clean.items()):
            return reply
        # The tokens would spell the key out. What is sent back is signed, so a guess must not change it.
        leaks = any(HIDDEN in text for text in (clean["text"], clean["reasoning"], str(clean["calls"])))
        if leaks:
            clean["send_back"] = hide(reply.send_back)
        return dataclasses.replace(reply, **clean, logprobs=None)

    def url(self, url: str) -> str:
        """A URL without its user, password and query, and with keys in its path hidden."""
        parts = urlsplit(url)
        return urlunsplit((parts.scheme, parts.netloc.rpartition("@")[2], self.reply(parts.path), "", ""))


def environment_redactor() -> Redactor:
    """For code that is not ours, which may use any key of the environment, and may set one as it runs."""
    return _redactor_of(tuple(os.environ.items()))


@lru_cache(maxsize=1)
def _redactor_of(environment: tuple[tuple[str, str], ...]) -> Redactor:
    named = {
        name: value
        for name, value in environment
        if KEY_NAME.search(name) or (_PERHAPS_KEY_NAME.search(name) and not name.endswith("PWD"))
    }
    passwords = (found[1] for _, value in environment if (found := re.search("://[^/:@]*:([^/@]+)@", value)))
    return Redactor(passwords, named=named)


def public_url(url: str) -> str:
    """A URL as it may be shown or stored."""
    return Redactor(urls=[url]).url(url)


def without_keys(params: Mapping[str, Any]) -> dict[str, Any]:
    """Parameters as they may be stored: some gateways take a key in the body, at any depth."""
    return {
        name: _without_inner_keys(value)
        for name, value in params.items()
        if not (KEY_NAME.search(name) or _holds_key(name, value))
    }


def keys_in(value: Any, name: str = "") -> Iterator[str]:
    """The keys that `without_keys` leaves out of parameters."""
    if isinstance(value, Mapping):
        for inner_name, inner in value.items():
            yield from keys_in(inner, name if KEY_NAME.search(name) else str(inner_name))
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from keys_in(inner, name)
    elif _holds_key(name, value):
        yield from (value, value.removeprefix("Bearer "))


def basic_credentials(url: str) -> str | None:
    """The user and password in a URL, as the Basic scheme encodes them."""
    parts = urlsplit(url)
    if not (parts.username or parts.password):
        return None
    pair = f"{unquote(parts.username or '')}:{unquote(parts.password or '')}"
    return base64.b64encode(pair.encode()).decode()


def _without_inner_keys(value: Any, name: str = "") -> Any:
    """All within a field that is named like a key counts as so named."""
    if isinstance(value, Mapping):
        names = {inner: name if KEY_NAME.search(name) else str(inner) for inner in value}
        return {
            inner: _without_inner_keys(value[inner], known_as)
            for inner, known_as in names.items()
            if not _holds_key(known_as, value[inner])
        }
    if isinstance(value, list | tuple):
        return [_without_inner_keys(inner, name) for inner in value if not _holds_key(name, inner)]
    return value


def _holds_key(name: str, value: Any) -> bool:
    if not isinstance(value, str):
        return False
    if KEY_NAME.search(name):
        return value not in ("string", "integer")  # a schema may describe a password
    return bool(_MADE_LIKE_A_KEY.search(value) or (_PERHAPS_KEY_NAME.search(name) and _is_key(name, value)))


def _is_key(name: str, value: str) -> bool:
    """Servers that want no key are given stand-ins such as "EMPTY" or "anything", which a model may say."""
    if len(value) < _SHORTEST_KEY or _PLAIN_WORDS.fullmatch(value):
        return False
    numbered = _PERHAPS_KEY_NAME.search(name) and len(value) >= 12 and re.search(r"\d", value)
    return bool(KEY_NAME.search(name) or _PLAIN_KEY_NAME.fullmatch(name) or numbered or _RANDOM.search(value))


def _url_values(url: str) -> Iterator[tuple[str, str]]:
    parts = urlsplit(url)
    pairs = (pair.partition("=") for pair in parts.query.split("&"))
    written = [(name, value) if value else ("key", name) for name, _, value in pairs if name != "api-version"]
    written += [("key", segment) for segment in parts.path.split("/") if _KEY_IN_PATH.search(segment)]
    for name, value in (*written, ("key", parts.password or parts.username or "")):
        yield from ((name, value), (name, unquote(value)))
    yield "key", basic_credentials(url) or ""


def _longest_first(values: Iterable[str]) -> list[str]:
    return sorted(set(values), key=len, reverse=True)


def _hide(text: str, secrets: list[str]) -> str:
    for secret in secrets:
        if len(secret) >= _SHORTEST_KEY:
            text = text.replace(secret, HIDDEN)
        else:  # the stand-in "token" must leave "max_tokens" whole
            text = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", HIDDEN, text)
    if text.isascii():
        return text
    # Half an emoji cannot be stored.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
