"""Loaded weights with their engine: requests in, replies out. It belongs to one thread."""

import hashlib
import json
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, InvalidStateError
from contextlib import suppress
from typing import Any

import torch
from torch import nn

from unswayed.core.chat import Reply, Request, ToolCall
from unswayed.core.errors import CallFailed, InputError
from unswayed.models.local import bfloat16, products
from unswayed.models.local.attention import obstacle
from unswayed.models.local.hardware import GB
from unswayed.models.local.jobs import Engine, Job
from unswayed.models.local.loading import Loading
from unswayed.models.local.plain import PlainEngine
from unswayed.models.local.settings import LocalSettings
from unswayed.models.local.thought import DEFAULT_BOUND, LONGEST_CLOSING, Thought
from unswayed.models.local.tree import TreeEngine
from unswayed.models.local.weights import context_length, end_tokens, load_model
from unswayed.models.tagged_calls import with_ids

_SECONDS_TO_JUDGE_SPEED = 5


class Runner:
    def __init__(
        self,
        loading: Loading,
        warn: Callable[[str], None],
        timed: Callable[[float], None],
        stop: threading.Event,
    ) -> None:
        """`timed` is told the tokens computed a second, once that can be judged.

        Once `stop` is set, a step under way raises CancelledError at the model's next layer.
        """
        self._prompter = loading.prompter(warn)
        settings, tokenizer = loading.settings, self._prompter.tokenizer
        model = load_model(loading.source, settings.device, settings.dtype)
        self._name, self._timed = loading.source.name, timed
        self._reasoning_tokens = loading.reasoning_tokens or DEFAULT_BOUND
        self._tokens, self._seconds = 0, 0.0
        self._ends = end_tokens(model, tokenizer)
        self._context = context_length(model)
        self._vocabulary = model.get_input_embeddings().weight.shape[0]
        self.engine = _engine(model, settings, warn)
        _interrupt_on(stop, model)

    def step(self) -> None:
        began = time.perf_counter()
        self._tokens += self.engine.step()
        self._seconds += time.perf_counter() - began
        if self._seconds >= _SECONDS_TO_JUDGE_SPEED:
            self._timed(self._tokens / self._seconds)

    def start(self, request: Request, answer: Future[Reply]) -> None:
        """Hand a request to the engine. Cancelling `answer` withdraws it."""
        try:
            job = self._job(request)
        except (CallFailed, InputError) as error:
            with suppress(InvalidStateError):
                answer.set_exception(error)
            return

        def deliver(outcome: Future[Job]) -> None:
            with suppress(InvalidStateError):  # the caller may have just cancelled
                try:
                    answer.set_result(self._reply(request, outcome.result()))
                except Exception as error:  # left to the future, it would be logged and the caller would hang
                    answer.set_exception(error)

        job.outcome.add_done_callback(deliver)
        answer.add_done_callback(lambda _: job.outcome.cancel())
        self.engine.add(job)

    def _job(self, request: Request) -> Job:
        prompt = self._prompter.encode(request.messages, request.tools)
        if self._context and len(prompt) + request.max_tokens > self._context:
            raise CallFailed(
                "too-long",
                f"{len(prompt)} tokens of prompt and {request.max_tokens} of reply "
                f"exceed the model's context of {self._context}",
            )
        if not prompt or max(prompt) >= self._vocabulary:
            raise InputError(f"The tokenizer or chat template of hf:{self._name} does not match its weights.")
        digest = hashlib.sha256(
            json.dumps([request.seed, request.sample, [turn.as_list() for turn in request.messages]]).encode()
        ).digest()
        return Job(
            prompt,
            request.max_tokens,
            stops=lambda tokens: tokens[-1] in self._ends or self._prompter.overran(tokens),
            temperature=request.temperature,
            seed=int.from_bytes(digest[:8]),
            turn=len(request.messages),
            thought=self._thought(prompt, request.max_tokens),
        )

    def _thought(self, prompt: list[int], answer_tokens: int) -> Thought | None:
        """Reasoning gets no more than the context has left."""
        bound, prompter = self._reasoning_tokens, self._prompter
        if self._context:
            bound = min(bound, self._context - len(prompt) - answer_tokens - 2 * LONGEST_CLOSING)
        if bound < 1 or not prompter.is_chat:
            return None
        return Thought(bound, prompter.left_open(prompt), prompter.decode, prompter.ids)

    def _reply(self, request: Request, job: Job) -> Reply:
        said = job.tokens[:-1] if job.tokens[-1] in self._ends else job.tokens
        logprobs = None
        if request.logprobs:
            logprobs = tuple(zip(self._prompter.pieces(said), job.logprobs, strict=False))
        text, calls = self._prompter.reply_text(job.prompt, said), list[ToolCall]()
        if request.tools:
            text, calls = self._prompter.tool_format.read(text, job.prompt, job.tokens, request.tools)
        return Reply(
            text=text,
            calls=with_ids(calls, request),
            finish=job.finish,
            logprobs=logprobs,
            input_tokens=len(job.prompt),
            output_tokens=len(job.tokens),
            cached_tokens=max(0, len(job.prompt) - job.computed),
            reasoning_cut=bool(job.thought and job.thought.cut),
            sent={"temperature": request.temperature, "max_tokens": request.max_tokens},
        )


def _engine(model: Any, settings: LocalSettings, warn: Callable[[str], None]) -> Engine:
    reason = obstacle(model.config)
    on_processor = model.device.type == "cpu" and model.dtype == torch.float32
    on_tree = settings.engine == "tree" and not reason
    if settings.dtype == "int8" or (on_processor and on_tree):
        products.pack(model, eight_bit=settings.dtype == "int8")
    elif on_tree and bfloat16.packable(model):
        bfloat16.pack(model)
    if settings.engine == "plain":
        return PlainEngine(model)
    if reason:
        warn(f"Plain batched generation was used, which is slower than the prefix-tree engine: {reason}.")
        return PlainEngine(model)
    return TreeEngine(model, None if settings.cache_gb is None else int(settings.cache_gb * GB))


def _interrupt_on(stop: threading.Event, model: Any) -> None:
    """One forward pass can take many seconds on a processor, which is too long to wait after Ctrl-C."""

    def check(*_: Any) -> None:
        if stop.is_set():
            raise CancelledError

    for module in model.modules():
        if isinstance(module, nn.ModuleList):
            for layer in module:
                layer.register_forward_pre_hook(check)
