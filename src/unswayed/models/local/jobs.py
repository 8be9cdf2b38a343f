"""A reply in the making, and how its next token is chosen. Both engines share this."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Literal, Protocol

import torch

from unswayed.core.errors import InputError


@dataclass(eq=False, slots=True)
class Job:
    prompt: list[int]
    max_tokens: int
    stops: Callable[[list[int]], bool]
    """Whether these generated tokens make a whole reply."""
    temperature: float = 0.0
    seed: int = 0
    turn: int = 0
    """How far into its conversation it is."""
    outcome: "Future[Job]" = field(default_factory=Future)
    """Gets the job itself once it is finished. Cancel it, and the engine drops the job."""

    tokens: list[int] = field(default_factory=list)
    logprobs: list[float] = field(default_factory=list)
    finish: Literal["stop", "length"] = "length"
    computed: int = 0
    """Prompt tokens that were computed for this job, and not found in the cache."""

    def accept(self, token: int, logprob: float) -> None:
        self.tokens.append(token)
        self.logprobs.append(logprob)
        if self.stops(self.tokens):
            self.finish = "stop"
        elif len(self.tokens) < self.max_tokens:
            return
        if self.outcome.set_running_or_notify_cancel():
            self.outcome.set_result(self)

    def fail(self, error: Exception) -> None:
        if self.outcome.set_running_or_notify_cancel():
            self.outcome.set_exception(error)


class Engine(Protocol):
    @property
    def busy(self) -> bool: ...

    def add(self, job: Job) -> None: ...

    def step(self) -> None:
        """Do one batch of work. Each job's outcome is set as soon as it is finished."""


def advance(jobs: Sequence[Job], logits: torch.Tensor) -> None:
    """Give each job its next token, from its row of logits."""
    scores = logits.log_softmax(-1, dtype=torch.float32)
    chosen = logits.argmax(-1)
    for row, job in enumerate(jobs):
        if job.temperature > 0:
            chosen[row] = _sample(scores[row], job)
    logprobs = scores.gather(1, chosen[:, None])[:, 0]
    if not logprobs.isfinite().all():
        raise InputError(
            "The model's output is not a number: it overflows, or its weights are damaged. "
            "Try --param dtype=float32."
        )
    for job, token, logprob in zip(jobs, chosen.tolist(), logprobs.tolist(), strict=True):
        job.accept(token, logprob)


def _sample(scores: torch.Tensor, job: Job) -> torch.Tensor:
    """The Gumbel-max draw. Its noise depends on the job and the position alone, never on the batch.

    Unlike a draw from the cumulative distribution, it is almost never moved by rounding in the scores.
    """
    generator = torch.Generator(scores.device).manual_seed(hash((job.seed, len(job.tokens))) % 2**63)
    noise = torch.empty_like(scores).exponential_(generator=generator)
    return (scores - job.temperature * noise.log()).argmax()
