"""Anthropic's Message Batches API.

A batch has no place for a tag, so each row's id carries a mark of it. Rows show only once a batch has
ended. Until then `find` answers with a provisional id, "MARK?ID,ID", that lists the running batches;
`results` waits for those of the right size and takes only the rows with the mark.
"""

import hashlib
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any

import anthropic
from anthropic.types.messages import MessageBatch

from unswayed.models.served.dialect import Dialect
from unswayed.models.served.sdk_batches import Access, Row, SdkBatches, json_lines, present
from unswayed.models.served.transport import trusted_certificates

_SEARCHED = 20
_STATUS_OF_ERROR = {
    "invalid_request_error": 400,
    "authentication_error": 401,
    "billing_error": 402,
    "permission_error": 403,
    "not_found_error": 404,
}


class AnthropicBatches(SdkBatches):
    _status_error = anthropic.APIStatusError
    _connection_error = anthropic.APIConnectionError

    def __init__(self, access: Access, dialect: Dialect) -> None:
        super().__init__(access, dialect)
        self._base_url = access.base_url.removesuffix("/v1")
        self._client = anthropic.AsyncAnthropic(
            api_key=access.key,
            base_url=self._base_url,
            default_headers=access.headers,
            default_query=access.query,
            max_retries=0,
            http_client=anthropic.DefaultAsyncHttpxClient(
                follow_redirects=False, verify=trusted_certificates()
            ),
        )

    async def find(self, tag: str) -> str | None:
        async def newest() -> list[MessageBatch]:
            return present((await self._client.messages.batches.list(limit=_SEARCHED)).data)

        mark, running = _mark(tag), []
        for batch in await self._call(newest):
            if batch.processing_status != "ended":
                running.append(batch.id)
            elif batch.results_url and not batch.archived_at and await self._marked_rows(batch, mark):
                return batch.id
        return f"{mark}?{','.join(running)}" if running else None

    async def close(self) -> None:
        await self._client.close()

    async def _prepare(self, bodies: Mapping[str, Any], tag: str) -> Callable[[], Awaitable[str]]:
        mark = _mark(tag)

        async def create() -> str:
            batch = await self._client.messages.batches.create(
                requests=[{"custom_id": key + mark, "params": body} for key, body in bodies.items()]
            )
            return present(batch.id)

        return create

    async def _rows(self, batch_id: str, count: int) -> Mapping[str, Row] | None:
        mark, _, candidates = batch_id.rpartition("?")
        waiting = False
        for candidate in candidates.split(","):
            batch = await self._call(partial(self._retrieve, candidate), about=candidate)
            if batch.processing_status != "ended":
                waiting |= not mark or sum(batch.request_counts.model_dump().values()) == count
            elif (rows := await self._marked_rows(batch, mark)) is not None:
                return rows
        return None if waiting else {}

    async def _retrieve(self, batch_id: str) -> MessageBatch:
        batch = await self._client.messages.batches.retrieve(batch_id)
        present(batch.processing_status)
        return batch

    async def _marked_rows(self, batch: MessageBatch, mark: str) -> dict[str, Row] | None:
        """The rows of an ended batch, or None if it is not the one with this mark."""
        lines = await self._call(partial(self._download, batch), about=batch.id)
        if not (lines and lines[0]["custom_id"].endswith(mark)):
            return None
        return {line["custom_id"].partition("-")[0]: row for line in lines if (row := _row(line["result"]))}

    async def _download(self, batch: MessageBatch) -> list[dict[str, Any]]:
        url = batch.results_url or ""
        if not url.startswith(f"{self._base_url}/"):  # the SDK would send the key to any host named there
            url = f"/v1/messages/batches/{batch.id}/results"
        return json_lines(await self._client.get(url, cast_to=bytes))


def _mark(tag: str) -> str:
    return f"-{hashlib.sha256(tag.encode()).hexdigest()[:16]}"


def _row(result: Mapping[str, Any]) -> Row | None:
    """None for a request that expired or was cancelled."""
    if result["type"] == "succeeded":
        return Row(200, result["message"])
    if result["type"] == "errored":
        error = result["error"].get("error") or result["error"]
        return Row(_STATUS_OF_ERROR.get(error.get("type"), 500), error)
    return None
