"""Keeps keys out of everything that is shown or stored."""

import base64
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any
from urllib.parse import quote, unquote, urlsplit, urlunsplit

HIDDEN = "[hidden]"

_SHORTEST_KEY = 8
_KEY_IN_PATH = re.compile(r"^sk-|[A-Za-z0-9]{20}")
_KEY_NAME = re.compile(
    r"(?i)(api|access|auth|bearer|subscription)[-_]?(key|token)|^token$|secret|password|authorization|credential"
)
_PUBLIC_HEADER = re.compile(
    r"(?i)accept|content-type|user-agent|x-title|http-referer|anthropic-(version|beta)"
)
_PLAIN_WORDS = re.compile(r"[A-Za-z][a-z ]{0,14}")


class Redactor:
    """Hides given secrets, the values of headers, and the parts of URLs that can hold a key."""

    def __init__(
        self, secrets: Iterable[str] = (), *, headers: Mapping[str, str] = {}, urls: Iterable[str] = ()
    ) -> None:
        found = {*secrets, *(part for url in urls for part in _url_secrets(url))}
        for name, value in headers.items():
            if not _PUBLIC_HEADER.fullmatch(name):  # the whole, what follows "Bearer", and cookies' values
                found |= {value, value.partition(" ")[2], *re.findall(r"=([^;\s]+)", value)}
        found |= {quote(secret, safe="", errors="replace") for secret in found}
        self._secrets = sorted((secret for secret in found if len(secret) >= 4), key=len, reverse=True)
        # Servers that want no key are given stand-ins such as "EMPTY" or "anything", which a model may say.
        self._unusual = [
            s for s in self._secrets if len(s) >= _SHORTEST_KEY and not _PLAIN_WORDS.fullmatch(s)
        ]

    def message(self, text: str) -> str:
        """An error or a warning, with every secret hidden."""
        return _hide(text, self._secrets)

    def reply(self, text: str) -> str:
        """A model's text, with the secrets hidden that it cannot have written by chance."""
        return _hide(text, self._unusual)

    def url(self, url: str) -> str:
        """A URL without its user, password and query, and with keys in its path hidden."""
        parts = urlsplit(url)
        return urlunsplit((parts.scheme, parts.netloc.rpartition("@")[2], self.reply(parts.path), "", ""))


def public_url(url: str) -> str:
    """A URL as it may be shown or stored."""
    return Redactor(urls=[url]).url(url)


def without_keys(params: Mapping[str, Any]) -> dict[str, Any]:
    """Parameters as they may be stored: some gateways take a key in the body."""
    return {name: value for name, value in params.items() if not _KEY_NAME.search(name)}


def basic_credentials(url: str) -> str | None:
    """The user and password in a URL, as the Basic scheme encodes them."""
    parts = urlsplit(url)
    if not (parts.username or parts.password):
        return None
    pair = f"{unquote(parts.username or '')}:{unquote(parts.password or '')}"
    return base64.b64encode(pair.encode()).decode()


def _url_secrets(url: str) -> Iterator[str]:
    parts = urlsplit(url)
    pairs = (pair.partition("=") for pair in parts.query.split("&"))
    written = [value or name for name, _, value in pairs if name != "api-version"]
    written += [segment for segment in parts.path.split("/") if _KEY_IN_PATH.search(segment)]
    for secret in (*written, parts.password or parts.username or ""):
        yield from (secret, unquote(secret))
    yield basic_credentials(url) or ""


def _hide(text: str, secrets: list[str]) -> str:
    for secret in secrets:
        if len(secret) >= _SHORTEST_KEY:
            text = text.replace(secret, HIDDEN)
        else:  # the stand-in "token" must leave "max_tokens" whole
            text = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", HIDDEN, text)
    return text.encode("utf-16", "surrogatepass").decode(
        "utf-16", "replace"
    )  # half an emoji cannot be stored
