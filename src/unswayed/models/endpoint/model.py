"""The model behind an endpoint file."""

import asyncio
import uuid
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NoReturn
from urllib.parse import quote

from multidict import CIMultiDict

from unswayed.core.chat import Reply, Request
from unswayed.core.errors import MISFIT, CallFailed, InputError, SessionLost
from unswayed.models.base import Model, ModelOptions
from unswayed.models.endpoint.advice import Misfit, shown
from unswayed.models.endpoint.file import Endpoint
from unswayed.models.endpoint.replies import Answer
from unswayed.models.endpoint.sessions import Session, Sessions
from unswayed.models.endpoint.templates import fill, fill_text, placeholders_in
from unswayed.models.served.faults import Cause, Fault, NoReply
from unswayed.models.served.service import Service
from unswayed.models.served.transport import Outgoing, Response

CONCURRENCY = 8
_KEY_AT_FAULT = {404: "url", 405: "url", 415: "body", 422: "body"}
"""What these statuses blame, from a service that has never answered."""


class EndpointModel(Model):
    takes_sampling = False

    def __init__(self, path: str, endpoint: Endpoint, options: ModelOptions) -> None:
        super().__init__()
        self._path, self._endpoint, self._redactor = path, endpoint, endpoint.redactor()
        self.name = f"endpoint:{path}"
        self.concurrency = options.concurrency or CONCURRENCY
        self.urls = (self._redactor.url(endpoint.url),) if endpoint.url else ()
        self.addresses = (repr((endpoint.url, endpoint.file.headers, endpoint.variables)),)
        self.takes_history, self.keeps_history = endpoint.takes_history, endpoint.keeps_history
        self.takes_system = endpoint.takes_history or "system" in endpoint.placeholders
        self._service = Service(
            [endpoint.url or ""],
            {},
            concurrency=self.concurrency,
            warn=self.warn,
            redactor=self._redactor,
            key_advice=f"Check the key, and how {path} sends it.",
        )
        if options.reasoning or options.reasoning_tokens:
            self.warn(
                f"--reasoning does not reach {self.name}. If its service has such a field, use --param."
            )
        self._reset()

    def _reset(self) -> None:
        self._sessions = Sessions()
        self._first_call: asyncio.Event | None = None
        self._refusal: InputError | None = None
        self._has_answered = self._ids_last = self._streams_close = False

    def identity(self) -> Mapping[str, Any]:
        return {"kind": "endpoint", "file": self._endpoint.meaning(), "keeps_history": self.keeps_history}

    async def reply(self, request: Request) -> Reply:
        """The very first call goes alone, so that a mistake in the file costs one call."""
        if self._first_call:
            await self._first_call.wait()
        first_call = self._first_call = self._first_call or asyncio.Event()
        try:
            if self._refusal:
                raise InputError(*self._refusal.args)
            self._check(request)
            if self.keeps_history and _has_history(request):
                return await self._continue(request)
            return await self._begin(request)
        except InputError as refusal:
            self._refusal = refusal
            raise
        finally:
            first_call.set()

    async def close(self) -> None:
        self._reset()
        await self._service.close()

    def _check(self, request: Request) -> None:
        if unset := self._endpoint.unset:
            raise InputError(f"{self._path} needs the environment variable {' and '.join(unset)}. Set it.")
        if request.messages[0].role == "system" and not self.takes_system:
            raise InputError(
                f"{self._path} has no place for a system prompt. Add {{{{system}}}} to its body."
            )
        if _has_history(request) and not (self.takes_history or self.keeps_history):
            raise InputError(
                f"{self._path} gives the service no way to know earlier turns. Add {{{{session}}}} or "
                "{{messages}} to its body, or cookies: true."
            )

    async def _begin(self, request: Request) -> Reply:
        """A call that depends on no earlier one. Each attempt has a new session, so it can be repeated."""
        file = self._endpoint.file
        session: Session

        def compose() -> Outgoing:
            nonlocal session
            session = Session(None if file.session else str(uuid.uuid4()), self._service.outages)
            return self._compose(request, session)

        def read(response: Response) -> Reply:
            answer = self._answer(response)
            try:
                reply = self._reply(answer, request)
                if self.keeps_history:
                    self._sessions.keep(request, self._opened(request, session, answer, response))
            except Misfit as misfit:
                self._refuse(misfit, answer)
            self._has_answered = True
            return reply

        try:
            return await self._service.post(compose, read)
        except Fault as fault:
            if not self._has_answered and (key := _KEY_AT_FAULT.get(fault.status)):
                raise InputError(
                    f"The service refused the call. {fault}\nCheck '{key}' in {self._path}."
                ) from None
            raise self._service.give_up(fault) from None

    def _opened(self, request: Request, session: Session, answer: Answer, response: Response) -> Session:
        file = self._endpoint.file
        session = replace(
            session, id=answer.session() if file.session else session.id, cookies=response.cookies
        )
        if session.id is None:
            raise answer.no_session()
        if file.cookies and not session.cookies:
            raise Misfit(
                "The file says cookies: true, but the service set no cookie. Use {{session}} instead."
            )
        handle = session.id if "session" in self._endpoint.placeholders else session.cookies
        if self._sessions.is_shared(handle, request):
            raise InputError(
                f"{self.name} gave two conversations the same session, so each would see the other's turns. "
                "Check 'session' or 'cookies' in the file, and then run again with --fresh."
            )
        return session

    async def _continue(self, request: Request) -> Reply:
        """A later turn. Once the service may have seen it, it is never sent into that session again."""
        if (session := self._sessions.take(request)) is None:
            raise SessionLost

        def compose() -> Outgoing:
            if self._service.outages != session.outages:
                raise SessionLost(CallFailed("error", f"{self.name} went away in mid-conversation"))
            return self._compose(request, session)

        def read(response: Response) -> Reply:
            try:
                answer = self._answer(response)
                reply = self._reply(answer, request)
            except Misfit as misfit:
                raise Fault(Cause.SERVER_ERROR, self._misfit(misfit)) from None
            except NoReply as fault:
                # Not left to be diagnosed, as a rate limit would be sent again.
                raise Fault(Cause.SERVER_ERROR, self._redactor.message(f"no reply: {fault}")) from None
            self._sessions.keep(request, self._continued(session, answer, response))
            return reply

        try:
            return await self._service.post(compose, read, repeatable=False)
        except Fault as fault:
            error = self._service.give_up(fault)
        except CallFailed as failure:
            error = failure
        raise SessionLost(error) if isinstance(error, CallFailed) and error.kind == "error" else error

    def _continued(self, session: Session, answer: Answer, response: Response) -> Session:
        """Some services give a new id with each turn. From any other, a new id means that it has forgotten."""
        given = answer.session()
        if given not in (None, session.id) and self._ids_last:
            raise Fault(Cause.SERVER_ERROR, "the service began a new session in mid-conversation")
        self._ids_last = self._ids_last or given == session.id
        cookies = {**session.cookies, **response.cookies}
        return replace(session, id=session.id if given is None else given, cookies=cookies)

    def _compose(self, request: Request, session: Session) -> Outgoing:
        file, variables = self._endpoint.file, self._endpoint.variables
        system = request.messages[0].content if request.messages[0].role == "system" else None
        apart = system is not None and "system" in self._endpoint.placeholders
        # An agent's own calls are not sent back to it.
        turns = [m.as_dict() for m in request.messages[apart:] if not m.calls and m.role != "tool"]
        values = {
            "message": request.messages[-1].content,
            "messages": turns,
            "history": turns[:-1],
            "session": session.id,
            "system": system,
        }
        headers = CIMultiDict(
            (name, fill_text(value, values, variables))
            for name, value in file.headers.items()
            if session.id is not None or not placeholders_in(value)
        )
        if cookies := [f"{name}={value}" for name, value in session.cookies.items()]:
            headers["Cookie"] = "; ".join([*headers.getall("Cookie", ()), *cookies])
        url = fill_text(file.url, values, variables, partial(quote, safe=""))
        return Outgoing(fill(file.body, values, variables), url, headers)

    def _answer(self, response: Response) -> Answer:
        answer = Answer(self._endpoint.file, response, must_close=self._streams_close)
        self._streams_close |= answer.closed
        return answer

    def _reply(self, answer: Answer, request: Request) -> Reply:
        return self._redactor.stored(replace(answer.reply(), url=self.urls[0]), request)

    def _refuse(self, misfit: Misfit, answer: Answer) -> NoReturn:
        """Until the file has worked once, it is at fault. After that the service is, and gets another try."""
        advice, came = self._redactor.message(str(misfit)), shown(answer.events, self._redactor.message)
        if self._has_answered:
            raise Fault(Cause.SERVER_ERROR, f"{self._misfit(misfit)} It sent: {came}") from None
        raise InputError(f"{self._path}: {advice}\nWhat came back from {self.urls[0]}:\n  {came}") from None

    def _misfit(self, misfit: Misfit) -> str:
        return self._redactor.message(f"{MISFIT} {self._path}: {misfit}")


def _has_history(request: Request) -> bool:
    return any(message.role == "assistant" for message in request.messages)
