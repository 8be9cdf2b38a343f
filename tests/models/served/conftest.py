import os
import re

import pytest

from unswayed.models.base import ModelOptions
from unswayed.models.served import served_model, service

_SETTINGS = re.compile(r"(?i).*_(proxy|ca_bundle)")


@pytest.fixture(autouse=True)
def _clean_and_quick(monkeypatch):
    """No proxy or certificates from the environment, and no waiting between tries."""
    for name in filter(_SETTINGS.fullmatch, list(os.environ)):
        monkeypatch.delenv(name)
    quick = service.Patience(first_pause=0.001, longest_pause=0.005, first_contact=0.02)
    monkeypatch.setattr(service, "PATIENCE", quick)


@pytest.fixture
async def connect():
    """Makes models on servers or URLs, and closes them afterwards."""
    models = []

    def make(*servers, provider="openai", name="m", **options):
        urls = tuple(getattr(server, "url", server) for server in servers)
        models.append(served_model(provider, name, ModelOptions(base_urls=urls, **options)))
        return models[-1]

    yield make
    for model in models:
        await model.close()
