"""One JSON POST over HTTP, with the environment's proxy and certificates."""

import json
import os
import ssl
import urllib.request
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import aiohttp
import orjson
from multidict import CIMultiDict
from yarl import URL

from unswayed.core.errors import InputError
from unswayed.models.served.faults import Cause, Fault
from unswayed.models.served.redaction import Redactor, basic_credentials

_CONNECT_SECONDS = 10
_MOST_REDIRECTS = 3
_MOST_BYTES = 64 * 2**20


@dataclass(frozen=True, slots=True)
class Outgoing:
    """One attempt at a request."""

    body: Any
    url: str | None = None
    """In place of the transport's own, and on the same host."""
    headers: Mapping[str, str] = field(default_factory=dict)
    """Over the transport's own."""
    reroute: Callable[[str], str] | None = None
    """Changes the path, whichever replica it goes to."""


@dataclass(frozen=True)
class Response:
    """Parsed only on demand: as plain text, `1.10` must not become a number."""

    head: aiohttp.ClientResponse
    content: bytes
    url: str
    """The transport's, without keys."""

    @property
    def parsed(self) -> Any:
        """Parsed JSON, or the text if it was not JSON."""
        return decode(self.content)

    @cached_property
    def text(self) -> str:
        try:
            return self.content.decode(self.head.charset or "utf-8", "replace").removeprefix("\ufeff")
        except LookupError:
            raise Fault(Cause.INVALID, "a response in an unknown charset", self.head.status) from None

    @property
    def cookies(self) -> dict[str, str]:
        return {name: cookie.coded_value for name, cookie in self.head.cookies.items()}


def decode(data: bytes) -> Any:
    """Lenient, since a reply that is cut inside a character, or holds -Infinity, was still paid for."""
    text = data.decode("utf-8-sig", "replace")
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def trusted_certificates() -> ssl.SSLContext:
    """The system's authorities, or SSL_CERT_FILE and SSL_CERT_DIR, with the bundle of requests or curl."""
    context = ssl.create_default_context()
    for variable in ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
        if bundle := os.environ.get(variable):
            try:
                context.load_verify_locations(bundle)
            except OSError as error:
                raise InputError(f"{variable} names {bundle}, which holds no certificates: {error}") from None
            break
    return context


def _proxy_for(url: URL) -> str | None:
    proxies = urllib.request.getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or urllib.request.proxy_bypass(f"{url.host}:{url.port}"):
        return None
    if proxy.startswith("socks"):
        raise InputError(
            f"SOCKS proxies are not supported. Name an HTTP proxy, or add {url.host} to NO_PROXY."
        )
    return proxy if "://" in proxy else f"http://{proxy}"


class Transport:
    """Connections to one URL. The environment is read once: aiohttp would do it on every request."""

    def __init__(self, url: str, headers: Mapping[str, str], redactor: Redactor, timeout: float) -> None:
        self._url = URL(url).with_user(None)
        self.public_url = redactor.url(url)
        self._proxy = _proxy_for(self._url)
        self._redactor = redactor
        self._hide_proxy = Redactor(urls=[self._proxy or ""]).message
        self._timeout = timeout
        self._headers = CIMultiDict({"Content-Type": "application/json", "User-Agent": "unswayed"})
        for name, value in headers.items():  # a later one replaces an earlier, whatever its case
            self._headers[name] = value
        if credentials := basic_credentials(url):
            self._headers["Authorization"] = f"Basic {credentials}"
        secure = self._url.scheme == "https" or (self._proxy or "").startswith("https")
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, ssl=trusted_certificates() if secure else True),
            timeout=aiohttp.ClientTimeout(total=timeout, sock_connect=_CONNECT_SECONDS),
            cookie_jar=aiohttp.DummyCookieJar(),
        )

    async def post(self, outgoing: Outgoing) -> Response:
        """Raises `Fault` if no whole response came, and `InputError` if the host cannot be trusted."""
        try:
            return await self._post(outgoing)
        except aiohttp.ClientSSLError as error:
            raise InputError(
                f"No secure connection to {self.public_url}: {self._hide(error)}\n"
                "For a private certificate authority set SSL_CERT_FILE; for a plain server write http://."
            ) from None
        except aiohttp.ClientHttpProxyError as error:
            raise Fault(Cause.UNREACHABLE, f"the proxy answered {error.status}") from None
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError) as error:
            raise Fault(Cause.UNREACHABLE, self._hide(error)) from None
        except TimeoutError:
            raise Fault(Cause.TIMED_OUT, f"no reply within {self._timeout:g} s") from None
        except (aiohttp.ClientError, OSError, ValueError) as error:
            raise Fault(Cause.DROPPED, f"the connection broke: {self._hide(error)}") from None

    async def _post(self, outgoing: Outgoing) -> Response:
        """Follows a redirect only if it keeps the method and stays on this host."""
        url = URL(outgoing.url).with_user(None) if outgoing.url else self._url
        if outgoing.reroute:
            url = url.with_path(outgoing.reroute(url.raw_path), encoded=True, keep_query=True)
        data, headers, redirects = orjson.dumps(outgoing.body), self._headers.copy(), 0
        headers.update(outgoing.headers)
        while True:
            async with self._session.post(
                url, data=data, headers=headers, proxy=self._proxy, allow_redirects=False
            ) as response:
                if response.status in (307, 308) and redirects < _MOST_REDIRECTS:
                    url, redirects = url.join(URL(response.headers.get("Location", ""))), redirects + 1
                    if url.origin() == self._url.origin():
                        continue
                return Response(response, await _read(response), self.public_url)

    def _hide(self, error: Exception) -> str:
        return self._hide_proxy(self._redactor.message(str(error) or type(error).__name__))

    async def close(self) -> None:
        await self._session.close()


async def _read(response: aiohttp.ClientResponse) -> bytes:
    data = bytearray()
    while chunk := await response.content.readany():
        data += chunk
        if len(data) > _MOST_BYTES:
            raise Fault(Cause.INVALID, f"a response of over {_MOST_BYTES // 2**20} MB", response.status)
    return bytes(data)
