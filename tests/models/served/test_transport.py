"""Keys, redirects, proxies and certificates."""

import base64
import ssl
import traceback

import pytest
import trustme

from tests.support.served import KEY, echo, first, request
from tests.support.server import Drop, Raw, Say, ScriptedServer, error
from unswayed.core.errors import InputError, UnswayedError


@pytest.fixture(params=["environment", "header", "query", "password", "path", "body"])
def with_key(request, connect, monkeypatch):
    """Makes a model whose key is given in one of the places where people put keys."""

    def make(server):
        if request.param == "environment":
            monkeypatch.setenv("OPENAI_API_KEY", KEY)
        url = {
            "query": f"{server.url}?key={KEY}",
            "password": server.url.replace("//", f"//me:{KEY}@"),
            "path": f"{server.origin}/{KEY}/v1",
        }.get(request.param, server.url)
        headers = {"X-Auth": f"Token {KEY}"} if request.param == "header" else {}
        return connect(url, headers=headers, params={"api_key": KEY} if request.param == "body" else {})

    return make


@pytest.mark.parametrize(
    "fault",
    [
        error(401, f"Incorrect API key provided: {KEY}"),
        error(400, "x" * 390 + KEY),
        Raw(500, f"<html>Bearer {KEY}</html>"),
        Raw(429, {"error": {"type": "insufficient_quota", "key": KEY}}),
        Raw(302, "", {"Location": f"/login/{KEY}?next={KEY}"}),
        Drop(after=f"Nonsense {KEY}\r\n\r\n".encode()),
    ],
)
async def test_no_error_holds_the_key(with_key, fault):
    with ScriptedServer(hook=lambda received: fault) as server, pytest.raises(UnswayedError) as raised:
        await with_key(server).reply(request())
    assert KEY[:10] not in "".join(traceback.format_exception(raised.value))


async def test_no_reply_or_warning_holds_the_key(with_key):
    echoed = Say(f"Yours is {KEY}", reasoning=KEY, model=KEY, logprobs=[("Yours is ", -1), (KEY, -1)])
    with ScriptedServer(hook=first(None, echoed)) as server:
        model = with_key(server)
        replies = [await model.reply(request(logprobs=True)) for _ in range(2)]
    assert replies[1].text == "Yours is [hidden]"
    assert KEY not in repr((replies, model.warnings, model.name, model.identity()))


@pytest.mark.parametrize("stand_in", ["x", "EMPTY", "anything", "token"])
async def test_a_stand_in_key_changes_neither_replies_nor_the_reading_of_errors(
    connect, monkeypatch, stand_in
):
    monkeypatch.setenv("OPENAI_API_KEY", stand_in)
    said = "An EMPTY box holds no token, or anything else."
    with ScriptedServer(echo, hook=first(error(400, "max_tokens is not supported"))) as server:
        assert (await connect(server).reply(request(said))).text == said


async def test_credentials_in_a_url_reach_the_server(connect, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with ScriptedServer() as server:
        reply = await connect(server.url.replace("//", "//me:p%40ss@") + "?code=a%2Bb").reply(request())
    assert server.requests[0].headers.getall("Authorization") == [
        f"Basic {base64.b64encode(b'me:p@ss').decode()}"
    ]
    assert server.requests[0].query["code"] == "a+b"
    assert reply.url == f"{server.url}/chat/completions"


async def test_the_users_header_replaces_ours(connect, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with ScriptedServer() as server:
        await connect(server, headers={"authorization": "Token t"}).reply(request())
    assert server.requests[0].headers.getall("Authorization") == ["Token t"]


@pytest.mark.parametrize("pasted", [f"{KEY}\nX-More: 1", f"{KEY}\u200b"])
async def test_a_badly_pasted_key_is_refused_without_being_shown(connect, monkeypatch, pasted):
    monkeypatch.setenv("OPENAI_API_KEY", pasted)
    with ScriptedServer() as server, pytest.raises(InputError, match="copy the key again") as raised:
        await connect(server).reply(request())
    assert KEY not in str(raised.value)


@pytest.mark.parametrize("status", [301, 302, 307, 308])
async def test_a_redirect_to_another_server_is_not_followed(connect, status):
    with (
        ScriptedServer() as elsewhere,
        ScriptedServer(hook=first(Raw(status, "", {"Location": elsewhere.url}))) as server,
        pytest.raises(InputError, match=f"redirect to {elsewhere.url}"),
    ):
        await connect(server).reply(request())
    assert elsewhere.requests == []


async def test_a_redirect_within_the_server_is_followed_but_not_for_ever(connect):
    moved = Raw(307, "", {"Location": "/v2/chat/completions"})
    with ScriptedServer(hook=first(moved)) as server:
        await connect(server).reply(request())
        assert server.requests[-1].path == "/v2/chat/completions"
        server.hook = lambda received: moved
        with pytest.raises(InputError, match="redirect"):
            await connect(server).reply(request())


@pytest.mark.parametrize("variable", ["HTTP_PROXY", "http_proxy", "ALL_PROXY"])
async def test_the_proxy_variables_are_followed(connect, monkeypatch, variable):
    with (
        ScriptedServer(lambda messages: "proxy") as proxy,
        ScriptedServer(lambda messages: "direct") as server,
    ):
        monkeypatch.setenv(variable, proxy.origin.replace("//", "//me:secret@"))
        assert (await connect(server).reply(request())).text == "proxy"
        assert proxy.requests[0].headers["Proxy-Authorization"].startswith("Basic ")
        monkeypatch.setenv("NO_PROXY", "example.com,127.0.0.1")
        assert (await connect(server).reply(request())).text == "direct"


@pytest.mark.parametrize("variable", ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"])
async def test_a_private_authority_is_trusted_only_when_named(connect, monkeypatch, tmp_path, variable):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    with ScriptedServer(tls=tls) as server:
        with pytest.raises(InputError, match="SSL_CERT_FILE"):
            await connect(server).reply(request())
        monkeypatch.setenv(variable, str(tmp_path / "ca.pem"))
        assert (await connect(server).reply(request())).text == "A"
