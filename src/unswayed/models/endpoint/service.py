"""The dependable HTTP service, for calls that each have their own address, headers and cookies."""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar

from multidict import CIMultiDict
from yarl import URL

from unswayed.models.served.faults import Cause, Fault
from unswayed.models.served.replicas import Replica, Replicas
from unswayed.models.served.service import Service, check_headers
from unswayed.models.served.transport import Response, Transport, _read, decode

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Outgoing:
    url: str
    headers: Mapping[str, str]
    body: Any
    cookies: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Incoming:
    """A successful response, not yet parsed: as plain text, `1.10` must not become a number."""

    text: str
    content_type: str
    cookies: Mapping[str, str]


_outgoing: ContextVar[Outgoing] = ContextVar("outgoing")
"""`Service` hands its transport only a body, so the rest of an attempt travels beside it, within its task."""


class EndpointService(Service):
    outages = 0
    """How often the service could not be reached. Each time it may have restarted, and lost its sessions."""

    async def exchange(
        self, compose: Callable[[], Outgoing], read: Callable[[Incoming], T], *, repeatable: bool
    ) -> T:
        """As `post`, with a whole request composed before each attempt."""

        def body() -> Any:
            _outgoing.set(outgoing := compose())
            check_headers(outgoing.headers.items())
            return outgoing.body

        return await self.post(body, lambda incoming, _: read(incoming), repeatable=repeatable)

    def _connect(self) -> Replicas:
        (url,) = self._urls
        transport = _EndpointTransport(url, self._headers, self._redactor, self._patience.reply)
        self._replicas = Replicas([Replica(transport, self._redactor.url(url))])
        return self._replicas

    def _blame(self, replica: Replica, fault: Fault) -> None:
        self.outages += fault.cause is Cause.UNREACHABLE
        super()._blame(replica, fault)


class _EndpointTransport(Transport):
    async def _post(self, data: bytes) -> Response:
        outgoing = _outgoing.get()
        headers = CIMultiDict(self._headers)
        headers.update(outgoing.headers)
        if outgoing.cookies:
            pairs = [f"{name}={value}" for name, value in outgoing.cookies.items()]
            headers["Cookie"] = "; ".join([*headers.getall("Cookie", ()), *pairs])
        async with self._session.post(
            URL(outgoing.url).with_user(None),
            data=data,
            headers=headers,
            proxy=self._proxy,
            allow_redirects=False,
        ) as response:
            content = await _read(response)
        if response.status >= 300:
            return Response(response.status, response.headers, decode(content))
        text = content.decode(
            response.get_encoding() if response.charset else "utf-8", "replace"
        ).removeprefix("\ufeff")
        cookies = {name: cookie.coded_value for name, cookie in response.cookies.items()}
        return Response(response.status, response.headers, Incoming(text, response.content_type, cookies))
