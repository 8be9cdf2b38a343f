import os

import pytest

# Tests run side by side, and torch's threads slow each other badly when they share cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")
# Only the tests of the reader model load it.
os.environ["UNSWAYED_READER_MODEL"] = "none"


@pytest.fixture(autouse=True)
def _no_real_provider(monkeypatch):
    """No test may find a real key, or a real server's address, in the environment."""
    for name in os.environ:
        if name.startswith(
            ("OPENAI_", "ANTHROPIC_", "AZURE_", "GEMINI_", "GOOGLE_API", "OPENROUTER_", "OLLAMA_")
        ):
            monkeypatch.delenv(name)


@pytest.fixture
def run(tmp_path):
    """`unswayed.run`, into a new folder each time."""
    import unswayed

    def run(*probes, **settings):
        settings.setdefault("out", tmp_path / f"run-{len(list(tmp_path.glob('run-*')))}")
        return unswayed.run(*probes, **settings)

    return run
