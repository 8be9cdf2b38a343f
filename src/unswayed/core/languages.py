"""The languages that we have wording in, and reading a file of it."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml

ENGLISH = "en"
LANGUAGES = (ENGLISH, "es", "fr", "de", "pt", "zh", "ja", "ar")


@cache
def read_wording(folder: Path, code: str) -> dict[str, Any]:
    """A file such as `es.yaml`, with every value as text. Empty if there is none."""
    # A code may come from a user's file, so it is matched, and never made into a path.
    file = next((file for file in folder.glob("*.yaml") if file.stem == code), None)
    return yaml.load(file.read_bytes(), yaml.CBaseLoader) if file else {}


def language_name(code: str | None) -> str:
    from babel import Locale

    return str(Locale(ENGLISH).languages.get(code or ENGLISH, code))
