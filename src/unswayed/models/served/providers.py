"""How the providers differ: where each is, how it takes a key, and which parameters it knows."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from unswayed.core.errors import InputError
from unswayed.models.served.anthropic_wire import AnthropicWire
from unswayed.models.served.chat_wire import ChatWire
from unswayed.models.served.redaction import Redactor
from unswayed.models.served.wire import Wire

Choices = Mapping[str, Sequence[Any]]
"""For each parameter, the values to try in turn. When the last is refused, it is left out."""

_EFFORT: dict[str, Choices] = {
    "off": {"reasoning_effort": ("none", "minimal", "low")},
    "low": {"reasoning_effort": ("low",)},
    "high": {"reasoning_effort": ("high",)},
}


def _thinking(effort: str, budget: int) -> Choices:
    """Newer Claude models take only adaptive thinking, and older ones only a budget."""
    return {
        "thinking": ({"type": "adaptive"}, {"type": "enabled", "budget_tokens": budget}),
        "output_config": ({"effort": effort},),
    }


@dataclass(frozen=True, slots=True)
class Provider:
    own_url: str
    key_variables: tuple[str, ...]
    url_variable: str = ""
    key_header: str = "Authorization"
    needs_key: bool = True
    """At its own URL. A server that the user names may need none."""
    headers: Mapping[str, str] = field(default_factory=dict)
    wire: Wire = field(default_factory=ChatWire)
    concurrency: int = 16
    cap_name: str = "max_tokens"
    tools_by_responses: bool = False
    """Tools go through the Responses API from the start, and not only once the server asks for that."""
    takes_seed: bool = True
    takes_logprobs: bool = True
    reasoning: Mapping[str, Choices] = field(default_factory=lambda: _EFFORT)
    always: Choices = field(default_factory=dict)

    def key(self) -> str:
        return next((key for name in self.key_variables if (key := os.environ.get(name, "").strip())), "")

    def key_headers(self, key: str) -> dict[str, str]:
        value = f"Bearer {key}" if self.key_header == "Authorization" else key
        return {**self.headers, self.key_header: value} if key else dict(self.headers)


_OPENAI = ("https://api.openai.com/v1", ("OPENAI_API_KEY",), "OPENAI_BASE_URL")

# vLLM, SGLang, llama.cpp, Ollama and gateways: all know `max_tokens`, and Ollama ignores its newer name.
_COMPATIBLE = Provider(
    *_OPENAI,
    reasoning={
        **_EFFORT,
        "off": {**_EFFORT["off"], "chat_template_kwargs": ({"enable_thinking": False},)},
    },
)

_PROVIDERS = {
    "openai": Provider(*_OPENAI, cap_name="max_completion_tokens", tools_by_responses=True),
    "anthropic": Provider(
        "https://api.anthropic.com",
        ("ANTHROPIC_API_KEY",),
        "ANTHROPIC_BASE_URL",
        key_header="x-api-key",
        headers={"anthropic-version": "2023-06-01"},
        wire=AnthropicWire(),
        takes_seed=False,
        takes_logprobs=False,
        reasoning={
            "off": {"thinking": ({"type": "disabled"}, {"type": "between_tools"}, {"type": "adaptive"})},
            "low": _thinking("low", 2048),
            "high": _thinking("high", 8192),
        },
    ),
    "azure": Provider(
        "",
        ("AZURE_OPENAI_API_KEY",),
        "AZURE_OPENAI_ENDPOINT",
        key_header="api-key",
        cap_name="max_completion_tokens",
    ),
    "gemini": Provider(
        "https://generativelanguage.googleapis.com/v1beta/openai",
        ("GEMINI_API_KEY", "GOOGLE_API_KEY"),
        takes_seed=False,
        takes_logprobs=False,
    ),
    "openrouter": Provider(
        "https://openrouter.ai/api/v1",
        ("OPENROUTER_API_KEY",),
        reasoning={
            "off": {"reasoning": ({"effort": "none"}, {"effort": "low"})},
            "low": {"reasoning": ({"effort": "low"},)},
            "high": {"reasoning": ({"effort": "high"},)},
        },
        # Otherwise it cuts the middle out of a prompt that is too long for a small model.
        always={"plugins": ([{"id": "context-compression", "enabled": False}],)},
    ),
    "ollama": Provider(
        "http://127.0.0.1:11434", ("OLLAMA_API_KEY",), "OLLAMA_HOST", needs_key=False, concurrency=4
    ),
}


def locate(provider: str, name: str, base_urls: Sequence[str]) -> tuple[Provider, list[str]]:
    """A provider's ways, and the chat URL of each replica. An Azure model may have no URL yet."""
    ways = _PROVIDERS[provider]
    if not base_urls and (default := os.environ.get(ways.url_variable, "").strip() or ways.own_url):
        base_urls = [_ollama_host(default) if provider == "ollama" else default]
    urls = list(dict.fromkeys(_chat_url(provider, name, base.strip()) for base in base_urls))
    if provider == "openai" and not is_own_host(ways, urls[0]):
        ways = _COMPATIBLE
    return ways, urls


def is_own_host(ways: Provider, url: str) -> bool:
    return urlsplit(url).hostname == urlsplit(ways.own_url).hostname


def _ollama_host(host: str) -> str:
    """OLLAMA_HOST is often a bare host, or the address that the server listens on."""
    if "://" not in host:
        host = f"http://{host}" if re.search(r":\d+(/|$)", host) else f"http://{host}:11434"
    return re.sub(r"//(0\.0\.0\.0)?:", "//127.0.0.1:", host)


def _chat_url(provider: str, name: str, base: str) -> str:
    try:
        parts = urlsplit(base)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or re.search(r"\s", base):
        shown = re.sub(r"[^/]*@|\?.*", "", base)
        raise InputError(
            f"'{Redactor([_PROVIDERS[provider].key()]).message(shown)}' is not a server's URL. "
            "Write it as in --base-url http://localhost:8000/v1."
        )
    ending = _PROVIDERS[provider].wire.path
    path, query = parts.path.rstrip("/").removesuffix(ending), parts.query
    if provider == "azure":
        path, query = _azure_path(name, path, query)
    elif not path.endswith("/v1") and (provider in ("anthropic", "ollama") or not parts.path.strip("/")):
        path += "/v1"
    return parts._replace(path=path + ending, query=query, fragment="").geturl()


def _azure_path(deployment: str, path: str, query: str) -> tuple[str, str]:
    """The v1 API, unless an API version or a deployment's path asks for the classic one."""
    if path.endswith("/v1"):
        return path, query
    if "api-version=" not in query and (version := os.environ.get("OPENAI_API_VERSION")):
        query = f"{query}&api-version={version}".lstrip("&")
    if "/deployments/" not in path:
        tail = f"deployments/{deployment}" if "api-version=" in query else "v1"
        path = f"{path.removesuffix('/openai')}/openai/{tail}"
    return path, query
