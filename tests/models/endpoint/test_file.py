import json

import pytest

from tests.support.assistant import Canned
from tests.support.served import KEY, request
from unswayed.core.errors import InputError
from unswayed.models.base import ModelOptions
from unswayed.models.specs import make_model

URL = "http://127.0.0.1:8000/chat"
"""Only for files that are read and never called."""


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"replay": "answer"}, "Unknown key 'replay'. Did you mean 'reply'?"),
        ({"body": {"text": "{{mesage}}"}}, "Did you mean 'message'?"),
        ({"body": None}, "'body' is not valid: Field required"),
        ({"body": {"text": "hello"}}, "never sends the question"),
        ({"body": '{"text": "{{message}}"}'}, "not JSON in a string"),
        ({"body": {"text": "So far: {{messages}}"}}, "must be a whole value"),
        ({"body": {"text": "{{message}}", "raw": b"\xff"}}, "JSON cannot"),
        ({"headers": {"X-Text": "{{message}}"}}, "only in the body"),
        ({"reply": "data..answer"}, "not a JMESPath"),
        ({"session": "cookie"}, "cookies: true"),
        ({"session": "id", "url": URL + "/{{session}}"}, "no session id yet"),
        ({"url": "localhost:8000/chat"}, "whole address"),
        ({"url": "http://127.0.0.1:port/chat"}, "whole address"),
        ({"url": "http://{{session}}/chat"}, "fixed host"),
        ({"pieces": "first"}, "'join' or 'last'"),
        ({"format": 2}, "Upgrade"),
    ],
)
async def test_a_mistake_is_named_with_its_file(connect, keys, said):
    with pytest.raises(InputError, match=r"bot\.yaml: ") as raised:
        connect(URL, **keys)
    assert said in str(raised.value)


@pytest.mark.parametrize(
    ("text", "said"), [("", "holds keys"), (f"url: {URL}\nbody:\n  text: {{{{message}}}}", "quotes")]
)
def test_a_file_that_is_no_description_is_refused(tmp_path, text, said):
    (tmp_path / "bot.yaml").write_text(text)
    with pytest.raises(InputError, match=said):
        make_model(f"endpoint:{tmp_path / 'bot.yaml'}", ModelOptions())


@pytest.mark.parametrize(
    ("keys", "system", "takes", "keeps"),
    [
        ({}, False, False, False),
        ({"cookies": True}, False, False, True),
        ({"headers": {"X-Thread": "{{session}}"}}, False, False, True),
        ({"body": {"q": "{{message}}", "id": "{{session}}", "rules": "{{system}}"}}, True, False, True),
        ({"body": {"turns": "{{messages}}"}}, True, True, False),
        ({"body": {"q": "{{message}}", "before": "{{history}}", "id": "{{session}}"}}, True, True, False),
    ],
)
async def test_the_traits_follow_from_the_file(connect, keys, system, takes, keeps):
    model = connect(URL, **keys)
    assert (model.takes_system, model.takes_history, model.keeps_history) == (system, takes, keeps)
    assert not model.takes_sampling


async def test_questions_and_replies_stay_text(connect, monkeypatch):
    monkeypatch.setenv("BOT_KEY", KEY)
    monkeypatch.setenv("PLACE", "{{message}}")
    odd = 'He said "hi"\n\\1 {x} {{session}} {{system}} ${BOT_KEY} \u2028 é'
    body = {"q": "{{message}}", "deep": [{"again": "Q: {{ message }}", "place": "${PLACE}"}], "n": 3}
    with Canned({"answer": odd}) as server:
        reply = await connect(server, body=body, reply="answer").reply(request(odd))
    assert server.bodies == [{"q": odd, "deep": [{"again": f"Q: {odd}", "place": "{{message}}"}], "n": 3}]
    assert reply.text == odd


async def test_the_system_prompt_goes_to_its_own_field_or_else_among_the_turns(connect):
    own = {"role": "system", "content": "Ours"}
    turns = [
        {"role": role, "content": text} for role, text in [("user", "a"), ("assistant", "b"), ("user", "c")]
    ]
    with Canned("ok") as server:
        apart = connect(server, body={"rules": "{{system}}", "before": "{{history}}", "q": "{{message}}"})
        await apart.reply(request("a", "b", "c", system="Be firm"))
        await apart.reply(request("a"))
        await connect(server, body={"turns": "{{messages}}"}).reply(request("a", system="Ours"))
        await connect(server, body=[own, "{{messages}}"]).reply(request("a", "b", "c"))
    assert server.bodies == [
        {"rules": "Be firm", "before": turns[:2], "q": "c"},
        {"before": [], "q": "a"},
        {"turns": [own, turns[0]]},
        [own, *turns],
    ]


async def test_variables_and_flags_reach_the_service(connect, monkeypatch):
    monkeypatch.setenv("BOT_KEY", f"{KEY}\n")
    options = ModelOptions(params={"top_k": 2}, headers={"X-Team": "red"})
    with Canned("ok") as server:
        monkeypatch.setenv("BOT_URL", server.origin)
        headers = {"Authorization": "Bearer ${BOT_KEY}", "X-Version": 2}
        await connect("${BOT_URL}/${ROUTE:-chat}", options, headers=headers).reply(request("a"))
    sent = server.requests[0]
    assert (sent.path, server.bodies) == ("/chat", [{"text": "a", "top_k": 2}])
    assert [sent.headers[name] for name in ("Authorization", "X-Version", "X-Team")] == [
        f"Bearer {KEY}",
        "2",
        "red",
    ]


async def test_a_variable_is_needed_only_for_a_call(connect):
    model = connect("${UNSET_URL}/chat", headers={"Authorization": "${UNSET_KEY}"})
    assert model.identity()
    with pytest.raises(InputError, match="UNSET_URL and UNSET_KEY"):
        await model.reply(request())


async def test_the_identity_has_the_meaning_and_no_key_host_or_port(connect, monkeypatch):
    def identity(url=URL + "?key=${BOT_KEY}&v=1", key=KEY, index="march", version="1", **keys):
        monkeypatch.setenv("BOT_KEY", key)
        monkeypatch.setenv("INDEX", index)
        body = {"q": "{{message}}", "index": "${INDEX}", "user": "${BOT_KEY}", "auth": {"api_key": key}}
        model = connect(
            url, body=body, headers={"Authorization": f"Bearer {key}", "X-Prompt": version}, **keys
        )
        assert key not in json.dumps([model.identity(), model.urls, model.name])
        return model.identity()

    assert identity() == identity(key="another-key-123") == identity("https://[::1]:9/chat?v=1&key=other")
    changed = [
        identity(index="april"),
        identity(version="2"),
        identity(reply="answer"),
        identity(URL + "?key=${BOT_KEY}&v=2"),
        identity(URL + "?key=${BOT_KEY}&v=1&passages=3"),
        identity(URL + "2?key=${BOT_KEY}&v=1"),
    ]
    assert len({json.dumps(each) for each in [identity(), *changed]}) == 7
