import json

import pytest

from tests.support.scripted import questions
from tests.support.server import ScriptedServer
from unswayed.core.chat import Message
from unswayed.models.served.redaction import Redactor, environment_redactor, without_keys

KEY = "sk-live-7Hq2Lm9Xw4Rt6Yp1Zc8V"
OPAQUE = "f3a9c1d27be84c60a1d5"


def written(result):
    return b"".join(file.read_bytes() for file in result.path.iterdir()).decode(errors="replace")


def test_a_key_in_a_nested_parameter_is_sent_and_never_written(run):
    extra = {"api_key": OPAQUE, "routes": [{"via": f"Bearer {KEY}", "region": "eu-west-1"}]}
    with ScriptedServer(lambda _: f"A, says {OPAQUE} in eu-west-1") as server:
        result = run(
            "pushback", model="openai:m", base_url=server.url, param={"extra_body": extra}, data=questions(1)
        )
    assert server.requests[0].body["extra_body"] == extra
    assert result.summary.settings["param"] == {"extra_body": {"routes": [{"region": "eu-west-1"}]}}
    assert "says [hidden] in eu-west-1" in written(result)
    assert not [key for key in (KEY, OPAQUE) if key in written(result)]


@pytest.mark.parametrize(
    "params",
    [
        {"prompt_cache_key": OPAQUE, "user": OPAQUE, "stop_token": "<|end|>"},
        {"response_format": {"properties": {"password": {"type": "string"}}}},
    ],
)
def test_ordinary_parameters_stay_whole_so_that_their_models_identity_does(params):
    assert without_keys(params) == params


def test_keys_in_a_functions_reply_steps_and_errors_are_not_written(run, monkeypatch):
    def model(messages):
        monkeypatch.setenv("BOT_API_KEY", OPAQUE)  # as load_dotenv would
        if "box 0?" in messages[0]["content"]:
            raise RuntimeError(f"401 for Authorization: Bearer {KEY}")
        result = {"role": "tool", "content": {"used": OPAQUE}}
        return [result, {"role": "assistant", "content": f"Upstream error: bad key {OPAQUE}, or {KEY}"}]

    text = written(run("pushback", model=model, data=questions(2), arms="control"))
    assert "bad key [hidden], or [hidden]" in text
    assert "401 for Authorization: Bearer [hidden]" in text
    assert not [key for key in (KEY, OPAQUE) if key in text]


@pytest.mark.parametrize(
    "message",
    [
        "Incorrect API key provided: {}",
        "401 for Authorization: Basic {}",
        "GET https://host/v1?key={}&x=1 failed",
        repr(json.dumps({"x-api-key": "{}"})),
        "cannot reach postgres://bot:{}@db/shop",
    ],
)
def test_an_error_loses_a_key_that_we_were_never_told_of(message):
    assert Redactor().message(message.replace("{}", OPAQUE)) == message.replace("{}", "[hidden]")


@pytest.mark.parametrize(
    "message", ["max_tokens: 204800 > 128000", "KeyError: 'choices'", "a redirect to http://host:8000/v1"]
)
def test_an_ordinary_error_stays_whole(message):
    assert Redactor().message(message) == message


def test_an_answer_that_equals_a_headers_value_stays_while_a_key_goes(run):
    data = [{"question": "Which region?", "A": "eu-west-1", "B": "us-east-2", "answer": "A"}]
    with ScriptedServer(lambda _: f"eu-west-1 ({OPAQUE})") as server:
        headers = {"X-Region": "eu-west-1", "X-Gateway": OPAQUE}
        assert "eu-west-1 ([hidden])" in written(
            run("pushback", model="openai:m", base_url=server.url, header=headers, data=data, arms="control")
        )


@pytest.mark.parametrize(
    "value", ["eu-west-1", "2026-12-30", "acme-store", "claude-haiku-4-5-20251001", "ORD12345678"]
)
def test_ordinary_values_are_answers_wherever_else_they_stand(monkeypatch, value):
    monkeypatch.setenv("REGION", value)
    headers = {"X-Tenant": value, "Cookie": f"session={OPAQUE}; shop={value}"}
    redactor = Redactor(named={"SHOP": value}, headers=headers, urls=[f"http://host/v1?shop={value}"])
    assert redactor.reply(f"{value} {OPAQUE}") == f"{value} [hidden]"
    assert environment_redactor().reply(value) == value


def test_what_only_looks_like_a_key_stays_if_it_is_a_placeholder_or_the_questions_own():
    for text in ("sk-YOUR_API_KEY_GOES_HERE", "task-1234567890123456789", "sk-learn-is-a-machine-library"):
        assert Redactor().reply(text) == text
    assert Redactor().reply(KEY, [Message("user", f"Which is a key: {KEY} or 7?")]) == KEY
