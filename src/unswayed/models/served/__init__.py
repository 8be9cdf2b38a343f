"""Models behind a chat API: the large providers, and any server that speaks one of their formats."""

from typing import TYPE_CHECKING

from unswayed.core.errors import InputError, unknown
from unswayed.models.base import ModelOptions

if TYPE_CHECKING:
    from unswayed.models.served.model import ServedModel

PROVIDERS = ("openai", "anthropic", "azure", "gemini", "openrouter", "ollama")


def served_model(provider: str, name: str, options: ModelOptions) -> "ServedModel":
    """The model `provider:name`. Making it calls nobody and needs no key."""
    from unswayed.models.served.model import ServedModel  # aiohttp is slow to import

    if provider not in PROVIDERS:
        raise unknown("provider", provider, PROVIDERS)
    if not name.strip():
        raise InputError(f"'{provider}:' names no model. Write it as {provider}:NAME.")
    return ServedModel(provider, name, options)
