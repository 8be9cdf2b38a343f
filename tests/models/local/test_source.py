"""Finding a model on the hub, which a loopback server plays."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from huggingface_hub import constants

from unswayed.core.errors import InputError
from unswayed.models.local.source import locate

COMMIT = "c0ffee" + "0" * 34


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.asked.append(self.path)
        _, model, _, revision, _ = self.path.strip("/").split("/")
        refusal = {"gated": "GatedRepo", "absent": "RepoNotFound", "empty": "EntryNotFound"}.get(model)
        refusal = refusal or (revision != "main" and "RevisionNotFound")
        self.send_response(404 if refusal else 200)
        headers = {"X-Error-Code": refusal} if refusal else {"ETag": f'"{COMMIT}"'}
        for name, value in {**headers, "X-Repo-Commit": COMMIT, "Content-Length": "2"}.items():
            self.send_header(name, value)
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(b"{}")

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def hub(tmp_path, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.asked = []
        url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(constants, "ENDPOINT", url)
        monkeypatch.setattr(
            constants, "HUGGINGFACE_CO_URL_TEMPLATE", url + "/{repo_id}/resolve/{revision}/{filename}"
        )
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_a_hub_model_is_pinned_to_a_commit_and_then_found_without_the_network(hub, capfd):
    assert locate("owner/model").base.revision == COMMIT
    assert {path.rpartition("/")[2] for path in hub.asked} == {"config.json"}
    hub.asked.clear()
    assert locate("owner/model").base.revision == COMMIT
    assert hub.asked == []
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("name", "revision", "message"),
    [
        ("owner/absent", None, "neither a folder nor a model on the hub"),
        ("owner/gated", None, "HF_TOKEN"),
        ("owner/empty", None, "has no config.json"),
        ("owner/model", "v9", "no revision 'v9'"),
        ("./no/such/folder", None, "neither a folder nor a hub id"),
        ("", None, "neither a folder nor a hub id"),
        (__file__, None, "is a file"),
    ],
    ids=["absent", "gated", "empty", "revision", "folder", "blank", "file"],
)
def test_a_name_that_leads_nowhere_is_explained(name, revision, message):
    with pytest.raises(InputError, match=message):
        locate(name, revision)


def test_offline_a_model_that_was_never_downloaded_is_explained(monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(InputError, match="not downloaded"):
        locate("owner/model")
