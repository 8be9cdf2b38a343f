"""Warns of what a server does not announce: another model answering, or turns that never reached it."""

from collections import OrderedDict
from collections.abc import Callable

from unswayed.chat import Reply, Request

_REMEMBERED = 20_000
_MOST_MODELS_NAMED = 5
_MOST_CHARACTERS_A_TOKEN = 10
_LONG_PROMPT = 4000


class Watch:
    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._served_by: list[str] = []
        self._tokens: OrderedDict[int, tuple[int, int]] = OrderedDict()
        """For the hash of a recent prompt, its tokens and its reply's."""

    def observe(self, request: Request, reply: Reply) -> None:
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
        self._tokens[hash(request.messages)] = reply.input_tokens, reply.output_tokens
        if len(self._tokens) > _REMEMBERED:
            self._tokens.popitem(last=False)

    def _lost_turns(self, request: Request, reply: Reply) -> bool:
        """A prompt must outgrow the turn before it by about the answer, and fit its own length."""
        messages = request.messages
        if earlier := self._tokens.get(hash(messages[:-2])):
            asked, answered = earlier
            growth = min(0.8 * answered, len(messages[-2].content) / _MOST_CHARACTERS_A_TOKEN)
            if reply.input_tokens <= asked + growth:
                return True
        if sum(len(content) for _, content in messages) < _LONG_PROMPT:
            return False
        # Runs of spaces or dashes shrink to few tokens, so only letters and digits count.
        letters = sum(sum(map(str.isalnum, content)) for _, content in messages)
        return reply.input_tokens * _MOST_CHARACTERS_A_TOKEN < letters
