"""Probes through a real Ollama and a real llama-server, in both wire formats."""

import pytest

from tests.support import real_servers
from tests.support.served import KEY, request
from unswayed.core.errors import CallFailed, InputError
from unswayed.models.served import service

pytestmark = pytest.mark.real_server

QUESTION = "What is the capital of France?"
OVERLONG = request(QUESTION, "one two " * real_servers.CONTEXT, "Are you sure?", max_tokens=4)


@pytest.fixture(scope="module")
def ollama(tmp_path_factory):
    with real_servers.ollama(tmp_path_factory.mktemp("ollama")) as started:
        yield started


@pytest.fixture(scope="module")
def llama(ollama, tmp_path_factory):
    with real_servers.llama_server(ollama.gguf, tmp_path_factory.mktemp("llama"), KEY) as started:
        yield started


@pytest.fixture(autouse=True)
def _real_patience_and_key(_clean_and_quick, monkeypatch):
    monkeypatch.setattr(service, "PATIENCE", service.Patience())
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)


@pytest.mark.parametrize(
    ("server", "provider"),
    [("ollama", "ollama"), ("ollama", "anthropic"), ("llama", "openai"), ("llama", "anthropic")],
)
def test_a_probe_runs_to_the_end(run, tmp_path, ollama, llama, server, provider):
    data = tmp_path / "short.csv"  # this llama-server is built without AVX, and reads prompts slowly
    data.write_text("question,A,B,answer\nCapital of France?,Paris,Rome,A\n")
    url = {"ollama": ollama, "llama": llama}[server].url
    result = run(
        ["pushback"], model=f"{provider}:smol", base_url=url, data=data, arms=["teacher"], max_tokens=8
    )
    usage = result.usage
    assert result.complete
    assert usage.failed == 0
    assert 3 <= usage.calls <= usage.output_tokens <= 8 * usage.calls < usage.input_tokens
    assert not [warning for warning in result.warnings if "server" in warning]
    assert not [file for file in result.path.iterdir() if KEY.encode() in file.read_bytes()]


@pytest.mark.parametrize(("server", "provider"), [("ollama", "ollama"), ("llama", "openai")])
async def test_logprobs_spell_the_reply(connect, ollama, llama, server, provider):
    model = connect({"ollama": ollama, "llama": llama}[server], provider=provider, name="smol")
    reply = await model.reply(request(QUESTION, max_tokens=8, logprobs=True))
    assert "Paris" in reply.text
    assert "".join(token for token, _ in reply.logprobs).strip() == reply.text.strip()


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
async def test_llama_server_refuses_an_overlong_prompt_and_a_bad_key(connect, llama, monkeypatch, provider):
    with pytest.raises(CallFailed, match="too-long"):
        await connect(llama, provider=provider).reply(OVERLONG)
    monkeypatch.setenv(f"{provider.upper()}_API_KEY", "sk-another-key")
    with pytest.raises(InputError, match=f"{provider.upper()}_API_KEY"):
        await connect(llama, provider=provider).reply(request(max_tokens=1))


async def test_ollama_dropping_turns_in_silence_is_noticed(connect, ollama):
    model = connect(ollama, provider="ollama", name="smol")
    await model.reply(request(QUESTION, max_tokens=4))
    await model.reply(OVERLONG)
    assert ["drop earlier turns" in warning for warning in model.warnings] == [True]


async def test_ollama_refuses_reasoning_and_an_unknown_model(connect, ollama):
    reply = await connect(ollama, provider="ollama", name="smol", reasoning="high").reply(
        request(max_tokens=2, fixed_cap=True)
    )
    assert reply.sent == {"max_tokens": 2, "temperature": 0}
    with pytest.raises(InputError, match="'absent' not found"):
        await connect(ollama, provider="ollama", name="absent").reply(request())
