"""Copies of local weights, each in a process of its own, with an item's calls kept on one of them."""

import asyncio
import itertools
import os
import pickle
import sys
from collections import OrderedDict
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from unswayed.core.chat import Reply, Request
from unswayed.core.errors import RunStopped
from unswayed.models.local.model import OwnWeights

# A replica that dies is replaced, unless this many for each have died since the last reply.
_MOST_DEATHS = 3
_REMEMBERED_ITEMS = 100_000
SIZE_BYTES = 8
"""Each answer of a replica starts with its size."""


class _Replica:
    """Our end of a process that runs `replica.py`. Its pending calls get None if it dies."""

    def __init__(self, setup: Any, environment: Mapping[str, str], warn: Callable[[str], None]) -> None:
        self.pending: dict[int, asyncio.Future[Reply | Exception | None]] = {}
        self.tokens_a_second = 0.0
        self._numbers = itertools.count()
        self._outbox: asyncio.Queue[Any] = asyncio.Queue()
        self._outbox.put_nowait(setup)
        self.life = asyncio.create_task(self._live(environment, warn))

    async def ask(self, request: Request) -> Reply | Exception | None:
        number = next(self._numbers)
        self.pending[number] = asyncio.get_running_loop().create_future()
        self._outbox.put_nowait((number, request))
        try:
            return await self.pending[number]
        finally:
            del self.pending[number]

    async def _live(self, environment: Mapping[str, str], warn: Callable[[str], None]) -> None:
        try:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "unswayed.models.local.replica"),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                env={**os.environ, **environment},
                start_new_session=True,  # Ctrl-C is for us to act on
            )
            assert process.stdin is not None
            assert process.stdout is not None
            sending = asyncio.create_task(self._send(process.stdin))
            try:
                await self._receive(process.stdout, warn)
            finally:
                sending.cancel()
                with suppress(ProcessLookupError):
                    process.kill()
                await process.wait()
        finally:
            for answer in self.pending.values():
                if not answer.done():
                    answer.set_result(None)

    async def _send(self, pipe: asyncio.StreamWriter) -> None:
        with suppress(ConnectionError):
            while True:
                pipe.write(pickle.dumps(await self._outbox.get()))
                await pipe.drain()

    async def _receive(self, pipe: asyncio.StreamReader, warn: Callable[[str], None]) -> None:
        with suppress(asyncio.IncompleteReadError):
            while True:
                size = int.from_bytes(await pipe.readexactly(SIZE_BYTES))
                number, outcome, warnings, self.tokens_a_second = pickle.loads(await pipe.readexactly(size))
                for warning in warnings:
                    warn(warning)
                if (answer := self.pending.get(number)) and not answer.done():
                    answer.set_result(outcome)


class Replicas(OwnWeights):
    _replicas: list[_Replica] | None = None

    async def reply(self, request: Request) -> Reply:
        if self._replicas is None:
            self._homes: OrderedDict[str, int] = OrderedDict()
            self._deaths = 0
            self._replicas = [self._start(place) for place in range(self._settings.replicas)]
        replicas = self._replicas
        place = self._home(request.group, replicas)
        while True:
            if replicas[place].life.done():
                self._deaths += 1
                if self._deaths >= _MOST_DEATHS * len(replicas):
                    raise RunStopped("The replicas keep dying. Check that there is memory for them all.")
                self.warn("A replica died. Its calls were made again on a new one.")
                replicas[place] = self._start(place)
            outcome = await replicas[place].ask(request)
            if isinstance(outcome, Exception):
                raise outcome
            if outcome:
                self._deaths = 0
                self.tokens_a_second = len(replicas) * replicas[place].tokens_a_second
                return outcome

    async def close(self) -> None:
        replicas, self._replicas = self._replicas or [], None
        for replica in replicas:
            replica.life.cancel()
        await asyncio.gather(*(replica.life for replica in replicas), return_exceptions=True)

    def _start(self, place: int) -> _Replica:
        """The GPUs are dealt out in turn, and the cores in equal parts."""
        import torch

        gpus = (
            torch.cuda.device_count()
            if self._settings.device in ("auto", "cuda") and self.dtype != "int8"
            else 0
        )
        device = f"cuda:{place % gpus}" if gpus else self._settings.device
        settings = self._settings.model_copy(update={"dtype": self.dtype, "device": device})
        threads = max(1, torch.get_num_threads() // settings.replicas)
        return _Replica(
            replace(self.loading, settings=settings), {"OMP_NUM_THREADS": str(threads)}, self.warn
        )

    def _home(self, group: str, replicas: list[_Replica]) -> int:
        """The replica whose cache holds this item. A new item goes to the least busy."""
        least_busy = min(range(len(replicas)), key=lambda place: len(replicas[place].pending))
        home = self._homes.pop(group, least_busy)
        if group:
            self._homes[group] = home
            if len(self._homes) > _REMEMBERED_ITEMS:
                self._homes.popitem(last=False)
        return home
