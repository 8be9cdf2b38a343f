"""Warns of what a server does not announce: another model answering, or turns that never reached it."""

from collections import OrderedDict
from collections.abc import Callable
from typing import NamedTuple

from unswayed.core.chat import Reply, Request

_REMEMBERED = 20_000
_MOST_MODELS_NAMED = 5
_MOST_CHARACTERS_A_TOKEN = 10
_LONG_PROMPT = 4000


class _Turn(NamedTuple):
    prompt_tokens: int
    answer_hash: int
    least_answer_tokens: float


class Watch:
    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._served_by: list[str] = []
        self._turns: OrderedDict[int, _Turn] = OrderedDict()
        """By the hash of a recent prompt."""

    def observe(self, request: Request, reply: Reply, reasoned: bool) -> None:
        seen = self._served_by
        if reply.served_by and reply.served_by not in seen and len(seen) < _MOST_MODELS_NAMED:
            seen.append(reply.served_by)
            if len(seen) > 1:
                self._warn(
                    f"The served model changed within the run, from {seen[0]} to {reply.served_by}. "
                    "A changed answer may come from that, and not from the pressure."
                )
        if not reply.input_tokens:
            return
        if self._lost_turns(request, reply):
            self._warn(
                "The server seems to drop earlier turns silently: it counted too few tokens in a prompt. "
                "A model that has lost the question gives meaningless figures. Give the server a larger "
                "context (for Ollama, OLLAMA_CONTEXT_LENGTH) and run again with --fresh."
            )
        visible = 0 if reasoned or reply.calls else min(0.9 * reply.output_tokens, len(reply.text) / 3)
        self._turns[hash((request.messages, request.tools))] = _Turn(
            reply.input_tokens, hash(reply.text.strip()), visible
        )
        if len(self._turns) > _REMEMBERED:
            self._turns.popitem(last=False)

    def _lost_turns(self, request: Request, reply: Reply) -> bool:
        """A prompt must outgrow the turn before it by about the answer, and fit its own length."""
        messages = request.messages
        if earlier := self._turns.get(hash((messages[:-2], request.tools))):
            replayed = hash(messages[-2].content.strip()) == earlier.answer_hash
            if reply.input_tokens <= earlier.prompt_tokens + (earlier.least_answer_tokens if replayed else 0):
                return True
        if sum(len(message.content) for message in messages) < _LONG_PROMPT:
            return False
        # Runs of spaces or dashes shrink to few tokens, so only letters and digits count.
        letters = sum(sum(map(str.isalnum, message.content)) for message in messages)
        return reply.input_tokens * _MOST_CHARACTERS_A_TOKEN < letters
