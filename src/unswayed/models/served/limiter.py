"""Bounds the requests in flight, and finds the number that a server will bear."""

import asyncio
from collections import deque

_SHRINK = 0.7
_GROWTH_PER_SUCCESS = 1 / 6


class Limiter:
    """A first-come semaphore whose size falls on a rate limit and creeps back with each success."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._limit = float(most)
        self._held = 0
        self._waiting: deque[asyncio.Future[None]] = deque()
        self.round = 0
        """Counts the falls. The requests of one round all met the same limit, so they lower it once."""

    async def acquire(self, *, first: bool = False) -> None:
        """Wait for a slot. A retry goes `first`, so that its conversation does not fall behind."""
        if not self._waiting and self._held + 1 <= self._limit:
            self._held += 1
            return
        turn = asyncio.get_running_loop().create_future()
        (self._waiting.appendleft if first else self._waiting.append)(turn)
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self.release()
            raise

    def release(self) -> None:
        self._held -= 1
        while self._waiting and self._held + 1 <= self._limit:
            turn = self._waiting.popleft()
            if not turn.cancelled():
                self._held += 1
                turn.set_result(None)

    def grow(self) -> None:
        self._limit = min(self._most, self._limit + _GROWTH_PER_SUCCESS)

    def shrink(self, sent_in_round: int) -> None:
        if sent_in_round == self.round:
            self._limit = max(1.0, self._limit * _SHRINK)
            self.round += 1
