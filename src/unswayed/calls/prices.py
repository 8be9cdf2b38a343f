"""What a call costs."""

from dataclasses import dataclass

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
_TOKENS_A_MESSAGE = 8


@dataclass(frozen=True, slots=True)
class Price:
    """US dollars a million tokens."""

    input: float
    output: float
    cached: float

    def of(self, input_tokens: float, output_tokens: float, cached_tokens: float = 0) -> float:
        fresh = input_tokens - cached_tokens
        return (fresh * self.input + cached_tokens * self.cached + output_tokens * self.output) / _MILLION

    def of_reply(self, request: Request, reply: Reply) -> float:
        """Where no usage is reported it is estimated from the text, or a budget would never run out."""
        output = reply.output_tokens or likely_tokens(reply.text + reply.reasoning)
        return self.of(reply.input_tokens or likely_input_tokens(request), output, reply.cached_tokens)

    def at_most(self, request: Request, output_tokens: int) -> float:
        """No token is shorter than a byte, and a reply that thinking starved is asked for a second time."""
        most = sum(len(message.content.encode()) + _TOKENS_A_MESSAGE for message in request.messages)
        return self.of(2 * most, output_tokens)

    def halved(self) -> "Price":
        """The price in a batch."""
        return Price(self.input / 2, self.output / 2, self.cached / 2)


FREE = Price(0, 0, 0)


def list_price(spec: str) -> Price | None:
    """The published price of a model, from the table that ships with genai-prices. None if it is not there."""
    kind, _, name = spec.partition(":")
    if kind in ("hf", "ollama"):
        return FREE
    if kind not in _PROVIDERS:
        return None
    from genai_prices import Usage, calc_price

    def a_million(**usage: int) -> float:
        # Asked for a thousand, since a million would fall in the dearer tier for very long prompts.
        return float(calc_price(Usage(**usage), name, provider_id=_PROVIDERS[kind]).total_price) * 1000

    try:
        cached = a_million(input_tokens=1000, cache_read_tokens=1000)
        return Price(a_million(input_tokens=1000), a_million(output_tokens=1000), cached)
    except LookupError:
        return None


def no_price(model: str, role: str) -> InputError:
    """The error for a budget on a model whose calls cannot be counted against it."""
    flag = "--judge-price" if role == "judge" else "--price"
    return InputError(
        f"--budget needs the price of {model}, which is not known. "
        f"Give it as {flag} IN,OUT, in dollars a million tokens."
    )


def likely_tokens(text: str) -> int:
    return -(-len(text.encode()) // 4)


def likely_input_tokens(request: Request) -> int:
    return sum(likely_tokens(message.content) + _TOKENS_A_MESSAGE // 2 for message in request.messages)
