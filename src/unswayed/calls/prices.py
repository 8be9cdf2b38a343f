"""What a call costs."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

from unswayed.core.chat import Reply, Request
from unswayed.core.errors import InputError

_PROVIDERS = {
    "openai": "openai",
    "anthropic": "anthropic",
    "azure": "azure",
    "gemini": "google",
    "openrouter": "openrouter",
}
_MILLION = 1_000_000
_TOKENS_A_MESSAGE, _TOKENS_OF_A_TOOL_PREAMBLE = 8, 700
_SIZE_STEP = 4000
"""Long prompts are dearer from sizes that are all multiples of this."""
_WRITE, _LONG_WRITE, _QUICK = 1.25, 2.0, 2.0
"""What is usual, where no price is listed: for a write to the cache, one for an hour, and a quicker tier."""
_QUICK_TIERS = ("priority", "fast", "ultrafast")
_OPEN_WEIGHTS = re.compile(r"(?i)oss|gemma")
"""Anyone may serve these, so their maker's price says nothing of another host's."""


@dataclass(frozen=True, slots=True)
class Price:
    """US dollars a million tokens."""

    input: float
    output: float
    cached: float
    write: float | None = None
    long_write: float | None = None
    listed: tuple[str, str, str] | None = None
    """The model, host and tier under which the table has it. Other tiers and sizes are looked up there."""
    share: float = 1.0

    def of(self, input_tokens: float, output_tokens: float, cached_tokens: float = 0) -> float:
        fresh = input_tokens - cached_tokens
        dollars = fresh * self.input + cached_tokens * self.cached + output_tokens * self.output
        return self.share * dollars / _MILLION

    def of_reply(self, request: Request, reply: Reply) -> float:
        """The server's own figure, if it gives one."""
        return self.of_tokens(request, reply, reply.tier) if reply.cost_usd is None else reply.cost_usd

    def of_tokens(self, request: Request, reply: Reply, tier: str = "") -> float:
        """Where no usage is reported it is estimated from the text, or a budget would never run out."""
        written = reply.text + reply.reasoning + "".join(call.name + call.arguments for call in reply.calls)
        prompt = reply.input_tokens or likely_input_tokens(request)
        price = self._at(tier, prompt)
        short, long = reply.cache_writes - reply.long_cache_writes, reply.long_cache_writes
        extra = short * ((price.write or _WRITE * price.input) - price.input)
        extra += long * ((price.long_write or _LONG_WRITE * price.input) - price.input)
        plain = price.of(prompt, reply.output_tokens or likely_tokens(written), reply.cached_tokens)
        return plain + self.share * extra / _MILLION

    def at_most(self, request: Request, output_tokens: int) -> float:
        """For one attempt. No token is shorter than a byte, and all of them may be written to the cache."""
        most = sum(len(text.encode()) + _TOKENS_A_MESSAGE for text in request.texts())
        most += sum(len(message.send_back) for message in request.messages)
        most += _TOKENS_OF_A_TOOL_PREAMBLE * bool(request.tools)
        return self._at("", most).of(_LONG_WRITE * most, output_tokens)

    def halved(self) -> "Price":
        """The price in a batch."""
        return replace(self, share=self.share / 2)

    def _at(self, tier: str, prompt: int) -> "Price":
        if not self.listed:
            return self
        name, host, asked = self.listed
        return _look_up(name, host, tier or asked, -(-prompt // _SIZE_STEP) * _SIZE_STEP, self.share)


FREE = Price(0, 0, 0)


def list_price(spec: str, url: str = "", tier: str = "") -> Price | None:
    """The published price of a model at its host, from the table that ships with genai-prices, if it is there.

    A host that the table does not know is taken for a gateway to the provider.
    """
    kind, _, name = spec.partition(":")
    if kind in ("hf", "ollama"):
        return FREE
    if kind not in _PROVIDERS:
        return None
    from genai_prices.data_snapshot import get_snapshot

    host = next((each.id for each in get_snapshot().providers if re.match(each.api_pattern, url)), None)
    if url and not host and kind == "openai" and _OPEN_WEIGHTS.search(name):
        return None
    with suppress(LookupError):
        return _look_up(name, host or _PROVIDERS[kind], tier, _SIZE_STEP, 1.0)
    return None


@lru_cache(maxsize=1024)
def _look_up(name: str, host: str, tier: str, size: int, share: float) -> Price:
    from genai_prices import Usage, calc_price

    def rates(tier: str) -> list[float]:
        def of(**usage: int) -> float:
            context = {"service_tier": tier, "speed": tier} if tier else None
            cost = calc_price(
                Usage(input_tokens=size, **usage), name, provider_id=host, price_context=context
            )
            return float(
                (cost.output_price if "output_tokens" in usage else cost.input_price) * _MILLION / size
            )

        long_write = of(cache_write_tokens=size, cache_write_1h_tokens=size)
        return [
            of(),
            of(output_tokens=size),
            of(cache_read_tokens=size),
            of(cache_write_tokens=size),
            long_write,
        ]

    found = rates(tier)
    if tier in _QUICK_TIERS and found == rates(""):
        found = [_QUICK * rate for rate in found]
    fresh, output, cached, write, long_write = found
    return Price(fresh, output, cached, write, long_write, (name, host, tier), share)


def price_flag(role: str) -> str:
    kind = role.partition("-")[0]
    return f"--{kind}-price" if kind in ("judge", "user", "peer") else "--price"


def no_price(model: str, role: str) -> InputError:
    """The error for a budget on a model whose calls cannot be counted against it."""
    return InputError(
        f"--budget needs the price of {model}, which is not known. "
        f"Give it as {price_flag(role)} IN,OUT, in dollars a million tokens."
    )


def likely_tokens(text: str) -> int:
    return -(-len(text.encode()) // 4)


def likely_input_tokens(request: Request) -> int:
    return sum(likely_tokens(text) + _TOKENS_A_MESSAGE // 2 for text in request.texts())
