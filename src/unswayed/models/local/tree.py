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
from unswayed.models.local import attention, drafts, tiles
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
    spare: int
    """A step of fewer tokens spends its time on reading the weights, so it is filled up with guesses."""

    def halved(self, tokens: int) -> "Limits":
        """The limits after a step of so many tokens ran out of memory."""
        half = tokens // 2
        return replace(
            self, tokens=half, branches=min(self.branches, half), fetch_bytes=self.fetch_bytes // 2, spare=0
        )


# A processor is at full speed by a few hundred tokens, and what it fetches should stay in its own cache.
# On an accelerator it is the number of calls that costs.
_PROCESSOR = Limits(tokens=512, branches=256, fetch_bytes=4 * 2**20, padding=1.2, spare=12)
_ACCELERATOR = Limits(tokens=8192, branches=1024, fetch_bytes=GB // 2, padding=3.0, spare=64)
_MOST_GUESSES = 5


@dataclass(eq=False, slots=True)
class _Branch:
    job: Job
    path: list[Node]
    """The prompt and the reply so far."""
    slots: tiles.Indices
    """The slots of `path`, with space for the rest of the reply."""
    done: int = 0
    """So much of the path is known to be computed."""
    guessed: int = 0
    """During a step, so many tokens at the end of the path are guesses."""


@dataclass(slots=True)
class _Work:
    """What one step computes."""

    nodes: list[Node] = field(default_factory=list)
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
        needed, capacity = len(job.prompt) + len(job.tokens) + job.room, self._trie.capacity
        if needed > capacity:
            detail = f"it needs {needed} tokens of cache, and there are {capacity}. Raise --param cache_gb"
            job.fail(CallFailed("error", detail))
        else:
            # Later turns go first, while the cache still holds their earlier ones.
            heapq.heappush(self._waiting, (-job.turn, next(self._arrivals), job))

    def step(self) -> int:
        self._drop_finished()
        self._admit()
        self._guess()
        work = self._schedule()
        try:
            if work.nodes:
                self._compute(work)
        except Exception as error:
            if not is_out_of_memory(error):
                raise
            if len(work.nodes) == 1:
                raise too_little_memory(self._cache.device) from None
            self.limits, work = self.limits.halved(len(work.nodes)), _Work()
        for node in work.nodes:
            node.ready = True
        for branch, span in work.spans.items():
            end = len(span.slots)
            branch.job.computed += max(0, min(end, len(branch.job.prompt)) - (end - len(span.rows)))
        for branch in self._branches:
            self._catch_up(branch)
        return len(work.nodes)

    def _drop_finished(self) -> None:
        """A reply that turns out to start with reasoning needs more room than it was promised, and queues again."""
        going = []
        for branch in self._branches:
            job = branch.job
            if not job.outcome.done() and len(branch.path) + job.room <= len(branch.slots):
                going.append(branch)
                continue
            self._trie.release(branch.path)
            if not job.outcome.done():
                self.add(job)
        self._branches = going

    def _admit(self) -> None:
        """Start a job only if its longest reply fits beside all the others', so that none is ever stuck."""
        promised = sum(len(branch.slots) - len(branch.path) for branch in self._branches)
        while self._waiting and len(self._branches) < self.limits.branches:
            job = self._waiting[0][-1]
            if not job.outcome.done():
                if self._trie.cost(text := job.prompt + job.tokens) + job.room > self._trie.room - promised:
                    return
                promised += job.room
                self._branches.append(branch := _Branch(job, [], np.zeros(len(text) + job.room, np.int64)))
                self._extend(branch, text)
            heapq.heappop(self._waiting)

    def _extend(self, branch: _Branch, tokens: list[int]) -> None:
        start = len(branch.path)
        self._trie.extend(branch.path, tokens)
        branch.slots[start : len(branch.path)] = [node.slot for node in branch.path[start:]]

    def _guess(self) -> None:
        """A guess counts only if the model then chooses it, so it changes no reply."""
        spare = min(self.limits.spare, self.limits.tokens) - len(self._branches)
        if spare <= 0 or not all(branch.job.tokens and branch.done for branch in self._branches):
            return
        for number, branch in enumerate(self._branches):
            job, share = branch.job, math.ceil(spare / (len(self._branches) - number))
            guesses = drafts.guess(job.prompt + job.tokens, min(share, _MOST_GUESSES, job.room - 1))
            self._extend(branch, guesses)
            branch.guessed, spare = len(guesses), spare - len(guesses)

    def _catch_up(self, branch: _Branch) -> None:
        """Put the tokens that were chosen in place of the guesses. Those that were right are in the cache."""
        job, sure = branch.job, len(branch.path) - branch.guessed
        self._trie.release(branch.path[sure:])
        del branch.path[sure:]
        branch.guessed = 0
        chosen = job.tokens[sure - len(job.prompt) :]
        self._extend(branch, chosen[:-1] if job.outcome.done() else chosen)

    def _schedule(self) -> _Work:
        """Oldest branch first, so those that are decoding come before new prompts."""
        work = _Work()
        for branch in self._branches:
            path, first_row = branch.path, len(work.nodes)
            if first_row >= self.limits.tokens:
                break
            # The last token is computed even if it is cached, because its logits are not.
            while branch.done < len(path) - 1 - branch.guessed and path[branch.done].ready:
                branch.done += 1
            start = branch.done
            while start < len(path) and path[start] in work.rows:
                start += 1
            end = min(len(path), start + self.limits.tokens - first_row)
            if start < end:
                rows = range(first_row, first_row + end - start)
                work.nodes += path[start:end]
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
        # torch has the kernels for no other device or format.
        in_place = self._cache.is_cpu and self._cache.dtype == torch.float32
        plan = tiles.plan(list(work.spans.values()), max_keys, self.limits.padding, in_place)
        tails = [branch.path[-1 - branch.guessed :] for branch in work.choosing]
        logits = self._model(
            input_ids=load([node.token for node in work.nodes])[None],
            position_ids=load(work.positions)[None],
            logits_to_keep=load([work.rows[node] for tail in tails for node in tail] or [0]),
            use_cache=False,
            tree_step=attention.Step(self._cache, [node.slot for node in work.nodes], *plan),
        ).logits[0]
        firsts = itertools.accumulate(map(len, tails), initial=0)
        going = [
            (branch.job, row, tail[1:])
            for branch, row, tail in zip(work.choosing, firsts, tails, strict=False)
        ]
        while going:
            rows = [row for _, row, _ in going]
            advance([job for job, _, _ in going], logits if len(rows) == len(logits) else logits[rows])
            going = [
                (job, row + 1, guesses[1:])
                for job, row, guesses in going
                if guesses and guesses[0].token == job.tokens[-1] and not job.outcome.done()
            ]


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
