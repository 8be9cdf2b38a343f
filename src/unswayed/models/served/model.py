"""A model behind a chat API."""

import dataclasses
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl

from unswayed.core.chat import Reply, Request
from unswayed.core.errors import CallFailed, InputError, require_extra
from unswayed.models.base import METER, Model, ModelOptions
from unswayed.models.served.batch import Batches
from unswayed.models.served.dialect import RESPONSES, Attempt, Dialect
from unswayed.models.served.faults import Cause, Fault
from unswayed.models.served.providers import is_own_host, locate
from unswayed.models.served.redaction import Redactor, keys_in, without_keys
from unswayed.models.served.responses_wire import responses_path
from unswayed.models.served.sdk_batches import Access, SdkBatches
from unswayed.models.served.service import Service, check_headers
from unswayed.models.served.streams import whole_body
from unswayed.models.served.transport import Outgoing, Response


class ServedModel(Model):
    takes_tools = True

    def __init__(self, provider: str, name: str, options: ModelOptions) -> None:
        super().__init__()
        self._provider, self._model, self._options = provider, name, options
        self._ways, self._urls = ways, urls = locate(provider, name, options.base_urls)
        self._key = ways.key()
        params = without_keys(options.params)
        self._redactor = Redactor([self._key, *keys_in(options.params)], headers=options.headers, urls=urls)
        self._identity = {
            "provider": provider,
            "name": name,
            "reasoning": options.reasoning,
            "params": params,
        } | ({"reasoning_tokens": options.reasoning_tokens} if options.reasoning_tokens else {})
        self.name = f"{provider}:{name}"
        self.tier = str(params.get("service_tier") or params.get("speed") or "")
        self.urls = tuple(map(self._redactor.url, urls))
        self.addresses = tuple(repr((url, sorted(options.headers.items()))) for url in urls)
        self.concurrency = options.concurrency or ways.concurrency * max(1, len(urls))
        self._dialect = Dialect(ways, name, options, self._redactor, self.warn)
        self._headers = {**ways.key_headers(self._key), **options.headers}
        self._key_advice = f"{'Check the key in' if self._key else 'Put a key in'} {ways.key_variables[0]}."
        self._batches: SdkBatches | None = None
        self._service = Service(
            urls,
            self._headers,
            concurrency=self.concurrency,
            warn=self.warn,
            redactor=self._redactor,
            key_advice=self._key_advice,
        )
        self._missing = self._missing_setting()

    def identity(self) -> Mapping[str, Any]:
        return self._identity

    def recall(self, request: Request, reply: Reply) -> None:
        self._dialect.watch.remember(request, reply)

    def most_output_tokens(self, request: Request) -> int:
        return self._dialect.caps.most_billed(request)

    async def reply(self, request: Request) -> Reply:
        if self._missing:
            raise InputError(self._missing)
        first, cap = await self._ask(request)
        if not self._dialect.caps.starved(request, first, cap):
            return first
        meter = METER.get()
        meter.waste(first)
        await meter.renew()
        try:
            return (await self._ask(request))[0]
        except CallFailed as failure:
            if failure.kind == "error":  # a stored starved reply would never be asked again
                raise
            # Its cost is counted already.
            return dataclasses.replace(first, input_tokens=0, output_tokens=0, cost_usd=0.0)

    def batches(self) -> Batches:
        """The provider's batch API. Like the model, it calls nobody until it is used."""
        if self._provider not in ("openai", "anthropic"):
            return super().batches()
        if len(self._urls) > 1:
            raise InputError("--batch takes one --base-url, because a batch lives on one server.")
        require_extra("batch", self._provider, needed_for="--batch")
        if self._missing:
            raise InputError(self._missing)
        self._batches = self._batches or self._open_batches()
        return self._batches

    async def close(self) -> None:
        await self._service.close()
        if self._batches:
            batches, self._batches = self._batches, None
            await batches.close()

    def _open_batches(self) -> SdkBatches:
        check_headers(self._headers.items())
        url, _, query = self._urls[0].partition("?")
        access = Access(
            base_url=url.removesuffix(self._ways.wire.path),
            query=dict(parse_qsl(query)),
            key=self._key or "none",
            headers=self._options.headers,
            redactor=self._redactor,
            key_advice=self._key_advice,
        )
        if self._provider == "openai":
            from unswayed.models.served.openai_batches import OpenAIBatches

            return OpenAIBatches(access, self._dialect)
        from unswayed.models.served.anthropic_batches import AnthropicBatches

        return AnthropicBatches(access, self._dialect)

    async def _ask(self, request: Request) -> tuple[Reply, int]:
        """One paid reply and its cap, after as many refusals as teach something."""
        dialect = self._dialect
        attempt: Attempt
        ceiling: int | None = None
        asked = request

        def compose() -> Outgoing:
            nonlocal attempt
            cap = dialect.caps.of(asked)
            attempt = dialect.compose(asked, min(cap, ceiling or cap))
            return Outgoing(attempt.body, reroute=responses_path if attempt.wire is RESPONSES else None)

        def read(response: Response) -> Reply:
            return dialect.read(asked, attempt.sent, whole_body(response.content), response.url)

        def timed_out() -> None:
            """The server may well have gone on to the cap."""
            METER.get().waste(Reply("", output_tokens=attempt.cap))

        while True:
            try:
                reply = await self._service.post(compose, read, group=request.group, timed_out=timed_out)
            except Fault as fault:
                if empty := dialect.used_up(fault, attempt):
                    return empty, attempt.cap
                if cap := dialect.adapt(fault, attempt):
                    ceiling = cap if cap < attempt.cap else ceiling
                elif (
                    fault.cause is Cause.INVALID
                    and asked.logprobs
                    and dialect.parameters.doubts_logprobs(attempt.sent)
                ):
                    asked = dataclasses.replace(request, logprobs=False)  # not every refusal names its cause
                else:
                    raise dialect.refusal_of_tools(fault, attempt) or self._service.give_up(fault) from None
                await METER.get().renew()
            else:
                if asked is not request:
                    dialect.parameters.leave_out("logprobs")
                return reply, attempt.cap

    def _missing_setting(self) -> str | None:
        """Raised only with the first request: a dry run, or one that the store answers, needs neither."""
        ways = self._ways
        if not self._urls:
            return f"{self.name} needs its resource's URL. Set {ways.url_variable}, or give --base-url."
        keyless = ways.needs_key and not self._key and not self._options.headers
        if keyless and any(is_own_host(ways, url) for url in self._urls):
            return (
                f"{self.name} needs a key. Set {ways.key_variables[0]}, or name your server with --base-url."
            )
        return None
