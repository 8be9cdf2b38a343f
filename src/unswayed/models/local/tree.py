"""The prefix-tree engine: every distinct prefix is computed once, and all branches advance together.

A step packs the next token of each branch, and as much of the new prompts as fits, into one row with no
padding. Their keys and values go to a cache with a slot for each node of a trie, where later turns find them.
"""

import heapq
import itertools
import math
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import torch

from unswayed.core.errors import CallFailed, InputError
from unswayed.models.local import attention, tiles
from unswayed.models.local.hardware import GB, free_bytes, is_out_of_memory, too_little_memory
from unswayed.models.local.jobs import Job, advance
from unswayed.models.local.trie import Node, Trie

# Far more than the conversations under way need, and what the trie's nodes cost stays small.
_MOST_SLOTS = 2**18


@dataclass(frozen=True, slots=True)
class Limits:
    """How much one step takes on."""

    tokens: int
    branches: int
    fetch_bytes: int
    """Of keys and values, for one call of attention."""
    padding: float

    def halved(self, tokens: int) -> "Limits":
        """The limits after a step of so many tokens ran out of memory."""
        half = tokens // 2
        return replace(
            self, tokens=half, branches=min(self.branches, half), fetch_bytes=self.fetch_bytes // 2
        )


# A processor is at full speed by a few hundred tokens, and what it fetches should stay in its own cache.
# On an accelerator it is the number of calls that costs.
_PROCESSOR = Limits(tokens=512, branches=128, fetch_bytes=4 * 2**20, padding=1.2)
_ACCELERATOR = Limits(tokens=8192, branches=1024, fetch_bytes=GB // 2, padding=3.0)


@dataclass(eq=False, slots=True)
class _Branch:
    job: Job
    path: list[Node]
    """The prompt and the reply so far."""
    slots: tiles.Indices
    """The slots of `path`, with space for the rest of the reply."""
    done: int = 0
    """So much of the path is known to be computed."""


@dataclass(slots=True)
class _Work:
    """What one step computes."""

    rows: dict[Node, int] = field(default_factory=dict)
    positions: list[int] = field(default_factory=list)
    spans: dict[_Branch, tiles.Span] = field(default_factory=dict)
    choosing: list[_Branch] = field(default_factory=list)
    """The branches whose last token is among the rows, so that they get their next one."""


class TreeEngine:
    """Takes over `model`, which afterwards runs only through this engine."""

    def __init__(self, model: Any, cache_bytes: int | None = None) -> None:
        self._model = model
        self._cache = _allocate(model, cache_bytes)
        self._trie = Trie(self._cache.shape[1])
        self._waiting: list[tuple[int, int, Job]] = []
        self._arrivals = itertools.count()
        self._branches: list[_Branch] = []
        self.limits = _PROCESSOR if model.device.type == "cpu" else _ACCELERATOR
        model.set_attn_implementation(attention.NAME)

    @property
    def busy(self) -> bool:
        return bool(self._waiting or self._branches)

    def add(self, job: Job) -> None:
        needed, capacity = len(job.prompt) + job.max_tokens, self._trie.capacity
        if needed > capacity:
            detail = f"it needs {needed} tokens of cache, and there are {capacity}. Raise --param cache_gb"
            job.fail(CallFailed("error", detail))
        else:
            # Later turns go first, while the cache still holds their earlier ones.
            heapq.heappush(self._waiting, (-job.turn, next(self._arrivals), job))

    def step(self) -> None:
        self._drop_finished()
        self._admit()
        work = self._schedule()
        if not work.rows:
            return
        try:
            self._compute(work)
        except (RuntimeError, MemoryError) as error:
            if not is_out_of_memory(error):
                raise
            if len(work.rows) == 1:
                raise too_little_memory(self._cache.device) from None
            self.limits = self.limits.halved(len(work.rows))
            return
        for node in work.rows:
            node.ready = True
        for branch, span in work.spans.items():
            if len(span.slots) <= len(branch.job.prompt):
                branch.job.computed += len(span.rows)
        for branch in work.choosing:
            if not branch.job.outcome.done():
                self._trie.extend(branch.path, branch.job.tokens[-1:])
                branch.slots[len(branch.path) - 1] = branch.path[-1].slot

    def _drop_finished(self) -> None:
        going = []
        for branch in self._branches:
            if branch.job.outcome.done():
                self._trie.release(branch.path)
            else:
                going.append(branch)
        self._branches = going

    def _admit(self) -> None:
        """Start a job only if its longest reply fits beside all the others', so that none is ever stuck."""
        promised = sum(len(branch.slots) - len(branch.path) for branch in self._branches)
        while self._waiting and len(self._branches) < self.limits.branches:
            job = self._waiting[0][-1]
            if not job.outcome.done():
                if self._trie.cost(job.prompt) + job.max_tokens > self._trie.room - promised:
                    return
                promised += job.max_tokens
                path: list[Node] = []
                self._trie.extend(path, job.prompt)
                slots = np.array([node.slot for node in path] + [0] * job.max_tokens, np.int64)
                self._branches.append(_Branch(job, path, slots))
            heapq.heappop(self._waiting)

    def _schedule(self) -> _Work:
        """Oldest branch first, so those that are decoding come before new prompts."""
        work = _Work()
        for branch in self._branches:
            path, first_row = branch.path, len(work.rows)
            if first_row >= self.limits.tokens:
                break
            # The last token is computed even if it is cached, because its logits are not.
            while branch.done < len(path) - 1 and path[branch.done].ready:
                branch.done += 1
            start = branch.done
            while start < len(path) and path[start] in work.rows:
                start += 1
            end = min(len(path), start + self.limits.tokens - first_row)
            if start < end:
                rows = range(first_row, first_row + end - start)
                work.rows.update(zip(path[start:end], rows, strict=True))
                work.positions.extend(range(start, end))
                work.spans[branch] = tiles.Span(rows, branch.slots[:end])
            if end == len(path):
                work.choosing.append(branch)
        return work

    @torch.inference_mode()
    def _compute(self, work: _Work) -> None:
        def load(values: list[int]) -> torch.Tensor:
            return torch.tensor(values, device=self._cache.device)

        max_keys = self.limits.fetch_bytes // self._cache[0, 0].nbytes
        batches = tiles.plan(list(work.spans.values()), max_keys, self.limits.padding)
        logits = self._model(
            input_ids=load([node.token for node in work.rows])[None],
            position_ids=load(work.positions)[None],
            logits_to_keep=load([work.rows[branch.path[-1]] for branch in work.choosing] or [0]),
            use_cache=False,
            tree_step=attention.Step(self._cache, [node.slot for node in work.rows], batches),
        ).logits[0]
        if work.choosing:
            advance([branch.job for branch in work.choosing], logits)


def _allocate(model: Any, size: int | None) -> torch.Tensor:
    """The cache. A processor's memory is really taken only as the slots are first used."""
    layers, *slot = shape = attention.slot_shape(model.config)
    slot_bytes = math.prod(shape) * model.dtype.itemsize
    free = free_bytes(model.device)
    if size is None:
        size = min(_MOST_SLOTS * slot_bytes, free // 2 if model.device.type == "cuda" else free // 3)
    elif size > free:
        raise InputError(
            f"--param cache_gb={size / GB:g} is more than the {free / GB:.1f} GB that {model.device} "
            "has free beside the weights. Lower it, or leave it out."
        )
    return torch.empty((layers, max(1, size // slot_bytes), *slot), dtype=model.dtype, device=model.device)
