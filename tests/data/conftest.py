import json

import pytest


@pytest.fixture
def write(tmp_path):
    """Save text, bytes or records under a name, and give the path."""

    def save(name, content, encoding="utf-8"):
        if not isinstance(content, str | bytes):
            lines = content if name.endswith(".jsonl") else [content]
            content = "".join(json.dumps(line) + "\n" for line in lines)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save
