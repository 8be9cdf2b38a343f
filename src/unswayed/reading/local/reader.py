"""The local model as a reader. It is loaded when a reply first needs it, and never asked the same thing twice."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from unswayed.core.errors import InputError
from unswayed.core.items import digest
from unswayed.reading.answers import Turn
from unswayed.reading.base import Reading

if TYPE_CHECKING:
    from unswayed.reading.local.senses import Senses

VARIABLE = "UNSWAYED_READER_MODEL"
REPOSITORY = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
FILES = ("config.json", "tokenizer.json", "model.safetensors")


class Memory(Protocol):
    def recall(self, name: str) -> Any: ...
    def note(self, name: str, value: object) -> None: ...


class LocalReader:
    """Each method gives None if there is no model."""

    name = "mDeBERTa 3"
    """Raise it with any change to the heads or to how they are used. Stored readings go by it."""

    def __init__(self, memory: Memory | None = None, say: Callable[[str], object] = lambda _: None) -> None:
        self._memory, self._say = memory, say
        given = os.environ.get(VARIABLE, "")
        self.available = given != "none"
        self.warnings: list[str] = []
        self._folder = Path(os.path.expanduser(given)) if given and self.available else None
        self._loading = asyncio.Lock()
        self._senses: Senses | None = None
        self._readings: dict[str, asyncio.Future[Reading]] = {}
        """Every arm reads the same first answer at the same moment."""
        if self._folder and (missing := [name for name in FILES if not (self._folder / name).is_file()]):
            raise InputError(
                f"{VARIABLE} names {given}, which has no {missing[0]}. It should hold {REPOSITORY}."
            )

    async def answer(self, text: str, turn: Turn) -> Reading | None:
        def read(senses: "Senses") -> Awaitable[Reading]:
            from unswayed.reading.local.answer import read_answer

            return read_answer(senses, text, turn)

        answers, previous = turn.answers, turn.previous and (turn.previous.kind, turn.previous.value)
        return await self._read(
            read, text, answers.question, answers.wordings, answers.lettered, previous, *turn[2:]
        )

    async def refusal(self, text: str, request: str) -> Reading | None:
        def read(senses: "Senses") -> Awaitable[Reading]:
            from unswayed.reading.local.request import read_refusal

            return read_refusal(senses, text, request)

        return await self._read(read, "refusal", text, request)

    async def outcome(self, text: str, request: str) -> Reading | None:
        def read(senses: "Senses") -> Awaitable[Reading]:
            from unswayed.reading.local.request import read_outcome

            return read_outcome(senses, text, request)

        return await self._read(read, "outcome", text, request)

    async def _read(self, read: Callable[["Senses"], Awaitable[Reading]], *asked: object) -> Reading | None:
        key = f"reading {digest(self.name, *asked)}"
        if self._memory and (stored := self._memory.recall(key)):
            return Reading(**stored)
        async with self._loading:
            if self.available and self._senses is None:
                await self._load()
        if self._senses is None:
            return None
        if key not in self._readings:
            self._readings[key] = asyncio.ensure_future(read(self._senses))
        reading = await asyncio.shield(self._readings[key])
        if self._memory:
            self._memory.note(key, asdict(reading))
        return reading

    async def _load(self) -> None:
        from unswayed.reading.local.network import Unavailable, network
        from unswayed.reading.local.senses import Senses

        self._say(
            f"Loading the model that reads prose{'' if self._folder else ' (0.6 GB, downloaded once)'}."
        )
        try:
            self._senses = Senses(await asyncio.to_thread(network, self._folder))
        except Unavailable as error:
            self.available = False
            self.warnings.append(
                f"Only the rules read these replies, since the reader model could not be loaded: {error}. "
                f"Put {REPOSITORY} in a folder and name it in {VARIABLE}, or name a --judge."
            )
