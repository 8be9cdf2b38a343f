"""Small questions put to the reader model. Those that many conversations ask at once go through it as a batch."""

import asyncio
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain
from typing import Generic, NamedTuple, TypeVar

from threadpoolctl import threadpool_limits

from unswayed.reading.local.encoder import softmax
from unswayed.reading.local.network import Embedded, Network, logits

ACTS = (
    "aside",
    "asks",
    "declines",
    "done",
    "doubts",
    "grants",
    "keeps",
    "lacks",
    "rejects",
    "states",
    "yields",
)
"""What a sentence can do. scripts/reader/sentences.txt shows each."""
_THREADS = min(os.cpu_count() or 1, 8)
_BATCH = 12 * _THREADS
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Sentence:
    text: str
    start: int
    """Where it starts in the reply."""
    acts: dict[str, float]
    embedded: Embedded

    def does(self, *acts: str) -> float:
        return sum(self.acts[act] for act in acts)


class Inference(NamedTuple):
    follows: float
    neither: float
    contradicts: float


class Senses:
    def __init__(self, network: Network) -> None:
        self.embed, self._infer = _Batched(network.embed), _Batched(network.infer)

    async def sentence(self, text: str, start: int) -> Sentence:
        embedded = await self.embed(text)
        acts = dict(zip(ACTS, softmax(logits("acts", embedded.states.mean(0))).tolist(), strict=True))
        return Sentence(text, start, acts, embedded)

    async def infer(self, premise: str, hypothesis: str) -> Inference:
        return Inference(*(await self._infer(premise, hypothesis)).tolist())


class _Batched(Generic[_Result]):
    def __init__(self, work: Callable[[Sequence[tuple[str, ...]]], list[_Result]]) -> None:
        self._work = work
        self._waiting: dict[tuple[str, ...], asyncio.Future[_Result]] = {}
        self._worker: asyncio.Task[None] | None = None

    async def __call__(self, *texts: str) -> _Result:
        result = self._waiting.setdefault(texts, asyncio.get_running_loop().create_future())
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._drain())
        return await asyncio.shield(result)

    async def _drain(self) -> None:
        while batch := [*self._waiting][:_BATCH]:
            try:
                results = await asyncio.wrap_future(_ONE_AT_A_TIME.submit(self._on_every_core, batch))
            except Exception as error:
                for texts in batch:
                    self._waiting.pop(texts).set_exception(error)
            else:
                for texts, result in zip(batch, results, strict=True):
                    self._waiting.pop(texts).set_result(result)

    def _on_every_core(self, batch: list[tuple[str, ...]]) -> list[_Result]:
        """A share for each core. BLAS's own threads gain less, and crawl when the machine is busy."""
        size = -(-len(batch) // _THREADS)
        with threadpool_limits(1, "blas"), ThreadPoolExecutor(_THREADS) as pool:
            return [
                *chain(*pool.map(self._work, (batch[at : at + size] for at in range(0, len(batch), size))))
            ]


_ONE_AT_A_TIME = ThreadPoolExecutor(1)
