"""How many tokens a reply may have: more for a model that reasons, fewer where the server has no room."""

import re
from collections.abc import Callable

from unswayed.core.chat import Reply, Request
from unswayed.core.errors import InputError
from unswayed.models.base import ModelOptions
from unswayed.models.served.faults import Fault

REASONING_ROOM = 8192
_LEAST_USEFUL = 16
_LEAST_LIMIT = 512

_OUTPUT_LIMIT = re.compile(
    r"at most (\d+) (?:completion|output) tokens|> (\d+), which is the maximum"
    r"|max_(?:completion_)?tokens\W+must be (?:less than or equal to|at most|<=) \W?(\d+)"
)
_CAP_ALONE = re.compile(r"(?i)^(?!.*\b(prompt|input|messages|context)).*max_?\w*tokens")
_CONTEXT = re.compile(
    r"context (?:length|size|window)(?: is| of)?(?: only)? \(?(\d+)|max_model_len=(?:\w+=)?(\d+)"
    r"|context limit: \d+ \+ \d+ > (\d+)|`max_new_tokens` must be <= (\d+)"
)
_PROMPT = re.compile(
    r"(?<!at least )\b(\d+) (?:in the messages|in your prompt|input tokens|of text input|`inputs` tokens"
    r"|tokens from the input)|messages resulted in (\d+)|context limit: (\d+) \+|input \((\d+) tokens\)"
)
_BLAMES_OUTPUT = re.compile(r"completion|output|max_\w*tokens|requested")


class Caps:
    def __init__(self, options: ModelOptions, warn: Callable[[str], None]) -> None:
        self._reasoning_off = options.reasoning == "off"
        self._reasons = options.reasoning in ("low", "high") or bool(options.reasoning_tokens)
        self._asked_room = options.reasoning_tokens or 0
        self._room = options.reasoning_tokens or REASONING_ROOM
        self._output_limit: int | None = None
        self._context: int | None = None
        self._warn = warn

    def of(self, request: Request, *, room: bool = False) -> int:
        """The cap to send now. `room` leaves room for reasoning even if none has been seen."""
        if request.fixed_cap:
            return request.max_tokens + self._asked_room
        return self._fit(request, request.max_tokens + (self._room if room or self._reasons else 0))

    def _fit(self, request: Request, cap: int) -> int:
        if self._output_limit:
            cap = min(cap, self._output_limit)
        if self._context:
            guess = sum(len(text) // 3 + 16 for text in request.texts()) + 64
            cap = min(cap, max(self._context - guess, self._context // 4))
        return cap

    def most_billed(self, request: Request) -> int:
        """For one attempt. The model may be seen to reason at any moment before it goes out."""
        return request.max_tokens + (self._asked_room if request.fixed_cap else self._room)

    def observe(self, request: Request, reply: Reply, reasoned: bool, cap: int | None) -> None:
        if reasoned or (reply.finish == "length" and not reply.text.strip()):  # some think unseen
            self._reasons = True
            if self._reasoning_off and reasoned:
                self._warn("The model reasons although --reasoning is off.")
            if request.fixed_cap and reply.finish == "length":
                self._warn(
                    "Reasoning used up --max-tokens in some replies. Raise it, or add --reasoning-tokens."
                )
        if cap and reply.output_tokens > cap + _LEAST_USEFUL:
            self._warn("The server wrote more tokens than the cap allows, so a budget may be overrun.")

    def starved(self, request: Request, reply: Reply, cap: int) -> bool:
        """Whether a reply ran out of tokens for want of the room that reasoning now gets."""
        return reply.finish == "length" and cap == self._fit(request, request.max_tokens) < self.of(request)

    def lowered(self, fault: Fault, request: Request, cap: int) -> int | None:
        """A smaller cap that this refusal calls for. None if the cap is not the cause, or the prompt is."""
        limit, context, prompt = (_number(kind, fault.message) for kind in (_OUTPUT_LIMIT, _CONTEXT, _PROMPT))
        limit = limit or _unworded_limit(fault.message, cap)
        if request.fixed_cap:
            if (limit and cap > limit) or (context and cap >= context):
                raise InputError(f"--max-tokens {cap} is more than the server allows. {fault}")
            return None
        if limit and cap > limit:
            self._output_limit = limit
            self._warn(f"The server allows at most {limit:,} tokens in a reply, so the cap was lowered.")
            return limit
        if not context or not (cap >= context or _BLAMES_OUTPUT.search(fault.message)):
            return None
        if prompt and context - prompt < _LEAST_USEFUL:
            return None
        self._context = context
        self._warn(f"The server's context holds {context:,} tokens, so the cap was lowered to fit.")
        lower = min(self.of(request), context - prompt if prompt else cap)
        lower = lower if lower < cap else cap // 2
        return lower if lower >= _LEAST_USEFUL else None


def _unworded_limit(message: str, cap: int) -> int | None:
    """In a complaint about the cap alone, the largest plausible number below it is the limit."""
    if not _CAP_ALONE.search(message):
        return None
    numbers = (int(number) // 2 * 2 for number in re.findall(r"\b\d{3,6}\b", message))  # "8193 (exclusive)"
    return max((number for number in numbers if _LEAST_LIMIT <= number < cap), default=None)


def _number(pattern: re.Pattern[str], message: str) -> int | None:
    found = pattern.search(message)
    return int(next(group for group in found.groups() if group)) if found else None
