"""OpenAI's Batch API: a file of requests goes up, and files of replies and errors come back."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any, Literal

import openai
import orjson
from openai.types import Batch

from unswayed.core.errors import CallFailed, InputError
from unswayed.models.served.batch import QueueFull
from unswayed.models.served.dialect import Dialect
from unswayed.models.served.sdk_batches import Access, Row, SdkBatches, json_lines, present
from unswayed.models.served.transport import trusted_certificates

_ENDED = ("completed", "failed", "expired", "cancelled")
_TAG = "unswayed_tag"
_SEARCHED = 1000


class OpenAIBatches(SdkBatches):
    _status_error = openai.APIStatusError
    _connection_error = openai.APIConnectionError

    def __init__(self, access: Access, dialect: Dialect) -> None:
        super().__init__(access, dialect)
        self._client = openai.AsyncOpenAI(
            api_key=access.key,
            base_url=access.base_url,
            default_headers=access.headers,
            default_query=access.query,
            max_retries=0,
            http_client=openai.DefaultAsyncHttpxClient(follow_redirects=False, verify=trusted_certificates()),
        )

    async def find(self, tag: str) -> str | None:
        async def search() -> str | None:
            page = await self._client.batches.list(limit=100)
            for _ in range(_SEARCHED // 100):
                for batch in present(page.data):
                    if (batch.metadata or {}).get(_TAG) == tag:
                        return batch.id
                if not page.has_next_page():
                    break
                page = await page.get_next_page()
            return None

        return await self._call(search)

    async def close(self) -> None:
        await self._client.close()

    async def _prepare(self, bodies: Mapping[str, Any], tag: str) -> Callable[[], Awaitable[str]]:
        endpoint: Literal["/v1/responses", "/v1/chat/completions"]
        endpoint = "/v1/chat/completions" if "messages" in next(iter(bodies.values())) else "/v1/responses"
        lines = b"".join(
            orjson.dumps({"custom_id": key, "method": "POST", "url": endpoint, "body": body}) + b"\n"
            for key, body in bodies.items()
        )

        async def upload() -> str:
            file = await self._client.files.create(file=("requests.jsonl", lines), purpose="batch")
            return present(file.id)

        file_id = await self._call(upload)

        async def create() -> str:
            batch = await self._client.batches.create(
                input_file_id=file_id, endpoint=endpoint, completion_window="24h", metadata={_TAG: tag}
            )
            return present(batch.id)

        return create

    async def _rows(self, batch_id: str, count: int) -> Mapping[str, Row] | None:
        batch = await self._call(partial(self._retrieve, batch_id), about=batch_id)
        if batch.status not in _ENDED:
            return None
        if batch.status == "failed":
            self._learn_from_failure(batch)
        rows = {}
        for file_id in filter(None, (batch.error_file_id, batch.output_file_id)):
            for line in await self._call(partial(self._download, file_id), about=batch_id):
                if response := line.get("response"):  # an expired or cancelled row has none
                    rows[line["custom_id"]] = Row(response.get("status_code", 200), response.get("body"))
        return rows

    async def _retrieve(self, batch_id: str) -> Batch:
        batch = await self._client.batches.retrieve(batch_id)
        present(batch.status)
        return batch

    async def _download(self, file_id: str) -> list[dict[str, Any]]:
        return json_lines((await self._client.files.content(file_id)).content)

    def _learn_from_failure(self, batch: Batch) -> None:
        """A failed batch was turned away whole, before any request ran."""
        if not (batch.errors and batch.errors.data):
            return
        first = batch.errors.data[0]
        if first.code == "token_limit_exceeded":
            raise QueueFull(self._access.redactor.message(first.message or ""))
        fault = self._diagnose(400, {}, first.model_dump())
        error = fault.as_error(self._access.key_advice)
        refused = InputError(f"The batch {batch.id} was refused. {fault}\nTry without --batch.")
        self._hopeless = refused if isinstance(error, CallFailed) else error
