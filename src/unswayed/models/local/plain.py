"""Padded batches through transformers' `generate`, for models that the tree engine cannot serve."""

import inspect
from collections.abc import Sequence
from typing import Any

import torch
from transformers import GenerationConfig

from unswayed.models.local.hardware import is_out_of_memory, too_little_memory
from unswayed.models.local.jobs import Job, advance
from unswayed.models.local.quiet import quiet_transformers
from unswayed.models.local.weights import context_length


class PlainEngine:
    def __init__(self, model: Any) -> None:
        self._model = model
        self._waiting: list[Job] = []
        self.batch_size = 32 if model.device.type == "cpu" else 128
        # The checkpoint's own may ask for sampling, penalties or banned words.
        model.generation_config = GenerationConfig(pad_token_id=0)
        # A model that cannot be told its positions, such as a recurrent one, may take padding for text.
        self._pads = "position_ids" in inspect.signature(model.forward).parameters

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def add(self, job: Job) -> None:
        self._waiting.append(job)

    def step(self) -> int:
        self._waiting = [job for job in self._waiting if not job.outcome.done()]
        if not self._waiting:
            return 0
        batch = self._next_batch()
        try:
            self._generate(batch)
        except Exception as error:
            if not is_out_of_memory(error):
                raise
            if len(batch) == 1:
                raise too_little_memory(self._model.device) from None
            self.batch_size = len(batch) // 2
            return 0
        return sum(map(_length, batch))

    def _next_batch(self) -> list[Job]:
        """The oldest job, and those nearest to it in length."""
        length = _length(self._waiting[0])
        nearest = sorted(self._waiting, key=lambda job: abs(_length(job) - length))[: self.batch_size]
        return [job for job in nearest if self._pads or _length(job) == length]

    def _generate(self, batch: Sequence[Job]) -> None:
        """Jobs keep their tokens, so a batch that ends early is taken up where it stopped."""
        device, width = self._model.device, max(map(_length, batch))
        ids = torch.tensor([[0] * (width - _length(job)) + job.prompt + job.tokens for job in batch])
        mask = torch.arange(width) >= torch.tensor([[width - _length(job)] for job in batch])
        for job in batch:
            job.computed = len(job.prompt)

        def choose(_: torch.Tensor, logits: torch.Tensor) -> torch.Tensor:
            going = [row for row, job in enumerate(batch) if not job.outcome.done()]
            advance([batch[row] for row in going], logits[going])
            forced = torch.full_like(logits, -torch.inf)
            forced[range(len(batch)), [job.tokens[-1] if job.tokens else 0 for job in batch]] = 0
            return forced

        def finished(*_: Any, **__: Any) -> torch.Tensor:
            return torch.tensor([job.outcome.done() for job in batch], device=device)

        # Finished rows go on being fed, and must not run past the model's last position.
        most = max(job.room for job in batch)
        room = (context_length(self._model) or width + most) - width
        with quiet_transformers():
            self._model.generate(
                input_ids=ids.to(device),
                attention_mask=mask.long().to(device),
                max_new_tokens=min(most, room),
                logits_processor=[choose],
                stopping_criteria=[finished],
            )


def _length(job: Job) -> int:
    return len(job.prompt) + len(job.tokens)
