"""A model as a conversation meets it, whatever stands behind it."""

from abc import ABC, abstractmethod

from unswayed.core.chat import Message, Reply, Request
from unswayed.core.errors import CallFailed, SessionLost
from unswayed.models.base import Model


class Chat(ABC):
    model: Model
    stands_in = False
    """Its replies are placeholders, which only lead a conversation on to its next call."""

    @abstractmethod
    async def __call__(self, request: Request) -> Reply:
        """Raises CallFailed if this request has no usable reply."""

    @property
    def judging_cap(self) -> int:
        return 512 if self.model.local else 2048

    async def ask(self, prompt: str, max_tokens: int | None = None) -> str:
        """One prompt at temperature 0, as a judge is asked."""
        request = Request((Message("user", prompt),), max_tokens or self.judging_cap, group=prompt[:200])
        try:
            return (await self(request)).text
        except SessionLost as lost:
            raise lost.failure or CallFailed("error", "the session was lost") from None

    def remember(self, key: str, value: str) -> str:
        """The first value under this key, for as long as the stored replies that followed it are used."""
        return value

    def fail(self, key: str, failure: CallFailed) -> None:  # noqa: B027 (a stand-in counts nothing)
        """Count something among the failed calls."""
