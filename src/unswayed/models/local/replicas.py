"""Local weights on Ray: a replica in each actor, with an item's calls kept on one of them."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from unswayed.core.chat import Reply, Request
from unswayed.core.errors import RunStopped, UnswayedError
from unswayed.models.base import ModelOptions
from unswayed.models.local.model import LocalModel, OwnWeights
from unswayed.models.local.settings import LocalSettings
from unswayed.models.local.source import Source

# A replica that dies is replaced, unless this many for each have died since the last reply.
_MOST_DEATHS = 3
_PLACEMENT_SECONDS = 300
_STRAGGLER_SECONDS = 15
_REMEMBERED_ITEMS = 100_000


class _Actor:
    """Runs in a Ray worker."""

    def __init__(self, source: Source, settings: LocalSettings, options: ModelOptions) -> None:
        self._model = LocalModel(source.name, settings, options)
        self._model.source = source  # the very version that the replies are stored under

    async def reply(self, request: Request) -> tuple[Reply | UnswayedError, list[str]]:
        """Our errors travel as values, since Ray would add its traceback to their messages."""
        try:
            return await self._model.reply(request), self._model.warnings
        except UnswayedError as error:
            return error, self._model.warnings


@dataclass(eq=False, slots=True)
class _Replica:
    actor: Any
    pending: int = 0


class RayReplicas(OwnWeights):
    _fleet: "_Fleet | None" = None

    async def reply(self, request: Request) -> Reply:
        if self._fleet is None:
            settings = self._settings.model_copy(update={"dtype": self.dtype})
            self._fleet = _Fleet(self.source, settings, ModelOptions(reasoning=self._reasoning), self.warn)
        return await self._fleet.reply(request)

    async def close(self) -> None:
        fleet, self._fleet = self._fleet, None
        if fleet:
            await fleet.close()


class _Fleet:
    def __init__(
        self, source: Source, settings: LocalSettings, options: ModelOptions, warn: Callable[[str], None]
    ) -> None:
        from unswayed.models.local import cluster

        self._arguments = (source, settings, options)
        self._settings = settings
        self._warn = warn
        self._ready: list[_Replica] = []
        self._launching: dict[asyncio.Task[None], _Replica] = {}
        self._homes: OrderedDict[str, _Replica] = OrderedDict()
        self._deaths = 0
        self._last_words = ""
        self._connection = asyncio.create_task(asyncio.to_thread(cluster.connect, settings.ray_address))
        self._started = asyncio.create_task(self._start())

    async def reply(self, request: Request) -> Reply:
        from ray.exceptions import RayError, RayTaskError

        await asyncio.shield(self._started)
        while True:
            replica = await self._home(request.group)
            replica.pending += 1
            try:
                outcome, warnings = await replica.actor.reply.remote(request)
            except RayTaskError:
                raise
            except RayError as error:
                self._replace(replica, error)
                continue
            finally:
                replica.pending -= 1
            self._deaths = 0
            for warning in warnings:
                self._warn(warning)
            if isinstance(outcome, Reply):
                return outcome
            raise outcome

    async def close(self) -> None:
        import ray

        self._started.cancel()
        launching, self._launching = self._launching, {}
        for task in launching:
            task.cancel()
        replicas, self._ready = [*self._ready, *launching.values()], []
        for replica in replicas:
            ray.kill(replica.actor)
        await asyncio.wait([self._connection, self._started, *launching])
        if not self._connection.exception():
            await asyncio.to_thread(self._connection.result())

    async def _start(self) -> None:
        """Wait a little for all, or the first to be ready would get every item."""
        await asyncio.shield(self._connection)
        for _ in range(self._settings.replicas):
            self._launch()
        await self._wait_for_one()
        if self._launching:
            await asyncio.wait(self._launching, timeout=_STRAGGLER_SECONDS)
        if self._launching:
            self._warn(
                f"The run began with {len(self._ready)} of {self._settings.replicas} replicas. "
                "The others join when Ray has room for them."
            )

    def _launch(self) -> None:
        import ray

        from unswayed.models.local import cluster

        # The engine bounds its own work, so Ray need not hold requests back.
        actors = ray.remote(max_concurrency=10_000, **cluster.share(self._settings))(_Actor)
        replica = _Replica(actors.remote(*self._arguments))
        self._launching[asyncio.create_task(self._enlist(replica))] = replica

    async def _enlist(self, replica: _Replica) -> None:
        from ray.exceptions import RayError

        with suppress(RayError):  # its first request meets the same error, and has it replaced
            await replica.actor.__ray_ready__.remote()
        self._launching = {task: other for task, other in self._launching.items() if other is not replica}
        self._ready.append(replica)

    def _replace(self, replica: _Replica, error: Exception) -> None:
        import ray

        if replica not in self._ready:
            return
        self._ready.remove(replica)
        ray.kill(replica.actor)
        self._warn("A Ray worker died. Its calls were made again on another.")
        self._deaths += 1
        self._last_words = str(error).strip().rpartition("\n")[2]
        if self._deaths < _MOST_DEATHS * self._settings.replicas:
            self._launch()

    async def _wait_for_one(self) -> None:
        while not self._ready:
            if not self._launching:
                raise RunStopped(
                    "The Ray workers keep dying. Check that each machine has unswayed, the model and enough "
                    f"memory, then run again. Ray says: {self._last_words}"
                )
            done, _ = await asyncio.wait(
                self._launching, timeout=_PLACEMENT_SECONDS, return_when=asyncio.FIRST_COMPLETED
            )
            if not done:
                raise RunStopped(
                    "The Ray cluster has no room for a replica. See `ray status`, then run again."
                )

    async def _home(self, group: str) -> _Replica:
        """The replica whose cache holds this item. A new item goes to the least busy."""
        await self._wait_for_one()
        home = self._homes.pop(group, None)
        if home is None or home not in self._ready:
            home = min(self._ready, key=lambda replica: replica.pending)
        if group:
            self._homes[group] = home
            if len(self._homes) > _REMEMBERED_ITEMS:
                self._homes.popitem(last=False)
        return home
