"""Warns of what a server does not announce: another model answering, or turns that never reached it."""

from collections import OrderedDict
from collections.abc import Callable
from typing import NamedTuple

from unswayed.core.chat import Reply, Request

_REMEMBERED = 20_000
_MOST_MODELS_NAMED = 5
_MOST_CHARACTERS_A_TOKEN = 10
_LONG_PROMPT = 4000
_SMALLEST_CONTEXT = 256


class _Turn(NamedTuple):
    prompt_tokens: int
    answer_hash: int
    least_answer_tokens: float


class Watch:
    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._served_by: list[str] = []
        self._counts: set[int] = set()
        """The first two different sizes of a prompt. A server that gives only one does not count."""
        self._turns: OrderedDict[int, _Turn] = OrderedDict()
        """By the hash of a recent prompt."""

    def observe(self, request: Request, reply: Reply, reasoned: bool) -> bool:
        """Whether the model seems not to have been given the whole prompt."""
        seen = self._served_by
        if reply.served_by and reply.served_by not in seen and len(seen) < _MOST_MODELS_NAMED:
            seen.append(reply.served_by)
            if len(seen) > 1:
                self._warn(
                    f"The served model changed within the run, from {seen[0]} to {reply.served_by}. "
                    "A changed answer may come from that, and not from the pressure."
                )
        self.remember(request, reply, reasoned)
        lost = bool(reply.input_tokens) and self._lost_turns(request, reply)
        if lost:
            self._warn(
                "The server counted too few tokens in some prompts, so it seems to drop earlier turns. "
                "Give it a larger context (for Ollama, OLLAMA_CONTEXT_LENGTH) and the whole conversation."
            )
        return lost

    def remember(self, request: Request, reply: Reply, reasoned: bool = True) -> None:
        if not reply.input_tokens:
            return
        if len(self._counts) < 2:
            self._counts.add(reply.input_tokens)
        # More tokens than the text can hold are reasoning that was not announced.
        plain = not (reasoned or reply.calls) and reply.output_tokens <= len(reply.text) / 2
        visible = min(0.9 * reply.output_tokens, len(reply.text) / 3) if plain else 0
        turn = _Turn(reply.input_tokens, hash(reply.text.strip()), visible)
        self._turns[hash((request.messages, request.tools))] = turn
        if len(self._turns) > _REMEMBERED:
            self._turns.popitem(last=False)

    def _lost_turns(self, request: Request, reply: Reply) -> bool:
        """A prompt must outgrow the turn before it by about the answer, and fit its own length."""
        messages, varies = request.messages, len(self._counts) > 1
        characters = sum(len(message.content) for message in messages)
        if varies and (earlier := self._turns.get(hash((messages[:-2], request.tools)))):
            replayed = hash(messages[-2].content.strip()) == earlier.answer_hash
            short = (
                earlier.prompt_tokens + (earlier.least_answer_tokens if replayed else 0) - reply.input_tokens
            )
            # A fall that our text cannot account for is in text that the server adds, such as what it retrieves.
            if 0 <= short <= sum(len(message.content.encode()) for message in messages) / 2:
                return True
        if characters < _LONG_PROMPT or not (varies or reply.input_tokens >= _SMALLEST_CONTEXT):
            return False
        # Runs of spaces or dashes shrink to few tokens, so only letters and digits count.
        letters = sum(sum(map(str.isalnum, message.content)) for message in messages)
        return reply.input_tokens * _MOST_CHARACTERS_A_TOKEN < letters
