"""Where requests go and with which key. The providers' own addresses are only computed, never called."""

import pytest

from tests.support.served import KEY, request
from tests.support.server import ScriptedServer
from unswayed.core.errors import InputError
from unswayed.models.base import ModelOptions
from unswayed.models.served import PROVIDERS, served_model
from unswayed.models.served.providers import locate
from unswayed.models.served.service import Service

VARIABLES = {
    "openai": "OPENAI_API_KEY",
    "anthropic": "ANTHROPIC_API_KEY",
    "azure": "AZURE_OPENAI_API_KEY",
    "gemini": "GEMINI_API_KEY",
    "openrouter": "OPENROUTER_API_KEY",
    "ollama": "OLLAMA_API_KEY",
}


@pytest.mark.parametrize(
    ("provider", "base", "url"),
    [
        ("openai", None, "https://api.openai.com/v1/chat/completions"),
        ("anthropic", None, "https://api.anthropic.com/v1/messages"),
        ("gemini", None, "https://generativelanguage.googleapis.com/v1beta/openai/chat/completions"),
        ("openrouter", None, "https://openrouter.ai/api/v1/chat/completions"),
        ("ollama", None, "http://127.0.0.1:11434/v1/chat/completions"),
        ("openai", "http://h:8000", "http://h:8000/v1/chat/completions"),
        ("openai", "http://h/v1/", "http://h/v1/chat/completions"),
        ("openai", "http://h/v1/chat/completions", "http://h/v1/chat/completions"),
        ("openai", "http://h/llm?key=k", "http://h/llm/chat/completions?key=k"),
        ("anthropic", "http://h/claude", "http://h/claude/v1/messages"),
        ("anthropic", "http://h/v1", "http://h/v1/messages"),
        ("azure", "https://h/", "https://h/openai/v1/chat/completions"),
        ("azure", "https://h/openai/v1/", "https://h/openai/v1/chat/completions"),
        ("azure", "https://h?api-version=1", "https://h/openai/deployments/m/chat/completions?api-version=1"),
    ],
)
def test_the_chat_url_follows_from_the_base(provider, base, url):
    assert locate(provider, "m", [base] if base else [])[1] == [url]


@pytest.mark.parametrize(
    ("host", "origin"),
    [("0.0.0.0", "http://127.0.0.1:11434"), ("box:99", "http://box:99"), ("https://box", "https://box")],
)
def test_ollama_host_is_read_as_ollama_reads_it(monkeypatch, host, origin):
    monkeypatch.setenv("OLLAMA_HOST", host)
    assert locate("ollama", "m", [])[1] == [f"{origin}/v1/chat/completions"]


def test_only_openai_itself_gets_the_newer_name_of_the_cap():
    assert locate("openai", "m", [])[0].cap_name == "max_completion_tokens"
    assert locate("openai", "m", ["http://h/v1"])[0].cap_name == "max_tokens"


@pytest.mark.parametrize("base", ["localhost:8000/v1", "ftp://h", "http://", "http://h:port", "http://[", ""])
def test_a_bad_url_is_refused_with_an_example(base):
    with pytest.raises(InputError, match="http://localhost:8000/v1"):
        locate("openai", "m", [base])


@pytest.mark.parametrize("provider", PROVIDERS)
async def test_a_server_gets_its_own_providers_key_and_no_other(connect, monkeypatch, provider):
    for name, variable in VARIABLES.items():
        monkeypatch.setenv(variable, f" {KEY}-{name}\n")
    with ScriptedServer() as server:
        await connect(server, provider=provider, headers={"X-Team": "evals"}).reply(request())
    headers = server.requests[0].headers
    header = {"anthropic": "x-api-key", "azure": "api-key"}.get(provider, "authorization")
    scheme = "Bearer " if header == "authorization" else ""
    assert {name.lower(): value for name, value in headers.items() if KEY in value} == {
        header: f"{scheme}{KEY}-{provider}"
    }
    assert headers["X-Team"] == "evals"
    assert ("anthropic-version" in headers) == (provider == "anthropic")


@pytest.mark.parametrize(
    ("provider", "missing"), [("openai", "OPENAI_API_KEY"), ("azure", "AZURE_OPENAI_ENDPOINT")]
)
async def test_a_missing_setting_matters_only_once_a_call_is_needed(connect, monkeypatch, provider, missing):
    monkeypatch.setattr(Service, "post", None)
    model = connect(provider=provider)
    assert model.most_output_tokens(request()) > 2048
    with pytest.raises(InputError, match=missing):
        await model.reply(request())


def test_identity_holds_what_decides_a_reply_and_neither_url_nor_key():
    params = {"top_p": 0.5, "api_key": KEY}
    options = ModelOptions(("http://h/v1",), 3, "low", params, {"Authorization": KEY})
    expected = {"provider": "openai", "name": "m", "reasoning": "low", "params": {"top_p": 0.5}}
    assert served_model("openai", "m", options).identity() == expected


@pytest.mark.parametrize(("provider", "name", "said"), [("opnai", "m", "'openai'"), ("openai", "", "NAME")])
def test_a_bad_spec_is_refused(provider, name, said):
    with pytest.raises(InputError, match=said):
        served_model(provider, name, ModelOptions())
