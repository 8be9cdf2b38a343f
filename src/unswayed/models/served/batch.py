"""What a provider's batch API offers: many requests at half price, answered within a day."""

from collections.abc import Mapping
from typing import Protocol

from unswayed.core.chat import Reply, Request
from unswayed.core.errors import CallFailed


class QueueFull(Exception):
    """A batch was turned away whole and unbilled, since the account may queue no more tokens."""


class Batches(Protocol):
    """Submits and collects batches. Waves, polling and the storing of ids are the caller's.

    Requests are keyed by ids of 32 hex characters. Each method raises `InputError` for a bad key or an
    unknown model, and `RunStopped` for a spent quota or a server that is down. The model's `close` closes it.
    """

    max_requests: int
    """How many requests fit in one batch."""

    async def submit(self, requests: Mapping[str, Request], tag: str) -> str:
        """Create one batch and return its id. Store `tag` first, so that `find` can be asked after a kill.

        Either all of the requests have tools or none has, since the two may go to different APIs.
        """

    async def find(self, tag: str) -> str | None:
        """The id of a batch submitted with this tag, or None if there is none.

        Where the API cannot tell yet, the id is provisional. If it proves wrong, every row fails.
        """

    async def results(
        self, batch_id: str, requests: Mapping[str, Request]
    ) -> Mapping[str, Reply | CallFailed] | None:
        """None while the batch runs, and then an outcome for every one of `requests`. May raise `QueueFull`.

        `CallFailed("error")` marks a row that is worth submitting again: it expired, was cancelled, or
        was refused for a parameter that has now been adapted.
        """
