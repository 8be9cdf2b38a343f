"""Local weights as a `Model`."""

import asyncio
import threading
from collections.abc import Mapping
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from unswayed.core.chat import Reply, Request
from unswayed.models.base import Model, ModelOptions
from unswayed.models.local.loading import Loading
from unswayed.models.local.settings import LocalSettings
from unswayed.models.local.source import Source, locate
from unswayed.models.local.thought import DEFAULT_BOUND
from unswayed.models.local.worker import Worker

if TYPE_CHECKING:
    from unswayed.models.local.prompts import Prompter
    from unswayed.models.local.runner import Runner

_PENDING_PER_REPLICA = 256


class OwnWeights(Model):
    """What a model is, whichever processes run it."""

    local = True
    takes_tools = True

    def __init__(self, name: str, settings: LocalSettings, options: ModelOptions) -> None:
        super().__init__()
        self.name = f"hf:{name}"
        self.concurrency = options.concurrency or _PENDING_PER_REPLICA * settings.replicas
        self._location = name
        self._settings = settings
        self._options = options

    @cached_property
    def source(self) -> Source:
        return locate(self._location, self._settings.revision)

    @cached_property
    def loading(self) -> Loading:
        return Loading(self.source, self._settings, self._options.reasoning, self._options.reasoning_tokens)

    @cached_property
    def prompter(self) -> "Prompter":
        return self.loading.prompter()

    @property
    def reasoning_tokens(self) -> int:
        return self._options.reasoning_tokens or (DEFAULT_BOUND if self.prompter.may_think else 0)

    @cached_property
    def dtype(self) -> str:
        if self._settings.dtype != "auto":
            return self._settings.dtype
        from unswayed.models.local.hardware import pick_device, pick_dtype

        return pick_dtype(pick_device(self._settings.device))

    def identity(self) -> Mapping[str, Any]:
        """A folder is known by its content, so it can be moved, and is a new model once it is overwritten."""
        base, adapter = self.source.base, self.source.adapter
        where_they_apply = {
            "reasoning_tokens": self.reasoning_tokens,
            "prompt": None if self.prompter.is_chat else "transcript",
        }
        return {
            "kind": "hf",
            "model": base.path if base.on_hub else None,
            "revision": base.version,
            "adapter": adapter.version if adapter else None,
            "dtype": self.dtype,
            "reasoning": self._options.reasoning,
        } | {name: value for name, value in where_they_apply.items() if value}


class LocalModel(OwnWeights):
    """Runs in this process. The weights are loaded by the first request, and again by one after `close`."""

    _worker: Worker | None = None

    async def reply(self, request: Request) -> Reply:
        self._worker = self._worker or Worker(self._load)
        return await asyncio.wrap_future(self._worker.submit(request))

    async def close(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            await asyncio.to_thread(worker.close)

    def _load(self, stop: threading.Event) -> "Runner":
        loading = self.loading  # a wrong name is refused before the slow imports

        from unswayed.models.local.runner import Runner

        return Runner(loading, self.warn, partial(setattr, self, "tokens_a_second"), stop)
