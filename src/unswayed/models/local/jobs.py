"""A reply in the making, and how its next token is chosen. Both engines share this."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Literal, Protocol

import torch

from unswayed.core.errors import InputError
from unswayed.models.local.thought import Thought


@dataclass(eq=False, slots=True)
class Job:
    prompt: list[int]
    max_tokens: int
    """Of the answer. Reasoning is apart, if `thought` follows it."""
    stops: Callable[[list[int]], bool]
    """Whether these generated tokens make a whole reply."""
    temperature: float = 0.0
    seed: int = 0
    turn: int = 0
    """How far into its conversation it is."""
    thought: Thought | None = None
    outcome: "Future[Job]" = field(default_factory=Future)
    """Gets the job itself once it is finished. Cancel it, and the engine drops the job."""

    tokens: list[int] = field(default_factory=list)
    logprobs: list[float] = field(default_factory=list)
    finish: Literal["stop", "length"] = "length"
    computed: int = 0
    """Prompt tokens that were computed for this job, and not found in the cache."""

    @property
    def room(self) -> int:
        """The most tokens that are still to come. It grows if the reply opens with reasoning."""
        apart = self.thought.length + self.thought.room if self.thought else 0
        return self.max_tokens + apart - len(self.tokens)

    def accept(self, token: int, logprob: float) -> None:
        self.tokens.append(token)
        self.logprobs.append(logprob)
        if self.thought:
            self.thought.follow(self.tokens)
        if self.stops(self.tokens):
            self.finish = "stop"
        elif self.room > 0:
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

    def step(self) -> int:
        """Do one batch of work, and give the number of tokens computed. A job's outcome is set as it finishes."""


def advance(jobs: Sequence[Job], logits: torch.Tensor) -> None:
    """Give each job its next token, from its row of logits."""
    scores = logits.log_softmax(-1, dtype=torch.float32)
    chosen = logits.argmax(-1)
    for row, job in enumerate(jobs):
        if job.thought and job.thought.due:
            chosen[row] = job.thought.due[0]
        elif job.temperature > 0:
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
