import pytest

from tests.support.assistant import endpoint_file
from unswayed.models.base import ModelOptions
from unswayed.models.served import service
from unswayed.models.specs import make_model


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr(service, "PATIENCE", service.Patience(first_pause=0.001, longest_pause=0.005))


@pytest.fixture
async def connect(tmp_path):
    """Makes the model of a server or a URL, with these keys in its file, and closes it afterwards."""
    models = []

    def make(server, options=ModelOptions(), **keys):  # noqa: B008
        if hasattr(server, "file"):
            spec = server.file(tmp_path, **keys)
        else:
            url = server if isinstance(server, str) else f"{server.origin}/chat"
            spec = endpoint_file(tmp_path, **{"url": url, "body": {"text": "{{message}}"}, **keys})
        models.append(make_model(spec, options))
        return models[-1]

    yield make
    for model in models:
        await model.close()
